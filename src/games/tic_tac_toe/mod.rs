//! N×N tic-tac-toe: a [`Board`], five [`Model`]s that solve it, and a game for the runner.
//!
//! ```
//! use pegout::Stop;
//! use pegout::games::tic_tac_toe::{Board, Model, Square};
//!
//! let board: Board = "XO. ... ...".parse()?;
//! let best = Model::PureAlphaBeta.solve(&board, &Stop::default())?;
//! assert_eq!((best.choice, best.score, best.nodes), (Square::new(1, 0), 1, 430));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod board;
mod catalogue;
mod game;
mod grid;
mod models;
mod notation;
mod protocol;
mod review;
mod tactics;
#[cfg(test)]
mod tests;

pub use board::{Board, Mark, Verdict};
pub use catalogue::catalogue;
pub use game::TicTacToe;
pub use grid::{Line, MAX_SIZE, Square};
pub use models::{Model, Solution};
pub use notation::BoardError;
