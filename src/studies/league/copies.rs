//! Finding the players that play alike, so that the round robin counts them once.
//!
//! Players with one definition are copies. So are those that get the same results on the same deals,
//! and then make the same move on every turn of some games against themselves and against luck.

use std::collections::HashMap;
use std::sync::Arc;

use itertools::Itertools;

use super::Tournament;
use crate::base::error::Result;
use crate::base::groups::grouped;
use crate::engine::Setup;
use crate::player::Player;
use crate::runner::{Probe, Runner};
use crate::store::tally::{GROUPS, Score, add_each};
use crate::studies::common::Results;

/// For each copy, the name of the first player that plays as it does.
pub type Originals = HashMap<String, String>;

/// The pairs against each opponent in each sample. The first is enough to tell most players apart,
/// and the second is about as large as a pairing.
fn sample_sizes(setup: &Setup) -> [u64; 2] {
    [2, (setup.games_a_pairing() / setup.seating.teams / 2).clamp(25, 250)]
}

/// Games against itself are close, and those against luck vary even where the player uses none.
fn samples(setup: &Setup, pairs: u64, player: &Arc<Player>) -> [Probe; 2] {
    let random = Arc::new(Player::new("random", Vec::new()));
    [player, &random].map(|opponent| Probe::of_moves(setup, pairs, player, opponent))
}

impl Tournament {
    pub(super) fn look_for_copies(&self, results: &mut Results, runner: &mut Runner) -> Result<()> {
        let sizes = sample_sizes(&results.setup);
        for (done, &pairs) in sizes.iter().enumerate() {
            // A shard can't tell who the suspects will be, so each samples its own part of the field.
            let players = match results.shard {
                Some(shard) => self.field().into_iter().filter(|it| shard.owns(it.id())).collect(),
                None => self.suspects(results, &sizes[..done]).concat(),
            };
            let probes =
                players.into_iter().flat_map(|it| samples(&results.setup, pairs, it)).collect_vec();
            results.sample_if_possible(runner, &probes)?;
        }
        Ok(())
    }

    pub(super) fn originals(&self, results: &Results) -> Originals {
        let alike = self.suspects(results, &sample_sizes(&results.setup));
        let first_alike: HashMap<_, _> = alike
            .iter()
            .flat_map(|set| set.iter().map(|it| ((self.role(it), it.id()), set[0].id())))
            .collect();
        let sets = grouped(self.field(), |player| {
            let own = (self.role(player), player.id());
            (own.0, first_alike.get(&own).copied().unwrap_or(own.1))
        });
        let copies = sets
            .iter()
            .flat_map(|set| set[1..].iter().map(|copy| (copy.name.clone(), set[0].name.clone())));
        copies.collect()
    }

    /// The sets of players, all defined differently, that neither their results nor these samples tell apart.
    fn suspects(&self, results: &Results, sizes: &[u64]) -> Vec<Vec<&Arc<Player>>> {
        let records = self.records(results);
        let evidence = |player: &Arc<Player>| {
            let probes = sizes.iter().flat_map(|&pairs| samples(&results.setup, pairs, player));
            let digests: Vec<_> = probes.map(|it| results.digest(&it)).collect::<Option<_>>()?;
            Some((
                self.role(player),
                records.get(&player.name).map(|it| it.map(<[u64; 3]>::from)),
                digests,
            ))
        };
        let players = self.field().into_iter().unique_by(|player| (self.role(player), player.id()));
        let sets = grouped(players.filter_map(|it| Some((it, evidence(it)?))), |it| it.1.clone());
        sets.into_iter()
            .filter(|set| set.len() > 1)
            .map(|set| set.into_iter().map(|it| it.0).collect())
            .collect()
    }

    /// Each player's results over all its meetings. There are none where no two get the same deals.
    fn records(&self, results: &Results) -> HashMap<String, [Score; GROUPS]> {
        let mut records = HashMap::new();
        if results.setup.paired || self.against.is_some() {
            let matchups = self.meetings(&results.setup).into_iter().map(|it| results.matchup(&it));
            for matchup in matchups.flat_map(|it| [it.mirrored(), it]) {
                let record: &mut [Score; GROUPS] =
                    records.entry(matchup.player.name.clone()).or_default();
                add_each(record, &matchup.group_scores());
            }
        }
        records
    }

    /// Whether a player is on the panel, and if so whether it meets the panel too. Players that
    /// differ in this have other opponents, so neither can stand for the other.
    fn role(&self, player: &Player) -> Option<bool> {
        let is_among = |players: &[Arc<Player>]| players.iter().any(|it| it.name == player.name);
        is_among(self.against.as_deref()?).then(|| is_among(&self.players))
    }
}
