//! The games that come with pegout. Each has a `catalogue()` of its tactics and players.

pub mod fives_and_threes;
pub mod tic_tac_toe;
pub mod trains;
