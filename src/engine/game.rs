//! What the runner needs to know of a game.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Deals, Fault, Move, Moves, Param, Settings};

/// A game for two players. A value of the type holds the rules.
///
/// `examples/own_game.rs` implements a whole one.
pub trait Game: Sized + Send + Sync + 'static {
    /// What a config's `game` key calls it: lower case, with hyphens.
    const NAME: &'static str;
    /// The keys of the config's `[rules]` table.
    const RULES: &'static [Param] = &[];
    /// A wave pays where turns are many, cheap and hard to predict. It slows trains and tic-tac-toe.
    #[doc(hidden)]
    const PLAYS_IN_WAVES: bool = false;

    /// Everything about a game in progress, hidden parts included.
    type State;
    /// All that the player to move may know. Tactics get nothing else.
    type View;

    /// The game under these rules, each already within the range given in [`Self::RULES`].
    ///
    /// # Errors
    /// A sentence for the user, if the values don't go together.
    fn new(rules: &Settings) -> Result<Self, String>;

    /// The opening position. All chance must come from `deals`.
    fn start(&self, deals: Deals) -> Self::State;

    /// Whose turn it is, or how the game ended. A player who can't move never has the turn.
    fn status(&self, state: &Self::State) -> Status;

    /// The position as the player to move sees it.
    fn view<'a>(&self, state: &'a Self::State) -> &'a Self::View;

    /// Makes one of the legal moves that [`Self::status`] gave.
    fn play(&self, state: &mut Self::State, choice: Move);

    /// Where games that have parted may meet again, as between rounds: a number that tells this
    /// state from every other that the same deals can lead to.
    ///
    /// It only saves time, and only with [`Catalogue::with_shared_games`](super::Catalogue::with_shared_games).
    #[inline]
    fn meeting_point(&self, state: &Self::State) -> Option<u128> {
        let _ = state;
        None
    }

    /// The position in a few lines of plain text, for reports.
    fn describe_position(view: &Self::View) -> String;

    /// A legal move in a few words, for reports.
    fn describe_move(view: &Self::View, choice: Move) -> String;
}

/// A place at the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Seat {
    /// The seat that starts.
    #[serde(alias = "p1")]
    P1,
    /// The other seat.
    #[serde(alias = "p2")]
    P2,
}

impl Seat {
    /// The seat opposite.
    #[inline]
    #[must_use]
    pub const fn other(self) -> Self {
        match self {
            Self::P1 => Self::P2,
            Self::P2 => Self::P1,
        }
    }

    /// 0 for P1 and 1 for P2.
    #[inline]
    pub const fn index(self) -> usize {
        self as usize
    }
}

impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["P1", "P2"][self.index()])
    }
}

/// Where a game stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// A player must move.
    Turn(Turn),
    /// The game has ended.
    Over(Outcome),
}

/// A choice to be made. `round` and `number` address the turn's [`Luck`](super::Luck).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Turn {
    /// Who moves.
    pub seat: Seat,
    /// The legal moves: at least one.
    pub legal: Moves,
    /// The round, from 0. A game with one deal has only round 0.
    pub round: u32,
    /// How many moves have been made in this round.
    pub number: u32,
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// This seat won.
    Win(Seat),
    /// Neither did.
    Draw,
}

/// How a game between two players ended: by the rules, or by the fault of the one in a seat.
pub(crate) type Ending = Result<Outcome, (Seat, Fault)>;
