//! The values that a search found for a player's parameters.

use itertools::{Itertools, izip};
use serde::{Deserialize, Serialize};

use super::Tune;
use super::range::ParamRange;
use crate::engine::Value;
use crate::stats::{Difference, Estimate, Matchup};
use crate::store::tally::SavedFault;

#[derive(Clone, Serialize, Deserialize)]
pub struct Tuning {
    pub plan: Tune,
    /// The tuned value of each parameter.
    pub values: Vec<Value>,
    /// The tuned player, as a config would define it.
    pub toml: String,
    pub rounds: Vec<TuneRound>,
    /// The candidates that were left out of the search, as they kept forfeiting.
    pub failing: usize,
    /// The first player to fail its trial, and a fault of it.
    pub first_failure: Option<(String, SavedFault)>,
    /// The tuned player against each opponent, on deals that the search never saw. Empty if it fails.
    pub tuned: Vec<Matchup>,
    /// The player as it was, on the same deals. Empty if it fails.
    pub start: Vec<Matchup>,
    /// For each parameter, the effect of setting it alone to its start, its least and its most.
    /// There is none where the player then fails.
    #[serde(rename = "turns")]
    pub effects: Vec<[Option<Estimate>; 3]>,
    /// For each parameter, the p-value of setting it alone to its start. Earlier folders have none.
    #[serde(default)]
    pub p_values: Vec<f64>,
    /// The games of the whole study.
    pub games: u64,
}

/// Where the search stood as a round began.
#[derive(Clone, Serialize, Deserialize)]
pub struct TuneRound {
    pub values: Vec<Value>,
    /// The win rate, or the measure, of these values over all opponents, on deals that had no part in choosing them.
    pub win_rate: Option<Estimate>,
    /// The games that the search had used by the round's end.
    pub games: u64,
}

/// One parameter as it was tuned.
#[derive(Clone, Copy)]
pub struct Tuned<'a> {
    /// Its name as the tuned player's TOML has it, unless that would be ambiguous.
    pub name: &'a str,
    pub range: &'a ParamRange,
    pub value: &'a Value,
    /// The effect of setting it alone to its start, its least and its most.
    pub effects: &'a [Option<Estimate>; 3],
    /// The p-value of the first of those.
    pub p_value: f64,
}

impl Tuned<'_> {
    /// What the tuned value gains over the start, with the others as they were tuned.
    pub fn gain(self) -> Option<Estimate> {
        self.effects[0].map(|effect| effect.times(-1.0))
    }
}

impl Tuning {
    /// The parameters, with those whose change gained most first.
    pub fn parameters(&self) -> Vec<Tuned<'_>> {
        let ranges = &self.plan.ranges;
        let is_one_tactic = ranges.iter().map(|range| range.target.index).all_equal();
        let p_values = self.p_values.iter().copied().pad_using(ranges.len(), |_| 1.0);
        let mut all = Vec::from_iter(izip!(ranges, &self.values, &self.effects, p_values).map(
            |(range, value, effects, p_value)| {
                let name = if is_one_tactic { &range.target.param } else { &range.target.name };
                Tuned { name, range, value, effects, p_value }
            },
        ));
        let merit =
            |it: &Tuned<'_>| it.gain().map_or(0.0, |gain| self.plan.metric.sign() * gain.value);
        all.sort_by(|a, b| merit(b).total_cmp(&merit(a)));
        all
    }

    /// The gain over the start, with all opponents together. There is none if either player fails.
    pub fn gain(&self) -> Option<Difference> {
        let both_played = !self.tuned.is_empty() && !self.start.is_empty();
        let [tuned, start] = [&self.tuned, &self.start].map(|it| self.plan.metric.pooled(it));
        both_played.then(|| tuned.minus(&start).difference())
    }

    /// The tuned player against each opponent, with its gain over the start.
    pub fn confirmed(&self) -> impl Iterator<Item = (&Matchup, Option<Estimate>)> {
        self.plan.metric.gains(&self.tuned, &self.start)
    }
}
