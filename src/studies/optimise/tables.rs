//! The CSV files about searches for the best list.

use super::Optimum;
use crate::report::{CsvFile, Findings, Sheet};

pub const SHEETS: &[CsvFile] = &[("optimise.csv", winners), ("optimise_rounds.csv", rounds)];

fn winners(findings: &Findings) -> String {
    let rows = findings.each::<Optimum>().flat_map(|(study, found)| {
        found.confirmed.iter().map(move |matchup| (study, found, matchup))
    });
    Sheet::new(rows)
        .column("study", |(study, ..)| study)
        .column("tactics", |(_, found, _)| found.best.list())
        .column("opponent", |(.., matchup)| &matchup.opponent.name)
        .matchup(|(.., matchup)| matchup)
        .column("lists_tried", |(_, found, _)| found.searched.lists_tried as u64)
        .column("search_games", |(_, found, _)| found.searched.search_games)
        .into_text()
}

fn rounds(findings: &Findings) -> String {
    let rows = findings.each::<Optimum>().flat_map(|(study, found)| {
        (1_u64..).zip(&found.searched.rounds).map(move |(number, round)| (study, number, round))
    });
    Sheet::new(rows)
        .column("study", |(study, ..)| study)
        .column("round", |(_, number, _)| number)
        .column("tactics", |(.., round)| &round.list)
        .column("search_win_rate", |(.., round)| round.win_rate)
        .column("search_games", |(.., round)| round.games)
        .into_text()
}
