//! What each tactic is worth.

use super::Ablation;
use super::best::BestLists;
use super::method::Method;
use super::venue::Venue;
use crate::stats::{Difference, Estimate, Groups, LEVEL, Matchup, Metric, SMALLEST_EFFECT, Spread};
use crate::store::tally::Changes;
use crate::studies::common::Failure;

pub struct Effects {
    pub plan: Ablation,
    /// The effects are in order of rules, then opponent, then method, then tactic.
    pub effects: Vec<Effect>,
    /// These are in the same order as the effects.
    pub untested: Vec<Untested>,
    pub interactions: Tests<Interaction>,
    pub situations: Tests<InSituation>,
    pub gaps: Tests<Gap>,
    /// What the subsets of a Shapley study show, for each venue.
    pub best: Vec<BestLists>,
    /// Every list that was played.
    pub lists: Vec<(Venue, Matchup)>,
    /// How often the player reached and took each of its branches, against the first opponent.
    pub branch_counts: Option<Changes>,
}

/// Some differences that are corrected together for their number.
pub struct Tests<T> {
    pub all: Vec<Test<T>>,
    /// How many more can't be measured, because a list that they compare fails.
    pub failing: usize,
}

pub struct Test<T> {
    pub of: T,
    pub difference: Difference,
    pub p_adjusted: f64,
}

impl<T> Tests<T> {
    pub fn significant(&self) -> impl Iterator<Item = &Test<T>> {
        self.all.iter().filter(|test| test.is_significant())
    }
}

impl<T> Test<T> {
    pub fn is_significant(&self) -> bool {
        self.p_adjusted < LEVEL
    }

    pub fn value(&self) -> f64 {
        self.difference.estimate.value
    }
}

/// What the first tactic adds beside the second, less what it adds without it.
pub struct Interaction {
    pub venue: Venue,
    /// The two are in the order of the player's list.
    pub tactics: [String; 2],
    /// The index of one that does significant harm beside the other, if either does.
    pub in_the_way: Option<usize>,
}

/// The whole list, less the list with a tactic switched off wherever a condition holds.
pub struct InSituation {
    pub venue: Venue,
    pub tactic: String,
    pub situation: String,
    /// The share is of all the whole list's turns in a sample, forced ones included.
    pub share_of_turns: Option<f64>,
    /// As for an [`Effect`].
    pub left_to_luck: Option<f64>,
}

/// An effect in the first venue, less the same effect in the second.
pub struct Gap {
    pub method: Method,
    pub tactic: String,
    pub venues: [Venue; 2],
}

/// A tactic, a move or an edit that has no effect to report, because a list that it needs fails.
pub struct Untested {
    pub venue: Venue,
    pub method: Method,
    pub tactic: String,
    pub failure: Failure,
}

impl Untested {
    /// What stands in place of a [`Verdict`].
    pub const VERDICT: &str = "failing";
}

/// What one tactic, move, edit or variant does to the win rate, or to a measure, against one opponent.
pub struct Effect {
    pub player: String,
    pub venue: Venue,
    pub method: Method,
    /// A step's label; `a before b` or `a after b` for an order; an edit; a variant's name.
    pub tactic: String,
    /// For an order: the opposite of what `tactic` says, and the list that has it so.
    pub moved: Option<[String; 2]>,
    /// The games of each of the two sides compared, all seeds together.
    pub games: u64,
    pub rate_with: f64,
    pub rate_without: f64,
    /// `rate_with` less `rate_without`.
    pub difference: Difference,
    /// The p-value is adjusted by Holm's method, over all the effects of the study.
    pub p_adjusted: f64,
    pub verdict: Verdict,
    /// For a Shapley value this is about the whole list without the tactic, one subset of many.
    pub changes: Changes,
    /// If leaving the tactic out hands its turns to luck: the share of choices that luck then makes.
    pub left_to_luck: Option<f64>,
    /// How many times as many games independent matches would need for as narrow an interval.
    /// Undefined for a Shapley value, and with a single group.
    pub pairing_gain: Option<f64>,
    /// The rates with and without, for each seed.
    pub by_seed: Vec<(f64, f64)>,
    pub spread: Option<Spread>,
    /// The differences group by group, for [`settling`](crate::stats::settling).
    pub groups: Groups,
}

impl Effect {
    pub fn is_negligible(&self) -> bool {
        is_negligible(self.difference.estimate, &self.venue.metric)
    }
}

/// Whether an interval shows an effect to be too small to matter. Only a rate has such a size.
pub fn is_negligible(Estimate { low, high, .. }: Estimate, metric: &Metric) -> bool {
    metric.is_rate() && low > -SMALLEST_EFFECT && high < SMALLEST_EFFECT
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Helps,
    Hurts,
    /// These two are for a measure that has no better side.
    Raises,
    Lowers,
    /// The games of a list that it needs don't vary, so nothing can be told from their number.
    Repeated,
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
        /// With this many games the effect would be either significant or negligible.
        games_to_decide: Option<u64>,
    },
}

impl Verdict {
    pub const UNSETTLED: Self = Self::Unsettled { games_to_settle: None, games_to_decide: None };
    /// Those of a significant effect.
    pub const CLEAR: [Self; 4] = [Self::Helps, Self::Hurts, Self::Raises, Self::Lowers];

    /// The verdict on a significant effect of this value.
    pub fn of_clear(value: f64, metric: &Metric) -> Self {
        match (metric.better(), metric.sign() * value > 0.0) {
            (Some(_), true) => Self::Helps,
            (Some(_), false) => Self::Hurts,
            (None, true) => Self::Raises,
            (None, false) => Self::Lowers,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Helps => "helps",
            Self::Hurts => "hurts",
            Self::Raises => "raises",
            Self::Lowers => "lowers",
            Self::Repeated => "repeated-games",
            Self::WholeProgram => "whole-program",
            Self::NeverChangedAMove => "never-changed-a-move",
            Self::Unsettled { .. } => "not-significant",
        }
    }
}
