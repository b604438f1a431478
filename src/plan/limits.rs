//! The bounds on an experiment's size, all far above real use.

use std::ops::RangeInclusive;

use super::study::Outline;
use super::{Plan, Tournament};

pub const GAMES: RangeInclusive<u64> = 1..=100_000_000_000;
pub const THREADS: RangeInclusive<usize> = 1..=1024;
pub const SEEDS: usize = 100_000;
pub const PLAYERS: usize = 500;
/// In one list, and in one pool.
pub const TACTICS: usize = 60;
/// How deep players may be steps of one another.
pub const NESTING: usize = 8;
/// In one player, counting those of the players that are its steps.
pub const NESTED_TACTICS: usize = 500;
pub const STUDIES: usize = 200;
/// In one ablation.
pub const SITUATIONS: usize = 20;
pub const RULE_SETS: usize = 20;
pub const SWEEP_VALUES: usize = 1000;
/// The parameters that one study tunes.
pub const DIALS: usize = 30;
pub const REVIEWED_GAMES: RangeInclusive<u64> = 1..=100_000;
pub const SHAPLEY_SAMPLES: RangeInclusive<u64> = 10..=2000;
pub const PAIRINGS: u64 = 200_000;
pub const PAIRINGS_TIMES_SEEDS: u64 = 2_000_000;
pub const TOTAL_GAMES: u64 = 100_000_000_000_000;

/// Whether a plan is within the limits that no single key shows, and whole enough to be run.
pub fn check(plan: &Plan) -> Result<(), String> {
    let (players, seeds) = (plan.players(), plan.setup.seeds.len() as u64);
    if players.len() > PLAYERS {
        return Err(format!("there are {} players; the limit is {PLAYERS}", players.len()));
    }
    let is_whole = GAMES.contains(&plan.setup.pairs())
        && seeds > 0
        && players.iter().all(|player| player.steps.len() <= TACTICS)
        && outlines(plan).all(|study| !study.opponents().is_empty() && study.is_whole());
    if !is_whole {
        return Err("the experiment is incomplete".into());
    }
    let pairings = pairings_at_most(plan);
    if pairings > PAIRINGS {
        return Err(format!("the studies come to {pairings} pairings; the limit is {PAIRINGS}"));
    }
    if pairings * seeds > PAIRINGS_TIMES_SEEDS {
        return Err(format!(
            "{pairings} pairings times {seeds} seeds is over the limit of {PAIRINGS_TIMES_SEEDS}; \
                 use fewer seeds with more games in each"
        ));
    }
    if (pairings.max(1) * seeds).saturating_mul(plan.setup.games) > TOTAL_GAMES {
        return Err(format!("the experiment comes to more than the limit of {TOTAL_GAMES} games"));
    }
    Ok(())
}

fn pairings_at_most(plan: &Plan) -> u64 {
    let in_league = plan.tournament.iter().map(Tournament::pairings_at_most);
    in_league.chain(outlines(plan).map(Outline::pairings_at_most)).sum::<usize>() as u64
}

fn outlines(plan: &Plan) -> impl Iterator<Item = &dyn Outline> {
    plan.studies.iter().map(|study| study.design.outline())
}
