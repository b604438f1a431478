//! Intervals, tests and ratings, from tallies alone. `docs/dev/statistics.md` gives the formulas.
//!
//! Sums run in a fixed order and use `libm`, so that every machine prints the same digits.

pub(crate) mod calibration;
mod cross_entropy;
mod interval;
mod matchup;
mod metric;
mod multiple;
mod rating;
mod sequential;
mod shapley;

pub(crate) use cross_entropy::CrossEntropy;
pub(crate) use interval::{Difference, Estimate, Groups, standard_deviation};
pub(crate) use matchup::{Matchup, Spread, both_ways, settling};
pub(crate) use metric::Metric;
pub(crate) use multiple::{
    LEVEL, SMALLEST_EFFECT, best_and_rivals, best_and_shortest, games_to_decide, games_to_settle,
    holm, smallest_findable,
};
pub(crate) use rating::{Meeting, Rating, cycles, match_of_three, ratings};
pub(crate) use sequential::{Decision, LOOK_EVERY, SequentialTest};
pub(crate) use shapley::{Sampling, balanced_orders, predecessors, shapley_weight};
