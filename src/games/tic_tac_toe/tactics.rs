//! The rules of thumb, and the search.

use std::collections::HashMap;

use foldhash::quality::FixedState;

use super::models::best_moves;
use super::{Board, TicTacToe};
use crate::engine::{Fault, Luck, Move, Moves, Stop, Tactic};

#[inline]
pub fn win(board: &Board, candidates: Moves) -> Moves {
    candidates & board.threats(board.to_move())
}

#[inline]
pub fn block(board: &Board, candidates: Moves) -> Moves {
    candidates & board.threats(board.to_move().other())
}

#[inline]
pub fn fork(board: &Board, candidates: Moves) -> Moves {
    candidates & board.forks(board.to_move())
}

/// Taking a fork's square is not enough when there are two, as with X in opposite corners.
#[inline]
pub fn block_fork(board: &Board, candidates: Moves) -> Moves {
    if board.forks(board.to_move().other()).is_empty() {
        return Moves::NONE;
    }
    candidates.such_that(|choice| !allows_fork(board, choice))
}

/// Whether the opponent can reply with a fork, and leave no threat of ours standing.
#[inline]
pub fn allows_fork(board: &Board, choice: Move) -> bool {
    let next = board.after(choice);
    let (forks, threats) = (next.forks(next.to_move()), next.threats(board.to_move()));
    let replies = if threats.is_empty() { forks } else { forks & threats };
    !replies.is_empty() && !threats.has_choice()
}

#[inline]
pub fn centre(board: &Board, candidates: Moves) -> Moves {
    candidates & board.grid().centre()
}

#[inline]
pub fn opposite_corner(board: &Board, candidates: Moves) -> Moves {
    let theirs = board.held(board.to_move().other());
    corner(board, candidates).such_that(|square| theirs.contains(board.grid().opposite(square)))
}

#[inline]
pub fn corner(board: &Board, candidates: Moves) -> Moves {
    candidates & board.grid().corners()
}

pub struct Search {
    depth: usize,
    /// Whole answers by their whole question, so remembering one can't change a result.
    known: HashMap<(Board, Moves), Moves, FixedState>,
    ctrl_c: Stop,
}

impl Search {
    /// Enough for a small board, where positions recur. On a big one they seldom do.
    const MOST_KNOWN: usize = 7_000;

    pub fn new(depth: usize) -> Self {
        Self { depth, known: HashMap::default(), ctrl_c: Stop::default() }
    }

    pub fn best(&mut self, board: &Board, candidates: Moves) -> Moves {
        if let Some(&kept) = self.known.get(&(*board, candidates)) {
            return kept;
        }
        let Ok(kept) = best_moves(board, candidates, self.depth, &self.ctrl_c) else {
            return candidates;
        };
        if self.known.len() < Self::MOST_KNOWN {
            self.known.insert((*board, candidates), kept);
        }
        kept
    }
}

impl Tactic<TicTacToe> for Search {
    fn keep(&mut self, board: &Board, candidates: Moves, _: Luck) -> Result<Moves, Fault> {
        Ok(self.best(board, candidates))
    }
}
