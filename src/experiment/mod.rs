//! The games that answer what a plan asks.
//!
//! Every study is a list of pairings and a way to read their tallies. One runner plays them all.

mod ablation;
mod compare;
mod conduct;
mod contrasts;
mod exclusion;
mod league;
pub(crate) mod limits;
mod optimise;
mod profiles;
mod results;
mod sweep;
