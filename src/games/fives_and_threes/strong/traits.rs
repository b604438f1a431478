//! What the model of the opponent is told of a move that they might make.
//!
//! A change here needs new weights and a new format version.

use std::iter::zip;

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, f32x16, i32x8, mask32x8, u32x8};

use super::super::ends::SCORES;
use super::super::tile::TILES;
use super::super::{End, Ends, Play, Tiles};
use super::grid::Sink;
use super::outlook;
use super::position::Position;
use crate::engine::Move;

/// A player is near the target when one drop could win.
const NEAR: u16 = SCORES[0] as u16;
/// The first drop, and then each way in which either player may be near the target.
const SITUATIONS: usize = 5;
const AMOUNTS: usize = 11;
/// Needs have a row each up to this, and share the last one beyond.
const NEEDS: usize = 13;

const AMOUNT: usize = 0;
const NEED: usize = AMOUNT + SITUATIONS * AMOUNTS;
const FINISHES: usize = NEED + NEEDS;
/// For the end that a move makes and the end that it leaves, a row for each tile in hand.
const HELD: usize = FINISHES + 1;
pub const TRAITS: usize = HELD + Ends::COUNT * TILES;

/// How likely an opponent who reads my play thinks a tile that I passed over, beside any other.
const PASSED_OVER: f32 = 0.15;

/// The first rows of a situation's amounts: of its points, and of the reply that it allows.
pub fn points_and_reply_rows() -> impl Iterator<Item = (usize, usize)> {
    (0..SITUATIONS).map(|situation| AMOUNT + situation * AMOUNTS).map(|row| (row, row + 1))
}

/// The traits of a move that are the same whatever else they hold.
#[inline(always)]
pub fn of_move<S: Simd>(
    simd: S,
    position: &Position,
    fears: &Fears,
    choice: Move,
    sink: &mut impl Sink,
) {
    /// How much each level of score is above the next.
    const RISES: [f32; 8] = [2.0, 2.0, 1.0, 1.0, 1.0, 1.0, 0.0, 0.0];
    /// For each score, the level that beats it.
    const BEATING: [usize; 9] = [5, 4, 3, 2, 1, 1, 0, 0, 0];
    let (race, score) = (position.race, position.ends.score(choice));
    let need = position.their_need_after(choice);
    let (plain, read) = fears.after(simd, position, choice);
    let mean = |levels: f32x8<S>| (levels * f32x8::simd_from(simd, RISES)).reduce_sum();
    let goes_on = f32::from(need > 0);
    // Each is scaled so that a weight of a few units makes it decisive.
    let amounts: [f32; AMOUNTS] = [
        2.0 * f32::from(race.their_need - need),
        2.0 * mean(plain),
        2.0 * mean(read),
        2.0 * f32::from(score),
        4.0 * f32::from(score > position.their_winning_score()),
        12.0 * plain[7] * goes_on,
        12.0 * read[7] * goes_on,
        8.0 * plain[7].sqrt() * goes_on,
        4.0 * (1.0 - plain[6]),
        4.0 * plain[BEATING[usize::from(score)]] * f32::from(score < SCORES[0]),
        4.0 * f32::from(score == 3 && plain[3] == 0.0),
    ];
    let situation = match position.ends {
        Ends::EMPTY => 4,
        _ => usize::from(race.their_need <= NEAR) + 2 * usize::from(race.my_need <= NEAR),
    };
    for (row, amount) in zip(AMOUNT + situation * AMOUNTS.., amounts) {
        sink.add(row, amount);
    }
    sink.add(NEED + usize::from(need).min(NEEDS - 1), if need == 0 { 16.0 } else { 4.0 });
}

/// Where to find the traits of a move that depend on the hand.
#[derive(Clone, Copy)]
pub struct HandTraits {
    rows: usize,
    /// Each tile's chance of winning on the turn after, if that is within reach.
    finishes: Option<&'static [f32; 32]>,
}

impl HandTraits {
    pub const NONE: Self = Self { rows: HELD, finishes: None };

    #[inline(always)]
    pub fn of(position: &Position, choice: Move) -> Self {
        let after = position.ends.after(choice);
        let facing = if Play::from(choice).end == End::Left { after } else { after.mirrored() };
        let bonus = position.rules.bonus(position.their_tiles - 1);
        let winning = position.their_need_after(choice).checked_sub(bonus.into());
        let finishes = &outlook::ALL.of(after).usual_scores;
        Self {
            rows: HELD + facing.index() * TILES,
            finishes: winning.and_then(|score| finishes.get(usize::from(score).checked_sub(1)?)),
        }
    }

    /// `played` is in the hand.
    #[inline(always)]
    pub fn add(self, hand: Tiles, played: Move, sink: &mut impl Sink) {
        for tile in hand.iter() {
            sink.add(self.rows + tile.index(), 1.0);
        }
        if let Some(finishes) = self.finishes {
            let mut fails = 1.0;
            for tile in hand.without(Play::from(played).tile).iter() {
                fails *= 1.0 - finishes[tile.index()];
            }
            sink.add(FINISHES, 8.0 * (1.0 - fails));
        }
    }
}

/// What the opponent must suppose of my hand, averaged over the hands that they might hold.
pub struct Fears {
    /// Unseen tiles that my knocks don't rule out, and the share of them that is asleep.
    unseen: Tiles,
    asleep: f32,
    /// For each tile in my hand, one over the number of tiles that it could have been.
    shares: [f32; 16],
    /// How much likelier the other tiles become, to one who doubts those that I passed over.
    undoubted: f32,
}

impl Fears {
    #[inline(always)]
    pub fn new<S: Simd>(simd: S, position: &Position) -> Self {
        let (unseen, held) = (position.unseen - position.i_lack, position.hand.len() as f32);
        let sleeping = position.unseen.len() - usize::from(position.their_tiles);
        let asleep = sleeping as f32 / (position.unseen.len().max(2) - 1) as f32;
        let pool = held + asleep * (unseen.len().max(1) - 1) as f32;
        let left = f32x16::splat(simd, pool) - f32x16::from_fn(simd, |drawn| drawn as f32);
        let shares = *(f32x16::splat(simd, 1.0) / left);
        let passed = |tiles: Tiles| (tiles & position.i_passed_over).len() as f32;
        let doubted = (passed(position.hand) + asleep * passed(unseen)).min(pool);
        let undoubted = pool / (pool - (1.0 - PASSED_OVER) * doubted).max(1e-3);
        Self { unseen, asleep, shares, undoubted }
    }

    /// For each of [`SCORES`], their chance that I can reach it after their move, and last that I
    /// can win. First as if all my tiles were alike, and then as read from my play.
    #[inline(always)]
    fn after<S: Simd>(&self, simd: S, position: &Position, choice: Move) -> (f32x8<S>, f32x8<S>) {
        let (ends, winning) = (position.ends.after(choice), position.my_winning_score());
        let wins = u32x8::splat(simd, Tiles::of(ends.scoring(winning)).bits());
        let levels = ends.levels(winning);
        let levels = u32x8::simd_from(simd, std::array::from_fn(|level| levels[level].bits()));
        let tiles = mask32x8::from_bitmask(simd, 1 << 7).select(wins, levels);
        let (passed, unseen) =
            (tiles & position.i_passed_over.bits(), self.unseen.without(Play::from(choice).tile));
        let plain = count(tiles, position.hand) + count(tiles, unseen) * self.asleep;
        let doubted = count(passed, position.hand) + count(passed, unseen) * self.asleep;
        let counts = plain.combine((plain - doubted * (1.0 - PASSED_OVER)) * self.undoubted);
        let one = f32x16::splat(simd, 1.0);
        let mut holds_none = one;
        for &share in &self.shares[..position.hand.len()] {
            holds_none *= (one - counts * share).max(0.0);
        }
        (one - holds_none).split()
    }
}

/// How many of each lane's tiles are among these.
#[inline(always)]
fn count<S: Simd>(tiles: u32x8<S>, among: Tiles) -> f32x8<S> {
    (tiles & among.bits()).count_ones().bitcast::<i32x8<S>>().to_float()
}
