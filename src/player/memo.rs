//! Answers that are kept for a tactic that some lists reach sooner than others.

use std::iter::zip;

use crate::engine::{Game, Query, Tactic, Turns};

#[derive(Default)]
pub(super) struct Memo {
    queries: Vec<Query>,
    /// For each of those, its tactic and the one before it about the same turn.
    links: Vec<(usize, Option<usize>)>,
    /// For each turn, the tactics that have been asked, modulo 64, and its latest query.
    latest: Vec<(u64, Option<usize>)>,
    /// Where the answers to the present queries are.
    found: Vec<usize>,
}

impl Memo {
    #[inline(always)]
    pub fn forget(&mut self) {
        self.queries.clear();
        self.links.clear();
        self.latest.clear();
    }

    /// Asks the tactic of this number only what is new.
    #[inline(always)]
    pub fn answer<G: Game>(
        &mut self,
        number: usize,
        tactic: &mut (impl Tactic<G> + ?Sized),
        turns: &mut Turns<'_, G>,
        queries: &mut [Query],
    ) {
        let known = self.queries.len();
        self.latest.resize(turns.seen.len(), (0, None));
        self.found.clear();
        for query in &*queries {
            let (tactics, latest) = &mut self.latest[query.turn as usize];
            let is_other = |&index: &usize| {
                let Query { candidates, variant, .. } = self.queries[index];
                (self.links[index].0, variant, candidates)
                    != (number, query.variant, query.candidates)
            };
            let mut same = latest.filter(|_| *tactics >> (number % 64) & 1 == 1);
            while let Some(other) = same.filter(is_other) {
                same = self.links[other].1;
            }
            self.found.push(same.unwrap_or(self.queries.len()));
            if same.is_none() {
                *tactics |= 1 << (number % 64);
                self.links.push((number, latest.replace(self.queries.len())));
                self.queries.push(*query);
            }
        }
        tactic.keep_each(turns, &mut self.queries[known..]);
        zip(queries, &self.found)
            .for_each(|(query, &index)| query.take_answer(&self.queries[index]));
    }
}
