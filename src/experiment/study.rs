//! The conversation that every kind of study has with the runner.

use super::decisions::Search;
use super::results::Results;
use crate::base::error::Result;
use crate::engine::Setup;
use crate::findings::Finding;
use crate::plan::Design;
use crate::runner::{Pairing, Probe, Runner};

/// A study asks in one of two ways.
pub enum Inquiry<'a> {
    Fixed(&'a dyn Fixed),
    Adaptive(&'a dyn Adaptive),
}

impl<'a> Inquiry<'a> {
    pub fn of(design: &'a Design) -> Self {
        match design {
            Design::Ablation(ablation) => Self::Fixed(ablation),
            Design::Sweep(sweep) => Self::Fixed(sweep),
            Design::Compare(compare) => Self::Adaptive(compare),
            Design::Optimise(optimise) => Self::Adaptive(optimise),
            Design::Review(review) => Self::Adaptive(review),
            Design::Tune(tune) => Self::Adaptive(tune),
        }
    }
}

/// A study that names all its games before any is played, and never sees the runner.
pub trait Fixed {
    fn pairings(&self, setup: &Setup) -> Vec<Pairing>;

    /// The lists whose moves it compares, in samples of this many pairs.
    fn probes(&self, setup: &Setup, pairs: u64) -> Vec<Probe>;

    fn finding(&self, setup: &Setup, results: &Results) -> Finding;
}

/// A study that chooses its next games by how the last ones went.
pub trait Adaptive {
    fn search(&self, setup: &Setup, runner: &mut Runner) -> Result<Search>;

    /// None if the search was of something else, as it is once an opponent has been left out.
    fn finding(&self, name: &str, setup: &Setup, search: &Search) -> Option<Finding>;

    /// A typical pairing and the most games that it may play, to forecast its time.
    fn most_work(&self, setup: &Setup) -> (Pairing, u64);
}
