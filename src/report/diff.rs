//! What changed between two runs.

use std::collections::HashMap;

use super::Findings;
use crate::engine::Setup;
use crate::stats::{Difference, Groups, Matchup, Metric};

pub struct Diff {
    pub setups: [Setup; 2],
    /// The names of the players that both have, but defined differently.
    pub edited: Vec<String>,
    pub added: Vec<String>,
    pub removed: Vec<String>,
    /// Each pairing that both have, and with two teams from both sides.
    pub changes: Vec<Change>,
}

pub struct Change {
    pub old: Matchup,
    pub new: Matchup,
    /// Whether the config names both players, so that neither is a study's own variant.
    pub is_named: bool,
}

impl Diff {
    /// Players are matched by name.
    pub fn between(old: &Findings, new: &Findings, edited: Vec<String>) -> Self {
        let names = |it: &Findings| -> Vec<String> {
            it.profiles.iter().map(|profile| profile.player.name.clone()).collect()
        };
        let (old_names, new_names) = (names(old), names(new));
        let pair = |it: &Matchup| [&it.player, &it.opponent].map(|player| player.name.clone());
        let mut before: HashMap<_, _> =
            old.full_matchups.iter().rev().map(|it| (pair(it), it)).collect();
        let change = |new: &Matchup| {
            let is_named = new.sides().all(|it| new_names.contains(&it.player.name));
            Some(Change { old: before.remove(&pair(new))?.clone(), new: new.clone(), is_named })
        };
        let only = |these: &[String], those: &[String]| {
            these.iter().filter(|name| !those.contains(name)).cloned().collect()
        };
        Self {
            setups: [old, new].map(|it| it.setup.clone()),
            edited,
            changes: new.full_matchups.iter().filter_map(change).collect(),
            added: only(&new_names, &old_names),
            removed: only(&old_names, &new_names),
        }
    }

    pub fn shares_deals(&self) -> bool {
        let [old, new] = &self.setups;
        old.paired && new.paired && old.seeds.iter().any(|seed| new.seeds.contains(seed))
    }

    /// An edited player's meetings with the named players that are as they were.
    pub fn of_edited(&self, player: &str) -> Vec<&Change> {
        let is_fair = |it: &&Change| {
            it.is_named
                && it.new.player.name == player
                && !self.edited.contains(&it.new.opponent.name)
        };
        self.changes.iter().filter(is_fair).collect()
    }
}

impl Change {
    pub fn metric(&self) -> Metric {
        Metric::usual(self.new.seating)
    }

    /// The old mean of its metric, and the new.
    pub fn means(&self) -> [f64; 2] {
        [&self.old, &self.new].map(|it| self.metric().groups(it).mean())
    }

    /// The new mean less the old, over all these meetings together.
    pub fn over(changes: &[&Self]) -> Difference {
        let pooled = |side: fn(&Self) -> &Matchup| {
            Groups::pooled(changes.iter().map(|it| it.metric().groups(side(it))))
        };
        pooled(|it| &it.new).change_since(&pooled(|it| &it.old)).difference()
    }
}
