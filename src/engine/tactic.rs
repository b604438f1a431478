//! The one thing that a player is made of.

use super::simd::vectorised;
use super::{Fault, Game, Luck, Moves, Query, Turns};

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
    fn keep_each(&mut self, turns: &mut Turns<'_, G>, queries: &mut [Query]) {
        vectorised!(|_| {
            for query in queries {
                let (view, luck) = turns.of(query);
                turns.answer(query, self.keep(view, query.candidates, luck));
            }
        })
    }
}

impl<G: Game, F: Fn(&G::View, Moves) -> Moves + Send> Tactic<G> for F {
    #[inline(always)]
    fn keep(&mut self, view: &G::View, candidates: Moves, _: Luck) -> Result<Moves, Fault> {
        Ok(self(view, candidates))
    }
}
