//! Remembering what the network made of recent positions.
//!
//! Each pass of a search goes over the ground of the one before.

use std::hash::BuildHasher;

use foldhash::quality::FixedState;

use super::position::Position;
use crate::engine::{Move, Moves};

/// Enough for one search. A larger table pushes the weights out of the processor's cache.
const REMEMBERED: usize = 1 << 10;

/// What a search needs of the ratings of a turn.
#[derive(Clone, Copy)]
pub struct Eval {
    /// The chance of winning after the best move.
    pub chance: f32,
    pub best: Move,
    /// The moves that are worth playing on: none if the best wins at once.
    pub near: Moves,
}

/// Evaluations by a 64-bit hash of their position. A newer one takes an older one's place.
#[derive(Default)]
pub struct EvalCache(Vec<(u64, Eval)>);

impl EvalCache {
    /// The evaluation of a position, from `judge` unless it is remembered.
    #[inline(always)]
    pub fn of(&mut self, position: &Position, judge: impl FnOnce() -> Eval) -> Eval {
        if self.0.is_empty() {
            let blank = Eval { chance: 0.0, best: Move::new(0), near: Moves::NONE };
            self.0 = vec![(0, blank); REMEMBERED];
        }
        let key = FixedState::default().hash_one(position);
        let slot = &mut self.0[key as usize % REMEMBERED];
        if slot.0 != key {
            *slot = (key, judge());
        }
        slot.1
    }
}
