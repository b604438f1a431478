//! Figures about how a game went, beside who won it.

use serde::{Deserialize, Serialize};

use super::{Game, Move, Seat};

/// The moves that both players made.
pub(crate) const MOVES: &str = "moves";
/// Half points, in the games in which the player sat in seat P1.
pub(crate) const AS_P1: &str = "win_rate_as_p1";

/// The player's own score, in a game with a referee.
pub(crate) const SCORE: &str = "score";
/// The player's score less the opponent's, in a game that has it. Any other measure that is never
/// below zero is taken for a count.
pub(crate) const MARGIN: &str = "margin";

/// A measure without the game's types.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct MeasureInfo {
    pub name: String,
    pub about: String,
    /// What it counts, where its name doesn't say.
    pub unit: Option<String>,
    pub better: Option<Better>,
}

/// The side of a measure that a player wants to be on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Better {
    More,
    Less,
}

impl MeasureInfo {
    pub fn new(name: &str, about: &str) -> Self {
        let better = [SCORE, MARGIN, AS_P1].contains(&name).then_some(Better::More);
        Self { name: name.into(), about: about.into(), unit: None, better }
    }

    pub fn of_any_game() -> [Self; 2] {
        [
            Self::new(MOVES, "the moves that both players make"),
            Self::new(AS_P1, "the win rate in seat P1, which starts"),
        ]
    }
}

/// A whole number for each player of a game.
pub(crate) struct GameMeasure<G: Game> {
    pub info: MeasureInfo,
    pub source: Source<G>,
}

pub(crate) enum Source<G: Game> {
    OwnMoves(fn(&G::View, Move) -> i64),
    OpponentMoves(fn(&G::View, Move) -> i64),
    End(fn(&G::State, Seat) -> i64),
}
