//! Many questions for one tactic, put in one call.

use super::{Fault, Game, Luck, Moves, Tactic};

/// The turns that some queries are about, and the faults that they have met.
pub struct Turns<'a, G: Game> {
    pub(crate) seen: &'a [(&'a G::View, Luck)],
    faults: Vec<Fault>,
    /// A program with branches adds one for each query that it answers.
    pub(crate) traces: Vec<Trace>,
}

/// The branches of a program that it came to on its way to an answer, and those that held. Bit n
/// stands for the nth.
#[derive(Clone, Copy, Default)]
pub(crate) struct Trace {
    pub reached: u64,
    pub taken: u64,
}

/// Which of some candidates a tactic keeps on one of those turns. It is small, as there are many.
#[derive(Clone, Copy, Default)]
pub struct Query {
    pub(crate) candidates: Moves,
    /// The answer: some of the candidates, or none after a fault.
    pub(crate) kept: Moves,
    pub(crate) turn: u32,
    /// For a program that serves several variants, the one that is to answer.
    pub(crate) variant: u32,
    /// For the asker's own use.
    pub(crate) tag: u32,
    fault: u32,
}

impl Query {
    #[inline(always)]
    pub(crate) fn new(turn: usize, candidates: Moves, variant: usize, tag: usize) -> Self {
        let (turn, variant, tag) = (turn as u32, variant as u32, tag as u32);
        Self { candidates, kept: candidates, turn, variant, tag, fault: 0 }
    }

    #[inline(always)]
    pub(crate) fn take_answer(&mut self, other: &Self) {
        (self.kept, self.fault) = (other.kept, other.fault);
    }
}

impl<'a, G: Game> Turns<'a, G> {
    #[inline(always)]
    pub(crate) fn new(seen: &'a [(&'a G::View, Luck)]) -> Self {
        Self { seen, faults: Vec::new(), traces: Vec::new() }
    }

    #[inline(always)]
    pub(crate) fn of(&self, query: &Query) -> (&'a G::View, Luck) {
        self.seen[query.turn as usize]
    }

    /// Gives a query what [`Tactic::keep`] returned.
    #[inline(always)]
    pub(crate) fn answer(&mut self, query: &mut Query, liked: Result<Moves, Fault>) {
        match liked {
            Ok(liked) => query.kept = query.candidates.preferring(liked),
            Err(fault) => {
                (query.kept, query.fault) = (Moves::NONE, self.faults.len() as u32);
                self.faults.push(fault);
            }
        }
    }

    #[inline(always)]
    pub(crate) fn fault(&self, query: &Query) -> Option<&Fault> {
        query.kept.is_empty().then(|| &self.faults[query.fault as usize])
    }

    /// Has a tactic narrow further, in one call, those of the queries that `is_asked`.
    pub(crate) fn narrow_some(
        &mut self,
        tactic: &mut (impl Tactic<G> + ?Sized),
        queries: &mut [Query],
        is_asked: impl Fn(&G::View, Moves) -> bool,
    ) {
        let wanted = queries.iter().enumerate().filter(|(_, it)| is_asked(self.of(it).0, it.kept));
        let mut asked: Vec<_> =
            wanted.map(|(index, it)| Query::new(it.turn as usize, it.kept, 0, index)).collect();
        tactic.keep_each(self, &mut asked);
        asked.iter().for_each(|inner| queries[inner.tag as usize].take_answer(inner));
    }
}
