//! Minimax and alpha-beta for any two-player zero-sum game.
//!
//! A game is five functions, gathered in [`ZeroSum`]. The searches are pure: they change nothing,
//! allocate nothing of their own, and give the same answer and node count every time.
//!
//! ```
//! use pegout::search::{Limits, ZeroSum, alpha_beta, minimax};
//!
//! /// Players take one or two counters in turn, and whoever takes the last wins.
//! struct TakeAway;
//!
//! impl ZeroSum for TakeAway {
//!     type Position = (u32, bool); // the counters left, and who moves
//!     type Move = u32;
//!     type Player = bool;
//!     type Score = i8;
//!
//!     fn score(&self, &(left, mover): &(u32, bool), player: bool) -> i8 {
//!         match left {
//!             0 if mover == player => -1,
//!             0 => 1,
//!             _ => 0,
//!         }
//!     }
//!     fn turn(&self, &(_, mover): &(u32, bool)) -> bool {
//!         mover
//!     }
//!     fn is_over(&self, &(left, _): &(u32, bool)) -> bool {
//!         left == 0
//!     }
//!     fn moves(&self, &(left, _): &(u32, bool)) -> impl Iterator<Item = u32> {
//!         1..=left.min(2)
//!     }
//!     fn apply(&self, &(left, mover): &(u32, bool), taken: &u32) -> (u32, bool) {
//!         (left - taken, !mover)
//!     }
//! }
//!
//! let plain = minimax(&TakeAway, &(11, true), true, Limits::NONE)?;
//! let pruned = alpha_beta(&TakeAway, &(11, true), true, -1..=1, Limits::NONE)?;
//! assert_eq!((plain.choice, plain.score), (Some(2), 1));
//! assert_eq!((pruned.choice, pruned.score), (Some(2), 1));
//! assert!(pruned.nodes < plain.nodes);
//! # Ok::<(), pegout::search::Stopped>(())
//! ```

mod alpha_beta;
mod best;
mod limits;
mod minimax;

pub use alpha_beta::alpha_beta;
pub use best::Best;
pub use limits::{Limits, Stopped};
pub use minimax::minimax;

/// A game for two players in which one's gain is the other's loss. The value holds the rules.
///
/// Turns need not alternate. A position that is not over but has no moves is scored as it stands.
pub trait ZeroSum {
    /// Everything that decides how the game goes on.
    type Position;
    /// A choice that a player can make.
    type Move;
    /// One of the two sides.
    type Player: Copy + PartialEq;
    /// Higher is better. Floats will do, provided that none is NaN.
    type Score: Copy + PartialOrd;

    /// The worth of a position to a player: exact if the game is over, otherwise an estimate.
    fn score(&self, position: &Self::Position, player: Self::Player) -> Self::Score;

    /// Whose turn it is. Asked only while the game is not over.
    fn turn(&self, position: &Self::Position) -> Self::Player;

    /// Whether the game has ended.
    fn is_over(&self, position: &Self::Position) -> bool;

    /// The legal moves, in the order in which to try them. Of equally good moves the first is kept.
    fn moves(&self, position: &Self::Position) -> impl Iterator<Item = Self::Move>;

    /// The position after a legal move.
    fn apply(&self, position: &Self::Position, choice: &Self::Move) -> Self::Position;
}
