//! A model of the opponent: a few styles of play, and how much each likes each move.
//!
//! A style chooses among the moves in its hand in proportion to its liking for them. None rules a
//! move out and one is close to random, so no opponent can leave the model without an explanation.

use super::super::ends::SCORES;
use super::super::tile::TILES;
use super::super::{Ends, Play, Tiles};
use super::lanes::{larger, smaller};
use super::position::Position;
use crate::engine::{Move, Moves};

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
    pub fn new(position: &Position) -> Self {
        let blank = Reply { choice: Move::new(0), bit: 0, liking: [0.0; STYLES] };
        let mut all = Self { replies: [blank; TILES], count: 0 };
        let fears = Fears::new(position);
        for choice in position.distinct(position.their_possible_moves()).iter() {
            let tile = Play::from(choice).tile;
            let need = position.their_need_after(choice);
            let (my_reply, i_win) = fears.after(position, position.ends.after(choice), choice);
            let mut liking = [0.0; STYLES];
            for (style, liking) in liking.iter_mut().enumerate() {
                *liking = power_of_two(
                    RAW_SCORE[style] * f32::from(position.ends.score(choice))
                        + POINTS[style] * f32::from(position.race.their_need - need)
                        + MY_REPLY[style] * my_reply
                        + WINS[style] * f32::from(need == 0)
                        + LEAVES_TWO[style] * f32::from(need == 2)
                        + LETS_ME_WIN[style] * if need == 0 { 0.0 } else { i_win },
                );
            }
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
    /// The chance that I hold none of this many tiles.
    holds_none: [f32; 16],
}

impl Fears {
    #[inline(always)]
    fn new(position: &Position) -> Self {
        let (unseen, held) = (position.unseen - position.i_lack, position.hand.len() as f32);
        let sleeping = position.unseen.len() - usize::from(position.their_tiles);
        let asleep = sleeping as f32 / (position.unseen.len().max(2) - 1) as f32;
        let pool = held + asleep * (unseen.len().max(1) - 1) as f32;
        let mut holds_none = [1.0; 16];
        for count in 1..16 {
            let left = larger(pool - (count - 1) as f32, 1e-3);
            holds_none[count] = holds_none[count - 1] * larger(1.0 - held / left, 0.0);
        }
        Self { unseen, asleep, holds_none }
    }

    /// The points that they expect me to make after their move, and the chance that I win.
    #[inline(always)]
    fn after(&self, position: &Position, ends: Ends, choice: Move) -> (f32, f32) {
        let unseen = self.unseen.without(Play::from(choice).tile);
        let winning = position.my_winning_score();
        let (mut mean, mut reaching, mut reached) = (0.0, Moves::NONE, 0.0);
        for &score in &SCORES[..SCORES.len() - 1] {
            if score <= winning {
                reaching = reaching | ends.scoring(score);
                let chance = self.holds_any(position.hand, unseen, reaching);
                mean += f32::from(score) * (chance - reached);
                reached = chance;
            }
        }
        let in_reach = winning <= SCORES[0];
        let wins = ends.scoring(winning);
        (mean, if in_reach { self.holds_any(position.hand, unseen, wins) } else { 0.0 })
    }

    #[inline(always)]
    fn holds_any(&self, hand: Tiles, unseen: Tiles, moves: Moves) -> f32 {
        let count = |among: Tiles| f32::from((Tiles::of(moves) & among).len() as u8);
        let count = count(hand) + self.asleep * count(unseen);
        let whole = (count as u8).min(14);
        let [fewer, more] = [0, 1].map(|extra| self.holds_none[usize::from(whole + extra)]);
        1.0 - (fewer + (count - f32::from(whole)) * (more - fewer))
    }
}

/// Exact at whole powers and straight between them, which is near enough for a liking.
#[inline(always)]
fn power_of_two(exponent: f32) -> f32 {
    // Within these bounds the ratio of two likings can't overflow.
    let exponent = smaller(larger(exponent, -50.0), 70.0);
    f32::from_bits(((exponent + 117.0) * (1 << 23) as f32) as i32 as u32)
}
