//! How many lists of tactics choose at once, asking each distinct question only once.

use super::alignment::align;
use super::members::{Counter, Members};
use crate::base::id::Id;
use crate::engine::simd::vectorised;
use crate::engine::{BatchTactic, Counts, Fault, Game, Luck, Moves, Query};

/// Lists that are ready to play together. Each chooses just as its own [`List`](super::List) would.
pub(crate) struct Team<G: Game> {
    tactics: Vec<Built<G>>,
    stages: Vec<Stage>,
    /// The turns on which each member had a choice.
    turns: Counter,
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
    /// The members that have the tactic here, by its variant.
    askers: Vec<Members>,
    /// Most turns change nothing. They are not counted, as they follow from the rest.
    narrowed: Counter,
    decided: Counter,
    failed: Counter,
}

/// A turn with a choice, which some members have reached.
pub(crate) struct Position<'a, G: Game> {
    pub view: &'a G::View,
    pub legal: Moves,
    pub luck: Luck,
    pub members: Members,
}

/// Members that are left with the same candidates in a position.
#[derive(Clone, Copy)]
pub(crate) struct Party {
    pub members: Members,
    pub candidates: Moves,
    pub position: usize,
}

/// What became of every member in some positions. Luck has the last word on any candidates.
#[derive(Default)]
pub(crate) struct Choices {
    pub parties: Vec<Party>,
    pub faults: Vec<(Party, Fault)>,
}

impl<G: Game> Team<G> {
    /// Each list is of places in `tactics`.
    pub(super) fn new(tactics: Vec<Built<G>>, lists: &[Vec<usize>]) -> Self {
        let counter = || Counter::new(lists.len());
        let stage = |(tactic, members): (usize, Members)| Stage {
            tactic,
            askers: tactics[tactic].variants.iter().map(|&its| its & members).collect(),
            narrowed: counter(),
            decided: counter(),
            failed: counter(),
        };
        let stages = align(lists).into_iter().map(stage).collect();
        Self { tactics, stages, turns: counter() }
    }

    /// Takes all the positions through one stage at a time, so that a tactic gets its queries together.
    pub fn choose(&mut self, positions: &[Position<'_, G>]) -> Choices {
        vectorised!(|_| {
            let mut choices = Choices::default();
            let (mut open, mut asked) = (Vec::with_capacity(2 * positions.len()), Vec::new());
            for (position, &Position { members, legal, .. }) in positions.iter().enumerate() {
                self.turns.add(members);
                open.push(Party { members, candidates: legal, position });
            }
            choices.parties.reserve(open.capacity());
            let mut questions = Questions::about(positions);
            for stage in &mut self.stages {
                let answered = questions.queries.len();
                stage.ask(&open, &mut questions, &mut asked);
                if questions.queries.len() > answered {
                    self.tactics[stage.tactic].tactic.keep_each(&mut questions.queries[answered..]);
                }
                stage.narrow(&mut open, &questions, &asked, &mut choices);
            }
            choices.parties.extend(open);
            choices
        })
    }

    /// The counts of each member's steps since they were last taken, and its turns with a choice.
    pub fn take_counts(&mut self) -> (Vec<Vec<Counts>>, Vec<u64>) {
        let turns = self.turns.take();
        let (mut counts, mut undecided) = (vec![Vec::new(); turns.len()], turns.clone());
        for Stage { askers, narrowed, decided, failed, .. } in &mut self.stages {
            let (narrowed, decided, failed) = (narrowed.take(), decided.take(), failed.take());
            let mut count = |member: usize| {
                let (consulted, decided) = (undecided[member] - failed[member], decided[member]);
                counts[member].push(Counts {
                    consulted,
                    narrowed: narrowed[member] + decided,
                    decided,
                });
                undecided[member] = consulted - decided;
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

/// Some members of a party, and the query that answers them.
struct Asked {
    members: Members,
    party: usize,
    query: usize,
}

impl Stage {
    #[inline(always)]
    fn ask<G: Game>(
        &self,
        open: &[Party],
        questions: &mut Questions<'_, G>,
        asked: &mut Vec<Asked>,
    ) {
        asked.clear();
        for (place, party) in open.iter().enumerate() {
            for (variant, &askers) in self.askers.iter().enumerate() {
                let members = party.members & askers;
                if !members.is_empty() {
                    let query = questions.find_or_add(party, self.tactic, variant);
                    asked.push(Asked { members, party: place, query });
                }
            }
        }
    }

    /// Those whose candidates have changed leave their party, for a new one or for the choices.
    #[inline(always)]
    fn narrow<G: Game>(
        &mut self,
        open: &mut Vec<Party>,
        questions: &Questions<'_, G>,
        asked: &[Asked],
        choices: &mut Choices,
    ) {
        let mut is_changed = false;
        for &Asked { members, party: place, query } in asked {
            let party = Party { members, ..open[place] };
            match questions.queries[query].answer {
                Ok(liked) => {
                    let candidates = party.candidates.preferring(liked);
                    if candidates == party.candidates {
                        continue;
                    }
                    let (counter, parties) = match candidates.has_choice() {
                        true => (&mut self.narrowed, &mut *open),
                        false => (&mut self.decided, &mut choices.parties),
                    };
                    counter.add(members);
                    parties.push(Party { candidates, ..party });
                }
                Err(ref fault) => {
                    self.failed.add(members);
                    choices.faults.push((party, fault.clone()));
                }
            }
            open[place].members = open[place].members ^ members;
            is_changed = true;
        }
        if is_changed {
            open.retain(|party| !party.members.is_empty());
        }
    }
}

/// All that has been asked about some positions.
struct Questions<'a, G: Game> {
    positions: &'a [Position<'a, G>],
    queries: Vec<Query<'a, G>>,
    /// For each query, its tactic and the query before it about the same position.
    links: Vec<(usize, Option<usize>)>,
    /// For each position, the tactics that have been asked, modulo 64, and its latest query.
    latest: Vec<(u64, Option<usize>)>,
}

impl<'a, G: Game> Questions<'a, G> {
    #[inline(always)]
    fn about(positions: &'a [Position<'a, G>]) -> Self {
        let (queries, links) =
            (Vec::with_capacity(8 * positions.len()), Vec::with_capacity(8 * positions.len()));
        Self { positions, queries, links, latest: vec![(0, None); positions.len()] }
    }

    #[inline(always)]
    fn find_or_add(&mut self, party: &Party, tactic: usize, variant: usize) -> usize {
        let (tactics, latest) = &mut self.latest[party.position];
        let mut earlier = latest.filter(|_| *tactics >> (tactic % 64) & 1 == 1);
        while let Some(place) = earlier {
            let (query, (its_tactic, before)) = (&self.queries[place], self.links[place]);
            if (its_tactic, query.variant, query.candidates) == (tactic, variant, party.candidates)
            {
                return place;
            }
            earlier = before;
        }
        let Position { view, luck, .. } = self.positions[party.position];
        let place = self.queries.len();
        self.queries.push(Query { variant, ..Query::new(view, party.candidates, luck) });
        self.links.push((tactic, latest.replace(place)));
        *tactics |= 1 << (tactic % 64);
        place
    }
}
