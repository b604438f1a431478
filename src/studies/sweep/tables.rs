//! `sweep.csv`.

use super::play::Swept;
use crate::report::{CsvFile, Findings, Sheet};
use crate::stats::{Difference, Spread};

pub const SHEETS: &[CsvFile] = &[("sweep.csv", values)];

/// A value at which the player fails has a row too, with only its games and its faults.
fn values(findings: &Findings) -> String {
    let rows = findings.each::<Swept>().flat_map(|(study, Swept { plan, rows, failures })| {
        let played = rows.iter().map(|row| (&row.value, Ok(row)));
        let failed = failures.iter().map(|(value, failure)| (value, Err(failure)));
        played.chain(failed).map(move |(value, row)| (study, plan, value, row))
    });
    Sheet::new(rows)
        .columns(["study", "player"], |(study, plan, ..)| [study, &plan.player.name])
        .column("opponent", |(.., row)| {
            row.map_or_else(|it| &it.opponent, |it| &it.matchup.opponent.name)
        })
        .column("vary", |(_, plan, ..)| &plan.vary)
        .column("value", |(.., value, _)| value)
        .column("games", |(.., row)| {
            row.map_or_else(|it| it.games, |it| it.matchup.score().games())
        })
        .outcomes(findings.setup.seating, |(.., row)| Some(row.ok()?.matchup.score()))
        .column("faults", |(.., row)| row.map_or_else(|it| it.forfeits, |it| it.matchup.forfeits()))
        .estimate("win_rate", |(.., row)| Some(row.ok()?.mean))
        .columns(["effect", "effect_low", "effect_high", "p_value"], |(.., row)| {
            let difference @ Difference { estimate, p_value, .. } = row.ok()?.difference?;
            Some([
                estimate.value,
                estimate.low,
                estimate.high,
                difference.if_tested(p_value).unwrap_or(f64::NAN),
            ])
        })
        .column("p_adjusted", |(.., row)| row.ok()?.p_adjusted)
        .spread(|(_, plan, _, row)| {
            Spread::of(&plan.metric.by_seed(&row.ok()?.matchup), &row.ok()?.groups)
        })
        .column("measure", |(_, plan, ..)| plan.metric.name())
        .into_text()
}
