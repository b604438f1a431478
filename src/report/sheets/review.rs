//! The CSV files about reviews.

use serde::Serialize;

use super::Sheet;
use super::cells::{Figure, Text};
use crate::findings::{Appraisal, Finding, Findings, Reviewed};
use crate::store::losses::PARTS;

#[derive(Clone, Copy, Default, Serialize)]
struct Heading<'a> {
    study: Text<'a>,
    player: Text<'a>,
    opponent: Text<'a>,
}

fn appraisals(findings: &Findings) -> Vec<(Heading<'_>, &Reviewed, &Appraisal)> {
    let mut all = Vec::new();
    for (study, finding) in findings.each_study() {
        let Finding::Review(reviewed) = finding else { continue };
        for appraisal in &reviewed.appraisals {
            let (player, opponent) = (Text(&reviewed.player), Text(&appraisal.opponent));
            all.push((Heading { study: Text(&study.name), player, opponent }, reviewed, appraisal));
        }
    }
    all
}

#[derive(Default, Serialize)]
struct Loss<'a> {
    by: &'a str,
    part: Text<'a>,
    games: u64,
    turns: u64,
    disputed: u64,
    loss_per_game: Figure,
    ci_low: Figure,
    ci_high: Figure,
}

pub fn losses(findings: &Findings) -> String {
    let mut sheet = Sheet::of::<(Heading, Loss)>();
    for (heading, reviewed, it) in appraisals(findings) {
        let splits = [
            ("all", vec![reviewed.whole(it)]),
            ("phase", reviewed.by_phase(it)),
            ("tactic", reviewed.by_tactic(it)),
        ];
        for (by, part) in
            splits.iter().flat_map(|(by, parts)| parts.iter().map(move |part| (by, part)))
        {
            let loss = Loss {
                by,
                part: Text(&part.name),
                games: it.games(),
                turns: part.turns,
                disputed: part.disputed,
                loss_per_game: part.loss.value.into(),
                ci_low: part.loss.low.into(),
                ci_high: part.loss.high.into(),
            };
            sheet.add((heading, loss));
        }
    }
    sheet.into_text()
}

#[derive(Default, Serialize)]
struct Mistake<'a> {
    game: u64,
    round: u64,
    r#move: u64,
    played: Text<'a>,
    best: Text<'a>,
    loss: Figure,
    tactic: Text<'a>,
    phase: Text<'a>,
}

pub fn mistakes(findings: &Findings) -> String {
    let mut sheet = Sheet::of::<(Heading, Mistake)>();
    for (heading, reviewed, Appraisal { losses, .. }) in appraisals(findings) {
        for blunder in &losses.worst {
            let ([game, round, r#move], [played, best]) = (blunder.place, &blunder.moves);
            let mistake = Mistake {
                game,
                round,
                r#move,
                played: Text(played),
                best: Text(best),
                loss: (blunder.lost as f64 / PARTS).into(),
                tactic: Text(reviewed.name_of(blunder.chooser, losses).unwrap_or_default()),
                phase: Text(reviewed.judge.phases.get(blunder.phase).map_or("", String::as_str)),
            };
            sheet.add((heading, mistake));
        }
    }
    sheet.into_text()
}

#[derive(Default, Serialize)]
struct Edit<'a> {
    edit: Text<'a>,
    tactics: Text<'a>,
    games: u64,
    win_rate: Figure,
    effect: Figure,
    ci_low: Figure,
    ci_high: Figure,
    p_adjusted: Figure,
}

pub fn edits(findings: &Findings) -> String {
    let mut sheet = Sheet::of::<(Heading, Edit)>();
    for (heading, _, appraisal) in appraisals(findings) {
        for it in &appraisal.suggestions {
            let gain = it.gain().estimate;
            let edit = Edit {
                edit: Text(&it.edit.to_string()),
                tactics: Text(&it.edited.player.list()),
                games: it.edited.score().games(),
                win_rate: it.edited.win_rate().value.into(),
                effect: gain.value.into(),
                ci_low: gain.low.into(),
                ci_high: gain.high.into(),
                p_adjusted: it.p_adjusted.into(),
            };
            sheet.add((heading, edit));
        }
    }
    sheet.into_text()
}
