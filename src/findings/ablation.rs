//! What each tactic is worth.

use super::{Failure, Spread};
use crate::plan::{Ablation, Method};
use crate::stats::{Difference, Groups};
use crate::store::tally::Changes;

pub struct Effects {
    pub plan: Ablation,
    /// By opponent, then method, then tactic.
    pub effects: Vec<Effect>,
    /// In the same order.
    pub untested: Vec<Untested>,
}

/// A tactic or a swap that has no effect to report, because a list that it needs fails.
pub struct Untested {
    pub method: Method,
    pub tactic: String,
    pub failure: Failure,
}

impl Untested {
    /// What stands in place of a [`Verdict`].
    pub const VERDICT: &str = "failing";
}

/// What one tactic, swap or variant does to the win rate against one opponent.
pub struct Effect {
    pub player: String,
    pub opponent: String,
    pub method: Method,
    /// A step's label; `a before b` for an order; a variant's name.
    pub tactic: String,
    /// For each of the two sides compared, all seeds together.
    pub games: u64,
    pub rate_with: f64,
    pub rate_without: f64,
    /// `rate_with` less `rate_without`.
    pub difference: Difference,
    /// By Holm's method, over all the effects of the study.
    pub p_adjusted: f64,
    pub verdict: Verdict,
    /// For a Shapley value this is about the whole list without the tactic, one subset of many.
    pub changes: Changes,
    /// How many times as many games independent matches would need for as narrow an interval.
    /// Undefined for a Shapley value, and with a single group.
    pub pairing_gain: Option<f64>,
    /// The rates with and without, for each seed.
    pub by_seed: Vec<(f64, f64)>,
    pub spread: Option<Spread>,
    /// The differences group by group, for [`settling`](super::settling).
    pub groups: Groups,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Helps,
    Hurts,
    /// The step is a program that decides in place of the rest, so its figure is no tactic's.
    WholeProgram,
    /// It changed no move in the sample, and no result in the whole run.
    NeverChangedAMove,
    /// Not significant: the interval says how large it could still be. The games, all seeds
    /// together, would find an effect of the size seen (0.1 points at least) four times in five.
    /// They are undefined with a single group, or where only more sampled orders would do; and no
    /// more than those played where the effect is already known to be negligible.
    Unsettled {
        games_to_settle: Option<u64>,
    },
}

impl Verdict {
    pub fn name(self) -> &'static str {
        match self {
            Self::Helps => "helps",
            Self::Hurts => "hurts",
            Self::WholeProgram => "whole-program",
            Self::NeverChangedAMove => "never-changed-a-move",
            Self::Unsettled { .. } => "not-significant",
        }
    }
}
