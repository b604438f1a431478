//! A quick guess, tile by tile, at what the opponent holds.

use std::hash::{Hash, Hasher};
use std::iter::zip;

use super::super::tile::TILES;
use super::super::{Ends, Tiles};
use super::lanes::{dot, larger, products, smaller, totals};
use super::outlook;
use crate::engine::Move;

// The numbers here give the best fit to the hands held in games against a mixed field.

/// What is left of a tile's odds when it would have won and wasn't played.
const MISSED_WIN: f32 = 0.07;
/// What is left of its odds when it beat the tile played on every count.
const OVERLOOKED: f32 = 0.15;
/// The least that is left of its odds when it would have been bust.
const BUST: f32 = 0.4;
/// The share of the rest that depends on the score alone, and not on the reply that it opens.
const BY_SCORE: f32 = 0.55;

/// How far from certain samples can make a tile.
const DOUBT: f32 = 0.005;

/// The odds of each tile, beside those of a tile that the opponent has never passed over.
#[derive(Clone, Copy)]
pub struct TileOdds([f32; 32]);

impl TileOdds {
    pub const NONE: Self = Self([1.0; 32]);

    /// The odds that follow from these hands and their shares of the weight.
    pub fn of_hands(hands: impl Iterator<Item = (Tiles, f32)>) -> Self {
        let mut chances = [0.0; 32];
        for (hand, share) in hands {
            hand.iter().for_each(|tile| chances[tile.index()] += share);
        }
        Self(chances.map(|chance: f32| (chance + DOUBT) / (1.0 - chance + DOUBT)))
    }

    /// By each tile's index.
    pub fn odds(&self) -> &[f32; 32] {
        &self.0
    }

    /// Doubts each tile that the opponent would probably have liked better than their drop.
    #[inline(always)]
    pub fn note(&mut self, ends: Ends, choice: Move, winning_score: u8) {
        let outlooks = &*outlook::ALL;
        let before = outlooks.of(ends);
        let score = f32::from(ends.score(choice));
        let gain = score - outlooks.of(ends.after(choice)).usual_reply;
        let winning = f32::from(winning_score);
        for tile in 0..32 {
            let passed_over = |lead: f32| smaller(larger(0.55 - lead, 0.0), 1.0);
            let by_score = passed_over(before.scores[tile] - score);
            let by_gain = passed_over(0.5 * (before.gains[tile] - gain));
            let kept = BY_SCORE * by_score + (1.0 - BY_SCORE) * by_gain;
            let kept = OVERLOOKED + (1.0 - OVERLOOKED) * kept;
            let kept = if before.scores[tile] > winning { larger(kept, BUST) } else { kept };
            self.0[tile] *= if before.scores[tile] == winning { MISSED_WIN } else { kept };
        }
    }

    /// The chance that each tile is among the `held` that come from the pool.
    #[inline(always)]
    pub fn chances(&self, pool: Tiles, held: u8) -> [f32; 32] {
        let mut odds = [0.0; 32];
        for (tile, odds) in odds.iter_mut().enumerate() {
            *odds = if pool.bits() & 1 << tile != 0 { self.0[tile] } else { 0.0 };
        }
        let (held, size) = (f32::from(held), pool.len() as f32);
        if held >= size {
            return std::array::from_fn(|tile| if odds[tile] > 0.0 { 1.0 } else { 0.0 });
        }
        // The odds are scaled so that the chances add up to the tiles held. A first guess and one
        // step of Newton's method come near enough.
        let scale = held * size / ((size - held) * dot(&odds, &Self::NONE.0));
        let first = scaled(&odds, scale);
        let [sum, squares] = totals(&[products(&first, &Self::NONE.0), products(&first, &first)]);
        scaled(&odds, scale * larger(1.0 + (held - sum) / larger(sum - squares, 0.1), 0.25))
    }
}

impl Hash for TileOdds {
    #[inline(always)]
    fn hash<H: Hasher>(&self, state: &mut H) {
        for four in self.0[..TILES].as_chunks::<4>().0 {
            state.write_u128(
                four.iter().rfold(0, |bits, odds| bits << 32 | u128::from(odds.to_bits())),
            );
        }
    }
}

#[inline(always)]
fn scaled(odds: &[f32; 32], scale: f32) -> [f32; 32] {
    let mut chances = [0.0; 32];
    for (chance, odds) in zip(&mut chances, odds) {
        *chance = scale * odds / (1.0 + scale * odds);
    }
    chances
}
