//! Fives-and-threes dominoes.
//!
//! A tactic gets a [`View`] and narrows a set of moves. [`Play`] says what a move means.
//!
//! ```
//! use pegout::games::fives_and_threes::{self, Play, View};
//! use pegout::{Entry, Moves};
//!
//! fn doubles_first(_: &View, candidates: Moves) -> Moves {
//!     candidates.such_that(|choice| Play::from(choice).tile.is_double())
//! }
//!
//! let catalogue = fives_and_threes::catalogue()
//!     .tactic(Entry::new("doubles-first", "doubles", doubles_first));
//! ```

mod catalogue;
mod dealing;
mod ends;
mod features;
mod game;
mod hand;
mod line;
mod next_turn;
mod notation;
mod odds;
mod protocol;
pub(crate) mod record;
mod replies;
mod review;
mod rules;
mod standing;
pub(crate) mod strong;
mod table;
mod tactics;
mod tile;
mod view;

#[cfg(test)]
mod tests;

pub use catalogue::catalogue;
pub use ends::{End, Ends, Play};
pub use game::State;
pub(crate) use line::Laid;
pub use rules::FivesAndThrees;
pub(crate) use table::{Progress, Table};
pub use tile::{Tile, Tiles};
pub use view::View;
