//! The runner: it answers requests from the store, and plays what the store lacks.

use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::slice;
use std::sync::{Arc, Mutex};

use super::batches::{self, ResultSink};
use super::erased::ErasedGame;
use super::families::{self, Families, Gap};
use super::health::{self, Health, Trial};
use super::marks::Marks;
use super::observer::{Event, Observer, Stage};
use super::played::Played;
use super::pool::{WorkerPool, lock};
use super::sample::Quiz;
use crate::base::error::{Error, Result};
use crate::base::id::Id;
use crate::engine::interrupted;
use crate::plan::{Pairing, Probe, Request, Setup};
use crate::player::{Player, Recipes};
use crate::programs::{Program, StartError};
use crate::store::tally::{Changes, Forfeits, SavedFault, Score, Tally, Totals};
use crate::store::{Sample, Store};

#[derive(Default)]
pub struct Runner {
    /// Absent when only the store may be read.
    pub(super) pool: Option<WorkerPool>,
    pub recipes: Recipes,
    shares_games: bool,
    pub store: Store,
    pub marks: Marks,
    /// The keys of all that programs have been asked to play, each with a player that has one.
    keys_of_programs: Vec<(Id, Arc<Player>)>,
    /// The players with programs whose stored forfeits have been used, and how many.
    pub reused_forfeits: Vec<(Arc<Player>, u64)>,
    pub(super) health: Health,
    /// What came of each pairing that has been screened.
    screened: HashMap<Id, Option<Forfeits>>,
    pub(super) observer: Observer,
    /// The games that the store lacked.
    pub played: u64,
    /// The games that the store already held.
    pub reused: u64,
}

impl Runner {
    /// A runner that keeps nothing until it is given a store.
    pub fn new(
        game: &dyn ErasedGame,
        recipes: Recipes,
        threads: Option<usize>,
        observer: Observer,
    ) -> Self {
        let pool = Some(WorkerPool::new(game, &recipes, threads));
        let shares_games = game.shares_games() && !*families::IS_TURNED_OFF;
        Self { pool, recipes, shares_games, observer, ..Self::default() }
    }

    /// A runner that plays nothing, and fails if the store lacks a game.
    pub fn reading(store: Store) -> Self {
        Self { store, ..Self::default() }
    }

    pub fn threads(&self) -> usize {
        self.pool.as_ref().map_or(0, WorkerPool::threads)
    }

    pub fn families(&self) -> Families<'_> {
        Families { recipes: &self.recipes, is_allowed: self.shares_games }
    }

    /// Why a player was found broken in play, if it was. Its totals are then incomplete.
    pub fn broken(&self, player: &Player) -> Option<&String> {
        self.health.reason(player)
    }

    /// Gets each player's programs ready, and gives those that may be left out a trial. Gives the
    /// reason for each that can't take part.
    pub fn prepare(&self, setup: &Setup, players: &[Arc<Player>]) -> Result<Vec<Option<String>>> {
        let reason = |tried: Result<Option<Trial>, String>| match tried {
            Ok(trial) => Some(trial.filter(|trial| trial.is_failed)?.first_fault?.as_reason()),
            Err(reason) => Some(reason),
        };
        Ok(self
            .trials(setup, players, |player| player.excludable.then_some(health::PATIENCE))?
            .into_iter()
            .map(reason)
            .collect())
    }

    /// Gives every player a trial of one pair of games. Gives the reason why it can't start, or
    /// else its first fault if it had one.
    pub fn try_out(
        &self,
        setup: &Setup,
        players: &[Arc<Player>],
    ) -> Result<Vec<Result<Option<SavedFault>, String>>> {
        let trials = self.trials(setup, players, |_| Some(1))?.into_iter();
        Ok(trials.map(|tried| tried.map(|trial| trial?.first_fault)).collect())
    }

    fn trials(
        &self,
        setup: &Setup,
        players: &[Arc<Player>],
        pairs_for: fn(&Player) -> Option<u64>,
    ) -> Result<Vec<Result<Option<Trial>, String>>> {
        let recipes = &self.recipes;
        self.pool.as_ref().ok_or_else(incomplete)?.map(players, |player, worker| {
            match (recipes.prepare(player), pairs_for(player)) {
                _ if interrupted() => Err(Error::Interrupted),
                (Err(StartError::Machine(reason)), _) => Err(Error::Failed(reason)),
                (Ok(()), Some(pairs)) => Ok(Ok(Some(health::trial(setup, player, pairs, worker)?))),
                (prepared, _) => Ok(prepared.map(|()| None).map_err(|cause| cause.to_string())),
            }
        })
    }

    /// For each pairing whose first player has a program and fails in a few games of it, those games.
    /// One that has stored games has passed before.
    pub fn screen(&mut self, pairings: &[Pairing]) -> Result<Vec<Option<Forfeits>>> {
        let Self { pool, recipes, store, marks, screened, .. } = self;
        if let Some(pool) = pool {
            let is_in_doubt = |pairing: &&Pairing| {
                recipes.has_program(pairing.player())
                    && !store.has_games(marks.pairing(pairing))
                    && !screened.contains_key(&pairing.key)
            };
            let (mut doubtful, mut seen) =
                (Vec::from_iter(pairings.iter().filter(is_in_doubt)), HashSet::new());
            doubtful.retain(|pairing| seen.insert(pairing.key));
            let found = pool.map(&doubtful, |pairing, worker| health::screen(pairing, worker))?;
            screened.extend(doubtful.iter().map(|pairing| pairing.key).zip(found));
        }
        Ok(pairings.iter().map(|pairing| screened.get(&pairing.key).cloned().flatten()).collect())
    }

    /// The totals of each request. Requests for the same games are played once.
    pub fn play(&mut self, requests: &[Request]) -> Result<Vec<Arc<Totals>>> {
        let (mut places, mut distinct) = (HashMap::new(), Vec::new());
        let place_of = |request| {
            *places.entry(Request::identity(request)).or_insert_with(|| {
                distinct.push(request);
                distinct.len() - 1
            })
        };
        let answers: Vec<usize> = requests.iter().map(place_of).collect();
        let mut totals = vec![Totals::default(); distinct.len()];
        let gaps = self.load(&distinct, &mut totals)?;
        if !gaps.is_empty() {
            let pool = self.pool.as_ref().ok_or_else(incomplete)?;
            let jobs = self.families().jobs(&distinct, gaps);
            let Self { store, marks, recipes, health, observer, .. } = self;
            batches::play(
                pool,
                ResultSink {
                    requests: &distinct,
                    totals: &mut totals,
                    store,
                    marks,
                    recipes,
                    health,
                    observer,
                },
                jobs,
            )?;
        }
        let totals: Vec<_> = totals.into_iter().map(Arc::new).collect();
        Ok(answers.into_iter().map(|place| totals[place].clone()).collect())
    }

    /// Adds what is stored to the totals, and returns the gaps.
    fn load(&mut self, requests: &[&Request], totals: &mut [Totals]) -> Result<Vec<Gap>> {
        let mut gaps = Vec::new();
        for (place, (request, totals)) in requests.iter().zip(totals).enumerate() {
            totals.by_seed = vec![Score::default(); request.seeds.len()];
            let (key, sides) = (self.marks.pairing(&request.pairing), &request.pairing.sides);
            for (seed, &value) in request.seeds.iter().enumerate() {
                let add = |tally: &Tally| totals.add(seed, request.pairs.end, tally);
                let lacking = self.store.read(
                    key,
                    value,
                    request.pairs.clone(),
                    request.pairing.is_measured,
                    add,
                )?;
                gaps.extend(lacking.into_iter().map(|pairs| (place, seed, pairs)));
            }
            for (side, player) in sides.iter().enumerate() {
                self.note_reuse(key, player, totals.pooled.forfeits(side));
            }
            if interrupted() {
                return Err(Error::Interrupted);
            }
        }
        let wanted: u64 = requests.iter().map(|request| request.games()).sum();
        let lacking = gaps.iter().map(|(.., pairs)| 2 * (pairs.end - pairs.start)).sum::<u64>();
        if self.reused == 0 && wanted > lacking {
            self.observer.tell(Event::Resuming { stored: wanted - lacking, wanted });
        }
        self.played += lacking;
        self.reused += wanted - lacking;
        Ok(gaps)
    }

    /// What each probe finds.
    pub fn probe(&mut self, probes: &[Probe]) -> Result<Vec<Changes>> {
        let keys: Vec<_> = probes.iter().map(|probe| self.marks.probe(probe)).collect();
        let cast =
            |probe: &Probe| [&probe.pairing.sides[..], slice::from_ref(&probe.other)].concat();
        for (&key, probe) in keys.iter().zip(probes) {
            cast(probe).iter().for_each(|player| self.note_reuse(key, player, 0));
        }
        let keyed = keys.iter().copied().zip(probes);
        let mut lacking: Vec<_> =
            keyed.filter(|(key, _)| self.store.changes(*key).is_none()).collect();
        lacking.sort_by_key(|(key, probe)| (probe.pairing.key, *key));
        lacking.dedup_by_key(|(key, _)| *key);
        if !lacking.is_empty() {
            let (keys, probes): (Vec<_>, Vec<_>) = lacking.into_iter().unzip();
            let games = probes.iter().map(|probe| 2 * probe.pairs).sum();
            let (spell, sets) =
                (self.observer.spell(Stage::Sampling, games), self.families().of_probes(&probes));
            let (pool, store) =
                (self.pool.as_ref().ok_or_else(incomplete)?, Mutex::new(&mut self.store));
            pool.map(&sets, |set, worker| {
                let found = worker.probe(&set.iter().map(|&it| probes[it]).collect::<Vec<_>>())?;
                health::check_unedited(&self.recipes, &cast(probes[set[0]]))?;
                set.iter().zip(found).try_for_each(|(&place, changes)| {
                    spell.add_done(changes.games);
                    lock(&store).add_changes(keys[place], changes)
                })
            })?;
        }
        keys.iter().map(|&key| self.store.changes(key).cloned().ok_or_else(incomplete)).collect()
    }

    /// If the player has a program: notes a key of its games, and its forfeits among those stored.
    pub(super) fn note_reuse(&mut self, key: Id, player: &Arc<Player>, forfeits: u64) {
        if self.pool.is_some() && self.recipes.has_program(player) {
            self.keys_of_programs.push((key, player.clone()));
            self.reused_forfeits.extend((forfeits > 0).then(|| (player.clone(), forfeits)));
        }
    }

    /// How each program answers its quizzes; none for one that doesn't repeat itself. A sample that
    /// `is_known` for the program at that place needn't be heard twice.
    pub fn samples(
        &self,
        quizzes: &[Vec<Quiz>],
        is_known: &(dyn Fn(usize, &Sample) -> bool + Sync),
    ) -> Result<Vec<Option<Sample>>> {
        let places: Vec<_> = (0..quizzes.len()).collect();
        self.pool.as_ref().ok_or_else(incomplete)?.map(&places, |&place, worker| {
            let mut hear = || worker.sample(&quizzes[place]);
            let sample = hear()?;
            Ok((is_known(place, &sample) || sample.agrees_with(&hear()?)).then_some(sample))
        })
    }

    /// Removes from the store all that this run has played with a program.
    pub fn take_back(&mut self, program: &Arc<Program>) -> Result<()> {
        let its = self.keys_of_programs.iter().filter(|(_, it)| self.recipes.uses(it, program));
        let keys = its.flat_map(|(key, player)| [*key, self.marks.player(player)]).collect();
        self.store.take_back(&keys)
    }

    pub fn saved_faults(&self, player: &Player) -> impl Iterator<Item = &SavedFault> {
        self.store.faults_of(self.marks.player(player))
    }

    /// Plays single games, by number, and gives `keep` their records in order.
    pub fn record(
        &mut self,
        pairing: &Pairing,
        seed: u64,
        games: Range<u64>,
        mut keep: impl FnMut(&str) -> Result<()>,
    ) -> Result<Tally> {
        const AT_ONCE: u64 = 512;
        let spell = self.observer.spell(Stage::Recording, games.end - games.start);
        let (pool, health) =
            (self.pool.as_ref().ok_or_else(incomplete)?, Mutex::new(&mut self.health));
        let mut all = Played::default();
        for start in games.clone().step_by(AT_ONCE as usize) {
            let numbers: Vec<_> = (start..games.end.min(start + AT_ONCE)).collect();
            let recorded = pool.map(&numbers, |&number, worker| {
                let (played, record) = worker.record(pairing, seed, number)?;
                spell.add_done(1);
                lock(&health)
                    .observe(&[pairing], slice::from_ref(&played))
                    .map(|()| (played, record))
            })?;
            for (played, record) in recorded {
                all.absorb(played);
                keep(&record)?;
            }
        }
        self.store.add_faults(all.saved)?;
        Ok(all.tally)
    }
}

pub(super) fn incomplete() -> Error {
    Error::Input(
        "the store lacks some of the experiment's games; `pegout run` plays what is missing".into(),
    )
}
