//! The lists that each method of ablation compares.

use std::collections::HashMap;
use std::sync::Arc;

use itertools::Itertools;

use super::method::Method;
use super::{Ablation, EXACT_SHAPLEY};
use crate::engine::Deals;
use crate::player::{Edit, Player, Step};
use crate::stats::{Sampling, balanced_orders, predecessors, shapley_weight};

/// An effect as a weighted mean of differences between lists.
pub struct Contrast {
    pub method: Method,
    pub tactic: String,
    /// The weights sum to 1, or for an interaction to 0.
    pub terms: Vec<Term>,
    pub sampling: Sampling,
    /// The moves of these two lists are compared, to see how often the tactic changes one.
    pub probed: [Arc<Player>; 2],
}

pub struct Term {
    pub weight: f64,
    pub with: Arc<Player>,
    pub without: Arc<Player>,
}

impl Contrast {
    pub fn simple(method: Method, tactic: &str, with: Arc<Player>, without: Arc<Player>) -> Self {
        let probed = [with.clone(), without.clone()];
        let terms = vec![Term { weight: 1.0, with, without }];
        Self { method, tactic: tactic.into(), terms, sampling: Sampling::None, probed }
    }
}

/// The parts of a player's list, in its own order. Bit n of a subset stands for step n.
struct Subsets<'a> {
    player: &'a Arc<Player>,
    made: HashMap<u64, Arc<Player>>,
}

impl Subsets<'_> {
    fn all(&self) -> u64 {
        (1 << self.player.steps.len()) - 1
    }

    fn get(&mut self, subset: u64) -> Arc<Player> {
        let player = self.player;
        let make = || {
            let (kept, dropped): (Vec<_>, Vec<_>) =
                player.steps.iter().zip(0..).partition(|(_, step)| subset >> step & 1 == 1);
            let labels: Vec<_> = kept.iter().map(|(step, _)| step.label.as_str()).collect();
            let name = match dropped[..] {
                [] => return player.clone(),
                [(step, _)] => format!("{}-without-{}", player.name, step.label),
                _ if kept.is_empty() => format!("{}-with-nothing", player.name),
                _ => format!("{}-with-{}", player.name, labels.join("+")),
            };
            let steps = kept.into_iter().map(|(step, _)| step.clone()).collect();
            Arc::new(player.with_steps(name, steps))
        };
        self.made.entry(subset).or_insert_with(make).clone()
    }

    fn adding(&mut self, weight: f64, step: usize, to: u64) -> Term {
        Term { weight, with: self.get(to | 1 << step), without: self.get(to & !(1 << step)) }
    }
}

impl Ablation {
    pub(super) fn contrasts(&self) -> Vec<Contrast> {
        let mut subsets = Subsets { player: &self.player, made: HashMap::new() };
        let mut contrasts = Vec::new();
        for &method in &self.methods {
            let steps = 0..self.player.steps.len();
            match method {
                Method::Variant => contrasts.extend(self.variants.iter().map(|variant| {
                    Contrast::simple(method, &variant.name, variant.clone(), self.player.clone())
                })),
                Method::Interaction => {}
                Method::Order if self.player.has_branches() => {}
                Method::AddOne => contrasts.extend(steps.map(|step| self.add_one(step))),
                Method::Order => {
                    contrasts.extend(self.player.steps.array_windows().map(|two| self.swap(two)))
                }
                Method::Shapley => {
                    let orders = self.sampled_orders();
                    contrasts.extend(steps.map(|step| self.shapley(step, &orders, &mut subsets)))
                }
                Method::LeaveOneOut | Method::BuildUp => contrasts.extend(steps.map(|step| {
                    let others =
                        if method == Method::BuildUp { (1 << step) - 1 } else { subsets.all() };
                    let Term { with, without, .. } = subsets.adding(1.0, step, others);
                    Contrast::simple(method, &self.player.steps[step].label, with, without)
                })),
            }
        }
        contrasts
    }

    /// For every two tactics: what the first adds beside the second, less what it adds without it.
    pub(super) fn pairs_of_tactics(&self) -> Vec<([String; 2], Contrast)> {
        if !self.methods.contains(&Method::Interaction) {
            return Vec::new();
        }
        let (steps, mut pairs) = (&self.player.steps, Vec::new());
        let mut subsets = Subsets { player: &self.player, made: HashMap::new() };
        let (all, count) = (subsets.all(), steps.len());
        for (first, second) in (0..count).tuple_combinations() {
            let Term { with, without, .. } = subsets.adding(1.0, first, all);
            let mut contrast = Contrast::simple(Method::Interaction, "", with, without);
            contrast.terms.push(subsets.adding(-1.0, first, all & !(1 << second)));
            pairs.push(([first, second].map(|step| steps[step].label.clone()), contrast));
        }
        pairs
    }

    fn add_one(&self, step: usize) -> Contrast {
        let step = &self.player.steps[step];
        let list = |steps: Vec<Arc<Step>>| {
            let parts: Vec<_> = steps.iter().map(|step| step.with_parameters()).collect();
            let list =
                if parts.is_empty() { self.player.empty_list().into() } else { parts.join("+") };
            let name = match self.player.is_hosted() {
                true => format!("{}-with-{list}", self.player.name),
                false => list,
            };
            self.player.variant(name, steps)
        };
        // A program that adds up votes would count a second copy.
        let rest = self.base.iter().filter(|other| !self.player.is_hosted() || other.id != step.id);
        let with = list([step].into_iter().chain(rest).cloned().collect());
        Contrast::simple(Method::AddOne, &step.label, with, list(self.base.clone()))
    }

    fn swap(&self, [first, second]: &[Arc<Step>; 2]) -> Contrast {
        let (player, a, b) = (&self.player, &first.label, &second.label);
        let name = format!("{}-with-{b}-before-{a}", player.name);
        let swapped = player.edited(name, &Edit::Swap(first.clone(), second.clone()));
        Contrast::simple(Method::Order, &format!("{a} before {b}"), player.clone(), swapped)
    }

    fn shapley(&self, step: usize, orders: &[Vec<usize>], subsets: &mut Subsets<'_>) -> Contrast {
        let count = self.player.steps.len();
        let sampled = predecessors(orders, step);
        let sampling = match self.is_balanced {
            _ if orders.is_empty() => Sampling::None,
            true => Sampling::Balanced(sampled.iter().map(|subset| subset.count_ones()).collect()),
            false => Sampling::Independent,
        };
        let weighted: Vec<(f64, u64)> = if sampling != Sampling::None {
            sampled.into_iter().map(|subset| (1.0 / orders.len() as f64, subset)).collect()
        } else {
            let others = (0..=subsets.all()).filter(|subset| subset >> step & 1 == 0);
            let weight = |subset: u64| shapley_weight(count, subset.count_ones() as usize);
            others.map(|subset| (weight(subset), subset)).collect()
        };
        let Term { with, without, .. } = subsets.adding(1.0, step, subsets.all());
        let terms = weighted.into_iter().map(|(weight, to)| subsets.adding(weight, step, to));
        let whole_list =
            Contrast::simple(Method::Shapley, &self.player.steps[step].label, with, without);
        Contrast { terms: terms.collect(), sampling, ..whole_list }
    }

    /// A fixed series of random orders; none where all subsets are played. Every step is read from
    /// the same ones, so that the values still sum to the whole gain.
    fn sampled_orders(&self) -> Vec<Vec<usize>> {
        let count = self.player.steps.len();
        let orders = (0..).flat_map(|sample| {
            let mut chance = Deals::new(0, sample).round(0);
            if self.is_balanced {
                return balanced_orders(count, &mut chance);
            }
            let mut order = Vec::from_iter(0..count);
            chance.shuffle_front(&mut order, count);
            vec![order]
        });
        orders.take(if count > EXACT_SHAPLEY { self.orders() } else { 0 }).collect()
    }
}
