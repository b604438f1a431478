//! Is A stronger than B? A test that stops as soon as it knows.

use std::sync::Arc;

use super::results::matchup;
use crate::error::Result;
use crate::findings::Comparison;
use crate::plan::Compare;
use crate::runner::{Pairing, Request, Runner};
use crate::setup::Setup;
use crate::stats::{Decision, LOOK_EVERY, SequentialTest};
use crate::tally::Totals;

/// Looks are played several at a time, and what lies past the stop is discarded. A wave is a
/// quarter of what went before, so that little is wasted, up to this many.
const LARGEST_WAVE: usize = 256;
const PATH_POINTS: usize = 400;

impl Compare {
    /// Goes through the seeds in order, `games` of each.
    pub(super) fn run(&self, setup: &Setup, runner: &mut Runner) -> Result<Comparison> {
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
            let wave: Vec<_> =
                looks.by_ref().take((path.looks / 4).clamp(1, LARGEST_WAVE)).collect();
            if wave.is_empty() {
                break;
            }
            let requests: Vec<_> = wave.iter().map(request).collect();
            for ((seed, _), look) in wave.into_iter().zip(runner.play(&requests)?) {
                totals.add(seed, &look.pooled);
                test.add(matchup(&pairing, look).pairs());
                path.add(totals.pooled.score().games(), test.evidence());
                if test.decision() != Decision::Undecided {
                    break;
                }
            }
        }
        let matchup = matchup(&pairing, Arc::new(totals));
        Ok(Comparison {
            matchup,
            margin: self.margin,
            decision: test.decision(),
            path: path.points,
        })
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
