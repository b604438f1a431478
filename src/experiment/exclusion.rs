//! Leaving out the players that may be left out, when they prove broken.
//!
//! Apart from time-outs, every rule here reads fixed games or whole tallies, so that who is left out
//! doesn't depend on threads or shards.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::results::Results;
use crate::error::{Error, Result};
use crate::plan::Experiment;
use crate::player::Player;
use crate::runner::Runner;

impl Experiment {
    /// Gets the outside programs ready. A player that can't start, or that forfeits every game of its
    /// trial, is left out if it may be; otherwise every such player is listed in the error.
    pub fn prepare(&mut self, runner: &Runner) -> Result<()> {
        let in_studies = self.studies.iter().flat_map(|study| {
            let lists = study.design.variations().into_iter().filter(|(_, rules)| rules.is_none());
            lists.map(|(list, _)| Arc::new(Player::new(&study.name, list.steps.clone())))
        });
        let players: Vec<_> = self.players().into_iter().cloned().chain(in_studies).collect();
        let mut refused = Vec::new();
        for (player, reason) in players.iter().zip(runner.prepare(&self.setup, &players)?) {
            match reason {
                Some(reason) if player.excludable => self.exclude(&player.name, &reason),
                Some(reason) => refused.push(format!("{} can't start: {reason}", player.name)),
                None => {}
            }
        }
        if refused.is_empty() { Ok(()) } else { Err(Error::Input(refused.join("\n"))) }
    }

    /// Leaves out the players that the runner gave up on. Says whether there were any.
    pub(super) fn exclude_broken(&mut self, runner: &Runner) -> bool {
        let with_reason =
            |player: &Arc<Player>| Some((player.name.clone(), runner.broken(player)?));
        let broken: Vec<_> = self.players().into_iter().filter_map(with_reason).collect();
        broken.iter().for_each(|(name, reason)| self.exclude(name, reason));
        !broken.is_empty()
    }

    /// Leaves out those that forfeited over half of their games, until none is left that has among
    /// the games that remain. So a redrawn report leaves out nobody more.
    pub(super) fn exclude_unreliable(&mut self, results: &Results) {
        if !self.players().iter().any(|player| player.excludable) {
            return;
        }
        let mut records: BTreeMap<String, (u64, u64)> = BTreeMap::new();
        let matchups = self.fixed_pairings().into_iter().map(|pairing| results.matchup(&pairing));
        for matchup in matchups.flat_map(|matchup| [matchup.mirrored(), matchup]) {
            if matchup.player.excludable {
                let name =
                    matchup.player.owner.as_ref().map_or(&matchup.player.name, |(name, _)| name);
                let (forfeits, games) = records.entry(name.clone()).or_default();
                *forfeits += matchup.forfeits();
                *games += matchup.score().games();
            }
        }
        records.retain(|_, (forfeits, games)| 2 * *forfeits > *games);
        for (name, (forfeits, games)) in &records {
            self.exclude(name, &format!("keeps failing: it forfeited {forfeits} of {games} games"));
        }
        if !records.is_empty() {
            self.exclude_unreliable(results);
        }
    }
}
