//! Playing the candidates of a search against a study's opponents, on the first seed.

use std::ops::Range;
use std::sync::Arc;

use itertools::Itertools;

use crate::base::error::Result;
use crate::engine::Setup;
use crate::player::Player;
use crate::runner::{Pairing, Request, Runner};
use crate::stats::{Matchup, Metric};
use crate::store::tally::SavedFault;

/// Fresh deals start here, far beyond those that any other study plays.
pub const FIRST_FRESH_PAIR: u64 = 1 << 40;

pub struct Evaluator<'a> {
    against: &'a [Arc<Player>],
    setup: &'a Setup,
    is_measured: bool,
    pub runner: &'a mut Runner,
    next_pair: u64,
    /// The games asked for so far. Candidates that are alike share their games.
    pub games: u64,
    /// The first player to fail its trial, and a fault of it.
    pub first_failure: Option<(String, SavedFault)>,
}

impl<'a> Evaluator<'a> {
    pub fn new(
        against: &'a [Arc<Player>],
        metric: &Metric,
        setup: &'a Setup,
        runner: &'a mut Runner,
    ) -> Self {
        let (is_measured, next_pair) = (!metric.is_win_rate(), FIRST_FRESH_PAIR);
        Self { against, setup, is_measured, runner, next_pair, games: 0, first_failure: None }
    }

    /// For each player, whether it gets through a trial against every opponent without forfeiting.
    pub fn are_sound(&mut self, players: &[Arc<Player>]) -> Result<Vec<bool>> {
        let mut are_sound = vec![true; players.len()];
        for opponent in self.against {
            let left: Vec<_> = (0..players.len()).filter(|&index| are_sound[index]).collect();
            let pairing = |&index: &usize| Pairing::new(self.setup, &players[index], opponent);
            let found = self.runner.screen(&left.iter().map(pairing).collect::<Vec<_>>())?;
            for (index, forfeits) in left.into_iter().zip(found) {
                are_sound[index] = forfeits.is_none();
                let failure =
                    forfeits.and_then(|it| Some((players[index].name.clone(), it.first?)));
                self.first_failure = self.first_failure.take().or(failure);
            }
        }
        Ok(are_sound)
    }

    /// The games that one pair against each opponent comes to.
    pub fn pair_cost(&self) -> u64 {
        self.setup.seating.teams * self.against.len() as u64
    }

    /// Some pairs of games that have not been handed out before.
    pub fn fresh(&mut self, pairs: u64) -> Range<u64> {
        self.next_pair += pairs;
        self.next_pair - pairs..self.next_pair
    }

    /// Each player's games against each opponent.
    pub fn play(
        &mut self,
        players: &[Arc<Player>],
        pairs: Range<u64>,
    ) -> Result<Vec<Vec<Matchup>>> {
        let request = |player, opponent| Request {
            pairing: Pairing::new(self.setup, player, opponent).measured(self.is_measured),
            seeds: [self.setup.seeds[0]].into(),
            pairs: pairs.clone(),
        };
        let of_player = |player| self.against.iter().map(move |opponent| request(player, opponent));
        let requests: Vec<_> = players.iter().flat_map(of_player).collect();
        let distinct = requests.iter().unique_by(|request| request.pairing.key).count();
        self.games += self.setup.seating.teams * (pairs.end - pairs.start) * distinct as u64;
        let mut totals = self.runner.answer(&requests)?;
        if pairs.end - pairs.start > 1 {
            self.runner.mark_repeats(&requests, &mut totals)?;
        }
        let totals = requests.iter().zip(totals);
        let mut matchups = totals.map(|(request, totals)| request.pairing.matchup(totals));
        Ok(players.iter().map(|_| matchups.by_ref().take(self.against.len()).collect()).collect())
    }

    /// As [`Self::play`], but a player that fails its trial has no games.
    pub fn play_sound(
        &mut self,
        players: &[Arc<Player>],
        pairs: Range<u64>,
    ) -> Result<Vec<Option<Vec<Matchup>>>> {
        let are_sound = self.are_sound(players)?;
        let sound = players.iter().zip(&are_sound).filter(|it| *it.1).map(|it| it.0.clone());
        let mut played = self.play(&sound.collect::<Vec<_>>(), pairs)?.into_iter();
        Ok(are_sound.iter().map(|is_sound| is_sound.then(|| played.next()).flatten()).collect())
    }
}
