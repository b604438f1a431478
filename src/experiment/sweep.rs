//! A parameter or a rule over a list of values.

use super::results::Results;
use super::study::Fixed;
use crate::engine::{Setup, Value};
use crate::findings::{Failure, Finding, SweepRow, Swept};
use crate::plan::{Sweep, SweepPoint};
use crate::runner::{Pairing, Probe};
use crate::stats;

impl Fixed for Sweep {
    /// By opponent, then value.
    fn pairings(&self, setup: &Setup) -> Vec<Pairing> {
        let against = |opponent| {
            self.points.iter().map(move |point: &SweepPoint| {
                Pairing::under(setup, &point.rules, &point.player, opponent)
            })
        };
        self.against.iter().flat_map(against).collect()
    }

    fn probes(&self, _: &Setup, _: u64) -> Vec<Probe> {
        Vec::new()
    }

    fn finding(&self, setup: &Setup, results: &Results) -> Finding {
        let failures = self.failures(setup, results);
        let mut plan = self.clone();
        plan.points.retain(|point| failures.iter().all(|(value, _)| *value != point.value));
        Finding::Sweep(Swept { rows: plan.rows(setup, results), plan, failures })
    }
}

impl Sweep {
    /// Each value is set beside the one at which the player forfeits least.
    fn failures(&self, setup: &Setup, results: &Results) -> Vec<(Value, Failure)> {
        let mut failures = Vec::new();
        for pairings in self.pairings(setup).chunks(self.points.len()) {
            let forfeits = |pairing: &&Pairing| results.forfeits(pairing).unwrap_or(u64::MAX);
            let soundest = pairings.iter().min_by_key(forfeits).unwrap_or(&pairings[0]);
            for (point, pairing) in self.points.iter().zip(pairings) {
                failures
                    .extend(results.failure(pairing, soundest).map(|it| (point.value.clone(), it)));
            }
        }
        failures
    }

    fn rows(&self, setup: &Setup, results: &Results) -> Vec<SweepRow> {
        let mut rows = Vec::new();
        for pairings in self.pairings(setup).chunks(self.points.len().max(1)) {
            let first = results.matchup(&pairings[0]).groups();
            for (place, (point, pairing)) in self.points.iter().zip(pairings).enumerate() {
                let matchup = results.matchup(pairing);
                let difference = (place > 0).then(|| matchup.groups().minus(&first).difference());
                rows.push(SweepRow {
                    value: point.value.clone(),
                    matchup,
                    difference,
                    p_adjusted: None,
                });
            }
        }
        let p_values: Vec<_> =
            rows.iter().filter_map(|row| Some(row.difference?.p_value)).collect();
        let tested = rows.iter_mut().filter(|row| row.difference.is_some());
        tested
            .zip(stats::holm(&p_values))
            .for_each(|(row, adjusted)| row.p_adjusted = Some(adjusted));
        rows
    }
}
