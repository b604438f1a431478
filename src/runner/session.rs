//! The runner: it answers requests from the store, and plays what the store lacks.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::{Arc, Mutex};

use indicatif::HumanCount;

use super::arena::AnyGame;
use super::batches::{self, Ledger};
use super::crew::{Crew, lock};
use super::health::{self, Health};
use super::pairing::{Pairing, Probe, Request};
use super::progress;
use super::schedule::Job;
use super::worker::Played;
use crate::engine::interrupted;
use crate::error::{Error, Result};
use crate::player::Player;
use crate::setup::Setup;
use crate::store::Store;
use crate::tally::{Changes, SavedFault, Score, Tally, Totals};

pub struct Runner {
    /// Absent when only the store may be read.
    crew: Option<Crew>,
    pub store: Store,
    health: Health,
    /// Called once, with a note for the user, when the run turns out to be a resumed one.
    pub on_resume: Option<fn(String)>,
    /// The games that the store lacked.
    pub played: u64,
    /// The games that the store already held.
    pub reused: u64,
}

impl Runner {
    /// A runner that keeps nothing until it is given a store.
    pub fn new(game: &dyn AnyGame, threads: Option<usize>) -> Result<Self> {
        Ok(Self { crew: Some(Crew::new(game, threads)?), ..Self::reading(Store::default()) })
    }

    /// A runner that plays nothing, and fails if the store lacks a game.
    pub fn reading(store: Store) -> Self {
        Self { crew: None, store, health: Health::default(), on_resume: None, played: 0, reused: 0 }
    }

    pub fn threads(&self) -> usize {
        self.crew.as_ref().map_or(0, Crew::threads)
    }

    /// Why a player was found broken in play, if it was. Its totals are then incomplete.
    pub fn broken(&self, player: &Player) -> Option<&String> {
        self.health.reason(player)
    }

    /// Gets each player's programs ready, and gives those that may be left out a trial. Gives the
    /// reason for each that can't take part.
    pub fn prepare(&self, setup: &Setup, players: &[Arc<Player>]) -> Result<Vec<Option<String>>> {
        self.crew.as_ref().ok_or_else(incomplete)?.map(players, |player, worker| {
            match player.prepare() {
                _ if interrupted() => Err(Error::Interrupted),
                Ok(()) if player.excludable => health::trial(setup, player, worker),
                prepared => Ok(prepared.err()),
            }
        })
    }

    /// Has each player play a pair of games against the random player. Gives the reason why it
    /// can't start, or else its first fault if it had one.
    pub fn try_out(
        &self,
        setup: &Setup,
        players: &[Arc<Player>],
    ) -> Result<Vec<Result<Option<SavedFault>, String>>> {
        let random = Arc::new(Player::new("random", Vec::new()));
        self.crew.as_ref().ok_or_else(incomplete)?.map(players, |player, worker| {
            if let Err(reason) = player.prepare() {
                return Ok(Err(reason));
            }
            Ok(Ok(worker
                .play(&Pairing::new(setup, player, &random), 0, 0..1)?
                .saved
                .into_iter()
                .next()))
        })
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
        let jobs = self.load(&distinct, &mut totals)?;
        if !jobs.is_empty() {
            let crew = self.crew.as_ref().ok_or_else(incomplete)?;
            let (store, health) = (&mut self.store, &mut self.health);
            batches::play(
                crew,
                Ledger { requests: &distinct, totals: &mut totals, store, health },
                jobs,
            )?;
        }
        let totals: Vec<_> = totals.into_iter().map(Arc::new).collect();
        Ok(answers.into_iter().map(|place| totals[place].clone()).collect())
    }

    /// Adds what is stored to the totals, and returns the gaps.
    fn load(&mut self, requests: &[&Request], totals: &mut [Totals]) -> Result<Vec<Job>> {
        let mut jobs = Vec::new();
        for (place, (request, totals)) in requests.iter().zip(totals).enumerate() {
            totals.by_seed = vec![Score::default(); request.seeds.len()];
            for (seed, &value) in request.seeds.iter().enumerate() {
                let add = |tally: &Tally| totals.add(seed, tally);
                let gaps =
                    self.store.read(request.pairing.key, value, request.pairs.clone(), add)?;
                jobs.extend(gaps.into_iter().map(|pairs| Job { request: place, seed, pairs }));
            }
            if interrupted() {
                return Err(Error::Interrupted);
            }
        }
        let wanted: u64 = requests.iter().map(|request| request.games()).sum();
        let lacking = 2 * jobs.iter().map(Job::len).sum::<u64>();
        self.played += lacking;
        self.reused += wanted - lacking;
        if let Some(tell) = self.on_resume.take_if(|_| wanted > lacking) {
            let (stored, wanted) = (HumanCount(wanted - lacking), HumanCount(wanted));
            tell(format!("resuming: {stored} of {wanted} games are already stored"));
        }
        Ok(jobs)
    }

    /// What each probe finds.
    pub fn probe(&mut self, probes: &[Probe]) -> Result<Vec<Changes>> {
        let keyed = probes.iter().map(|probe| (probe.key(), probe));
        let mut lacking: Vec<_> =
            keyed.filter(|(key, _)| self.store.changes(*key).is_none()).collect();
        lacking.sort_by_key(|(key, probe)| (probe.pairing.key, *key));
        lacking.dedup_by_key(|(key, _)| *key);
        if !lacking.is_empty() {
            let bar =
                progress::bar("sampling", lacking.iter().map(|(_, probe)| 2 * probe.pairs).sum());
            let (crew, store) =
                (self.crew.as_ref().ok_or_else(incomplete)?, Mutex::new(&mut self.store));
            crew.map(&lacking, |(key, probe), worker| {
                let changes = worker.probe(probe)?;
                bar.inc(changes.games);
                lock(&store).add_changes(*key, changes)
            })?;
        }
        probes
            .iter()
            .map(|probe| self.store.changes(probe.key()).cloned().ok_or_else(incomplete))
            .collect()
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
        let bar = progress::bar("recording", games.end - games.start);
        let (crew, health) =
            (self.crew.as_ref().ok_or_else(incomplete)?, Mutex::new(&mut self.health));
        let mut all = Played::default();
        for start in games.clone().step_by(AT_ONCE as usize) {
            let numbers: Vec<_> = (start..games.end.min(start + AT_ONCE)).collect();
            let recorded = crew.map(&numbers, |&number, worker| {
                let (played, record) = worker.record(pairing, seed, number)?;
                bar.inc(1);
                lock(&health).observe(pairing, &played).map(|()| (played, record))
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

fn incomplete() -> Error {
    Error::Input(
        "the store lacks some of the experiment's games; `pegout run` plays what is missing".into(),
    )
}
