//! How a list of tactics chooses a move.

use crate::engine::{
    BatchTactic, Counts, Fault, Game, Luck, Move, Moves, Query, Tactic, Turns, Wave, interrupted,
};

/// A player that is ready to play.
pub(crate) struct List<G: Game> {
    steps: Vec<(Box<dyn BatchTactic<G>>, Counts)>,
}

impl<G: Game> List<G> {
    pub fn new(tactics: impl IntoIterator<Item = Box<dyn BatchTactic<G>>>) -> Self {
        Self { steps: tactics.into_iter().map(|tactic| (tactic, Counts::default())).collect() }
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
        for (tactic, counts) in &mut self.steps {
            if !candidates.has_choice() {
                break;
            }
            let kept = candidates.preferring(tactic.keep(view, candidates, luck)?);
            observe(kept);
            counts.add_turn(candidates, kept);
            candidates = kept;
        }
        Ok(luck.pick(candidates))
    }

    /// Plays a wave's games to their ends, unless interrupted. `sides` are the two players.
    #[inline]
    pub fn play_out(sides: &mut [Self; 2], wave: &mut Wave<'_, G>) {
        while !wave.is_over() && !interrupted() {
            for (side, list) in sides.iter_mut().enumerate() {
                list.narrow_side(wave, side);
            }
            wave.advance();
        }
    }

    /// Narrows the candidates of every turn of a wave on which a side has a choice.
    #[inline]
    fn narrow_side(&mut self, wave: &mut Wave<'_, G>, side: usize) {
        for (tactic, counts) in &mut self.steps {
            if !wave.has_choice(side) {
                break;
            }
            *counts += tactic.keep_batch(wave, side);
        }
    }

    /// Each step's counts since they were last taken.
    pub fn take_counts(&mut self) -> Vec<Counts> {
        self.steps.iter_mut().map(|(_, counts)| std::mem::take(counts)).collect()
    }

    pub fn into_tactics(self) -> impl Iterator<Item = Box<dyn BatchTactic<G>>> {
        self.steps.into_iter().map(|(tactic, _)| tactic)
    }
}

/// A whole player can be one step of another.
impl<G: Game> Tactic<G> for List<G> {
    fn keep(&mut self, view: &G::View, candidates: Moves, luck: Luck) -> Result<Moves, Fault> {
        self.choose(view, candidates, luck).map(Moves::only)
    }

    fn keep_each(&mut self, turns: &mut Turns<'_, G>, queries: &mut [Query]) {
        for (tactic, _) in &mut self.steps {
            turns.narrow_some(&mut **tactic, queries, |_, left| left.has_choice());
        }
        for query in queries.iter_mut().filter(|query| query.kept.has_choice()) {
            query.kept = Moves::only(turns.of(query).1.pick(query.kept));
        }
    }
}
