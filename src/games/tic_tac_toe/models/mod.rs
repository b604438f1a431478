//! Five ways to solve a board, behind one interface.

mod fast;
mod mutable;
mod object;
mod pure;

use std::fmt;
use std::str::FromStr;

pub(super) use fast::best_moves;

use super::{Board, Square, Verdict};
use crate::base::error::Error;
use crate::base::names;
use crate::engine::Stop;
use crate::search::{Best, Stopped};

const WIN: i8 = 1;
const DRAW: i8 = 0;
const LOSS: i8 = -1;

/// The best square, the nodes visited, and a score of 1, 0 or -1 for the side to move.
pub type Solution = Best<Square, i8>;

/// A solver, written in a style of its own. All are perfect. [`FromStr`] finds one by name.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Model {
    /// Immutable positions and the generic minimax.
    PureMinimax,
    /// Immutable positions and the generic alpha-beta.
    PureAlphaBeta,
    /// One position changed in place, with its own alpha-beta.
    Mutable,
    /// Domain objects behind trait objects, with alpha-beta.
    Object,
    /// Proves most positions without playing them out. It may choose another of the best moves.
    #[default]
    Fast,
}

impl Model {
    /// Every model.
    pub const ALL: &[Self] =
        &[Self::PureMinimax, Self::PureAlphaBeta, Self::Mutable, Self::Object, Self::Fast];

    /// What the command line calls it.
    pub const fn name(self) -> &'static str {
        match self {
            Self::PureMinimax => "pure-minimax",
            Self::PureAlphaBeta => "pure-alpha-beta",
            Self::Mutable => "mutable",
            Self::Object => "object",
            Self::Fast => "fast",
        }
    }

    /// Searches a board to the end of the game.
    ///
    /// # Errors
    /// If `stop` is requested, or Ctrl-C is pressed, before the answer is known.
    pub fn solve(self, board: &Board, stop: &Stop) -> Result<Solution, Stopped> {
        match self {
            Self::PureMinimax => pure::by_minimax(board, stop),
            Self::PureAlphaBeta => pure::by_alpha_beta(board, stop),
            Self::Mutable => mutable::solve(board, stop),
            Self::Object => object::solve(board, stop),
            Self::Fast => fast::solve(board, stop),
        }
    }

    /// Whether solving the board may take more than about a second, going by its empty squares.
    pub fn is_slow_on(self, board: &Board) -> bool {
        let most_empty = match self {
            Self::PureMinimax => 10,
            Self::PureAlphaBeta | Self::Object => 13,
            Self::Mutable => 14,
            Self::Fast => return false,
        };
        board.verdict() == Verdict::Undecided && board.vacant().len() > most_empty
    }
}

impl fmt::Display for Model {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Model {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        names::find("model", name, Self::ALL, Self::name)
    }
}
