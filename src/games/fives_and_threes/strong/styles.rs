//! A model of the opponent: a few styles of play, and how much each likes each move.
//!
//! A style chooses among the moves in its hand in proportion to its liking for them. None rules a
//! move out and one is close to random, so no opponent can leave the model without an explanation.

use fearless_simd::prelude::*;
use fearless_simd::{f32x4, f32x8, f32x16, i32x4, i32x8, mask32x8, u32x8};

use super::super::tile::TILES;
use super::super::{Play, Tiles};
use super::position::Position;
use crate::engine::Move;
use crate::engine::inlined::array_of;

pub const STYLES: usize = 4;
/// How likely each style is before any move is seen: greedy, keen, careful and loose.
pub const PRIOR: [f32; STYLES] = [0.15, 0.25, 0.45, 0.15];

// What each trait of a move adds to the binary logarithm of each style's liking for it.
const RAW_SCORE: [f32; STYLES] = [7.0, 0.0, 0.0, 0.0];
const POINTS: [f32; STYLES] = [0.0, 4.5, 6.0, 1.2];
const MY_REPLY: [f32; STYLES] = [0.0, -0.8, -6.0, -0.8];
const WINS: [f32; STYLES] = [0.0, 40.0, 40.0, 8.0];
const LEAVES_TWO: [f32; STYLES] = [0.0, 6.0, 0.0, 1.0];
const LETS_ME_WIN: [f32; STYLES] = [0.0, -10.0, -40.0, -6.0];

/// The moves that the opponent might have, less mirror images.
pub struct Replies {
    replies: [Reply; TILES],
    count: usize,
}

#[derive(Clone, Copy)]
pub struct Reply {
    pub choice: Move,
    /// The tile, as a set.
    pub bit: u32,
    pub liking: [f32; STYLES],
}

impl Replies {
    #[inline(always)]
    pub fn new<S: Simd>(simd: S, position: &Position) -> Self {
        let blank = Reply { choice: Move::new(0), bit: 0, liking: [0.0; STYLES] };
        let mut all = Self { replies: [blank; TILES], count: 0 };
        let fears = Fears::new(simd, position);
        for choice in position.distinct(position.their_possible_moves()).iter() {
            let tile = Play::from(choice).tile;
            let need = position.their_need_after(choice);
            let (my_reply, i_win) = fears.after(simd, position, choice);
            let traits = [
                (RAW_SCORE, f32::from(position.ends.score(choice))),
                (POINTS, f32::from(position.race.their_need - need)),
                (MY_REPLY, my_reply),
                (WINS, f32::from(need == 0)),
                (LEAVES_TWO, f32::from(need == 2)),
                (LETS_ME_WIN, if need == 0 { 0.0 } else { i_win }),
            ];
            let mut exponents = f32x4::splat(simd, 0.0);
            for (worth, amount) in traits {
                exponents += f32x4::simd_from(simd, worth) * amount;
            }
            let liking = *powers_of_two(exponents);
            all.replies[all.count] = Reply { choice, bit: Tiles::only(tile).bits(), liking };
            all.count += 1;
        }
        all
    }

    #[inline(always)]
    pub fn all(&self) -> &[Reply] {
        &self.replies[..self.count]
    }
}

/// What the opponent must suppose of my hand, averaged over the hands that they might hold.
struct Fears {
    /// Unseen tiles that my knocks don't rule out, and the share of them that is asleep.
    unseen: Tiles,
    asleep: f32,
    /// For each tile in my hand, one over the number of tiles that it could have been.
    shares: [f32; 16],
}

impl Fears {
    #[inline(always)]
    fn new<S: Simd>(simd: S, position: &Position) -> Self {
        let (unseen, held) = (position.unseen - position.i_lack, position.hand.len() as f32);
        let sleeping = position.unseen.len() - usize::from(position.their_tiles);
        let asleep = sleeping as f32 / (position.unseen.len().max(2) - 1) as f32;
        let pool = held + asleep * (unseen.len().max(1) - 1) as f32;
        let left = f32x16::splat(simd, pool) - f32x16::from_fn(simd, |drawn| drawn as f32);
        let shares = *(f32x16::splat(simd, 1.0) / left);
        Self { unseen, asleep, shares }
    }

    /// The points that they expect me to make after their move, and the chance that I win.
    #[inline(always)]
    fn after<S: Simd>(&self, simd: S, position: &Position, choice: Move) -> (f32, f32) {
        /// How much each level of score is above the next. The last lane is for the tiles that win.
        const RISES: [f32; 8] = [2.0, 2.0, 1.0, 1.0, 1.0, 1.0, 0.0, 0.0];
        let (ends, winning) = (position.ends.after(choice), position.my_winning_score());
        let wins = u32x8::splat(simd, Tiles::of(ends.scoring(winning)).bits());
        let levels = ends.levels(winning);
        let levels = u32x8::simd_from(simd, array_of(|level| levels[level].bits()));
        let tiles = mask32x8::from_bitmask(simd, 1 << 7).select(wins, levels);
        let unseen = self.unseen.without(Play::from(choice).tile);
        let counts = count(tiles, position.hand) + count(tiles, unseen) * self.asleep;
        let one = f32x8::splat(simd, 1.0);
        let mut holds_none = one;
        for &share in &self.shares[..position.hand.len()] {
            holds_none *= (one - counts * share).max(0.0);
        }
        let holds_any = one - holds_none;
        ((holds_any * f32x8::simd_from(simd, RISES)).reduce_sum(), holds_any[7])
    }
}

/// How many of each lane's tiles are among these.
#[inline(always)]
fn count<S: Simd>(tiles: u32x8<S>, among: Tiles) -> f32x8<S> {
    (tiles & among.bits()).count_ones().bitcast::<i32x8<S>>().to_float()
}

/// In proportion at whole powers and straight between them, which is near enough for a liking.
#[inline(always)]
fn powers_of_two<S: Simd>(exponents: f32x4<S>) -> f32x4<S> {
    // Within these bounds the ratio of two likings can't overflow.
    let exponents = exponents.max(-50.0).min(70.0);
    // A float's exponent is counted from 127. Starting lower keeps sums of likings in range.
    ((exponents + 117.0) * (1 << 23) as f32).to_int::<i32x4<S>>().bitcast()
}
