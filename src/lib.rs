//! A parallel tournament and experiment runner.

mod app;
mod bots;
mod cli;
mod engine;
mod error;
mod expression;
pub mod games;
mod input;
mod play;
mod player;
pub mod search;

pub use app::Pegout;
pub use engine::{
    Catalogue, Deal, Deals, Entry, Fault, Feature, Game, Luck, Measure, Move, Moves, Outcome,
    Param, Protocol, Question, Seat, Settings, Status, Stop, Tactic, Turn, interrupted,
};
pub use error::Error;
