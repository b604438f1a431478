//! One recorded game, ready to be stepped through.

use serde::Serialize;

use crate::engine::Seat;
use crate::engine::record::players_named_in;
use crate::ui::models::fives::scene::Scene;
use crate::ui::models::fives::story::{Event, Kind};
use crate::ui::models::tic_tac_toe::Cell;
use crate::ui::models::trains::Player;

/// A position with nothing hidden. In each pair, P1's comes first.
#[derive(Clone, Serialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum OpenTable {
    FivesAndThrees {
        scene: Scene,
        hands: [Vec<[u8; 2]>; 2],
    },
    TicTacToe {
        size: usize,
        cells: Vec<Cell>,
    },
    Trains {
        seats: [Player; 2],
    },
    /// A game that has no table of its own, as it describes itself to the player who is to move.
    Text {
        caption: String,
        position: String,
    },
}

/// The table after a deal or a move.
pub struct Moment {
    pub table: OpenTable,
    /// From 1, in a game that has rounds.
    pub round: Option<usize>,
    pub events: Vec<Event>,
}

/// One game, as far as it keeps to the rules.
#[derive(Default)]
pub struct Playback {
    pub moments: Vec<Moment>,
    pub difference: Option<String>,
    pub players: [String; 2],
    /// Who plays whom, and under which rules.
    pub about: String,
    /// Why the line is not a record at all.
    pub unreadable: Option<String>,
}

/// The names in a record, P1's first, if it has them.
pub struct Names(Option<[String; 2]>);

impl Names {
    pub fn in_line(line: &str) -> Self {
        Self(players_named_in(line).filter(|names| names.iter().all(|name| !name.is_empty())))
    }

    /// The labels tell equal names apart. The seats stand in for names that are missing.
    pub fn told_apart(&self, labels: [&str; 2]) -> [String; 2] {
        match &self.0 {
            Some([first, second]) if first == second => labels.map(|it| format!("{first} ({it})")),
            Some(names) => names.clone(),
            None => SEATS.map(Into::into),
        }
    }

    /// Says who plays under each of two labels, such as X and O.
    pub fn introduction(&self, [one, other]: [&str; 2]) -> String {
        match &self.0 {
            Some([first, second]) if first == second => {
                format!("{first} against itself, as both {one} and {other}.")
            }
            Some([first, second]) => format!("{first} as {one}, against {second} as {other}."),
            None if [one, other] == SEATS => String::new(),
            None => format!("P1 as {one}, against P2 as {other}."),
        }
    }
}

pub const SEATS: [&str; 2] = ["P1", "P2"];

pub fn forfeit(players: &[String; 2], seat: Seat) -> Event {
    Event::new(Kind::Fault, Some(seat), format!("{} forfeited the game.", players[seat.index()]))
}
