//! The CSV files about searches for the best list.

use super::Optimum;
use crate::report::{CsvFile, Findings, Sheet};

pub const SHEETS: &[CsvFile] = &[("optimise.csv", winners), ("optimise_rounds.csv", rounds)];

fn winners(findings: &Findings) -> String {
    let rows = findings.each::<Optimum>().flat_map(|(study, found)| {
        found.gains().map(move |(matchup, gain)| (study, found, gain, matchup))
    });
    Sheet::new(rows)
        .column("study", |(study, ..)| study)
        .column("tactics", |(_, found, ..)| found.best.list())
        .column("opponent", |(.., matchup)| &matchup.opponent.name)
        .matchup(
            findings.setup.seating,
            |(.., matchup)| matchup,
            |(_, found, _, matchup)| found.plan.metric.mean_in(matchup),
        )
        .column("lists_tried", |(_, found, ..)| found.searched.lists_tried as u64)
        .column("search_games", |(_, found, ..)| found.searched.search_games)
        .column("start", |(_, found, ..)| found.start.list())
        .effect(|(.., gain, _)| gain)
        .column("measure", |(_, found, ..)| found.plan.metric.name())
        .into_text()
}

fn rounds(findings: &Findings) -> String {
    let rows = findings.each::<Optimum>().flat_map(|(study, found)| {
        (1_u64..)
            .zip(&found.searched.rounds)
            .map(move |(number, round)| (study, number, found, round))
    });
    Sheet::new(rows)
        .column("study", |(study, ..)| study)
        .column("round", |(_, number, ..)| number)
        .column("tactics", |(.., round)| &round.list)
        .column("search_win_rate", |(.., round)| round.win_rate)
        .column("search_games", |(.., round)| round.games)
        .column("measure", |(.., found, _)| found.plan.metric.name())
        .into_text()
}
