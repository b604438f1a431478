//! What a config asks for, and the games that answer it.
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
mod plan;
mod profiles;
mod results;
mod sweep;

pub(crate) use plan::{
    Ablation, Compare, Design, Experiment, Method, Notes, Optimise, Study, Sweep, SweepPoint,
    Tournament,
};
