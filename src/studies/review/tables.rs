//! The CSV files about reviews.

use super::found::{Appraisal, Reviewed};
use crate::report::{CsvFile, Findings, Sheet};
use crate::store::losses::PARTS;

pub const SHEETS: &[CsvFile] =
    &[("review.csv", losses), ("mistakes.csv", mistakes), ("edits.csv", edits)];

/// What a row is about: a study, its review, and the games against one opponent.
type Subject<'a> = (&'a str, &'a Reviewed, &'a Appraisal);

fn subjects(findings: &Findings) -> impl Iterator<Item = Subject<'_>> {
    findings.each::<Reviewed>().flat_map(|(study, reviewed)| {
        reviewed.appraisals.iter().map(move |appraisal| (study, reviewed, appraisal))
    })
}

/// A sheet that starts with the columns of each row's subject.
fn sheet<'a, Row: Copy + 'a>(
    rows: impl Iterator<Item = (Subject<'a>, Row)> + 'a,
) -> Sheet<'a, (Subject<'a>, Row)> {
    Sheet::new(rows).columns(["study", "player", "opponent"], |((study, reviewed, it), _)| {
        [study, &reviewed.player, &it.opponent]
    })
}

fn losses(findings: &Findings) -> String {
    let mut parts = Vec::new();
    for subject @ (_, reviewed, appraisal) in subjects(findings) {
        let all = [("all", reviewed.whole(appraisal))].into_iter().chain(reviewed.parts(appraisal));
        parts.extend(all.map(|part| (subject, part)));
    }
    sheet(parts.iter().map(|(subject, part)| (*subject, part)))
        .columns(["by", "part"], |(_, (by, part))| [*by, &part.name])
        .column("games", |((.., appraisal), _)| appraisal.games())
        .columns(["turns", "disputed"], |(_, (_, part))| [part.turns, part.disputed])
        .estimate("loss_per_game", |(_, (_, part))| part.loss)
        .column("loss_per_turn", |(_, (_, part))| part.loss_a_turn.value)
        .into_text()
}

fn mistakes(findings: &Findings) -> String {
    let rows = subjects(findings).flat_map(|subject @ (.., appraisal)| {
        appraisal.losses.mistakes().map(move |it| (subject, it))
    });
    sheet(rows)
        .columns(["game", "round", "move"], |(_, blunder)| blunder.place)
        .columns(["played", "best"], |(_, blunder)| blunder.moves.each_ref())
        .column("loss", |(_, blunder)| blunder.lost as f64 / PARTS)
        .column("tactic", |((_, reviewed, it), blunder)| {
            reviewed.name_of(blunder.chooser, &it.losses)
        })
        .column("phase", |((_, reviewed, _), blunder)| reviewed.judge.phases.get(blunder.phase))
        .columns(["chance_played", "chance_best"], |((_, reviewed, _), blunder)| {
            reviewed.chances(blunder)
        })
        .into_text()
}

fn edits(findings: &Findings) -> String {
    let rows = subjects(findings).flat_map(|subject @ (.., appraisal)| {
        appraisal.suggestions.iter().map(move |it| (subject, it))
    });
    sheet(rows)
        .columns(["edit", "tactics"], |(_, it)| [it.edit.to_string(), it.edited.player.list()])
        .column("games", |(_, it)| it.edited.score().games())
        .column("win_rate", |(_, it)| it.edited.win_rate().value)
        .estimate("effect", |(_, it)| it.gain().estimate)
        .column("p_adjusted", |(_, it)| it.gain().if_tested(it.p_adjusted))
        .column("turns_left", |(_, it)| it.added().map(|(_, left)| left))
        .into_text()
}
