//! The one thing that a player is made of.

use super::simd::vectorised;
use super::{Fault, Game, Luck, Moves};

/// Narrows a set of moves. A plain `fn(&View, Moves) -> Moves` is a tactic too.
///
/// Each worker thread builds its own, so a tactic may hold buffers and caches. It may be asked
/// about many games by turns, and what it keeps must depend on its arguments alone, or results would
/// depend on how the work was cut.
pub trait Tactic<G: Game>: Send {
    /// The candidates that it likes best. There are always two or more.
    ///
    /// Moves outside the candidates are ignored, and keeping none passes them all on.
    ///
    /// # Errors
    /// A fault forfeits the game.
    fn keep(&mut self, view: &G::View, candidates: Moves, luck: Luck) -> Result<Moves, Fault>;

    /// Answers many queries in one call. Only a tactic that may be a program gains by its own.
    #[doc(hidden)]
    fn keep_each(&mut self, queries: &mut [Query<'_, G>]) {
        vectorised!(|_| {
            for query in queries {
                query.answer = self.keep(query.view, query.candidates, query.luck);
            }
        })
    }
}

/// The arguments of [`Tactic::keep`], with a place for its result.
pub struct Query<'a, G: Game> {
    pub(crate) view: &'a G::View,
    pub(crate) candidates: Moves,
    pub(crate) luck: Luck,
    /// For a program that serves several variants, the one that is to answer.
    pub(crate) variant: usize,
    pub(crate) answer: Result<Moves, Fault>,
}

impl<'a, G: Game> Query<'a, G> {
    #[inline(always)]
    pub(crate) fn new(view: &'a G::View, candidates: Moves, luck: Luck) -> Self {
        Self { view, candidates, luck, variant: 0, answer: Ok(candidates) }
    }

    /// Whether the answer is a fault, or leaves fewer candidates.
    #[inline(always)]
    pub(crate) fn changes_anything(&self) -> bool {
        !matches!(self.answer, Ok(liked) if self.candidates.preferring(liked) == self.candidates)
    }
}

/// Has a tactic narrow, in one call, the candidates that `asks` gives for some of the queries.
pub(crate) fn narrow_some<'a, G: Game>(
    tactic: &mut (impl Tactic<G> + ?Sized),
    queries: &mut [Query<'a, G>],
    asks: impl Fn(&Query<'a, G>) -> Option<Moves>,
) {
    let inner =
        |query: &'_ mut Query<'a, G>| Some(Query::new(query.view, asks(query)?, query.luck));
    let both = queries.iter_mut().filter_map(|query| Some((inner(query)?, query)));
    let (mut asked, outer): (Vec<_>, Vec<_>) = both.unzip();
    tactic.keep_each(&mut asked);
    for (Query { candidates, answer, .. }, outer) in asked.into_iter().zip(outer) {
        outer.answer = answer.map(|liked| candidates.preferring(liked));
    }
}

impl<G: Game, F: Fn(&G::View, Moves) -> Moves + Send> Tactic<G> for F {
    #[inline(always)]
    fn keep(&mut self, view: &G::View, candidates: Moves, _: Luck) -> Result<Moves, Fault> {
        Ok(self(view, candidates))
    }
}
