//! How a list of tactics chooses a move.

use std::ops::AddAssign;

use serde::{Deserialize, Serialize};

use crate::engine::{Fault, Game, Luck, Move, Moves, Tactic};

/// The turns on which a step was asked, kept fewer, and left one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "[u64; 3]", into = "[u64; 3]")]
pub(crate) struct Counts {
    pub consulted: u64,
    pub narrowed: u64,
    pub decided: u64,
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

/// A player that is ready to play.
pub(crate) struct List<G: Game> {
    steps: Vec<(Box<dyn Tactic<G>>, Counts)>,
}

impl<G: Game> List<G> {
    pub fn new(tactics: impl IntoIterator<Item = Box<dyn Tactic<G>>>) -> Self {
        Self { steps: tactics.into_iter().map(|tactic| (tactic, Counts::default())).collect() }
    }

    #[inline]
    pub fn choose(&mut self, view: &G::View, candidates: Moves, luck: Luck) -> Result<Move, Fault> {
        self.choose_showing(view, candidates, luck, |_| {})
    }

    /// Chooses, and shows `observe` what each step that was asked passed on.
    #[inline]
    pub fn choose_showing(
        &mut self,
        view: &G::View,
        mut candidates: Moves,
        luck: Luck,
        mut observe: impl FnMut(Moves),
    ) -> Result<Move, Fault> {
        for (tactic, counts) in &mut self.steps {
            if !candidates.has_choice() {
                break;
            }
            let kept = candidates.preferring(tactic.keep(view, candidates, luck)?);
            counts.consulted += 1;
            counts.narrowed += u64::from(kept != candidates);
            counts.decided += u64::from(!kept.has_choice());
            observe(kept);
            candidates = kept;
        }
        Ok(luck.pick(candidates))
    }

    /// Each step's counts since they were last taken.
    pub fn take_counts(&mut self) -> Vec<Counts> {
        self.steps.iter_mut().map(|(_, counts)| std::mem::take(counts)).collect()
    }

    pub fn into_tactics(self) -> impl Iterator<Item = Box<dyn Tactic<G>>> {
        self.steps.into_iter().map(|(tactic, _)| tactic)
    }
}

/// A whole player can be one step of another.
impl<G: Game> Tactic<G> for List<G> {
    fn keep(&mut self, view: &G::View, candidates: Moves, luck: Luck) -> Result<Moves, Fault> {
        self.choose(view, candidates, luck).map(Moves::only)
    }
}
