//! Answers that are kept for a tactic that some lists reach sooner than others.

use crate::engine::inlined::zip;
use crate::engine::{Fault, Game, Moves, Query, Tactic};

#[derive(Default)]
pub(super) struct Memo {
    entries: Vec<Entry>,
    /// For each position, the tactics that have been asked, modulo 64, and its latest entry.
    latest: Vec<(u64, Option<usize>)>,
    /// The entry that answers each query.
    found: Vec<usize>,
}

struct Entry {
    /// The tactic, its variant and the candidates.
    question: (usize, usize, Moves),
    answer: Result<Moves, Fault>,
    /// The entry before it about the same position.
    earlier: Option<usize>,
}

impl Memo {
    #[inline(always)]
    pub fn restart(&mut self, positions: usize) {
        self.entries.clear();
        self.latest.clear();
        self.latest.resize(positions, (0, None));
    }

    /// Asks the tactic of this number only what is new. `about` gives each query's position.
    #[inline(always)]
    pub fn answer<G: Game>(
        &mut self,
        number: usize,
        tactic: &mut (impl Tactic<G> + ?Sized),
        queries: &mut [Query<'_, G>],
        about: impl Fn(usize) -> usize,
    ) {
        let (known, mut new) = (self.entries.len(), Vec::with_capacity(queries.len()));
        self.found.clear();
        for (place, &Query { view, candidates, luck, variant, .. }) in queries.iter().enumerate() {
            let (question, (tactics, latest)) =
                ((number, variant, candidates), &mut self.latest[about(place)]);
            let mut entry = latest.filter(|_| *tactics >> (number % 64) & 1 == 1);
            while let Some(other) = entry.filter(|&it| self.entries[it].question != question) {
                entry = self.entries[other].earlier;
            }
            self.found.push(entry.unwrap_or(self.entries.len()));
            if entry.is_none() {
                *tactics |= 1 << (number % 64);
                let earlier = latest.replace(self.entries.len());
                self.entries.push(Entry { question, answer: Ok(candidates), earlier });
                new.push(Query { variant, ..Query::new(view, candidates, luck) });
            }
        }
        tactic.keep_each(&mut new);
        zip(&mut self.entries[known..], new).for_each(|(entry, query)| entry.answer = query.answer);
        zip(queries, &self.found).for_each(|(it, &at)| it.answer = self.entries[at].answer.clone());
    }
}
