//! Figures about how a game went, beside who won it.

use super::{Game, Move, Seat};

/// The moves that both players made.
pub(crate) const MOVES: &str = "moves";
/// Half points, in the games in which the player sat in seat P1.
pub(crate) const AS_P1: &str = "win_rate_as_p1";

/// The player's score less the opponent's, in a game that has it. Any other measure that is never
/// below zero is taken for a count.
pub(crate) const MARGIN: &str = "margin";

/// What every game has, each with a phrase about it.
pub(crate) const OF_ANY_GAME: [(&str, &str); 2] =
    [(MOVES, "the moves that both players make"), (AS_P1, "the win rate in seat P1, which starts")];

/// A whole number for each player of a game.
pub(crate) struct GameMeasure<G: Game> {
    pub name: &'static str,
    pub about: &'static str,
    pub source: Source<G>,
}

pub(crate) enum Source<G: Game> {
    OwnMoves(fn(&G::View, Move) -> i64),
    OpponentMoves(fn(&G::View, Move) -> i64),
    End(fn(&G::State, Seat) -> i64),
}
