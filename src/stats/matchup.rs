//! One player's results against another.

use std::collections::HashMap;
use std::sync::Arc;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{Estimate, Groups, Metric, match_of_three, standard_deviation};
use crate::engine::{Counts, Seating};
use crate::player::Player;
use crate::store::tally::{Forfeits, GROUPS, Score, Totals};

/// A pairing's totals from the point of view of one of its sides.
#[derive(Clone, Serialize, Deserialize)]
pub struct Matchup {
    pub player: Arc<Player>,
    pub opponent: Arc<Player>,
    pub totals: Arc<Totals>,
    pub(super) side: usize,
    #[serde(default, skip_serializing_if = "Seating::is_usual")]
    pub seating: Seating,
}

/// The standard deviation of a figure across seeds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spread {
    pub observed: f64,
    /// What chance alone predicts, from the groups.
    pub predicted: f64,
}

impl Matchup {
    /// Some games between two sides, as one of them saw them.
    pub fn new(
        sides: &[Arc<Player>; 2],
        side: usize,
        seating: Seating,
        totals: Arc<Totals>,
    ) -> Self {
        Self {
            player: sides[side].clone(),
            opponent: sides[1 - side].clone(),
            totals,
            side,
            seating,
        }
    }

    /// The same games as the opponent saw them. Unless there are two teams, its score is only the
    /// player's turned over, and is no win rate.
    pub fn mirrored(&self) -> Self {
        let Self { player, opponent, totals, side, seating } = self.clone();
        Self { player: opponent, opponent: player, totals, side: 1 - side, seating }
    }

    /// These games, and the same as the opponent saw them if there is one.
    pub fn sides(&self) -> impl Iterator<Item = Self> + use<> {
        [self.clone()].into_iter().chain(self.seating.has_opponent().then(|| self.mirrored()))
    }

    /// Those of [`Self::sides`] in which the player has a single team, and so a score of its own.
    pub fn ways(&self) -> impl Iterator<Item = Self> + use<> {
        self.sides().take(if self.seating.is_duel() { 2 } else { 1 })
    }

    /// Equal for matchups that are the same side of the very same games.
    pub fn games_identity(&self) -> (usize, usize) {
        (Arc::as_ptr(&self.totals).addr(), self.side)
    }

    /// The player's name, and the opponent's.
    pub fn names(&self) -> [&str; 2] {
        [&self.player.name, &self.opponent.name]
    }

    /// The names, in one order for both [`Self::ways`] of the same games.
    pub fn meeting(&self) -> [&str; 2] {
        let mut names = self.names();
        if self.seating.is_duel() {
            names.sort_unstable();
        }
        names
    }

    pub fn score(&self) -> Score {
        self.totals.pooled.score().of_side(self.side)
    }

    pub fn group_scores(&self) -> [Score; GROUPS] {
        self.totals.pooled.groups.map(|score| score.of_side(self.side))
    }

    pub fn groups(&self) -> Groups {
        Groups::of_points(&self.group_scores()).with_repeats(self.different_games().is_some())
    }

    /// How many different games there were, if they don't vary from pair to pair.
    pub fn different_games(&self) -> Option<u64> {
        self.totals.different_games
    }

    /// It is not a number where there is nobody to beat.
    pub fn win_rate(&self) -> Estimate {
        if self.seating.has_opponent() { self.groups().rate() } else { Estimate::alone(f64::NAN) }
    }

    /// Only a referee keeps the score.
    pub fn mean_score(&self) -> Option<Estimate> {
        self.seating.is_refereed.then(|| Metric::score().mean_in(self))
    }

    /// The player's win rate less the opponent's, given the games in which the two change roles.
    ///
    /// Where places are often shared, each of several equal teams wins more than an even share, so
    /// only this shows which player is the stronger.
    pub fn lead(&self, reverse: &Self) -> Estimate {
        match self.seating.is_duel() {
            true => {
                let Estimate { value, low, high } = self.win_rate();
                Estimate { value: 2.0 * value - 1.0, low: 2.0 * low - 1.0, high: 2.0 * high - 1.0 }
            }
            false => Metric::WIN_RATE.gain(self, reverse),
        }
    }

    /// The chance of winning a pub match of three games, which takes two teams.
    pub fn match_of_three(&self) -> Option<f64> {
        self.seating.is_duel().then(|| match_of_three(self.score()))
    }

    /// How many pairs gave the player each total, from 0 to 4 half points.
    pub fn pairs(&self) -> [u64; 5] {
        let mut pairs = self.totals.pooled.pairs;
        if self.side == 1 {
            pairs.reverse();
        }
        pairs
    }

    /// In the order of the experiment's seeds. A test that stopped early has none for later seeds.
    pub fn by_seed(&self) -> impl Iterator<Item = Score> {
        self.totals.by_seed.iter().map(|score| score.of_side(self.side))
    }

    pub fn spread(&self) -> Option<Spread> {
        let by_seed: Vec<_> = self.by_seed().filter_map(Score::rate).collect();
        Spread::of(&by_seed, &self.groups()).filter(|_| self.seating.has_opponent())
    }

    /// The games that the player forfeited.
    pub fn forfeits(&self) -> u64 {
        self.totals.pooled.forfeits(self.side)
    }

    /// The same by kind of fault, with no example.
    pub fn faults(&self) -> Forfeits {
        let kinds = self.totals.pooled.faults[self.side].clone();
        Forfeits { games: self.score().games(), kinds, first: None }
    }

    /// The share of the player's turns with a choice that no step decided.
    pub fn share_by_luck(&self) -> f64 {
        let (Some(first), Some(last)) = (self.counts().first(), self.counts().last()) else {
            return 1.0;
        };
        last.consulted.saturating_sub(last.decided) as f64 / first.consulted.max(1) as f64
    }

    pub fn counts(&self) -> &[Counts] {
        &self.totals.pooled.steps[self.side]
    }
}

impl Spread {
    /// Undefined with a single seed or a single group.
    pub fn of(by_seed: &[f64], pooled: &Groups) -> Option<Self> {
        let seeds = by_seed.len() as f64;
        let variance = pooled.variance().filter(|_| seeds > 1.0)?;
        let predicted = libm::sqrt(variance * seeds) / pooled.games();
        Some(Self { observed: standard_deviation(by_seed), predicted })
    }
}

/// The games and the estimate as each group is added. `read` takes a rate or an effect from them.
pub fn settling(groups: &Groups, read: impl Fn(&Groups) -> Estimate) -> Vec<(u64, Estimate)> {
    groups.growing().map(|part| (part.games() as u64, read(&part))).collect()
}

/// All the [`Matchup::ways`] of some matchups, each once, by player and then opponent in order of appearance.
pub fn both_ways(matchups: &[Matchup]) -> Vec<Matchup> {
    let mut order: HashMap<&str, usize> = HashMap::new();
    for player in matchups.iter().flat_map(|matchup| [&matchup.player, &matchup.opponent]) {
        let next = order.len();
        order.entry(&player.name).or_insert(next);
    }
    let indices = |matchup: &Matchup| matchup.names().map(|name| order[name]);
    let rows = matchups.iter().flat_map(Matchup::ways).sorted_by_key(indices);
    rows.unique_by(|it| (indices(it), it.player.id(), it.opponent.id())).collect()
}
