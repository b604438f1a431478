//! Checks the intervals and the sequential test by simulation, where the truth is known.
//!
//! A game is won if a uniform draw falls under the player's true rate. Lists that meet on the same
//! deals share that draw, except when a game goes its own way; and the second game of a pair often
//! mirrors the first, as changing seats does. None of this moves any true rate.

use rayon::prelude::*;
use std::array;

use super::rating::ELO_PER_LOGIT;
use super::{Decision, Estimate, Groups, LOOK_EVERY, Meeting, Sampling, SequentialTest};

use crate::engine::{Deal, Deals, interrupted};
use crate::store::tally::{GROUPS, Score, Tally};

const MIRRORED: f64 = 0.3;
/// The true rates of every subset of three tactics, two of which cover for each other.
const SUBSET_RATES: [f64; 8] = [0.30, 0.55, 0.55, 0.58, 0.32, 0.57, 0.58, 0.62];
/// The first tactic seldom matters, and the others never.
const RARE_SUBSET_RATES: [f64; 8] = [0.5, 0.52, 0.5, 0.52, 0.5, 0.52, 0.5, 0.52];
const COMPARE_LIMIT: u64 = 500_000;

/// One kind of interval in one situation.
pub struct Case {
    pub name: &'static str,
    /// The share of games with the rarer outcome, or in which the lists differ; 0 lets the interval
    /// be cautious.
    pub rare_share: f64,
    /// Whether one simulated run's interval holds the truth.
    covers: fn(&mut Deal, u64) -> bool,
}

#[rustfmt::skip]
pub const CASES: &[Case] = &[
    Case { name: "win rate of 50%", rare_share: 0.5, covers: |chance, games| rate(chance, games, 0.5, 0.0) },
    Case { name: "win rate of 78%", rare_share: 0.22, covers: |chance, games| rate(chance, games, 0.78, 0.0) },
    Case { name: "win rate of 99.8%", rare_share: 0.002, covers: |chance, games| rate(chance, games, 0.998, 0.0) },
    Case { name: "win rate of 60%, 20% draws", rare_share: 0.3, covers: |chance, games| rate(chance, games, 0.6, 0.2) },
    Case { name: "effect, 1% of pairs differ one way", rare_share: 0.005, covers: |chance, games| effect(chance, games, 0.005, 0.0) },
    Case { name: "effect of 10 points", rare_share: 0.14, covers: |chance, games| effect(chance, games, 0.1, 0.05) },
    Case { name: "effect of nothing, 9% of games differ", rare_share: 0.09, covers: |chance, games| effect(chance, games, 0.0, 0.1) },
    Case { name: "Shapley value, exact", rare_share: 0.25, covers: |chance, games| shapley(chance, games, SUBSET_RATES, 0.2) },
    Case { name: "Shapley value, 2% of games differ alike", rare_share: 0.02, covers: |chance, games| shapley(chance, games, RARE_SUBSET_RATES, 0.0) },
    // A sample's own error is estimated with caution, however many games there are.
    Case { name: "Shapley value, sampled, 12 tactics", rare_share: 0.0, covers: |chance, games| sampled(chance, games, 12, 100, SUBSET_RATES) },
    Case { name: "the same from 10 samples", rare_share: 0.0, covers: |chance, games| sampled(chance, games, 12, 10, SUBSET_RATES) },
    Case { name: "Shapley value, 11 copies, 10 samples", rare_share: 0.0, covers: |chance, games| copies(chance, games, 11, 10) },
    Case { name: "Shapley value, 60 copies, 100 samples", rare_share: 0.0, covers: |chance, games| copies(chance, games, 60, 100) },
    Case { name: "rating in a close field", rare_share: 0.3, covers: |chance, games| rating(chance, games, [0.6, 0.1, -0.2, -0.5], None) },
    Case { name: "rating against an anchor", rare_share: 0.3, covers: |chance, games| rating(chance, games, [0.6, 0.1, -0.2, -0.5], Some(3)) },
    Case { name: "rating of a player that wins 1%", rare_share: 0.01, covers: |chance, games| rating(chance, games, [-3.5, 1.0, 1.2, 1.3], None) },
    Case { name: "interaction", rare_share: 0.25, covers: |chance, games| interaction(chance, games, [0.58, 0.55, 0.55, 0.30], 0.1) },
    Case { name: "interaction, 1% of games differ", rare_share: 0.01, covers: |chance, games| interaction(chance, games, [0.62, 0.61, 0.6, 0.6], 0.0) },
    Case { name: "effect in a rare situation", rare_share: 0.01, covers: |chance, games| effect(chance, games, 0.002, 0.01) },
    Case { name: "effect less that under other rules", rare_share: 0.2, covers: between_rules },
    Case { name: "mean margin", rare_share: 0.5, covers: |chance, games| count(chance, games, 5.0, margin) },
    Case { name: "effect on the margin", rare_share: 0.3, covers: |chance, games| margin_effect(chance, games, 0.5, 0.5) },
    Case { name: "effect on the margin, 1% of games differ", rare_share: 0.01, covers: |chance, games| margin_effect(chance, games, 0.01, 1.0) },
    Case { name: "best of 8 lists, measured again", rare_share: 0.3, covers: best_list },
    Case { name: "mean of a count, 0 in 95% of games", rare_share: 0.05, covers: |chance, games| count(chance, games, 0.06, |draw| f64::from(u8::from(draw < 0.05) + u8::from(draw < 0.01))) },
    Case { name: "loss in a review, mostly small", rare_share: 0.1, covers: review_loss },
    Case { name: "win rate in seat P1", rare_share: 0.2, covers: as_p1 },
    Case { name: "change, with twice the games", rare_share: 0.3, covers: |chance, games| change(chance, games, true) },
    Case { name: "change, on other seeds", rare_share: 0.3, covers: |chance, games| change(chance, games, false) },
];

impl Case {
    /// The share of runs whose interval holds the truth.
    pub fn coverage(&self, games: u64, runs: u64) -> f64 {
        share(runs, &|chance| (self.covers)(chance, games))
    }
}

/// The share of runs in which `compare` gives the wrong verdict, when A's true rate is 50%, or else
/// 50% plus the margin. `differing` is the share of pairs that the two players don't split evenly.
pub fn compare_errors(margin: f64, differing: f64, is_stronger: bool, runs: u64) -> f64 {
    let a_takes_both = differing / 2.0 + if is_stronger { margin } else { 0.0 };
    let wrong = if is_stronger { Decision::NotStronger } else { Decision::Stronger };
    share(runs, &|chance| {
        let mut test = SequentialTest::new(margin);
        for _ in 0..COMPARE_LIMIT / 2 / LOOK_EVERY {
            let mut pairs = [0; 5];
            for draw in (0..LOOK_EVERY).map(|_| chance.fraction()) {
                let half_points = match draw {
                    _ if draw < a_takes_both => 4,
                    _ if draw < differing => 0,
                    _ => 2,
                };
                pairs[half_points] += 1;
            }
            test.add(pairs);
            if test.decision() != Decision::Undecided {
                break;
            }
        }
        test.decision() == wrong
    })
}

fn share(runs: u64, happens: &(dyn Fn(&mut Deal) -> bool + Sync)) -> f64 {
    let seeds = (0..runs).into_par_iter();
    let hits = seeds.filter(|&seed| !interrupted() && happens(&mut Deals::new(seed, 0).round(0)));
    hits.count() as f64 / runs as f64
}

fn pair_of_draws(chance: &mut Deal) -> [f64; 2] {
    let first = chance.fraction();
    [first, if chance.fraction() < MIRRORED { 1.0 - first } else { chance.fraction() }]
}

/// The tallies of lists with these true rates, on the same deals.
fn simulate(chance: &mut Deal, games: u64, rates: &[f64], draws: f64, own_way: f64) -> Vec<Tally> {
    let mut tallies = vec![Tally::default(); rates.len()];
    for pair in 0..games / 2 {
        let shared = pair_of_draws(chance);
        for (tally, rate) in tallies.iter_mut().zip(rates) {
            let games = shared.map(|shared| {
                let (own, whether) = (chance.fraction(), chance.fraction());
                let draw = if whether < own_way { own } else { shared };
                let wins = u64::from(draw < rate - draws / 2.0);
                let losses = u64::from(draw >= rate + draws / 2.0);
                Score { wins, draws: 1 - wins - losses, losses }
            });
            tally.add_pair(pair, games);
        }
    }
    tallies
}

fn points(tallies: &[Tally]) -> Vec<Groups> {
    tallies.iter().map(|tally| Groups::of_points(&tally.groups)).collect()
}

fn holds(Estimate { low, high, .. }: Estimate, truth: f64) -> bool {
    (low..=high).contains(&truth)
}

fn rate(chance: &mut Deal, games: u64, truth: f64, draws: f64) -> bool {
    holds(points(&simulate(chance, games, &[truth], draws, 0.0))[0].rate(), truth)
}

fn effect(chance: &mut Deal, games: u64, truth: f64, own_way: f64) -> bool {
    let lists = points(&simulate(chance, games, &[0.65 + truth, 0.65], 0.0, own_way));
    holds(lists[0].minus(&lists[1]).difference().estimate, truth)
}

/// The weight of each subset of the other two tactics, in the value of the first of three.
fn exact_terms() -> [(f64, usize); 4] {
    [0, 2, 4, 6]
        .map(|others: usize| (super::shapley_weight(3, others.count_ones() as usize), others))
}

fn true_value(rates: [f64; 8]) -> f64 {
    exact_terms().iter().map(|&(weight, others)| weight * (rates[others + 1] - rates[others])).sum()
}

/// The value of the first tactic.
fn shapley(chance: &mut Deal, games: u64, rates: [f64; 8], own_way: f64) -> bool {
    let lists = points(&simulate(chance, games, &rates, 0.0, own_way));
    let gains =
        exact_terms().map(|(weight, others)| (weight, lists[others + 1].minus(&lists[others])));
    holds(Groups::blended_difference(&gains, &Sampling::None).estimate, true_value(rates))
}

/// The same among more tactics, which do nothing.
fn sampled(chance: &mut Deal, games: u64, tactics: usize, samples: usize, rates: [f64; 8]) -> bool {
    let lists = points(&simulate(chance, games, &rates, 0.0, 0.2));
    let value = sampled_value(chance, tactics, samples, |subset| &lists[subset as usize % 8]);
    holds(value, true_value(rates))
}

/// One of some copies of a tactic, which is worth something only where it comes first.
fn copies(chance: &mut Deal, games: u64, tactics: usize, samples: usize) -> bool {
    const RATES: [f64; 2] = [0.03, 0.5];
    let lists = points(&simulate(chance, games, &RATES, 0.0, 0.2));
    let value = sampled_value(chance, tactics, samples, |subset| &lists[usize::from(subset > 0)]);
    holds(value, (RATES[1] - RATES[0]) / tactics as f64)
}

fn sampled_value<'a>(
    chance: &mut Deal,
    tactics: usize,
    samples: usize,
    list: impl Fn(u64) -> &'a Groups,
) -> Estimate {
    let squares = (0..samples.div_ceil(tactics)).map(|_| super::balanced_orders(tactics, chance));
    let subsets = super::predecessors(&squares.flatten().collect::<Vec<_>>(), 0);
    let gain = |&others: &u64| (1.0 / subsets.len() as f64, list(others | 1).minus(list(others)));
    let sampling = Sampling::Balanced(subsets.iter().map(|others| others.count_ones()).collect());
    Groups::blended_difference(&subsets.iter().map(gain).collect::<Vec<_>>(), &sampling).estimate
}

/// The rating of the first player. The strengths, in logits, sum to zero.
fn rating(chance: &mut Deal, games: u64, strengths: [f64; 4], anchor: Option<usize>) -> bool {
    let pairings = [[0, 1], [0, 2], [0, 3], [1, 2], [1, 3], [2, 3]];
    let rates = pairings.map(|[a, b]| 1.0 / (1.0 + libm::exp(strengths[b] - strengths[a])));
    let tallies = simulate(chance, games, &rates, 0.0, 0.5);
    let meetings: [_; 6] =
        array::from_fn(|i| Meeting { players: pairings[i], groups: &tallies[i].groups });
    let truth = (strengths[0] - anchor.map_or(0.0, |anchor| strengths[anchor])) * ELO_PER_LOGIT;
    let interval = super::ratings(4, &meetings, anchor)[0].interval;
    interval.is_none_or(|(low, high)| (low..=high).contains(&truth))
}

/// The rates are with both tactics, without one, without the other, and without either.
fn interaction(chance: &mut Deal, games: u64, rates: [f64; 4], own_way: f64) -> bool {
    let lists = points(&simulate(chance, games, &rates, 0.0, own_way));
    let both = lists[0].minus(&lists[1]).minus(&lists[2].minus(&lists[3]));
    holds(both.difference_of_effects(None).estimate, rates[0] - rates[1] - rates[2] + rates[3])
}

/// Other rules give other games.
fn between_rules(chance: &mut Deal, games: u64) -> bool {
    let [one, other] = [[0.70, 0.65], [0.56, 0.54]].map(|rates| {
        let lists = points(&simulate(chance, games, &rates, 0.0, 0.1));
        lists[0].minus(&lists[1])
    });
    holds(one.minus(&other).difference_of_effects(None).estimate, 0.03)
}

/// A measure that is a function of each game's draw.
fn count(chance: &mut Deal, games: u64, truth: f64, measure: fn(f64) -> f64) -> bool {
    holds(measured(chance, games, measure).mean_count(), truth)
}

/// In this `share` of the games one list goes its own way, where its margin is 10 × `lift` higher.
fn margin_effect(chance: &mut Deal, games: u64, share: f64, lift: f64) -> bool {
    let (mut sizes, mut totals) = ([0; GROUPS], [[0.0; GROUPS]; 2]);
    for group in (0..games as usize / 2).map(|pair| pair % GROUPS) {
        sizes[group] += 2;
        for draw in pair_of_draws(chance) {
            let (own, whether) = (chance.fraction(), chance.fraction());
            totals[0][group] +=
                if whether < share { margin(own) + 10.0 * lift } else { margin(draw) };
            totals[1][group] += margin(draw);
        }
    }
    let [with, without] = totals.map(|totals| Groups::of_sums(sizes, totals));
    holds(with.minus(&without).difference().estimate, 10.0 * lift * share)
}

/// Its mean is 5.
fn margin(draw: f64) -> f64 {
    (draw * 61.0).floor() - 25.0
}

/// The lists are so close that luck chooses among them, and flatters the one that it chooses.
fn best_list(chance: &mut Deal, games: u64) -> bool {
    let rates: [f64; 8] = array::from_fn(|list| 0.6 + 0.0005 * list as f64);
    let lists = points(&simulate(chance, games, &rates, 0.0, 0.5)).into_iter().enumerate();
    let [best, _] = super::best_and_shortest(&lists.collect::<Vec<_>>()).expect("there are lists");
    rate(chance, games, rates[best], 0.0)
}

/// Most games lose a little, and a few much. The mean of a fourth power is a fifth.
fn review_loss(chance: &mut Deal, games: u64) -> bool {
    let losses = measured(chance, games, |draw| draw * draw * draw * draw);
    holds(losses.mean_loss(false), 0.2)
}

fn measured(chance: &mut Deal, games: u64, measure: fn(f64) -> f64) -> Groups {
    let (mut sizes, mut totals) = ([0; GROUPS], [0.0; GROUPS]);
    for group in (0..games as usize / 2).map(|pair| pair % GROUPS) {
        sizes[group] += 2;
        totals[group] += pair_of_draws(chance).map(measure).iter().sum::<f64>();
    }
    Groups::of_sums(sizes, totals)
}

/// One game of each pair.
fn as_p1(chance: &mut Deal, games: u64) -> bool {
    let mut tally = Tally::default();
    for pair in 0..games / 2 {
        tally.add_game(pair, if chance.fraction() < 0.6 { Score::WIN } else { Score::LOSS });
    }
    holds(points(&[tally])[0].rate(), 0.6)
}

/// The new run has twice the games, of which the first half may be the old run's deals.
fn change(chance: &mut Deal, games: u64, shares_deals: bool) -> bool {
    let own_way = if shares_deals { 0.1 } else { 1.0 };
    let first = points(&simulate(chance, games, &[0.65, 0.67], 0.0, own_way));
    let more = points(&simulate(chance, games, &[0.67], 0.0, 0.0));
    let new = Groups::pooled([first[1].clone(), more[0].clone()]);
    holds(new.change_since(&first[0]).difference().estimate, 0.02)
}
