//! Reading the figure at each value from the games.

use super::Sweep;
use crate::engine::Value;
use crate::runner::Pairing;
use crate::stats::{self, Difference, Estimate, Groups, Matchup};
use crate::studies::common::{Failure, Results, Study};

pub struct Swept {
    /// The sweep without the values at which the player fails.
    pub plan: Sweep,
    /// The rows are in order of opponent, and then of value.
    pub rows: Vec<SweepRow>,
    pub failures: Vec<(Value, Failure)>,
}

pub struct SweepRow {
    pub value: Value,
    pub matchup: Matchup,
    /// These two are of what the sweep measures.
    pub groups: Groups,
    pub mean: Estimate,
    /// The difference from the first value, on the same deals. The first value itself has none.
    pub difference: Option<Difference>,
    /// The p-value is adjusted by Holm's method, over the study.
    pub p_adjusted: Option<f64>,
}

impl Sweep {
    pub fn swept(&self, results: &Results) -> Swept {
        let (failures, mut plan) = (self.failures(results), self.clone());
        plan.points.retain(|point| failures.iter().all(|(value, _)| *value != point.value));
        Swept { rows: plan.rows(results), plan, failures }
    }

    /// Each value is set beside the one at which the player forfeits least.
    fn failures(&self, results: &Results) -> Vec<(Value, Failure)> {
        let mut failures = Vec::new();
        for pairings in self.pairings(&results.setup).chunks(self.points.len()) {
            let forfeits = |pairing: &&Pairing| results.forfeits(pairing).unwrap_or(u64::MAX);
            let soundest = pairings.iter().min_by_key(forfeits).unwrap_or(&pairings[0]);
            for (point, pairing) in self.points.iter().zip(pairings) {
                failures
                    .extend(results.failure(pairing, soundest).map(|it| (point.value.clone(), it)));
            }
        }
        failures
    }

    fn rows(&self, results: &Results) -> Vec<SweepRow> {
        let mut rows = Vec::new();
        for pairings in self.pairings(&results.setup).chunks(self.points.len().max(1)) {
            let first = self.metric.groups(&results.matchup(&pairings[0]));
            for (index, (point, pairing)) in self.points.iter().zip(pairings).enumerate() {
                let matchup = results.matchup(pairing);
                let groups = self.metric.groups(&matchup);
                let difference = (index > 0).then(|| groups.minus(&first).difference());
                let (value, mean) = (point.value.clone(), self.metric.mean(&groups));
                rows.push(SweepRow { value, matchup, groups, mean, difference, p_adjusted: None });
            }
        }
        let p_values: Vec<_> =
            rows.iter().filter_map(|row| Some(row.difference?.p_value)).collect();
        let tested = rows.iter_mut().filter(|row| row.difference.is_some());
        tested.zip(stats::holm(&p_values)).for_each(|(row, adjusted)| {
            row.p_adjusted = row.difference.and_then(|it| it.if_tested(adjusted))
        });
        rows
    }
}
