//! Plays pairings on every core, reusing whatever the store already holds.

mod arena;
mod batches;
mod crew;
mod health;
mod pairing;
mod progress;
mod schedule;
mod session;
mod worker;

pub(crate) use arena::{AnyGame, Arena, Responder};
pub(crate) use pairing::{Pairing, Probe, Request, Shard};
pub(crate) use session::Runner;
