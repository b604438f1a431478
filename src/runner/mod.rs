//! Plays pairings on rayon, reusing whatever the store already holds.

mod auditing;
mod behaviour;
mod branches;
mod cached;
mod erased;
mod families;
mod health;
mod jobs;
mod judging;
mod measuring;
mod memory;
mod observer;
mod pairing;
mod played;
mod pool;
mod probing;
mod questions;
mod refereed;
mod repeats;
mod shard;
mod shared;
mod solo;
mod tree;
mod trials;
mod versions;
mod worker;

use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::sync::{Arc, Mutex};

use itertools::Itertools;

use self::families::Families;
use self::health::Health;
use self::played::Played;
use self::pool::{WorkerPool, lock};
use crate::base::error::{Error, Result};
use crate::base::id::Id;
use crate::engine::{IS_SHARING_OFF, Settings};
use crate::player::{Player, Recipes};
use crate::programs::Program;
use crate::store::losses::Losses;
use crate::store::tally::{Forfeits, SavedFault, Tally};
use crate::store::{Record, Store};

pub(crate) use auditing::Recorded;
pub(crate) use behaviour::BehaviourCheck;
pub(crate) use branches::BranchTrial;
pub(crate) use erased::{ErasedGame, Responder};
pub(crate) use health::{Evidence, is_failing};
pub(crate) use judging::Scorer;
pub(crate) use memory::{Memory, MemoryCheck};
pub(crate) use observer::Observer;
pub use observer::{Event, Stage};
pub(crate) use pairing::{Audit, Pairing, Probe, ProbeKind, Request};

pub(crate) use shard::Shard;
pub(crate) use versions::BotVersions;

#[derive(Default)]
pub(crate) struct Runner {
    /// Absent when only the store may be read.
    pool: Option<Arc<WorkerPool>>,
    pub recipes: Recipes,
    shares_games: bool,
    pub store: Store,
    pub versions: BotVersions,
    /// The players with programs in each record that this run has stored, by the record's key and
    /// the player's id. Those records are taken back if a program changes during the run.
    keys_of_programs: HashMap<(Id, Id), Arc<Player>>,
    /// The players whose stored forfeits have been used, and how many.
    pub reused_forfeits: Vec<(Arc<Player>, u64)>,
    health: Health,
    /// The warnings that have been given.
    warned: HashSet<String>,
    /// The forfeits in each variant's trial, by the key of its pairing.
    trials: HashMap<Id, Forfeits>,
    observer: Observer,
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
    ) -> Result<Self> {
        let shares_games = game.shares_games() && !*IS_SHARING_OFF;
        let pool = Some(Arc::new(WorkerPool::new(game, &recipes, threads)?));
        Ok(Self { pool, recipes, shares_games, observer, ..Self::default() })
    }

    /// A runner that plays nothing, and fails if the store lacks a game.
    pub fn reading(store: Store) -> Self {
        Self { store, ..Self::default() }
    }

    fn pool(&self) -> Result<&Arc<WorkerPool>> {
        let incomplete =
            "the store lacks some of the experiment's games; `pegout run` plays what is missing";
        self.pool.as_ref().ok_or_else(|| Error::Input(incomplete.into()))
    }

    pub fn can_play(&self) -> bool {
        self.pool.is_some()
    }

    pub fn threads(&self) -> usize {
        self.pool.as_ref().map_or(0, |pool| pool.threads.current_num_threads())
    }

    pub fn families(&self) -> Families<'_> {
        Families { recipes: &self.recipes, is_allowed: self.shares_games }
    }

    /// Why a player was found broken in play, if it was. Its totals are then incomplete.
    pub fn broken(&self, player: &Player) -> Option<&SavedFault> {
        self.health.reason(player)
    }

    /// Tells of each program whose move luck has replaced.
    fn warn_of_overruled(&mut self, players: &[Arc<Player>]) {
        let programs = players.iter().flat_map(|player| self.recipes.programs(player));
        for program in programs.filter(|program| program.take_overruled()) {
            let warning = format!(
                "{} chose moves that an earlier step had ruled out, so luck chose in its place; as a \
                 step it must choose among the request's `legal`",
                program.describe()
            );
            if self.warned.insert(warning.clone()) {
                self.observer.warn(warning);
            }
        }
    }

    /// Removes from the store all that this run has played with a program.
    pub fn take_back(&mut self, program: &Arc<Program>) -> Result<()> {
        let mut keys = HashSet::new();
        for ((key, _), player) in &self.keys_of_programs {
            if self.recipes.uses(player, program) {
                keys.extend([*key, self.versions.player(player)]);
            }
        }
        self.store.take_back(&keys)
    }

    pub fn saved_faults(&self, player: &Player) -> impl Iterator<Item = &SavedFault> {
        self.store.faults_of(self.versions.player(player))
    }

    /// Plays single games, by number, and gives `keep` their records in order.
    pub fn record(
        &mut self,
        pairing: &Pairing,
        seed: u64,
        games: Range<u64>,
        mut keep: impl FnMut(&str) -> Result<()>,
    ) -> Result<Tally> {
        const AT_ONCE: usize = 512;
        let progress = self.observer.progress(Stage::Recording, games.end - games.start);
        let (pool, mut all) = (self.pool()?.clone(), Played::default());
        // Each game is observed as it ends, so that a broken program isn't waited for many times.
        let health = Mutex::new(&mut self.health);
        for numbers in &games.chunks(AT_ONCE) {
            let recorded = pool.map(&numbers.collect_vec(), |&number, worker| {
                let (played, record) = worker.record(pairing, seed, number)?;
                progress.add_done(1);
                lock(&health).observe([(pairing, &played)])?;
                Ok((played, record))
            })?;
            for (played, record) in recorded {
                all.absorb(played);
                keep(&record)?;
            }
        }
        all.saved.into_iter().try_for_each(|fault| self.store.add(Record::Fault(fault)))?;
        self.warn_of_overruled(&pairing.sides);
        Ok(all.tally)
    }

    /// What is lost in recorded games, which keep to the rules. `rules` are for those that carry none.
    pub fn audit_records(&self, rules: &Settings, seed: u64, games: &[Recorded]) -> Result<Losses> {
        let progress = self.observer.progress(Stage::Judging, games.len() as u64);
        let all = Mutex::new(Losses::default());
        self.pool()?.map(games, |game, worker| {
            let losses = worker.audit_record(rules, seed, game)?;
            progress.add_done(1);
            lock(&all).absorb(&losses);
            Ok(())
        })?;
        Ok(std::mem::take(&mut lock(&all)))
    }
}
