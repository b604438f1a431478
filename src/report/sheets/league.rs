//! The CSV files about meetings.

use serde::Serialize;

use super::Sheet;
use super::cells::{Figure, Text};
use crate::findings::Findings;
use crate::stats::measured;

#[derive(Default, Serialize)]
struct PairingRow<'a> {
    player: Text<'a>,
    opponent: Text<'a>,
    games: u64,
    wins: u64,
    losses: u64,
    draws: u64,
    faults: u64,
    win_rate: Figure,
    ci_low: Figure,
    ci_high: Figure,
    opponent_faults: u64,
    match_of_three: Figure,
    seed_sd: Figure,
    chance_sd: Figure,
}

pub fn pairings(findings: &Findings) -> String {
    let mut sheet = Sheet::of::<PairingRow>();
    for matchup in &findings.matchups {
        let (score, rate, spread) = (matchup.score(), matchup.win_rate(), matchup.spread());
        sheet.add(PairingRow {
            player: Text(&matchup.player.name),
            opponent: Text(&matchup.opponent.name),
            games: score.games(),
            wins: score.wins,
            losses: score.losses,
            draws: score.draws,
            faults: matchup.forfeits(),
            win_rate: rate.value.into(),
            ci_low: rate.low.into(),
            ci_high: rate.high.into(),
            opponent_faults: matchup.mirrored().forfeits(),
            match_of_three: matchup.match_of_three().into(),
            seed_sd: spread.map(|spread| spread.observed).into(),
            chance_sd: spread.map(|spread| spread.predicted).into(),
        });
    }
    sheet.into_text()
}

#[derive(Default, Serialize)]
struct StandingRow<'a> {
    rank: usize,
    player: Text<'a>,
    games: u64,
    wins: u64,
    losses: u64,
    draws: u64,
    faults: u64,
    win_rate: Figure,
    elo: Figure,
    elo_low: Figure,
    elo_high: Figure,
    ci_low: Figure,
    ci_high: Figure,
}

pub fn standings(findings: &Findings) -> String {
    let mut sheet = Sheet::of::<StandingRow>();
    for standing in findings.league.iter().flat_map(|league| &league.standings) {
        let (score, rate, rating) = (standing.score, standing.win_rate, standing.rating);
        sheet.add(StandingRow {
            rank: standing.rank,
            player: Text(&standing.player),
            games: score.games(),
            wins: score.wins,
            losses: score.losses,
            draws: score.draws,
            faults: standing.faults,
            win_rate: rate.map(|rate| rate.value).into(),
            elo: rating.elo.into(),
            elo_low: rating.interval.map(|(low, _)| low).into(),
            elo_high: rating.interval.map(|(_, high)| high).into(),
            ci_low: rate.map(|rate| rate.low).into(),
            ci_high: rate.map(|rate| rate.high).into(),
        });
    }
    sheet.into_text()
}

#[derive(Default, Serialize)]
struct SeedRow<'a> {
    player: Text<'a>,
    opponent: Text<'a>,
    seed: u64,
    games: u64,
    wins: u64,
    losses: u64,
    draws: u64,
    win_rate: Figure,
}

pub fn seeds(findings: &Findings) -> String {
    let mut sheet = Sheet::of::<SeedRow>();
    for matchup in &findings.matchups {
        for (&seed, score) in findings.plan.setup.seeds.iter().zip(matchup.by_seed()) {
            sheet.add(SeedRow {
                player: Text(&matchup.player.name),
                opponent: Text(&matchup.opponent.name),
                seed,
                games: score.games(),
                wins: score.wins,
                losses: score.losses,
                draws: score.draws,
                win_rate: score.rate().into(),
            });
        }
    }
    sheet.into_text()
}

#[derive(Default, Serialize)]
struct MeasureRow<'a> {
    player: Text<'a>,
    opponent: Text<'a>,
    measure: Text<'a>,
    games: u64,
    mean: Figure,
    ci_low: Figure,
    ci_high: Figure,
}

pub fn measures(findings: &Findings) -> String {
    let mut sheet = Sheet::of::<MeasureRow>();
    for matchup in &findings.matchups {
        for (name, _) in findings.plan.tournament.iter().flat_map(|it| &it.measures) {
            let (games, mean) = measured(name, [matchup]);
            sheet.add(MeasureRow {
                player: Text(&matchup.player.name),
                opponent: Text(&matchup.opponent.name),
                measure: Text(name),
                games,
                mean: mean.value.into(),
                ci_low: mean.low.into(),
                ci_high: mean.high.into(),
            });
        }
    }
    sheet.into_text()
}
