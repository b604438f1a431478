//! The sequential test.

use std::sync::Arc;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::Compare;
use crate::base::error::Result;
use crate::engine::Setup;
use crate::runner::{Pairing, Request, Runner};
use crate::stats::{Decision, Groups, LOOK_EVERY, Metric, SequentialTest};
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
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub totals_of_b: Option<Arc<Totals>>,
    /// The margin that the first look set, if the config gives none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub margin: Option<f64>,
}

impl Compare {
    /// Goes through the seeds in order, `games` of each.
    pub fn test(&self, setup: &Setup, runner: &mut Runner) -> Result<Tested> {
        let (pairings, metric) = (self.contest(setup), Metric::usual(setup.seating));
        let starts = || (0..setup.pairs()).step_by(LOOK_EVERY as usize);
        let mut looks =
            (0..setup.seeds.len()).flat_map(|seed| starts().map(move |start| (seed, start)));
        let request = |(&(seed, start), pairing): (&(usize, u64), &Pairing)| Request {
            pairing: pairing.clone(),
            seeds: [setup.seeds[seed]].into(),
            pairs: start..setup.pairs().min(start + LOOK_EVERY),
        };
        let with_margin =
            if metric.is_rate() { SequentialTest::new } else { SequentialTest::of_lead };
        let (mut test, mut chosen_margin) = (with_margin(self.margin.unwrap_or_default()), None);
        let (mut totals, mut path) = (vec![Totals::default(); pairings.len()], Path::default());
        while test.decision() == Decision::Undecided {
            let batch: Vec<_> =
                looks.by_ref().take((path.looks / 4).clamp(1, LARGEST_BATCH)).collect();
            if batch.is_empty() {
                break;
            }
            let requests: Vec<_> = batch.iter().cartesian_product(&pairings).map(request).collect();
            for ((seed, _), look) in
                batch.into_iter().zip(runner.answer(&requests)?.chunks(pairings.len()))
            {
                totals
                    .iter_mut()
                    .zip(look)
                    .for_each(|(all, more)| all.add(seed, setup.pairs(), &more.pooled));
                let matchup = |index: usize| pairings[index].matchup(look[index].clone());
                if setup.seating.is_duel() {
                    test.add(matchup(0).pairs());
                } else {
                    let difference = metric.groups(&matchup(0)).minus(&metric.groups(&matchup(1)));
                    if self.margin.or(chosen_margin).is_none() {
                        test = with_margin(*chosen_margin.insert(margin_for(&difference)));
                    }
                    test.add_groups(&difference, setup.seating.teams);
                }
                path.add(totals.iter().map(|it| it.pooled.score().games()).sum(), test.evidence());
                if test.decision() != Decision::Undecided {
                    break;
                }
            }
        }
        let mut totals = totals.into_iter().map(Arc::new).collect_vec();
        let whole = pairings.into_iter().map(|pairing| Request::whole(setup, pairing));
        runner.mark_repeats(&whole.collect_vec(), &mut totals)?;
        let are_repeats = totals.iter().all(|it| it.different_games.is_some());
        Ok(Tested {
            decision: if are_repeats { Decision::Undecided } else { test.decision() },
            path: path.points,
            totals_of_b: totals.get(1).cloned(),
            totals: totals.swap_remove(0),
            margin: chosen_margin,
        })
    }
}

/// A twentieth of the typical gap between two scores, to one figure. At that margin, equal players
/// take a few thousand deals on any scale.
fn margin_for(difference: &Groups) -> f64 {
    let gap = Some(difference.typical_size()).filter(|&gap| gap > 0.0).unwrap_or(1.0);
    format!("{:.0e}", (gap / 20.0).max(1e-6)).parse().expect("it was written from a number")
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
