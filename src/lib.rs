//! A parallel tournament and experiment runner.

mod app;
mod bots;
mod cli;
mod config;
mod duel;
mod engine;
mod error;
mod experiment;
mod expression;
mod findings;
pub mod games;
mod id;
mod input;
mod play;
mod player;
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
