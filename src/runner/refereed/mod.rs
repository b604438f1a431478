//! One thread's games, in a game that a referee plays.

mod checking;
mod probing;
mod scoring;

use std::ops::Range;
use std::sync::Arc;

use itertools::Itertools;
use serde_json::Value as Json;

use super::auditing::Recorded;
use super::behaviour::BehaviourCheck;
use super::branches::BranchTrial;
use super::erased::{ErasedGame, Responder};
use super::memory::{Memory, MemoryCheck};
use super::played::Played;
use super::shared::Sharing;
use super::worker::Worker;
use super::{Audit, Pairing, Probe};
use crate::base::error::{Error, Result};
use crate::engine::{Settings, Setup};
use crate::player::{Player, Recipes};
use crate::programs::{Connection, Games, Referee};
use crate::store::Sample;
use crate::store::losses::Losses;
use crate::store::tally::Changes;

impl ErasedGame for Arc<Referee> {
    fn worker(&self, recipes: Recipes) -> Box<dyn Worker> {
        Box::new(RefereeWorker { referee: self.clone(), recipes, connection: None })
    }

    fn shares_games(&self) -> bool {
        self.seating().shows_moves
    }

    fn responder(&self, _: Recipes, _: Arc<Player>) -> Option<Responder> {
        None
    }
}

struct RefereeWorker {
    referee: Arc<Referee>,
    recipes: Recipes,
    /// With the rules that it has been asked about, since it may have set itself up for those.
    connection: Option<(Settings, Connection)>,
}

impl RefereeWorker {
    fn connection(&mut self, rules: &Settings) -> &mut Connection {
        self.connection.take_if(|(its, _)| its != rules);
        &mut self.connection.get_or_insert_with(|| (rules.clone(), self.referee.connect())).1
    }

    fn seat(&self, player: &Player) -> Json {
        self.recipes.seat(player, self.referee.seating().shows_moves)
    }

    /// Some pairs of a pairing, with these players in place of its first.
    fn games<'a>(
        &self,
        referee: &'a Referee,
        pairing: &'a Pairing,
        players: &[&Arc<Player>],
        (seed, pairs): (u64, Range<u64>),
    ) -> Games<'a> {
        let opponent = pairing.seating.has_opponent().then(|| self.seat(pairing.opponent()));
        Games {
            rules: &pairing.rules,
            teams: &referee.teams,
            random_moves: pairing.random_moves,
            games: pairing.seeds_and_teams(seed, pairs),
            players: players.iter().map(|player| self.seat(player)).collect(),
            opponent: opponent.unwrap_or_default(),
        }
    }
}

impl Worker for RefereeWorker {
    fn play(&mut self, pairing: &Pairing, seed: u64, pairs: Range<u64>) -> Result<Played> {
        Ok(self.play_shared(&[pairing], seed, pairs)?.0.remove(0))
    }

    /// The referee decides for itself whether sharing pays.
    fn play_shared(
        &mut self,
        pairings: &[&Pairing],
        seed: u64,
        pairs: Range<u64>,
    ) -> Result<(Vec<Played>, Sharing)> {
        let (referee, players) = (self.referee.clone(), pairings.iter().map(|it| it.player()));
        let games =
            self.games(&referee, pairings[0], &players.collect_vec(), (seed, pairs.clone()));
        let answers = self.connection(games.rules).play(&games, false)?;
        let played = pairings.iter().enumerate().map(|(player, pairing)| {
            let own = answers[player..].iter().step_by(pairings.len());
            scoring::tally(pairing, (&games, player), (seed, pairs.clone()), own)?.checked()
        });
        Ok((played.try_collect()?, Sharing::default()))
    }

    fn probe(&mut self, probes: &[&Probe]) -> Result<Vec<Changes>> {
        self.look_at_moves(probes)
    }

    fn needed_branches(&mut self, trial: &BranchTrial) -> Result<u64> {
        self.find_needed(trial)
    }

    fn check_game(
        &mut self,
        setup: &Setup,
        players: &[Arc<Player>],
        is_strict: bool,
    ) -> Result<()> {
        self.check(setup, players, is_strict)
    }

    /// It is always asked for whole games, so what it remembers within one does no harm.
    fn memory(&mut self, _: &MemoryCheck) -> Result<Memory> {
        Ok(Memory::None)
    }

    fn sample(&mut self, checks: &[BehaviourCheck]) -> Result<Sample> {
        self.take_sample(checks)
    }

    fn record(&mut self, _: &Pairing, _: u64, _: u64) -> Result<(Played, String)> {
        Err(only_with_an_engine("recorded"))
    }

    fn audit(&mut self, _: &Audit, _: usize) -> Result<(Played, Losses)> {
        Err(only_with_an_engine("reviewed"))
    }

    fn audit_record(&mut self, _: &Settings, _: u64, _: &Recorded) -> Result<Losses> {
        Err(only_with_an_engine("reviewed"))
    }
}

fn only_with_an_engine(what: &str) -> Error {
    Error::Input(format!("a referee keeps its moves to itself, so its games can't be {what}"))
}
