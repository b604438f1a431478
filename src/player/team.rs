//! How many lists of tactics choose at once, asking each distinct question only once.

use fearless_simd::Simd;

use super::alignment::align;
use super::members::{Counter, Members};
use super::memo::Memo;
use super::parties::{Movers, Parties, Party};
use crate::base::id::Id;
use crate::engine::inlined::places_where;
use crate::engine::simd::vectorised;
use crate::engine::{BatchTactic, Counts, Fault, Game, Luck, Move, Moves, Query};

/// Lists that are ready to play together. Each chooses just as its own [`List`](super::List) would.
pub(crate) struct Team<G: Game> {
    tactics: Vec<Built<G>>,
    stages: Vec<Stage>,
    /// The turns that each member left to luck.
    ties: Counter,
    parties: Parties,
    memo: Memo,
    /// Who is behind each query.
    asked: Vec<Asked>,
    movers: Vec<Movers>,
}

/// A tactic that some of the lists have.
pub(super) struct Built<G: Game> {
    /// The step that it is, unless it was built for just these lists.
    pub step: Option<Id>,
    pub tactic: Box<dyn BatchTactic<G>>,
    /// Who asks each of its variants. Only a program has more than one.
    pub variants: Vec<Members>,
}

/// A place in the sequence along which all the lists lie.
struct Stage {
    tactic: usize,
    /// Whether another stage has the same tactic, and so may ask the same question.
    is_repeated: bool,
    /// The members that have the tactic here, and the same by its variant.
    members: Members,
    askers: Vec<Members>,
    /// The turns that it narrowed to several moves, and to one. Those that it left alone follow from the rest.
    changes: [Counter; 2],
    failed: Counter,
}

/// A turn with a choice, which some members have reached.
pub(crate) struct Position<'a, G: Game> {
    pub view: &'a G::View,
    pub legal: Moves,
    pub luck: Luck,
    pub members: Members,
}

/// A party, some of whose members ask this variant of a tactic.
#[derive(Clone, Copy)]
struct Asked {
    party: u32,
    variant: u32,
}

impl<G: Game> Team<G> {
    /// Each list is of places in `tactics`.
    pub(super) fn new(tactics: Vec<Built<G>>, lists: &[Vec<usize>]) -> Self {
        let (counter, sequence) = (|| Counter::new(lists.len()), align(lists));
        let stage = |&(tactic, members): &(usize, Members)| Stage {
            tactic,
            is_repeated: sequence.iter().filter(|&&(other, _)| other == tactic).count() > 1,
            members,
            askers: tactics[tactic].variants.iter().map(|&its| its & members).collect(),
            changes: [counter(), counter()],
            failed: counter(),
        };
        let stages = sequence.iter().map(stage).collect();
        let (parties, memo, asked, movers) = Default::default();
        Self { tactics, stages, ties: counter(), parties, memo, asked, movers }
    }

    /// Takes all the positions through one stage at a time, so that a tactic gets its queries together.
    /// Each party is left with one move.
    pub fn choose(&mut self, positions: &[Position<'_, G>]) -> &Parties {
        let Self { tactics, stages, ties, parties, memo, asked, movers } = self;
        vectorised!(|simd| {
            parties.restart(positions.iter().map(|position| (position.members, position.legal)));
            memo.restart(positions.len());
            let mut queries = Vec::with_capacity(2 * positions.len());
            for stage in stages {
                stage.ask(&parties.all, positions, &mut queries, asked);
                let tactic = &mut *tactics[stage.tactic].tactic;
                if stage.is_repeated {
                    let about = |query: usize| parties.all[asked[query].party as usize].position;
                    memo.answer(stage.tactic, tactic, &mut queries, about);
                } else if !queries.is_empty() {
                    tactic.keep_each(&mut queries);
                }
                stage.narrow(simd, parties, &queries, asked, movers);
            }
            movers.clear();
            for party in places_where(&parties.all, |party| party.is_open_to(Members::ALL)) {
                let Party { members, candidates, position, .. } = parties.all[party];
                ties.add(simd, members);
                movers.push((
                    party,
                    members,
                    Moves::only(positions[position].luck.pick(candidates)),
                ));
            }
            parties.regroup(movers);
            &*parties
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
        let Parties { all, faults, .. } = self.choose(&[Position { view, legal, luck, members }]);
        let parties = all.iter().filter(|party| !party.members.is_empty());
        let moves = parties.map(|party| (party.members, Ok(luck.pick(party.candidates))));
        moves
            .chain(faults.iter().map(|(members, _, fault)| (*members, Err(fault.clone()))))
            .collect()
    }

    /// The counts of each member's steps since they were last taken, and its turns with a choice.
    pub fn take_counts(&mut self) -> (Vec<Vec<Counts>>, Vec<u64>) {
        // From the last step back, so that each is known to be asked about all that came after it.
        let mut turns = self.ties.take();
        let mut counts = vec![Vec::new(); turns.len()];
        for Stage { members, changes: [narrowed, decided], failed, .. } in
            self.stages.iter_mut().rev()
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

impl Stage {
    /// Makes a query for each party that has a choice here, and each variant that its members ask.
    #[inline(always)]
    fn ask<'a, G: Game>(
        &self,
        parties: &[Party],
        positions: &[Position<'a, G>],
        queries: &mut Vec<Query<'a, G>>,
        asked: &mut Vec<Asked>,
    ) {
        queries.clear();
        asked.clear();
        let members = self.members;
        for party in places_where(
            parties,
            #[inline(always)]
            |party| party.is_open_to(members),
        ) {
            for (variant, &askers) in self.askers.iter().enumerate() {
                if self.askers.len() == 1 || !(parties[party].members & askers).is_empty() {
                    asked.push(Asked { party: party as u32, variant: variant as u32 });
                }
            }
        }
        queries.extend(asked.iter().map(|&Asked { party, variant }| {
            let Party { candidates, position, .. } = parties[party as usize];
            let Position { view, luck, .. } = positions[position];
            Query { variant: variant as usize, ..Query::new(view, candidates, luck) }
        }));
    }

    /// Those who are left with fewer candidates leave their party, and so do those who met a fault.
    #[inline(always)]
    fn narrow<G: Game>(
        &mut self,
        simd: impl Simd,
        parties: &mut Parties,
        queries: &[Query<'_, G>],
        asked: &[Asked],
        movers: &mut Vec<Movers>,
    ) {
        // All are known before any moves, since one may join a party that has yet to be narrowed.
        movers.clear();
        for place in places_where(queries, Query::changes_anything) {
            let (query, party) = (&queries[place], asked[place].party as usize);
            let members = parties.all[party].members & self.askers[query.variant];
            match &query.answer {
                Ok(liked) => {
                    let kept = query.candidates & *liked;
                    self.changes[usize::from(!kept.has_choice())].add(simd, members);
                    movers.push((party, members, kept));
                }
                Err(fault) => {
                    self.failed.add(simd, members);
                    parties.fail(party, members, fault);
                }
            }
        }
        parties.regroup(movers);
    }
}
