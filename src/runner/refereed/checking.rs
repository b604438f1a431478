//! Finding whether a referee's game is sound, and whether it is as it was.

use std::sync::Arc;

use itertools::Itertools;
use serde_json::{Value as Json, json};

use super::RefereeWorker;
use super::probing::digest;
use crate::base::error::{Error, Result};
use crate::engine::{Move, Setup};
use crate::player::Player;
use crate::programs::Games;
use crate::runner::{BehaviourCheck, Pairing};
use crate::store::{Answers, Sample};

/// Games that are won by chance come out the same twice over once in 65,000 times.
const GAMES_CHECKED: u64 = 16;

impl RefereeWorker {
    pub(super) fn check(
        &mut self,
        setup: &Setup,
        all: &[Arc<Player>],
        is_strict: bool,
    ) -> Result<()> {
        let (referee, random) = (self.referee.clone(), Arc::new(Player::new("random", Vec::new())));
        let pairs = (0, 0..GAMES_CHECKED.div_ceil(setup.seating.teams));
        if setup.seating.shows_moves {
            let players = all.iter().filter(|it| it.is_program()).chain([&random]).collect_vec();
            let pairing = Pairing::new(setup, &random, &random);
            let mut request = self.games(&referee, &pairing, &players, pairs).request("check");
            request["strict"] = json!(is_strict);
            return self.connection(&setup.rules).ask::<Json>(&request, 1).map(drop);
        }
        // A run only warns of such a referee, as it does of a bot.
        for player in all.iter().filter(|_| is_strict) {
            let pairing = Pairing::new(setup, player, player);
            self.check_repeats(self.games(&referee, &pairing, &[player], pairs.clone()))?;
        }
        Ok(())
    }

    /// Has a new process play the same games, backwards.
    fn check_repeats(&mut self, mut games: Games<'_>) -> Result<()> {
        let first = self.connection(games.rules).play(&games, false)?;
        self.connection = None;
        games.games.reverse();
        let again = self.connection(games.rules).play(&games, false)?;
        for ((then, now), &game) in first.iter().rev().zip(&again).zip(&games.games) {
            if digest(then).ok().zip(digest(now).ok()).is_some_and(|(then, now)| then != now) {
                return Err(Error::Failed(format!(
                    "the game doesn't repeat from a seed: its scores were {:?}, and then {:?}. Draw all \
                     its luck from `seed`, and keep nothing from game to game\nthe request was: {}",
                    then.scores,
                    now.scores,
                    games.line(game, 0)
                )));
            }
        }
        Ok(())
    }

    /// Each list meets the first, which is its player as the config has it.
    pub(super) fn take_sample(&mut self, checks: &[BehaviourCheck]) -> Result<Sample> {
        // A process that is running may be of an earlier edition.
        self.connection = None;
        let (referee, seating) = (self.referee.clone(), self.referee.seating());
        // A check counts choices. A game has many, and its digest shows more of them than its scores do.
        let choices_a_game = if seating.shows_moves { 50 } else { 12 };
        let mut sample = Sample::default();
        for check in checks {
            let count = check.count.div_ceil(choices_a_game);
            let games = Games {
                rules: &check.rules,
                teams: &referee.teams,
                random_moves: 0,
                games: (0..count).map(|game| (game as u32, game % referee.teams.len())).collect(),
                players: vec![self.seat(&check.list)],
                opponent: json!(seating.has_opponent().then(|| self.seat(&checks[0].list))),
            };
            let mut answers = Answers::default();
            for answer in self.connection(games.rules).play(&games, true)? {
                answers.add(digest(&answer).map(|id| Move::new(id.bucket(64) as usize)));
            }
            sample.0.insert(check.key(), answers);
        }
        Ok(sample)
    }
}
