//! A parallel tournament and experiment runner.

mod app;
mod cli;
mod engine;
mod error;
pub mod games;
mod input;
pub mod search;

pub use app::Pegout;
pub use engine::{
    Catalogue, Deal, Deals, Entry, Fault, Feature, Game, Luck, Measure, Move, Moves, Outcome,
    Param, Protocol, Question, Seat, Settings, Status, Stop, Tactic, Turn, interrupted,
};
pub use error::Error;
