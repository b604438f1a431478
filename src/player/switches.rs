//! Asking a program with branches as little as possible.
//!
//! An answer holds for every variant that would have gone the same way: one that has all the branches
//! that were taken, and none of those that were passed over for being off.

use std::iter::zip;

use super::Members;
use super::agreeing::Agreements;
use crate::engine::{Game, Moves, Query, Tactic, Trace, Turns, interrupted};
use crate::programs::Variant;

/// Which members of a variant set have each of one program's branches.
pub(super) struct Switches {
    having: Vec<Members>,
    /// For each member, its variant of the program.
    variant_of: Vec<usize>,
    /// For each variant, the branches that are off, and the members that have the same parameters.
    variants: Vec<(u64, Members)>,
    /// The groups with members that still have no answer.
    waiting: Vec<(usize, Members)>,
    /// The members for which each of the latest answers holds.
    pub served: Vec<Members>,
}

impl Switches {
    /// `members` are those that play as each variant.
    pub fn new(branches: usize, variants: &[Variant], members: &[Members]) -> Self {
        let those = |is_wanted: &dyn Fn(&Variant) -> bool| {
            let mut all = Members::NONE;
            zip(variants, members).filter(|it| is_wanted(it.0)).for_each(|(_, &its)| all |= its);
            all
        };
        let mut variant_of = vec![0; Members::LIMIT];
        for (variant, members) in members.iter().enumerate() {
            members.for_each(|member| variant_of[member] = variant);
        }
        Self {
            having: (0..branches).map(|branch| those(&|it| it.off >> branch & 1 == 0)).collect(),
            variant_of,
            variants: variants
                .iter()
                .map(|own| (own.off, those(&|it| it.params == own.params)))
                .collect(),
            waiting: Vec::new(),
            served: Vec::new(),
        }
    }

    /// Gets an answer for all the `askers` in each group. An answer's `variant` is its index in `served`.
    pub fn ask<G: Game>(
        &mut self,
        program: &mut (impl Tactic<G> + ?Sized),
        askers: Members,
        groups: &mut Agreements,
        turns: &mut Turns<'_, G>,
        queries: &mut Vec<Query>,
    ) {
        self.waiting.clear();
        let count = groups.queries(&[askers], queries).len();
        for query in &queries[..count] {
            let group = query.tag as usize;
            self.waiting.push((group, groups.all[group].members & askers));
        }
        queries.clear();
        self.served.clear();
        while !self.waiting.is_empty() && !interrupted() {
            let start = queries.len();
            queries.extend(self.waiting.iter().map(|&(index, members)| {
                let group = &groups.all[index];
                Query::new(group.position, group.candidates, self.fullest(members), index)
            }));
            turns.traces.clear();
            program.keep_each(turns, &mut queries[start..]);
            queries.truncate(start + turns.traces.len());
            for (index, (query, &trace)) in zip(&mut queries[start..], &turns.traces).enumerate() {
                let served =
                    self.waiting[index].1 & self.going_alike(query.variant as usize, trace);
                self.waiting[index].1 = self.waiting[index].1 ^ served;
                query.variant = self.served.len() as u32;
                self.served.push(served);
            }
            self.waiting.retain(|(_, members)| !members.is_empty());
        }
    }

    /// The variant with the most branches on, since its answer holds for the most others.
    fn fullest(&self, members: Members) -> usize {
        let narrowed = |left: Members, &having: &Members| {
            Some(left & having).filter(|it| !it.is_empty()).unwrap_or(left)
        };
        self.variant_of[self.having.iter().fold(members, narrowed).lowest()]
    }

    fn going_alike(&self, variant: usize, Trace { reached, taken }: Trace) -> Members {
        let (off, mut members) = self.variants[variant];
        let branches =
            |bits| Moves::from_bits(bits).iter().map_while(|it| self.having.get(it.index()));
        branches(taken).for_each(|&having| members = members & having);
        branches(reached & off).for_each(|&having| members = members ^ (members & having));
        members
    }
}
