//! The subsets from which Shapley values are read. Bit n of a subset stands for part n.

use crate::engine::Deals;
use crate::stats::{Sampling, balanced_orders, predecessors, shapley_weight};

/// Every subset is played if there are no more parts than this.
pub const MOST_EXACT: usize = 10;

/// A way to share a gain among some parts: the tactics of a list, or the edits between two.
pub struct Shapley {
    parts: usize,
    /// A fixed series of random orders; none where all subsets are played. Every part is read from
    /// the same ones, so that the values still sum to the whole gain.
    pub orders: Vec<Vec<usize>>,
    is_balanced: bool,
}

impl Shapley {
    /// A balanced sample is rounded up, so that each part has each position equally often.
    pub fn new(parts: usize, samples: usize, is_balanced: bool) -> Self {
        let orders = (0..).flat_map(|sample| {
            let mut chance = Deals::new(0, sample).round(0);
            if is_balanced {
                return balanced_orders(parts, &mut chance);
            }
            let mut order = Vec::from_iter(0..parts);
            chance.shuffle_front(&mut order, parts);
            vec![order]
        });
        let count = match parts {
            ..=MOST_EXACT => 0,
            _ => samples.next_multiple_of(if is_balanced { parts } else { 1 }),
        };
        Self { parts, orders: orders.take(count).collect(), is_balanced }
    }

    /// The subset that has every part.
    pub fn all(&self) -> u64 {
        (1 << self.parts) - 1
    }

    pub fn most_subsets(&self) -> usize {
        if self.orders.is_empty() { 1 << self.parts } else { self.orders.len() * self.parts }
    }

    /// The subsets that a part is added to, each with its weight, and how they were chosen.
    pub fn terms(&self, part: usize) -> (Vec<(f64, u64)>, Sampling) {
        if self.orders.is_empty() {
            let others = (0..=self.all()).filter(|subset| subset >> part & 1 == 0);
            let weight = |subset: u64| shapley_weight(self.parts, subset.count_ones() as usize);
            return (others.map(|subset| (weight(subset), subset)).collect(), Sampling::None);
        }
        let sampled = predecessors(&self.orders, part);
        let sampling = match self.is_balanced {
            true => Sampling::Balanced(sampled.iter().map(|subset| subset.count_ones()).collect()),
            false => Sampling::Independent,
        };
        (
            sampled.into_iter().map(|subset| (1.0 / self.orders.len() as f64, subset)).collect(),
            sampling,
        )
    }
}
