//! Whole pieces of work, as values: a run, a match, a check, a merge. Nothing here prints.

pub(crate) mod ablate;
mod app;
mod behaviour_checks;
mod bot_data;
pub(crate) mod check;
mod class;
pub(crate) mod config;
pub(crate) mod diff;
mod editions;
pub(crate) mod execution;
mod manifest;
pub(crate) mod merge;
mod needed;
mod notes;
pub(crate) mod pdf;
mod plan;
pub(crate) mod publish;
pub(crate) mod records;
mod result;
pub(crate) mod review;
pub(crate) mod single_match;
mod stages;
mod stored;
mod whole_run;

#[cfg(test)]
mod tests;

pub use app::Pegout;
pub use result::{RunResult, TacticEffect};
pub use single_match::{Match, MatchResult};
pub use whole_run::Run;
