//! Plays pairings on every core, reusing whatever the store already holds.

mod batches;
mod erased;
mod health;
mod marks;
mod observer;
mod pool;
mod sample;
mod schedule;
mod session;
mod worker;

pub(crate) use erased::{ErasedGame, Responder};
pub(crate) use marks::Marks;
pub(crate) use observer::Observer;
pub use observer::{Event, Stage};
pub(crate) use session::Runner;
