//! Taking a plan to its findings, by asking the runner for games.
//!
//! Every study is a list of pairings and a way to read their tallies. One runner plays them all.

mod ablation;
mod compare;
mod context;
mod contrasts;
mod decisions;
mod exclusion;
mod league;
mod optimise;
mod panel;
mod profiles;
mod results;
mod review;
mod site;
mod stages;
mod study;
mod sweep;
mod tune;

pub(crate) use decisions::Decisions;
pub(crate) use stages::Experiment;
