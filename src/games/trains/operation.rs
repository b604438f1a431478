//! The four operations by name.

use std::fmt;
use std::str::FromStr;

use super::{Placement, Player, Step, Table};
use crate::base::error::Error;
use crate::base::names;

/// One of the four operations of a [`Table`]. [`FromStr`] finds one by name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operation {
    /// [`Table::one_player_one_move`].
    OnePlayerOneMove,
    /// [`Table::one_player_many_moves`].
    OnePlayerManyMoves,
    /// [`Table::many_players_one_move`].
    ManyPlayersOneMove,
    /// [`Table::many_players_many_moves`].
    ManyPlayersManyMoves,
}

impl Operation {
    /// All four.
    pub const ALL: &[Self] = &[
        Self::OnePlayerOneMove,
        Self::OnePlayerManyMoves,
        Self::ManyPlayersOneMove,
        Self::ManyPlayersManyMoves,
    ];

    /// What the command line calls it.
    pub const fn name(self) -> &'static str {
        match self {
            Self::OnePlayerOneMove => "one-player-one-move",
            Self::OnePlayerManyMoves => "one-player-many-moves",
            Self::ManyPlayersOneMove => "many-players-one-move",
            Self::ManyPlayersManyMoves => "many-players-many-moves",
        }
    }

    /// Carries it out, and returns the moves made.
    pub fn run(self, table: &mut Table, placements: &[Placement]) -> Vec<Step> {
        match self {
            Self::OnePlayerOneMove => table.one_player_one_move(placements),
            Self::OnePlayerManyMoves => table.one_player_many_moves(placements),
            Self::ManyPlayersOneMove => table.many_players_one_move(placements),
            Self::ManyPlayersManyMoves => table.many_players_many_moves(placements),
        }
    }

    /// The players whose trains are its result: the first, or all of them.
    pub fn players(self, table: &Table) -> &[Player] {
        let all = table.players();
        match self {
            Self::OnePlayerOneMove | Self::OnePlayerManyMoves => all.get(..1).unwrap_or_default(),
            Self::ManyPlayersOneMove | Self::ManyPlayersManyMoves => all,
        }
    }
}

impl fmt::Display for Operation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Operation {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        names::find("operation", name, Self::ALL, Self::name)
    }
}
