//! The CSV files about searches for the best list.

use serde::Serialize;

use super::Sheet;
use super::cells::{Figure, Text};
use crate::findings::{Finding, Findings};

#[derive(Default, Serialize)]
struct WinnerRow<'a> {
    study: Text<'a>,
    tactics: Text<'a>,
    opponent: Text<'a>,
    games: u64,
    wins: u64,
    losses: u64,
    draws: u64,
    faults: u64,
    win_rate: Figure,
    ci_low: Figure,
    ci_high: Figure,
    lists_tried: usize,
    search_games: u64,
}

pub fn winners(findings: &Findings) -> String {
    let mut sheet = Sheet::of::<WinnerRow>();
    for (study, finding) in findings.each_study() {
        let Finding::Optimise(optimum) = finding else { continue };
        for matchup in &optimum.confirmed {
            let (score, rate) = (matchup.score(), matchup.win_rate());
            sheet.add(WinnerRow {
                study: Text(&study.name),
                tactics: Text(&optimum.best.list()),
                opponent: Text(&matchup.opponent.name),
                games: score.games(),
                wins: score.wins,
                losses: score.losses,
                draws: score.draws,
                faults: matchup.forfeits(),
                win_rate: rate.value.into(),
                ci_low: rate.low.into(),
                ci_high: rate.high.into(),
                lists_tried: optimum.lists_tried,
                search_games: optimum.search_games,
            });
        }
    }
    sheet.into_text()
}

#[derive(Default, Serialize)]
struct RoundRow<'a> {
    study: Text<'a>,
    round: u64,
    tactics: Text<'a>,
    search_win_rate: Figure,
    search_games: u64,
}

pub fn rounds(findings: &Findings) -> String {
    let mut sheet = Sheet::of::<RoundRow>();
    for (study, finding) in findings.each_study() {
        let Finding::Optimise(optimum) = finding else { continue };
        for (number, round) in (1..).zip(&optimum.rounds) {
            sheet.add(RoundRow {
                study: Text(&study.name),
                round: number,
                tactics: Text(&round.list),
                search_win_rate: round.win_rate.into(),
                search_games: round.games,
            });
        }
    }
    sheet.into_text()
}
