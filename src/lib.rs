//! A parallel tournament and experiment runner that shows what each tactic does to a win rate.
//!
//! A player is an ordered list of tactics, and a tactic narrows a set of moves. This adds one, and
//! measures it:
//!
//! ```
//! use pegout::games::fives_and_threes::{self, View};
//! use pegout::{Entry, Match, Moves, Pegout};
//!
//! fn give_little_away(view: &View, candidates: Moves) -> Moves {
//!     candidates.minimising(|choice| view.expected_reply(choice))
//! }
//!
//! let mean = Entry::new("mean", "moves that give the least away", give_little_away);
//! let pegout = Pegout::new().game(fives_and_threes::catalogue().tactic(mean));
//! let result = pegout.play(&Match::new("highest,mean", "greedy").games(4000))?;
//! assert!(result.ci[0] > 0.5);
//! # Ok::<(), pegout::Error>(())
//! ```
//!
//! [`Pegout::main`] turns the same value into a whole program, with configs, studies and reports.
//! For a game of your own, implement [`Game`]. [`search`] has minimax and alpha-beta for any game.

mod app;
mod bots;
mod cli;
mod config;
mod counting;
mod duel;
mod engine;
mod error;
mod experiment;
mod expression;
mod findings;
pub mod games;
mod id;
mod input;
mod plan;
mod play;
mod player;
mod processor;
mod record;
mod report;
mod runner;
pub mod search;
mod setup;
mod stats;
mod store;
mod tally;

pub use app::Pegout;
pub use duel::{Match, MatchResult};
pub use engine::{
    Catalogue, Deal, Deals, Entry, Fault, Feature, Game, Luck, Measure, Move, Moves, Outcome,
    Param, Protocol, Question, Seat, Settings, Status, Stop, Tactic, Turn, interrupted,
};
pub use error::Error;
