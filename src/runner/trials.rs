//! The few games and requests that a program gets before a run's own.

use std::sync::Arc;

use itertools::Itertools;

use super::health::{Evidence, PATIENCE, TRIAL_PAIRS, is_failing, trial};
use super::{BehaviourCheck, BranchTrial, Memory, MemoryCheck, Pairing, Runner};
use crate::base::error::{Error, Result};
use crate::engine::{Setup, interrupted};
use crate::player::Player;
use crate::programs::StartError;
use crate::store::Sample;
use crate::store::tally::{Forfeits, SavedFault};

/// Why a player can't take part, with its fault if it got as far as one.
type Unready = (String, Option<SavedFault>);

impl Runner {
    /// Gets each player's programs ready, and gives those that may be left out a trial. Gives the
    /// reason for each that can't take part.
    pub fn prepare(&self, setup: &Setup, players: &[Arc<Player>]) -> Result<Vec<Option<Unready>>> {
        let reason = |tried: Result<Forfeits, String>| match tried {
            Ok(forfeits) if !is_failing(&forfeits, Evidence::Streak) => None,
            Ok(forfeits) => forfeits.first.map(|fault| (fault.as_reason(), Some(fault))),
            Err(reason) => Some((reason, None)),
        };
        let pairs = |player: &Player| if player.excludable { PATIENCE } else { 0 };
        let reasons =
            self.meet_random(setup, players, pairs)?.into_iter().map(reason).collect_vec();
        if reasons.iter().all(Option::is_none) {
            self.check_game(setup, players, false)?;
        }
        Ok(reasons)
    }

    /// Fails if a referee's game is unsound, or one of these players spoils it.
    pub fn check_game(
        &self,
        setup: &Setup,
        players: &[Arc<Player>],
        is_strict: bool,
    ) -> Result<()> {
        let checked =
            self.pool()?.map(&[()], |(), worker| worker.check_game(setup, players, is_strict));
        checked.map(drop).map_err(|cause| match cause {
            Error::Failed(why) => Error::Input(why),
            other => other,
        })
    }

    /// A fault of each player's, from fixed games if it has one there, so that threads don't choose it.
    pub fn first_faults(
        &self,
        setup: &Setup,
        players: &[Arc<Player>],
    ) -> Result<Vec<Option<SavedFault>>> {
        let saved = |player: &Arc<Player>| self.saved_faults(player).next().cloned();
        let Some(pool) = &self.pool else { return Ok(players.iter().map(saved).collect()) };
        let random = Arc::new(Player::new("random", Vec::new()));
        let tried = pool.map(players, |player, worker| {
            Ok(trial(
                &Pairing::new(setup, player, &random),
                TRIAL_PAIRS,
                Evidence::AllGames,
                worker,
            )?
            .first)
        })?;
        Ok(tried
            .into_iter()
            .zip(players)
            .map(|(fault, player)| fault.or_else(|| saved(player)))
            .collect())
    }

    /// Has each player meet the random player until it finishes a game, for at most `pairs_for` it.
    /// Gives the reason why it can't start, or else its forfeits.
    pub fn meet_random(
        &self,
        setup: &Setup,
        players: &[Arc<Player>],
        pairs_for: fn(&Player) -> u64,
    ) -> Result<Vec<Result<Forfeits, String>>> {
        let (recipes, random) = (&self.recipes, Arc::new(Player::new("random", Vec::new())));
        self.pool()?.map(players, |player, worker| match recipes.prepare(player) {
            _ if interrupted() => Err(Error::Interrupted),
            Err(StartError::Machine(shortage)) => Err(Error::Failed(shortage)),
            Err(StartError::Program(reason)) => Ok(Err(reason)),
            Ok(()) => {
                // A referee that makes its own players may know of no random one.
                let opponent = if setup.seating.shows_moves { &random } else { player };
                let pairing = Pairing::new(setup, player, opponent);
                trial(&pairing, pairs_for(player), Evidence::Streak, worker).map(Ok)
            }
        })
    }

    /// Gives a trial to each pairing's first player, if it has a program. Gives the forfeits of one
    /// that is failing, since its whole pairing would be slow and would measure only that.
    pub fn screen(&mut self, pairings: &[Pairing]) -> Result<Vec<Option<Forfeits>>> {
        let Self { pool, recipes, store, versions, trials, .. } = self;
        if let Some(pool) = pool {
            // A pairing that has stored games has passed before.
            let is_untried = |pairing: &&Pairing| {
                recipes.has_program(pairing.player())
                    && !store.has_games(versions.pairing(pairing))
                    && !trials.contains_key(&pairing.key)
            };
            let untried = pairings.iter().filter(is_untried).unique_by(|it| it.key).collect_vec();
            let tried = pool.map(&untried, |pairing, worker| {
                Ok((pairing.key, trial(pairing, TRIAL_PAIRS, Evidence::Trial, worker)?))
            })?;
            trials.extend(tried);
        }
        let failed = |pairing: &Pairing| {
            trials.get(&pairing.key).filter(|it| is_failing(it, Evidence::Trial)).cloned()
        };
        Ok(pairings.iter().map(failed).collect())
    }

    /// The names of the branches that each trial shows to be needed. A player that can't start has none.
    pub fn needed_branches(&self, trials: &[BranchTrial]) -> Result<Vec<Vec<String>>> {
        self.pool()?.map(trials, |trial, worker| {
            let (pairing, branches) = (&trial.pairing, trial.pairing.player().branches());
            let can_start = pairing.sides.iter().all(|side| self.recipes.prepare(side).is_ok());
            let needed = if can_start { worker.needed_branches(trial)? } else { 0 };
            let found = branches.iter().enumerate().filter(|(index, _)| needed >> index & 1 == 1);
            Ok(found.map(|(_, branch)| branch.name.clone()).collect())
        })
    }

    /// Finds what each program remembers, and tells it so. Each check's player is nothing but a program.
    pub fn check_memories(&self, checks: &[MemoryCheck]) -> Result<Vec<Memory>> {
        self.pool()?.map(checks, |check, worker| {
            let program = self.recipes.programs(&check.player).swap_remove(0);
            let memory = if program.is_pure() { Memory::None } else { worker.memory(check)? };
            program.set_remembers(memory != Memory::None);
            Ok(memory)
        })
    }

    /// How each program answers its checks; none for one that doesn't repeat itself. A sample that
    /// `is_known` for the program at that index needn't be asked for twice.
    pub fn samples(
        &self,
        checks: &[Vec<BehaviourCheck>],
        is_known: &(dyn Fn(usize, &Sample) -> bool + Sync),
    ) -> Result<Vec<Option<Sample>>> {
        self.pool()?.map(&checks.iter().enumerate().collect_vec(), |&(index, checks), worker| {
            let sample = worker.sample(checks)?;
            let repeats = is_known(index, &sample) || sample.agrees_with(&worker.sample(checks)?);
            Ok(repeats.then_some(sample))
        })
    }
}
