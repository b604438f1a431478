//! Sets of hands that the opponent might hold, each with a style of play and a weight.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{f32x4, f32x8, i32x8, u8x32, u32x8};

use super::super::tile::TILES;
use super::super::{Tiles, View};
use super::hand_sampler::HandSampler;
use super::lanes::LANES;
use super::styles::{Replies, Reply, STYLES};
use super::tile_odds::TileOdds;
use crate::engine::Luck;
use crate::engine::inlined::{array_of, zip};
use crate::engine::simd::vectorised;

/// A sample's style is kept in the bits above its tiles.
const STYLE_SHIFT: u32 = TILES as u32;
/// Of the pairs of a hand and a style, about this many for each hand go into the first set.
const SAMPLES_A_HAND: usize = 2;
/// The precision of a quota: the weight for which one light sample stands.
const QUOTA_BITS: u32 = 16;

/// A stack of sets of samples, in blocks for vector instructions. Spare lanes have no weight.
///
/// A set is made from the one below it, and takes the place of any that were above that.
#[derive(Default)]
pub struct Samples {
    hands: Vec<[u32; LANES]>,
    weights: Vec<[f32; LANES]>,
    /// Since the last split: each weight, over the hand's liking for all its moves together.
    shares: Vec<[f32; LANES]>,
    sampler: HandSampler,
}

/// The blocks of one set. Its weights add up to about 1.
pub type Set = Range<usize>;

/// How the weight of a set divides among the opponent's replies.
pub struct Split {
    pub replies: [f32; TILES],
    pub knock: f32,
}

/// Which samples of a set go on to the next.
#[derive(Clone, Copy)]
pub enum Branch<'a> {
    All,
    /// Those that make this reply in the set's last split.
    Reply(&'a Reply),
    Knock,
}

#[derive(Clone, Copy)]
struct Block<S: Simd> {
    hands: u32x8<S>,
    /// For each lane, the bytes of its style's number in a row of four.
    style_bytes: u8x32<S>,
}

impl Samples {
    /// Starts again with one set, made from about `count` hands that agree with the view.
    ///
    /// They are weighted by the chance that each would have made the opponent's earlier choices.
    pub fn draw(&mut self, view: &View, odds: &TileOdds, count: usize, luck: Luck) -> Set {
        let total = self.sampler.draw(view, odds, count, luck);
        let batches = self.sampler.batches();
        self.hands.clear();
        self.weights.clear();
        for style in 0..STYLES {
            let marked = |hand: u32| hand | (style as u32) << STYLE_SHIFT;
            self.hands
                .extend(batches.iter().map(|batch| array_of(|lane| marked(batch.hands[lane]))));
            self.weights.extend(batches.iter().map(|batch| batch.weights[style]));
        }
        let all = 0..self.hands.len();
        vectorised!(|simd| self.push(simd, &all, (Branch::All, total), SAMPLES_A_HAND * count))
    }

    /// A set of about `count` samples that stand for this one, unless it has hardly more.
    pub fn thin(&mut self, set: &Set, count: usize) -> Set {
        if set.len() * LANES <= 2 * count {
            return set.clone();
        }
        vectorised!(|simd| self.push(simd, set, (Branch::All, 1.0), count))
    }

    /// Each hand of a set, with the tiles that it has played, and its weight.
    pub fn weighted(&self, set: Set) -> impl Iterator<Item = (Tiles, f32)> {
        let hands = self.hands[set.clone()].as_flattened().iter();
        let hands = hands.map(|&hand| Tiles::from_bits(hand) & Tiles::ALL);
        hands
            .zip(self.weights[set].as_flattened().iter().copied())
            .filter(|&(_, weight)| weight > 0.0)
    }

    #[inline(always)]
    pub fn split<S: Simd>(&mut self, simd: S, set: &Set, replies: &Replies) -> Split {
        let (zero, replies) = (f32x8::splat(simd, 0.0), replies.all());
        let (hands, weights) = (&self.hands[set.clone()], &self.weights[set.clone()]);
        let (shares, mut knocks) = (&mut self.shares[set.clone()], zero);
        for ((&hands, &weights), shares) in zip(zip(hands, weights), shares.iter_mut()) {
            let (block, weights) = (Block::new(simd, hands), f32x8::simd_from(simd, weights));
            let mut all = zero;
            for reply in replies {
                all += block.liking(reply);
            }
            let plays = all.simd_gt(0.0);
            *shares = *plays.select(weights / all, zero);
            knocks += plays.select(zero, weights);
        }
        let mut split = Split { replies: [0.0; TILES], knock: knocks.reduce_sum() };
        // Four replies at a time share the work of unpacking a block.
        for (totals, four) in zip(split.replies.chunks_mut(4), replies.chunks(4)) {
            let four: [&Reply; 4] = array_of(|place| &four[place.min(four.len() - 1)]);
            let mut sums = [zero; 4];
            for (&hands, &shares) in zip(hands, shares.iter()) {
                let block = Block::new(simd, hands);
                for (sum, reply) in zip(&mut sums, four) {
                    *sum += block.liking(reply) * f32x8::simd_from(simd, shares);
                }
            }
            for (total, sum) in zip(totals, sums) {
                *total = sum.reduce_sum();
            }
        }
        split
    }

    /// Pushes about `count` samples for a branch that has this much of a set's weight.
    ///
    /// Of those lighter than a quota, which is a `count`th of it, one stays for each quota's worth.
    #[inline(always)]
    pub fn push<S: Simd>(
        &mut self,
        simd: S,
        set: &Set,
        (branch, total): (Branch<'_>, f32),
        count: usize,
    ) -> Set {
        let room = self.hands.len().max(set.end + set.len() + 1);
        self.hands.resize(room, [0; LANES]);
        self.weights.resize(room, [0.0; LANES]);
        self.shares.resize(room, [0.0; LANES]);
        let (hands, new_hands) = self.hands.split_at_mut(set.end);
        let (weights, new_weights) = self.weights.split_at_mut(set.end);
        let (new_hands, new_weights) =
            (new_hands.as_flattened_mut(), new_weights.as_flattened_mut());
        let blocks =
            zip(zip(&hands[set.clone()], &weights[set.clone()]), &self.shares[set.clone()]);

        let (zero, scale, least) =
            (f32x8::splat(simd, 0.0), count as f32 / total, 1.0 / count as f32);
        let (mut carried, mut kept) = (i32x8::splat(simd, 1 << (QUOTA_BITS - 1)), 0);
        for ((&hands, &weights), &shares) in blocks {
            let block = Block::new(simd, hands);
            let (weights, shares) =
                (f32x8::simd_from(simd, weights), f32x8::simd_from(simd, shares));
            let quotas = match branch {
                Branch::All => weights,
                Branch::Reply(reply) => block.liking(reply) * shares,
                Branch::Knock => shares.simd_eq(0.0).select(weights, zero),
            } * scale;
            let parts: i32x8<S> = (quotas.min(1.0) * (1 << QUOTA_BITS) as f32 + 0.5).to_int();
            // A sample stays if its part fills a quota.
            let sums = running_sums(parts);
            let stays = parts.simd_gt((carried + sums) & ((1 << QUOTA_BITS) - 1));
            carried += sums[LANES - 1];
            block.hands.compress(stays).store_slice(&mut new_hands[kept..kept + LANES]);
            (quotas.max(1.0) * least)
                .compress(stays)
                .store_slice(&mut new_weights[kept..kept + LANES]);
            kept += stays.to_bitmask().count_ones() as usize;
        }
        new_weights[kept..kept + LANES].fill(0.0);
        set.end..set.end + kept.div_ceil(LANES)
    }
}

impl<S: Simd> Block<S> {
    #[inline(always)]
    fn new(simd: S, hands: [u32; LANES]) -> Self {
        let hands = u32x8::simd_from(simd, hands);
        Self { hands, style_bytes: ((hands >> STYLE_SHIFT) * 0x0404_0404 + 0x0302_0100).bitcast() }
    }

    /// Each sample's liking for a reply: none if it lacks the tile.
    #[inline(always)]
    fn liking(self, reply: &Reply) -> f32x8<S> {
        let simd = self.hands.simd;
        let by_style = f32x8::block_splat(f32x4::simd_from(simd, reply.liking));
        let lacks = (self.hands & reply.bit).simd_eq(0);
        lacks.select(f32x8::splat(simd, 0.0), by_style.swizzle_dyn_within_blocks(self.style_bytes))
    }
}

/// In each lane, the sum up to it.
#[inline(always)]
fn running_sums<S: Simd>(mut sums: i32x8<S>) -> i32x8<S> {
    sums += sums.shift_elements_right::<1>(0);
    sums += sums.shift_elements_right::<2>(0);
    sums + sums.shift_elements_right::<4>(0)
}
