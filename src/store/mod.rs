//! The result folder: what is kept so that no game is played twice and no file is lost.
//!
//! `docs/dev/store.md` describes the format.

mod cover;
mod edition;
mod folder;
mod log;
pub(crate) mod losses;
mod outputs;
mod tallies;
pub(crate) mod tally;

pub(crate) use edition::{Answers, Edition, Sample};
pub(crate) use folder::Folder;
pub(crate) use outputs::Output;
pub(crate) use tallies::{Record, Store};

/// The version of the result folder's format.
pub(crate) const FORMAT: u32 = 2;
