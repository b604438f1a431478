//! The CSV files about players and their meetings.

use super::sheet::{Cells, Sheet, row};
use super::spread_cells;
use crate::findings::Findings;

pub fn pairings(findings: &Findings) -> Sheet {
    let mut sheet = Sheet::new(
        "player opponent games wins losses draws faults win_rate ci_low ci_high
         opponent_faults match_of_three seed_sd chance_sd",
    );
    for matchup in &findings.matchups {
        row!(sheet;
            matchup.player.name, matchup.opponent.name, matchup.score(), matchup.forfeits(),
            matchup.win_rate(), matchup.mirrored().forfeits(), matchup.match_of_three(),
            spread_cells(matchup.spread()),
        );
    }
    sheet
}

pub fn standings(findings: &Findings) -> Sheet {
    let mut sheet = Sheet::new(
        "rank player games wins losses draws faults win_rate elo elo_low elo_high ci_low ci_high",
    );
    for standing in findings.league.iter().flat_map(|league| &league.standings) {
        let (rate, rating) = (standing.win_rate, standing.rating);
        row!(sheet;
            standing.rank, standing.player, standing.score, standing.faults,
            rate.map(|rate| rate.value), rating.elo, rating.interval.map(<[f64; 2]>::from),
            rate.map(|rate| [rate.low, rate.high]),
        );
    }
    sheet
}

pub fn seeds(findings: &Findings) -> Sheet {
    let mut sheet = Sheet::new("player opponent seed games wins losses draws win_rate");
    for matchup in &findings.matchups {
        for (seed, score) in findings.experiment.setup.seeds.iter().zip(matchup.by_seed()) {
            row!(sheet; matchup.player.name, matchup.opponent.name, seed, score, score.rate());
        }
    }
    sheet
}

pub fn tactics(findings: &Findings) -> Sheet {
    let mut sheet = Sheet::new(
        "player tactic consulted narrowed decided step parameters turns_sampled turns_changed",
    );
    for profile in &findings.profiles {
        for (place, (step, counts)) in profile.player.steps.iter().zip(&profile.counts).enumerate()
        {
            let changes = profile.changes.get(place);
            row!(sheet;
                profile.player.name, step.label, <[u64; 3]>::from(*counts), place + 1,
                step.parameters, changes.map(|changes| [changes.turns, changes.changed]),
            );
        }
    }
    sheet
}

pub fn faults(findings: &Findings) -> Sheet {
    let mut sheet = Sheet::new("player kind count");
    for profile in findings.every_profile() {
        for (kind, count) in &profile.faults {
            row!(sheet; profile.player.name, kind.name(), count);
        }
    }
    sheet
}

pub fn excluded(findings: &Findings) -> Sheet {
    let mut sheet = Sheet::new("player reason");
    for (player, reason) in &findings.experiment.excluded {
        row!(sheet; player, reason);
    }
    sheet
}
