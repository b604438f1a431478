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
    /// With each, the turns on which it kept all, kept fewer but not one, and left one.
    steps: Vec<(Box<dyn Tactic<G>>, [u64; 3])>,
}

impl<G: Game> List<G> {
    pub fn new(tactics: impl IntoIterator<Item = Box<dyn Tactic<G>>>) -> Self {
        Self { steps: tactics.into_iter().map(|tactic| (tactic, [0; 3])).collect() }
    }

    #[inline(always)]
    pub fn choose(&mut self, view: &G::View, candidates: Moves, luck: Luck) -> Result<Move, Fault> {
        self.choose_showing(view, candidates, luck, |_| {})
    }

    /// Chooses, and shows `observe` what each step that was asked passed on.
    #[inline(always)]
    pub fn choose_showing(
        &mut self,
        view: &G::View,
        mut candidates: Moves,
        luck: Luck,
        mut observe: impl FnMut(Moves),
    ) -> Result<Move, Fault> {
        if candidates.has_choice() {
            for (tactic, turns) in &mut self.steps {
                let kept = candidates.preferring(tactic.keep(view, candidates, luck)?);
                observe(kept);
                if !kept.has_choice() {
                    turns[2] += 1;
                    return Ok(luck.pick(kept));
                }
                turns[usize::from(kept != candidates)] += 1;
                candidates = kept;
            }
        }
        Ok(luck.pick(candidates))
    }

    /// Each step's counts since they were last taken.
    pub fn take_counts(&mut self) -> Vec<Counts> {
        let counts = |[all, fewer, one]: [u64; 3]| Counts {
            consulted: all + fewer + one,
            narrowed: fewer + one,
            decided: one,
        };
        self.steps.iter_mut().map(|(_, turns)| counts(std::mem::take(turns))).collect()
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
