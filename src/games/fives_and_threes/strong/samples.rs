//! Sets of hands that the opponent might hold, each with a weight for every style of play.

use std::iter::zip;
use std::ops::Range;

use fearless_simd::f32x8;
use fearless_simd::prelude::*;

use super::super::{Play, Tiles, View};
use super::grid::Row;
use super::hand_sampler::HandSampler;
use super::lanes::{larger, smaller};
use super::position::Position;
use super::styles::{Choices, Replies, STYLES, Styles};
use super::tile_odds::TileOdds;
use crate::engine::simd::vectorised;
use crate::engine::{Luck, Move};

/// However odd the opponent's choices, no weight may round to nothing.
const LEAST_WEIGHT: f32 = 1e-15;
/// There is a branch for each reply that fits once the board has a tile, and the last for a knock.
const BRANCHES: usize = 16;
const KNOCK: usize = BRANCHES - 1;

/// A stack of sets of samples. A set is made from one below it.
#[derive(Default)]
pub struct Samples {
    hands: Vec<Tiles>,
    weights: Vec<Row<STYLES>>,
    /// Where the next set goes.
    top: usize,
    sampler: HandSampler,
}

#[derive(Clone)]
pub struct Set {
    range: Range<usize>,
    pub weight: f32,
}

/// A set, divided by what the opponent does next.
pub struct Split {
    starts: [usize; BRANCHES],
    ends: [usize; BRANCHES],
    weights: [f32; BRANCHES],
}

/// The height of the stack, to return to when the sets above are done with.
#[derive(Clone, Copy)]
pub struct Mark(usize);

impl Split {
    /// The samples that make a reply, or that knock, each without the tile that it played.
    #[inline(always)]
    pub fn branch(&self, replies: &Replies, reply: Option<Move>) -> Set {
        let index = reply.map_or(KNOCK, |choice| replies.index(choice));
        Set { range: self.starts[index]..self.ends[index], weight: self.weights[index] }
    }

    #[inline(always)]
    pub fn heaviest(&self) -> f32 {
        self.weights.iter().fold(0.0, |most, &weight| larger(most, weight))
    }
}

impl Samples {
    /// Starts again with one set, of about `count` hands that agree with the view.
    ///
    /// They are weighted by the chance that each would have made the opponent's earlier choices.
    pub fn draw(
        &mut self,
        styles: &Styles,
        (view, odds): (&View, &TileOdds),
        count: usize,
        luck: Luck,
    ) -> Set {
        vectorised!(|simd| {
            let (prior, mut total) = (styles.prior(simd), 0.0);
            self.hands.clear();
            self.weights.clear();
            for (hand, weight) in self.sampler.draw(view, odds, count, luck) {
                self.hands.push(hand);
                self.weights.push(Row(*(prior * weight)));
                total += weight;
            }
            self.top = self.hands.len();
            Position::recalling(
                view,
                #[inline(always)]
                |before, choice| {
                    total = self.observe(simd, styles, (view, before), choice, 1.0 / total);
                },
            );
            Set { range: 0..self.top, weight: total }
        })
    }

    /// Multiplies each weight by `scale` and the chance of an earlier drop, and returns their total.
    #[inline(always)]
    fn observe<S: Simd>(
        &mut self,
        simd: S,
        styles: &Styles,
        (view, before): (&View, &Position),
        choice: Move,
        scale: f32,
    ) -> f32 {
        let since = before.unseen - view.unseen();
        let replies = Replies::new(simd, styles, before, view.could_hold() | since);
        let (made, mut choices) = (before.representative(choice), Choices::new(simd));
        let mut total = f32x8::splat(simd, 0.0);
        for (&hand, weights) in zip(&self.hands, &mut self.weights) {
            choices.weigh(&replies, hand | since);
            let chance = choices.chance(choices.index_of(made));
            let after = (f32x8::simd_from(simd, weights.0) * scale * chance).max(LEAST_WEIGHT);
            (weights.0, total) = (*after, total + after);
        }
        total.reduce_sum()
    }

    /// Each hand of a set, and its share of the weight.
    pub fn weighted(&self, set: &Set) -> impl Iterator<Item = (Tiles, f32)> {
        let share = |weights: &Row<STYLES>| weights.0.iter().sum::<f32>() / set.weight;
        let shares = self.weights[set.range.clone()].iter().map(share);
        self.hands[set.range.clone()].iter().copied().zip(shares)
    }

    #[inline(always)]
    pub fn mark(&self) -> Mark {
        Mark(self.top)
    }

    #[inline(always)]
    pub fn return_to(&mut self, Mark(top): Mark) {
        self.top = top;
    }

    /// Takes room for this many more samples, and returns where it starts.
    #[inline(always)]
    fn reserve(&mut self, count: usize) -> usize {
        self.top += count;
        if self.hands.len() < self.top {
            self.hands.resize(self.top, Tiles::NONE);
            self.weights.resize(self.top, Row([0.0; STYLES]));
        }
        self.top - count
    }

    #[inline(always)]
    pub fn split<S: Simd>(&mut self, simd: S, set: &Set, replies: &Replies) -> Split {
        let mut starts = [0; BRANCHES];
        for index in (0..replies.moves.len()).chain([KNOCK]) {
            starts[index] = self.reserve(set.range.len());
        }
        let (mut ends, mut sums) = (starts, [f32x8::splat(simd, 0.0); BRANCHES]);
        let (mut choices, scale) = (Choices::new(simd), 1.0 / set.weight);
        for sample in set.range.clone() {
            let hand = self.hands[sample];
            let weights =
                (f32x8::simd_from(simd, self.weights[sample].0) * scale).max(LEAST_WEIGHT);
            let mut add = |branch: usize, hand: Tiles, weights: f32x8<S>| {
                (self.hands[ends[branch]], self.weights[ends[branch]]) = (hand, Row(*weights));
                ends[branch] += 1;
                sums[branch] += weights;
            };
            choices.weigh(replies, hand);
            if choices.moves.is_empty() {
                add(KNOCK, hand, weights);
            }
            for (index, choice) in choices.moves.iter().enumerate() {
                let left = hand.without(Play::from(choice).tile);
                add(replies.index(choice) % BRANCHES, left, weights * choices.chance(index));
            }
        }
        let mut weights = [0.0; BRANCHES];
        for (weight, sum) in zip(&mut weights, sums) {
            *weight = sum.reduce_sum();
        }
        Split { starts, ends, weights }
    }

    /// A set of at most about `count` samples that stand for this one.
    ///
    /// A quota is a `count`th of the set's weight. Of the lighter samples, one stays for each quota.
    #[inline(always)]
    pub fn thin<S: Simd>(&mut self, simd: S, set: &Set, count: usize) -> Set {
        let start = self.reserve(set.range.len());
        let (mut end, mut carried, mut total) = (start, 0.5, 0.0);
        let scale = count as f32 / set.weight;
        for sample in set.range.clone() {
            let weights = f32x8::simd_from(simd, self.weights[sample].0) * scale;
            let quotas = weights.reduce_sum();
            let part = smaller(quotas, 1.0);
            // Whether a sample stays is a matter of luck, so a branch on it would be mispredicted.
            let stays = carried + part >= 1.0;
            (self.hands[end], self.weights[end]) = (self.hands[sample], Row(*(weights / part)));
            carried += part - f32::from(stays);
            total += larger(quotas, 1.0) * f32::from(stays);
            end += usize::from(stays);
        }
        self.top = end;
        Set { range: start..end, weight: total }
    }
}
