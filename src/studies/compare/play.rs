//! The sequential test.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Compare;
use crate::base::error::Result;
use crate::engine::Setup;
use crate::runner::{Pairing, Request, Runner};
use crate::stats::{Decision, LOOK_EVERY, SequentialTest};
use crate::store::tally::Totals;

/// Looks are played several at a time, and what lies past the stop is discarded. A batch is a
/// quarter of what went before, so that little is wasted, up to this many.
const LARGEST_BATCH: usize = 256;
const PATH_POINTS: usize = 400;

/// Where a test stopped, and how it got there.
#[derive(Clone, Serialize, Deserialize)]
pub struct Tested {
    pub decision: Decision,
    pub path: Vec<(u64, f64)>,
    pub totals: Arc<Totals>,
}

impl Compare {
    /// Goes through the seeds in order, `games` of each.
    pub fn test(&self, setup: &Setup, runner: &mut Runner) -> Result<Tested> {
        let pairing = Pairing::new(setup, &self.a, &self.b);
        let starts = || (0..setup.pairs()).step_by(LOOK_EVERY as usize);
        let mut looks =
            (0..setup.seeds.len()).flat_map(|seed| starts().map(move |start| (seed, start)));
        let request = |&(seed, start): &(usize, u64)| Request {
            pairing: pairing.clone(),
            seeds: [setup.seeds[seed]].into(),
            pairs: start..setup.pairs().min(start + LOOK_EVERY),
        };
        let (mut test, mut totals) = (SequentialTest::new(self.margin), Totals::default());
        let mut path = Path::default();
        while test.decision() == Decision::Undecided {
            let batch: Vec<_> =
                looks.by_ref().take((path.looks / 4).clamp(1, LARGEST_BATCH)).collect();
            if batch.is_empty() {
                break;
            }
            let requests: Vec<_> = batch.iter().map(request).collect();
            for ((seed, _), look) in batch.into_iter().zip(runner.answer(&requests)?) {
                totals.add(seed, setup.pairs(), &look.pooled);
                test.add(pairing.matchup(look).pairs());
                path.add(totals.pooled.score().games(), test.evidence());
                if test.decision() != Decision::Undecided {
                    break;
                }
            }
        }
        let mut totals = [Arc::new(totals)];
        runner.mark_repeats(&[Request::whole(setup, pairing)], &mut totals)?;
        let [totals] = totals;
        let decision = totals.different_games.map_or(test.decision(), |_| Decision::Undecided);
        Ok(Tested { decision, path: path.points, totals })
    }
}

/// The evidence at evenly spaced looks, and at the latest.
#[derive(Default)]
struct Path {
    looks: usize,
    /// How many times every other point has been dropped.
    halvings: u32,
    points: Vec<(u64, f64)>,
}

impl Path {
    fn add(&mut self, games: u64, evidence: f64) {
        self.points.truncate(self.looks >> self.halvings);
        if self.points.len() == PATH_POINTS {
            self.points = self.points.iter().copied().skip(1).step_by(2).collect();
            self.halvings += 1;
        }
        self.points.push((games, evidence));
        self.looks += 1;
    }
}
