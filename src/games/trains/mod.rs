//! Train dominoes: the four [`Operation`]s on a [`Table`], and [`Trains`], a contest for the runner.
//!
//! ```
//! use pegout::games::trains::{Placement, Table};
//!
//! let mut table: Table = "([[(9,9), (2,7), (7,1)]], [[(2,12), (12,12)]])".parse()?;
//! let steps = table.one_player_many_moves(Placement::ALL);
//! assert_eq!(table.players()[0].train().to_string(), "[1|7][7|2][2|12][12|12]");
//! assert_eq!(steps[0].placement, Placement::FrontFlipped);
//! # Ok::<(), pegout::games::trains::Remark>(())
//! ```

mod catalogue;
mod chain;
mod file;
mod game;
mod hand;
mod operation;
mod protocol;
mod reader;
mod review;
mod table;
mod tactics;
#[cfg(test)]
mod tests;
mod tile;
mod train;
mod view;

pub use catalogue::catalogue;
pub use file::Remark;
pub use game::Trains;
pub use operation::Operation;
pub use table::{Player, Step, Table};
pub use tile::{MAX_PIP, Tile};
pub use train::{End, Placement, Train};
pub use view::View;
