//! How many lists of tactics choose at once, asking each distinct question only once.

use fearless_simd::Simd;

use super::agreeing::{Agreements, Movers};
use super::alignment::align;
use super::members::{Counter, Members};
use super::memo::Memo;
use super::switches::Switches;
use crate::base::id::Id;
use crate::engine::indices_where;
use crate::engine::simd::vectorised;
use crate::engine::{BatchTactic, Counts, Fault, Game, Luck, Move, Moves, Query, Turns};

/// Lists that are ready to play together. Each chooses just as its own [`List`](super::List) would.
pub(crate) struct VariantSet<G: Game> {
    tactics: Vec<Built<G>>,
    slots: Vec<Slot>,
    /// The turns that each member left to luck.
    ties: Counter,
    groups: Agreements,
    memo: Memo,
    queries: Vec<Query>,
    movers: Vec<Movers>,
}

/// A tactic that some of the lists have.
pub(super) struct Built<G: Game> {
    /// The step that it is, unless it was built for just these lists.
    pub step: Option<Id>,
    pub tactic: Box<dyn BatchTactic<G>>,
    /// Who asks each of its variants. Only a program has more than one.
    pub variants: Vec<Members>,
    /// For a program whose variants differ in their branches.
    pub switches: Option<Switches>,
}

/// One tactic of the sequence along which all the lists lie.
struct Slot {
    tactic: usize,
    /// Whether another slot has the same tactic, and so may ask the same question.
    is_repeated: bool,
    /// The members that have the tactic here, and the same by the `variant` of its queries.
    members: Members,
    askers: Vec<Members>,
    /// The turns that it narrowed to several moves, and to one. Those that it left alone follow from the rest.
    changes: [Counter; 2],
    failed: Counter,
}

impl<G: Game> VariantSet<G> {
    /// Each list is of indices in `tactics`.
    pub(super) fn new(tactics: Vec<Built<G>>, lists: &[Vec<usize>]) -> Self {
        let (counter, sequence) = (|| Counter::new(lists.len()), align(lists));
        let slot = |&(tactic, members): &(usize, Members)| Slot {
            tactic,
            is_repeated: sequence.iter().filter(|&&(other, _)| other == tactic).count() > 1,
            members,
            askers: tactics[tactic].variants.iter().map(|&its| its & members).collect(),
            changes: [counter(), counter()],
            failed: counter(),
        };
        let slots = sequence.iter().map(slot).collect();
        let (groups, memo, queries, movers) = Default::default();
        Self { tactics, slots, ties: counter(), groups, memo, queries, movers }
    }

    /// Takes many positions through one slot at a time, so that a tactic gets its queries together.
    /// `reached` has the members and the legal moves of each. Every group is left with one move.
    pub fn choose(
        &mut self,
        seen: &[(&G::View, Luck)],
        reached: impl Iterator<Item = (Members, Moves)>,
    ) -> &Agreements {
        self.groups.restart(reached);
        self.narrow(&mut Turns::new(seen));
        &self.groups
    }

    fn narrow(&mut self, turns: &mut Turns<'_, G>) {
        let Self { tactics, slots, ties, groups, memo, queries, movers } = self;
        vectorised!(|simd| {
            memo.forget();
            for slot in slots {
                let Built { tactic, switches, .. } = &mut tactics[slot.tactic];
                if let Some(switches) = switches {
                    switches.ask(&mut **tactic, slot.members, groups, turns, queries);
                    std::mem::swap(&mut slot.askers, &mut switches.served);
                    slot.narrow(simd, groups, turns, queries, movers);
                    continue;
                }
                let queries = match slot.askers[..] {
                    // The usual case, which is then compiled with no loop over the variants.
                    [askers] => groups.queries(&[askers], queries),
                    _ => groups.queries(&slot.askers, queries),
                };
                if slot.is_repeated {
                    memo.answer(slot.tactic, &mut **tactic, turns, queries);
                } else if !queries.is_empty() {
                    tactic.keep_each(turns, queries);
                }
                slot.narrow(simd, groups, turns, queries, movers);
            }
            movers.clear();
            for tie in groups.queries(&[Members::ALL], queries) {
                let (group, choice) = (tie.tag as usize, turns.of(tie).1.pick(tie.candidates));
                ties.add(simd, groups.all[group].members);
                movers.push((group, groups.all[group].members, Moves::only(choice)));
            }
            groups.regroup(movers);
        })
    }

    /// What some members do on a single turn.
    pub fn moves(
        &mut self,
        view: &G::View,
        legal: Moves,
        luck: Luck,
        members: Members,
    ) -> Vec<(Members, Result<Move, Fault>)> {
        if !legal.has_choice() {
            return vec![(members, Ok(luck.pick(legal)))];
        }
        let Agreements { all, faults, .. } =
            self.choose(&[(view, luck)], [(members, legal)].into_iter());
        let groups = all.iter().filter(|group| !group.members.is_empty());
        let moves = groups.map(|group| (group.members, Ok(luck.pick(group.candidates))));
        moves
            .chain(faults.iter().map(|(members, _, fault)| (*members, Err(fault.clone()))))
            .collect()
    }

    /// The counts of each member's steps since they were last taken, and its turns with a choice.
    pub fn take_counts(&mut self) -> (Vec<Vec<Counts>>, Vec<u64>) {
        // From the last step back, so that each is known to be asked about all that came after it.
        let mut turns = self.ties.take();
        let mut counts = vec![Vec::new(); turns.len()];
        for Slot { members, changes: [narrowed, decided], failed, .. } in
            self.slots.iter_mut().rev()
        {
            let (narrowed, decided, failed) = (narrowed.take(), decided.take(), failed.take());
            members.for_each(|member| {
                let (consulted, decided) = (turns[member] + decided[member], decided[member]);
                counts[member]
                    .insert(0, Counts { consulted, narrowed: narrowed[member] + decided, decided });
                turns[member] = consulted + failed[member];
            });
        }
        (counts, turns)
    }

    /// The tactics that another list could use.
    pub fn into_steps(self) -> impl Iterator<Item = (Id, Box<dyn BatchTactic<G>>)> {
        self.tactics.into_iter().filter_map(|built| Some((built.step?, built.tactic)))
    }
}

impl Slot {
    /// Those who are left with fewer candidates leave their group, and so do those who met a fault.
    #[inline(always)]
    fn narrow<G: Game>(
        &mut self,
        simd: impl Simd,
        groups: &mut Agreements,
        turns: &Turns<'_, G>,
        queries: &[Query],
        movers: &mut Vec<Movers>,
    ) {
        // All are known before any moves, since one may join a group that has yet to be narrowed.
        movers.clear();
        for index in indices_where(queries, |query| query.kept != query.candidates) {
            let query @ &Query { kept, tag, variant, .. } = &queries[index];
            let group = tag as usize;
            let members = groups.all[group].members & self.askers[variant as usize];
            match turns.fault(query) {
                None => {
                    self.changes[usize::from(!kept.has_choice())].add(simd, members);
                    movers.push((group, members, kept));
                }
                Some(fault) => {
                    self.failed.add(simd, members);
                    groups.fail(group, members, fault);
                }
            }
        }
        groups.regroup(movers);
    }
}
