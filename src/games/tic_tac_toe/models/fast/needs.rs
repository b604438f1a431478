//! What one player still needs for each line, and proofs that they will never get it.

use std::ops::BitOr;

use crate::engine::{Move, Moves};
use crate::games::tic_tac_toe::grid::{MAX_LINES, MAX_SIZE, shared};
use crate::games::tic_tac_toe::{Board, Mark};

/// The weight of a full line. Each square that a line lacks halves it.
const FULL: u32 = 1 << MAX_SIZE;

/// For each line that a player could fill in time, the squares that it lacks.
#[derive(Clone, Copy)]
pub struct Needs {
    lines: [Moves; MAX_LINES],
    count: usize,
}

impl Needs {
    /// The needs of a player who has only so many turns left.
    pub fn new(board: &Board, mark: Mark, turns: usize) -> Self {
        let mut needs = Self { lines: [Moves::NONE; MAX_LINES], count: 0 };
        for need in board.needs(mark) {
            needs.lines[needs.count] = need;
            needs.count += usize::from(need.len() <= turns);
        }
        needs
    }

    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = Moves> + Clone {
        self.lines[..self.count].iter().copied()
    }

    /// The squares that fill a line at once.
    #[inline]
    pub fn threats(&self) -> Moves {
        self.iter().filter(|need| !need.has_choice()).fold(Moves::NONE, BitOr::bitor)
    }

    /// The total weight of the lines through a square.
    #[inline]
    pub fn weight_at(&self, square: Move) -> u32 {
        self.iter().filter(|need| need.contains(square)).map(weight).sum()
    }

    /// Whether an opponent who only blocks is sure to stop every line. False proves nothing.
    pub fn can_be_blocked(&self, has_turn: bool) -> bool {
        self.is_too_light(has_turn) || self.without_paired().is_too_light(has_turn)
    }

    /// The Erdős-Selfridge bound. A blocker who always takes the heaviest square never lets the
    /// total weight rise from one of their turns to the next, so a total under `FULL` stays so.
    #[inline]
    fn is_too_light(&self, has_turn: bool) -> bool {
        let total: u32 = self.iter().map(weight).sum();
        if total >= FULL || !has_turn || 2 * total < FULL {
            return total < FULL;
        }
        // The first move doubles the weight of the lines through one square.
        let squares = self.iter().fold(Moves::NONE, BitOr::bitor);
        squares.iter().all(|square| total + self.weight_at(square) < FULL)
    }

    /// Drops each line with two squares that no remaining line needs: the blocker answers one of
    /// the pair with the other, and loses no time elsewhere.
    fn without_paired(mut self) -> Self {
        loop {
            let (before, crossings) = (self, shared(self.iter()));
            self.count = 0;
            for need in before.iter().filter(|&need| !(need - crossings).has_choice()) {
                self.lines[self.count] = need;
                self.count += 1;
            }
            if self.count == before.count {
                return self;
            }
        }
    }
}

fn weight(need: Moves) -> u32 {
    FULL >> need.len()
}
