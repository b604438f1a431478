//! How each player went about its games.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use super::plan::Experiment;
use super::results::Results;
use crate::findings::{Matchup, Profile};
use crate::player::{Counts, Player};
use crate::runner::Probe;
use crate::store::Store;
use crate::tally::add_each;

impl Experiment {
    /// For each step of a player, a sample without it, against the player's first opponent.
    pub(super) fn step_probes(&self, player: &Arc<Player>) -> Vec<Probe> {
        let Some(opponent) = self.first_opponent(player).filter(|_| !player.is_outside) else {
            return Vec::new();
        };
        let without = |step: usize| {
            let mut steps = player.steps.clone();
            steps.remove(step);
            Probe::new(&self.setup, player, Arc::new(Player::new("", steps)), opponent)
        };
        (0..player.steps.len()).map(without).collect()
    }

    /// A study's opponent comes first, so that its probes can serve for the profile too.
    fn first_opponent(&self, player: &Player) -> Option<&Arc<Player>> {
        let mut opponents: Vec<&Arc<Player>> = Vec::new();
        for (subjects, against) in self.studies.iter().map(|study| study.design.cast()) {
            if subjects.iter().any(|subject| subject.name == player.name) {
                opponents.extend(against);
            }
        }
        if opponents.is_empty() {
            opponents =
                self.players().into_iter().filter(|other| other.name != player.name).collect();
        }
        // An outside program is slow, and may yet be left out.
        opponents.iter().find(|opponent| !opponent.is_outside).or(opponents.first()).copied()
    }

    /// `matchups` has each pairing from both sides.
    pub(super) fn profiles(
        &self,
        matchups: &[Matchup],
        results: &Results,
        store: &Store,
    ) -> Vec<Profile> {
        let mut by_player: HashMap<&str, Vec<&Matchup>> = HashMap::new();
        matchups
            .iter()
            .for_each(|matchup| by_player.entry(&matchup.player.name).or_default().push(matchup));
        let profile = |player: &Arc<Player>| {
            let mut profile = Profile {
                player: player.clone(),
                games: 0,
                counts: vec![Counts::default(); player.steps.len()],
                changes: self
                    .step_probes(player)
                    .iter()
                    .map(|probe| results.changes(probe))
                    .collect(),
                faults: BTreeMap::new(),
                saved_faults: Vec::new(),
            };
            let (id, named_alike) =
                (player.id(), by_player.get(player.name.as_str()).into_iter().flatten());
            for matchup in named_alike.filter(|matchup| matchup.player.id() == id) {
                profile.games += matchup.score().games();
                add_each(&mut profile.counts, matchup.counts());
                matchup
                    .faults()
                    .iter()
                    .for_each(|(&kind, count)| *profile.faults.entry(kind).or_default() += count);
            }
            if !profile.faults.is_empty() {
                profile.saved_faults = store.faults_of(id).cloned().collect();
            }
            profile
        };
        self.players().into_iter().map(profile).collect()
    }
}
