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
//! [`Pegout::execute`] plays a whole config as a [`Run`], and [`Pegout::main`] turns the same value
//! into a program with every command.
//! For a game of your own, implement [`Game`]. [`search`] has minimax and alpha-beta for any game.

mod base;
mod config;
mod engine;
pub mod games;
mod player;
mod programs;
mod report;
mod run;
mod runner;
pub mod search;
mod stats;
mod store;
mod studies;
mod ui;

pub use base::diagnostic::{ConfigError, Mistake};
pub use base::error::Error;
pub use engine::{
    Catalogue, Deal, Deals, Entry, Fault, Feature, Game, Judge, Luck, Measure, Move, Moves,
    Outcome, Param, Protocol, Question, Seat, Settings, Status, Stop, Tactic, Turn, interrupted,
};
pub use rand;
pub use run::{Match, MatchResult, Pegout, Run, RunResult, TacticEffect};
pub use runner::{Event, Stage};

/// Runs the manual's example.
#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct Manual;
