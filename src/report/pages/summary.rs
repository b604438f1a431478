//! The findings in a few lines, for the terminal.

use super::{NOTHING_PLAYED, STUDIES_IN_OPENING, effects, league, sweep, trouble};
use crate::findings::{Effect, Finding, Findings, League};
use crate::plan::Design;
use crate::plan::Method;
use crate::report::document::{Table, Text};
use crate::report::words::{self, one_line, signed};

const MOST_ROWS: usize = 16;

pub fn summary(findings: &Findings) -> String {
    let mut parts = Vec::new();
    match &findings.league {
        Some(league) if !findings.matchups.is_empty() => {
            parts.push(format!(
                "Standings (ratings from the mean of the field)\n{}",
                standings(league)
            ));
        }
        _ => parts.extend(league::sentences(findings).iter().map(|alone| format!("{alone}\n"))),
    }
    for (study, finding) in findings.each_study().take(STUDIES_IN_OPENING) {
        let name = one_line(&study.name);
        let (question, answers) = super::answers(findings, study, finding);
        match (&study.design, finding) {
            (Design::Ablation(plan), Finding::Ablation(found)) if !found.is_empty() => {
                parts.extend(effects::by_method(plan, found).iter().map(|(method, effects)| {
                    let question = effects::question(plan, *method);
                    format!("{name}, {}: {question}\n{}", method.name(), effects_table(effects))
                }));
            }
            (_, Finding::Sweep(rows)) => {
                let table = sweep::table(rows, MOST_ROWS).without_empty_columns();
                parts.push(format!("{name}: {question}\n{table}"));
            }
            _ => parts.push(format!("{name}: {question}\n{}", indented(&answers))),
        }
    }
    if findings.studies.len() > STUDIES_IN_OPENING {
        parts.push(format!("The report has all {} studies.\n", findings.studies.len()));
    }
    if parts.is_empty() {
        parts.push(format!("{NOTHING_PLAYED}\n"));
    }
    // Last, where the eye lands.
    for (headline, details) in trouble::warnings(findings) {
        parts.push(format!("{headline}\n{}", indented(&details)));
    }
    parts.join("\n").trim_end().into()
}

fn indented(lines: &[Text]) -> String {
    lines.iter().map(|line| format!("  {line}\n")).collect()
}

fn standings(league: &League) -> Table {
    let rows = league.standings.iter().map(|standing| {
        let [rate, range] = standing.win_rate.map(words::rate_parts).unwrap_or_default();
        [
            standing.rank.to_string(),
            standing.player.clone(),
            rate,
            range,
            signed(standing.rating.elo, 0),
        ]
    });
    Table::new([">Rank", "Player", ">Win rate", ">95% interval", ">Elo"], MOST_ROWS, rows)
}

fn effects_table(effects: &[&Effect]) -> Table {
    let rows = effects.iter().map(|effect| {
        let [value, range] = words::effect(effect.difference.estimate);
        [
            effect.tactic.clone(),
            effect.opponent.clone(),
            value,
            range,
            effects::verdict(effect).into(),
        ]
    });
    let is_variant = effects.iter().all(|effect| effect.method == Method::Variant);
    Table::new(
        [
            if is_variant { "Variant" } else { "Tactic" },
            "Against",
            ">Points",
            ">95% interval",
            "Verdict",
        ],
        MOST_ROWS,
        rows,
    )
}
