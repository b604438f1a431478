//! The CSV file about comparisons.

use serde::Serialize;

use super::Sheet;
use super::cells::{Figure, Text};
use crate::findings::{Finding, Findings};

#[derive(Default, Serialize)]
struct DecisionRow<'a> {
    study: Text<'a>,
    a: Text<'a>,
    b: Text<'a>,
    margin: Figure,
    decision: Text<'a>,
    games: u64,
    wins: u64,
    losses: u64,
    draws: u64,
    faults: u64,
    win_rate: Figure,
    ci_low: Figure,
    ci_high: Figure,
    log_likelihood_ratio: Figure,
    games_allowed: u64,
}

pub fn decisions(findings: &Findings) -> String {
    let mut sheet = Sheet::of::<DecisionRow>();
    for (study, finding) in findings.each_study() {
        let Finding::Compare(comparison) = finding else { continue };
        let matchup = &comparison.matchup;
        let (score, rate) = (matchup.score(), matchup.win_rate());
        sheet.add(DecisionRow {
            study: Text(&study.name),
            a: Text(&matchup.player.name),
            b: Text(&matchup.opponent.name),
            margin: comparison.margin.into(),
            decision: Text(comparison.decision.name()),
            games: score.games(),
            wins: score.wins,
            losses: score.losses,
            draws: score.draws,
            faults: matchup.forfeits(),
            win_rate: rate.value.into(),
            ci_low: rate.low.into(),
            ci_high: rate.high.into(),
            log_likelihood_ratio: comparison.path.last().map(|&(_, evidence)| evidence).into(),
            games_allowed: comparison.games_allowed,
        });
    }
    sheet.into_text()
}
