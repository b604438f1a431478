//! The bounds on an experiment's size, all far above real use.

use std::ops::RangeInclusive;

use crate::plan::{Design, Experiment};

pub const GAMES: RangeInclusive<u64> = 1..=100_000_000_000;
pub const SEEDS: usize = 100_000;
pub const PLAYERS: usize = 500;
/// In one list, and in one pool.
pub const TACTICS: usize = 60;
/// How deep players may be steps of one another.
pub const NESTING: usize = 8;
/// In one player, counting those of the players that are its steps.
pub const NESTED_TACTICS: usize = 500;
pub const STUDIES: usize = 200;
pub const SWEEP_VALUES: usize = 1000;
pub const SHAPLEY_SAMPLES: RangeInclusive<u64> = 10..=2000;
pub const PAIRINGS: u64 = 200_000;
pub const PAIRINGS_TIMES_SEEDS: u64 = 2_000_000;
pub const TOTAL_GAMES: u64 = 100_000_000_000_000;

impl Experiment {
    /// Whether it is within the limits that no single key shows, and whole enough to be run.
    pub fn check(&self) -> Result<(), String> {
        let (players, seeds) = (self.players(), self.setup.seeds.len() as u64);
        if players.len() > PLAYERS {
            return Err(format!("there are {} players; the limit is {PLAYERS}", players.len()));
        }
        let is_whole = GAMES.contains(&self.setup.pairs())
            && seeds > 0
            && players.iter().all(|player| player.steps.len() <= TACTICS)
            && self.studies.iter().all(|study| study.design.is_whole());
        if !is_whole {
            return Err("the experiment is incomplete".into());
        }
        let pairings = self.pairings_at_most();
        if pairings > PAIRINGS {
            return Err(format!(
                "the studies come to {pairings} pairings; the limit is {PAIRINGS}"
            ));
        }
        if pairings * seeds > PAIRINGS_TIMES_SEEDS {
            return Err(format!(
                "{pairings} pairings times {seeds} seeds is over the limit of {PAIRINGS_TIMES_SEEDS}; \
                 use fewer seeds with more games in each"
            ));
        }
        if (pairings.max(1) * seeds).saturating_mul(self.setup.games) > TOTAL_GAMES {
            return Err(format!(
                "the experiment comes to more than the limit of {TOTAL_GAMES} games"
            ));
        }
        Ok(())
    }

    /// Counted without listing them, which for too many would take the time that a limit saves.
    fn pairings_at_most(&self) -> u64 {
        let in_league =
            self.tournament.iter().map(|league| match (league.players.len(), &league.against) {
                (players, Some(panel)) => players * panel.len(),
                (players, None) => players * players.saturating_sub(1) / 2,
            });
        let in_studies = self.studies.iter().map(|study| match &study.design {
            Design::Ablation(ablation) => ablation.lists_at_most() * ablation.against.len(),
            Design::Sweep(sweep) => sweep.points.len() * sweep.against.len(),
            Design::Compare(_) | Design::Optimise(_) => 0,
        });
        in_league.chain(in_studies).sum::<usize>() as u64
    }
}

impl Design {
    fn is_whole(&self) -> bool {
        !self.cast().1.is_empty()
            && match self {
                Self::Ablation(ablation) => SHAPLEY_SAMPLES.contains(&(ablation.samples as u64)),
                Self::Sweep(sweep) => !sweep.points.is_empty(),
                Self::Compare(_) => true,
                Self::Optimise(optimise) => (1..=TACTICS).contains(&optimise.pool.len()),
            }
    }
}
