//! Hands that the opponent might hold, each with a style of play and a weight.

use std::ops::Range;

use super::super::tile::TILES;
use super::super::{Tile, Tiles, View};
use super::lanes::{LANES, add_scaled, larger, smaller, totals};
use super::position::Position;
use super::styles::{PRIOR, Replies, Reply, STYLES};
use crate::engine::{Deal, Luck, Moves};
use crate::processor::vectorised;

const LEAST_WEIGHT: f32 = 1e-15;

/// Samples of one style, side by side for vector instructions. Spare lanes have no weight.
#[derive(Clone, Copy)]
struct Block {
    hands: [u32; LANES],
    weights: [f32; LANES],
    /// Since the last split: each weight, over the hand's liking for all its moves together.
    shares: [f32; LANES],
    style: usize,
}

/// A stack of sets of samples. A search pushes one on its way down and pops it on its way up.
#[derive(Default)]
pub struct Samples {
    blocks: Vec<Block>,
    /// Room for the samples of one style while they are thinned.
    kept: Vec<(u32, f32)>,
}

/// One set on the stack.
pub type Set = Range<usize>;

/// How the weight of a set divides among the opponent's replies.
pub struct Split {
    pub replies: [f32; TILES],
    pub knock: f32,
}

impl Samples {
    /// Starts again with one set of about `count` samples that agree with the view.
    ///
    /// They are weighted by the chance that each would have made the opponent's earlier choices.
    pub fn draw(&mut self, view: &View, count: usize, luck: Luck) -> Set {
        let hands = hands(view.could_hold(), view.opponent_tiles().into(), count, luck.stream());
        let gone = view.history().iter().filter(|(seat, _)| *seat != view.seat());
        let gone = Tiles::of(gone.map(|&(_, choice)| choice).collect());
        self.kept.clear();
        self.kept.extend(hands.iter().map(|&hand| ((hand | gone).bits(), 1.0)));
        self.blocks.clear();
        self.push_kept(0, hands.len());
        let of_one_style = self.blocks.len();
        for _ in 1..STYLES {
            self.blocks.extend_from_within(..of_one_style);
        }
        for (style, blocks) in self.blocks.chunks_mut(of_one_style).enumerate() {
            for block in blocks {
                block.style = style;
                block.weights = block.weights.map(|weight| weight * PRIOR[style]);
            }
        }
        weigh(self, view, count)
    }

    /// Each hand of a set, with the tiles that it has played, and its weight.
    pub fn weighted(&self, set: Set) -> impl Iterator<Item = (Tiles, f32)> {
        let lanes = |block: &Block| block.hands.into_iter().zip(block.weights);
        let samples = self.blocks[set].iter().flat_map(lanes).filter(|&(_, weight)| weight > 0.0);
        samples.map(|(hand, weight)| (Tiles::of(Moves::from_bits(hand.into())), weight))
    }

    #[inline(always)]
    pub fn split(&mut self, set: Set, replies: &Replies) -> Split {
        let (mut by_reply, mut knocks) = ([[0.0; LANES]; TILES], [0.0; LANES]);
        for block in &mut self.blocks[set] {
            block.share_out(replies);
            for (sums, reply) in by_reply.iter_mut().zip(replies.all()) {
                add(sums, block.playing(reply));
            }
            add(&mut knocks, block.knocking());
        }
        let mut split = Split { replies: [0.0; TILES], knock: totals(&[knocks])[0] };
        for (weight, sums) in split.replies.iter_mut().zip(&by_reply[..replies.all().len()]) {
            *weight = totals(std::array::from_ref(sums))[0];
        }
        split
    }

    /// Pushes about `count` of the samples that make a reply, or else knock, in the set's last split.
    #[inline(always)]
    pub fn push_after(
        &mut self,
        set: Set,
        reply: Option<&Reply>,
        weight: f32,
        count: usize,
    ) -> Set {
        self.push(
            set,
            weight,
            count,
            #[inline(always)]
            |block| match reply {
                Some(reply) => block.playing(reply),
                None => block.knocking(),
            },
        )
    }

    #[inline(always)]
    pub fn pop(&mut self, set: Set) {
        self.blocks.truncate(set.start);
    }

    /// Pushes a set with new weights, scaled to add up to about 1.
    ///
    /// Samples lighter than a `count`th of the total take turns to stand for one another.
    #[inline(always)]
    fn push(
        &mut self,
        set: Set,
        total: f32,
        count: usize,
        weights: impl Fn(&Block) -> [f32; LANES],
    ) -> Set {
        let (start, scale, least) = (self.blocks.len(), 1.0 / total, 1.0 / count as f32);
        self.kept.resize(self.kept.len().max(set.len() * LANES + 1), (0, 0.0));
        // Counting in whole numbers keeps the loop free of branches.
        let (mut carried, mut kept) = (1u32 << 15, 0);
        for index in set.clone() {
            let block = &self.blocks[index];
            let (mut weights, mut parts) = (weights(block), [0; LANES]);
            for (weight, part) in weights.iter_mut().zip(&mut parts) {
                *part = sixteen_bits(smaller(*weight * scale * count as f32, 1.0));
                *weight = larger(*weight * scale, least);
            }
            for lane in 0..LANES {
                self.kept[kept] = (block.hands[lane], weights[lane]);
                carried += parts[lane];
                kept += (carried >> 16) as usize;
                carried &= 0xFFFF;
            }
            let style = block.style;
            if index + 1 == set.end || self.blocks[index + 1].style != style {
                self.push_kept(style, std::mem::take(&mut kept));
            }
        }
        start..self.blocks.len()
    }

    #[inline(always)]
    fn total(&self) -> f32 {
        let mut sums = [0.0; LANES];
        for block in &self.blocks {
            add(&mut sums, block.weights);
        }
        totals(&[sums])[0]
    }

    #[inline(always)]
    fn push_kept(&mut self, style: usize, count: usize) {
        for samples in self.kept[..count].chunks(LANES) {
            let nothing = [0.0; LANES];
            let mut block = Block { hands: [0; LANES], weights: nothing, shares: nothing, style };
            for (lane, &sample) in samples.iter().enumerate() {
                (block.hands[lane], block.weights[lane]) = sample;
            }
            self.blocks.push(block);
        }
    }
}

impl Block {
    #[inline(always)]
    fn liking(&self, reply: &Reply) -> [f32; LANES] {
        let liking = reply.liking[self.style % STYLES];
        let mut lanes = [0.0; LANES];
        for (lane, hand) in lanes.iter_mut().zip(self.hands) {
            *lane = if hand & reply.bit != 0 { liking } else { 0.0 };
        }
        lanes
    }

    #[inline(always)]
    fn share_out(&mut self, replies: &Replies) {
        let mut all = [0.0; LANES];
        for reply in replies.all() {
            add(&mut all, self.liking(reply));
        }
        for (lane, all) in all.into_iter().enumerate() {
            self.shares[lane] = if all > 0.0 { self.weights[lane] / all } else { 0.0 };
        }
    }

    #[inline(always)]
    fn playing(&self, reply: &Reply) -> [f32; LANES] {
        let mut weights = self.liking(reply);
        for (weight, share) in weights.iter_mut().zip(self.shares) {
            *weight *= share;
        }
        weights
    }

    #[inline(always)]
    fn knocking(&self) -> [f32; LANES] {
        let mut weights = self.weights;
        for (weight, share) in weights.iter_mut().zip(self.shares) {
            *weight = if share == 0.0 { *weight } else { 0.0 };
        }
        weights
    }
}

/// A number from 0 to 1 in 65,536ths. Unlike a cast, this needs no checks and so vectorises.
#[inline(always)]
fn sixteen_bits(fraction: f32) -> u32 {
    (fraction + 128.0).to_bits() - 128f32.to_bits()
}

#[inline(always)]
fn add(sums: &mut [f32; LANES], values: [f32; LANES]) {
    add_scaled(sums, 1.0, &values);
}

vectorised! {
    /// Multiplies each weight by the chance of the opponent's choices in this round, and pushes
    /// about `count` of the samples.
    fn weigh(samples: &mut Samples, view: &View, count: usize) -> Set {
        Position::recalling(view, #[inline(always)] |before, choice| {
            let (replies, made) = (Replies::new(before), before.representative(choice));
            let Some(reply) = replies.all().iter().find(|reply| reply.choice == made) else {
                return;
            };
            let scale = 1.0 / samples.total();
            for block in &mut samples.blocks {
                block.share_out(&replies);
                let playing = block.playing(reply);
                for (weight, playing) in block.weights.iter_mut().zip(playing) {
                    // However odd the choices, no sample's weight may round to nothing.
                    *weight = larger(playing * scale, smaller(*weight, LEAST_WEIGHT));
                }
            }
        });
        samples.push(0..samples.blocks.len(), samples.total(), count, |block| block.weights)
    }
}

/// Every hand of `size` from the pool if there are at most `count`, or else about that many.
pub fn hands(pool: Tiles, size: usize, count: usize, mut deal: Deal) -> Vec<Tiles> {
    let mut pool: Vec<Tile> = pool.iter().collect();
    let possible = (0..size).fold(1, |ways, taken| ways * (pool.len() - taken) / (taken + 1));
    let mut hands = Vec::with_capacity(possible.min(count) + TILES);
    if possible <= count {
        add_every_hand(&pool, size, Tiles::NONE, &mut hands);
        return hands;
    }
    // A shuffle laid in a ring gives a hand at every third tile. That saves shuffling, and evens
    // out how often each tile is held.
    while hands.len() < count {
        deal.shuffle_front(&mut pool, TILES);
        let mut hand: Tiles = pool[..size].iter().copied().collect();
        let joining = pool[size..].iter().chain(&pool);
        for (start, (&leaves, &joins)) in pool.iter().zip(joining).enumerate() {
            if start % 3 == 0 {
                hands.push(hand);
            }
            hand = hand.without(leaves) | Tiles::only(joins);
        }
    }
    hands
}

fn add_every_hand(pool: &[Tile], size: usize, so_far: Tiles, hands: &mut Vec<Tiles>) {
    if size == 0 {
        return hands.push(so_far);
    }
    for (index, &tile) in pool.iter().enumerate().skip(size - 1) {
        add_every_hand(&pool[..index], size - 1, so_far | Tiles::only(tile), hands);
    }
}
