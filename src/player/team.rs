//! How many lists of tactics choose at once, asking each distinct question only once.

use fearless_simd::Simd;

use super::alignment::align;
use super::members::{Counter, Members};
use super::memo::Memo;
use super::parties::{Parties, Party, Shortlist};
use crate::base::id::Id;
use crate::engine::inlined::zip;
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
    asked: Shortlist<Asked>,
    changed: Shortlist<(Asked, Moves)>,
    movers: Vec<Members>,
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
    /// The members that have the tactic here, by its variant.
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
#[derive(Clone, Copy, Default)]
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
            askers: tactics[tactic].variants.iter().map(|&its| its & members).collect(),
            changes: [counter(), counter()],
            failed: counter(),
        };
        let stages = sequence.iter().map(stage).collect();
        let (parties, memo, asked, changed, movers) = Default::default();
        Self { tactics, stages, ties: counter(), parties, memo, asked, changed, movers }
    }

    /// Takes all the positions through one stage at a time, so that a tactic gets its queries together.
    /// Each party is left with one move.
    pub fn choose(&mut self, positions: &[Position<'_, G>]) -> &Parties {
        let Self { tactics, stages, ties, parties, memo, asked, changed, movers } = self;
        vectorised!(|simd| {
            parties.restart(positions.iter().map(|position| (position.members, position.legal)));
            memo.restart(positions.len());
            let mut queries = Vec::with_capacity(2 * positions.len());
            for stage in stages {
                let asked = askers_among(parties, &stage.askers, asked);
                if asked.is_empty() {
                    continue;
                }
                queries.clear();
                let all = &parties.all[..];
                queries.extend(asked.iter().map(|&Asked { party, variant }| {
                    let Party { position, candidates, .. } = all[party as usize];
                    let Position { view, luck, .. } = positions[position];
                    Query { variant: variant as usize, ..Query::new(view, candidates, luck) }
                }));
                let tactic = &mut *tactics[stage.tactic].tactic;
                if stage.is_repeated {
                    let about = |query: usize| all[asked[query].party as usize].position;
                    memo.answer(stage.tactic, tactic, &mut queries, about);
                } else {
                    tactic.keep_each(&mut queries);
                }
                let changed = stage.changes_among(simd, parties, asked, &queries, changed);
                stage.narrow(simd, parties, changed, movers);
            }
            for &Asked { party, .. } in askers_among(parties, &[Members::ALL], asked) {
                let Party { members, candidates, position, .. } = parties.all[party as usize];
                ties.add(simd, members);
                let choice = positions[position].luck.pick(candidates);
                parties.regroup(party as usize, members, Moves::only(choice));
            }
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
        for Stage { askers, changes: [narrowed, decided], failed, .. } in
            self.stages.iter_mut().rev()
        {
            let (narrowed, decided, failed) = (narrowed.take(), decided.take(), failed.take());
            let mut count = |member: usize| {
                let (consulted, decided) = (turns[member] + decided[member], decided[member]);
                counts[member]
                    .insert(0, Counts { consulted, narrowed: narrowed[member] + decided, decided });
                turns[member] = consulted + failed[member];
            };
            askers.iter().for_each(|members| members.for_each(&mut count));
        }
        (counts, turns)
    }

    /// The tactics that another list could use.
    pub fn into_steps(self) -> impl Iterator<Item = (Id, Box<dyn BatchTactic<G>>)> {
        self.tactics.into_iter().filter_map(|built| Some((built.step?, built.tactic)))
    }
}

/// The parties that still have a choice, once for each set of askers that they share members with.
#[inline(always)]
fn askers_among<'a>(
    parties: &mut Parties,
    askers: &[Members],
    room: &'a mut Shortlist<Asked>,
) -> &'a [Asked] {
    let mut asked = room.for_up_to(parties.most_open() * askers.len());
    parties.for_each_open(
        #[inline(always)]
        |party, members, is_open| {
            for (variant, &askers) in zip(0.., askers) {
                let is_asked = is_open & !(members & askers).is_empty();
                asked.add_if(is_asked, Asked { party: party as u32, variant });
            }
        },
    );
    asked.finish()
}

impl Stage {
    /// Those who are left with fewer candidates, and which. Those who have met a fault drop out.
    #[inline(always)]
    fn changes_among<'a, G: Game>(
        &mut self,
        simd: impl Simd,
        parties: &mut Parties,
        asked: &[Asked],
        queries: &[Query<'_, G>],
        room: &'a mut Shortlist<(Asked, Moves)>,
    ) -> &'a [(Asked, Moves)] {
        let mut changed = room.for_up_to(asked.len());
        for (&asked, query) in zip(asked, queries) {
            match query.answer {
                Ok(liked) => {
                    let kept = query.candidates.preferring(liked);
                    changed.add_if(kept != query.candidates, (asked, kept));
                }
                Err(ref fault) => {
                    let members = self.members(parties, asked);
                    self.failed.add(simd, members);
                    parties.fail(asked.party as usize, members, fault);
                }
            }
        }
        changed.finish()
    }

    #[inline(always)]
    fn narrow(
        &mut self,
        simd: impl Simd,
        parties: &mut Parties,
        changed: &[(Asked, Moves)],
        movers: &mut Vec<Members>,
    ) {
        // All are known before any moves, since one may join a party that has yet to be narrowed.
        movers.clear();
        for &(asked, kept) in changed {
            let members = self.members(parties, asked);
            self.changes[usize::from(!kept.has_choice())].add(simd, members);
            movers.push(members);
        }
        for (&(asked, kept), &members) in zip(changed, &*movers) {
            parties.regroup(asked.party as usize, members, kept);
        }
    }

    #[inline(always)]
    fn members(&self, parties: &Parties, Asked { party, variant }: Asked) -> Members {
        parties.all[party as usize].members & self.askers[variant as usize]
    }
}
