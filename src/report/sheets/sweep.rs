//! The CSV file about sweeps.

use serde::Serialize;

use super::Sheet;
use super::cells::{Figure, Setting, Text};
use crate::findings::{Finding, Findings, SweepRow, Swept};

#[derive(Default, Serialize)]
struct ValueRow<'a> {
    study: Text<'a>,
    player: Text<'a>,
    opponent: Text<'a>,
    vary: Text<'a>,
    value: Setting<'a>,
    games: u64,
    wins: Option<u64>,
    losses: Option<u64>,
    draws: Option<u64>,
    faults: u64,
    win_rate: Figure,
    ci_low: Figure,
    ci_high: Figure,
    effect: Figure,
    effect_low: Figure,
    effect_high: Figure,
    p_value: Figure,
    p_adjusted: Figure,
    seed_sd: Figure,
    chance_sd: Figure,
}

pub fn values(findings: &Findings) -> String {
    let mut sheet = Sheet::of::<ValueRow>();
    for (study, finding) in findings.each_study() {
        let Finding::Sweep(Swept { plan, rows, failures }) = finding else { continue };
        for SweepRow { value, matchup, difference, p_adjusted } in rows {
            let (score, rate, spread) = (matchup.score(), matchup.win_rate(), matchup.spread());
            let effect = difference.map(|difference| difference.estimate);
            sheet.add(ValueRow {
                study: Text(&study.name),
                player: Text(&plan.player.name),
                opponent: Text(&matchup.opponent.name),
                vary: Text(&plan.vary),
                value: Setting(Some(value)),
                games: score.games(),
                wins: Some(score.wins),
                losses: Some(score.losses),
                draws: Some(score.draws),
                faults: matchup.forfeits(),
                win_rate: rate.value.into(),
                ci_low: rate.low.into(),
                ci_high: rate.high.into(),
                effect: effect.map(|effect| effect.value).into(),
                effect_low: effect.map(|effect| effect.low).into(),
                effect_high: effect.map(|effect| effect.high).into(),
                p_value: difference.map(|difference| difference.p_value).into(),
                p_adjusted: (*p_adjusted).into(),
                seed_sd: spread.map(|spread| spread.observed).into(),
                chance_sd: spread.map(|spread| spread.predicted).into(),
            });
        }
        for (value, failure) in failures {
            sheet.add(ValueRow {
                study: Text(&study.name),
                player: Text(&plan.player.name),
                opponent: Text(&failure.opponent),
                vary: Text(&plan.vary),
                value: Setting(Some(value)),
                games: failure.games,
                faults: failure.forfeits,
                ..ValueRow::default()
            });
        }
    }
    sheet.into_text()
}
