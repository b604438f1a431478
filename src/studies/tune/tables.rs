//! The CSV files about tuning.

use super::Tune;
use super::found::Tuning;
use crate::report::{CsvFile, Findings, Sheet};

pub const SHEETS: &[CsvFile] =
    &[("tune.csv", values), ("tune_rounds.csv", rounds), ("tune_effects.csv", effects)];

/// A sheet with some rows for each tuning, which start with its study and its player, and end with its measure.
fn sheet<'a, Row: Copy + 'a, Rows: Iterator<Item = Row> + 'a>(
    findings: &'a Findings,
    rows: impl Fn(&'a Tuning) -> Rows + 'a,
    columns: impl FnOnce(TuneSheet<'a, Row>) -> TuneSheet<'a, Row>,
) -> String {
    let rows = findings
        .each()
        .flat_map(move |(study, tuning)| rows(tuning).map(move |row| ((study, &tuning.plan), row)));
    let sheet = Sheet::new(rows)
        .columns(["study", "player"], |((study, plan), _)| [study, &plan.player.name]);
    columns(sheet).column("measure", |((_, plan), _)| plan.metric.name()).into_text()
}

type TuneSheet<'a, Row> = Sheet<'a, ((&'a str, &'a Tune), Row)>;

fn values<'a>(findings: &'a Findings) -> String {
    let tuned = |tuning: &'a Tuning| {
        tuning.confirmed().flat_map(|(matchup, gain)| {
            let values = tuning.plan.ranges.iter().zip(&tuning.values);
            values.map(move |(range, value)| (matchup, gain, range, value))
        })
    };
    sheet(findings, tuned, |sheet| {
        sheet
            .column("opponent", |(_, (matchup, ..))| &matchup.opponent.name)
            .column("parameter", |(_, (.., range, _))| &range.target.name)
            .columns(["start", "value"], |(_, (.., range, value))| [&range.start, value])
            .column("games", |(_, (matchup, ..))| matchup.score().games())
            .column("win_rate", |((_, plan), (matchup, ..))| plan.metric.mean_in(matchup).value)
            .estimate("effect", |(_, (_, gain, ..))| gain)
    })
}

fn rounds<'a>(findings: &'a Findings) -> String {
    let guesses = |Tuning { plan, rounds, .. }: &'a Tuning| {
        (1_u64..).zip(rounds).flat_map(|(number, round)| {
            let values = plan.ranges.iter().zip(&round.values);
            values.map(move |(range, value)| (number, round, range, value))
        })
    };
    sheet(findings, guesses, |sheet| {
        sheet
            .columns(["round", "search_games"], |(_, (number, round, ..))| [number, round.games])
            .column("parameter", |(_, (.., range, _))| &range.target.name)
            .column("value", |(_, (.., value))| value)
            .estimate("win_rate", |(_, (_, round, ..))| round.win_rate)
    })
}

fn effects<'a>(findings: &'a Findings) -> String {
    let varied = |Tuning { plan, effects, .. }: &'a Tuning| {
        plan.ranges.iter().zip(effects).flat_map(|(range, effects)| {
            let landmarks = range.landmarks().into_iter().zip(effects);
            landmarks.map(move |((set_to, value), &effect)| (range, set_to, value, effect))
        })
    };
    sheet(findings, varied, |sheet| {
        sheet
            .columns(["parameter", "set_to"], |(_, (range, set_to, ..))| {
                [&range.target.name, set_to]
            })
            .column("value", |(_, (.., value, _))| value)
            .estimate("effect", |(_, (.., effect))| effect)
    })
}
