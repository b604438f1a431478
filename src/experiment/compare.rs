//! Is A stronger than B? A test that stops as soon as it knows.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::decisions::Search;
use super::study::Adaptive;
use crate::base::error::Result;
use crate::engine::Setup;
use crate::findings::{Comparison, Finding};
use crate::plan::Compare;
use crate::runner::{Pairing, Request, Runner};
use crate::stats::{Decision, LOOK_EVERY, SequentialTest};
use crate::store::tally::Totals;

/// Looks are played several at a time, and what lies past the stop is discarded. A wave is a
/// quarter of what went before, so that little is wasted, up to this many.
const LARGEST_WAVE: usize = 256;
const PATH_POINTS: usize = 400;

/// Where a test stopped, and how it got there.
#[derive(Clone, Serialize, Deserialize)]
pub struct Tested {
    decision: Decision,
    path: Vec<(u64, f64)>,
    totals: Arc<Totals>,
}

impl Adaptive for Compare {
    /// Goes through the seeds in order, `games` of each.
    fn search(&self, setup: &Setup, runner: &mut Runner) -> Result<Search> {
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
            for ((seed, _), look) in wave.into_iter().zip(runner.answer(&requests)?) {
                totals.add(seed, setup.pairs(), &look.pooled);
                test.add(pairing.matchup(look).pairs());
                path.add(totals.pooled.score().games(), test.evidence());
                if test.decision() != Decision::Undecided {
                    break;
                }
            }
        }
        let (decision, path, totals) = (test.decision(), path.points, Arc::new(totals));
        Ok(Search::Compare(Tested { decision, path, totals }))
    }

    fn finding(&self, _: &str, setup: &Setup, search: &Search) -> Option<Finding> {
        let Search::Compare(Tested { decision, path, totals }) = search.clone() else {
            return None;
        };
        let (pairing, games_allowed) = self.most_work(setup);
        let matchup = pairing.matchup(totals);
        Some(Finding::Compare(Comparison {
            matchup,
            margin: self.margin,
            games_allowed,
            decision,
            path,
        }))
    }

    fn most_work(&self, setup: &Setup) -> (Pairing, u64) {
        (Pairing::new(setup, &self.a, &self.b), setup.games_a_pairing())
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
