//! Plays pairings on every core, reusing whatever the store already holds.

mod apart;
mod auditing;
mod batches;
mod erased;
mod families;
mod health;
mod judging;
mod marks;
mod measuring;
mod observer;
mod played;
mod pool;
mod probing;
mod reviewing;
mod sample;
mod schedule;
mod session;
mod together;
mod tree;
mod worker;

pub(crate) use erased::{ErasedGame, Responder};
pub(crate) use judging::Scorer;
pub(crate) use marks::Marks;
pub(crate) use observer::Observer;
pub use observer::{Event, Stage};
pub(crate) use reviewing::Recorded;
pub(crate) use sample::Quiz;
pub(crate) use session::Runner;
