//! The rules of thumb, and the search.

use super::Board;
use super::models::best_moves;
use crate::engine::{Move, Moves, Stop};

pub fn win(board: &Board, candidates: Moves) -> Moves {
    candidates & board.threats(board.to_move())
}

pub fn block(board: &Board, candidates: Moves) -> Moves {
    candidates & board.threats(board.to_move().other())
}

pub fn fork(board: &Board, candidates: Moves) -> Moves {
    candidates & board.forks(board.to_move())
}

/// Taking a fork's square is not enough when there are two, as with X in opposite corners.
pub fn block_fork(board: &Board, candidates: Moves) -> Moves {
    if board.forks(board.to_move().other()).is_empty() {
        return Moves::NONE;
    }
    candidates.such_that(|choice| !allows_fork(board, choice))
}

/// Whether the opponent can reply with a fork, and leave no threat of ours standing.
pub fn allows_fork(board: &Board, choice: Move) -> bool {
    let next = board.after(choice);
    let (forks, threats) = (next.forks(next.to_move()), next.threats(board.to_move()));
    forks.iter().any(|reply| (threats - Moves::only(reply)).is_empty())
}

pub fn centre(board: &Board, candidates: Moves) -> Moves {
    candidates & board.grid().centre()
}

pub fn opposite_corner(board: &Board, candidates: Moves) -> Moves {
    let theirs = board.held(board.to_move().other());
    corner(board, candidates).such_that(|square| theirs.contains(board.grid().opposite(square)))
}

pub fn corner(board: &Board, candidates: Moves) -> Moves {
    candidates & board.grid().corners()
}

pub fn search(depth: usize) -> impl Fn(&Board, Moves) -> Moves + Send + Sync {
    let ctrl_c = Stop::default();
    move |board, candidates| best_moves(board, candidates, depth, &ctrl_c).unwrap_or(candidates)
}
