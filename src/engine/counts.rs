//! How often a tactic had a say.

use std::ops::AddAssign;

use serde::{Deserialize, Serialize};

use super::Moves;

/// The turns on which a step was asked, kept fewer, and left one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "[u64; 3]", into = "[u64; 3]")]
pub(crate) struct Counts {
    pub consulted: u64,
    pub narrowed: u64,
    pub decided: u64,
}

impl Counts {
    #[inline(always)]
    pub fn add_turn(&mut self, candidates: Moves, kept: Moves) {
        self.consulted += 1;
        self.narrowed += u64::from(kept != candidates);
        self.decided += u64::from(!kept.has_choice());
    }
}

impl From<[u64; 3]> for Counts {
    fn from([consulted, narrowed, decided]: [u64; 3]) -> Self {
        Self { consulted, narrowed, decided }
    }
}

impl From<Counts> for [u64; 3] {
    fn from(counts: Counts) -> Self {
        [counts.consulted, counts.narrowed, counts.decided]
    }
}

impl AddAssign for Counts {
    fn add_assign(&mut self, other: Self) {
        self.consulted += other.consulted;
        self.narrowed += other.narrowed;
        self.decided += other.decided;
    }
}
