//! Where an ablation's lists play: against one opponent, under one set of rules.

use std::fmt;
use std::sync::Arc;

use itertools::Itertools;

use super::{Ablation, RuleSet};
use crate::engine::Setup;
use crate::player::Player;
use crate::runner::{Pairing, Probe};
use crate::stats::{Groups, Metric};
use crate::studies::common::Results;

#[derive(Clone)]
pub struct Venue {
    /// The opponent's name.
    pub opponent: String,
    /// The rules as `--rules` is written, or empty for the config's own.
    pub rules: String,
    /// What the lists are judged by.
    pub metric: Metric,
    opposing_player: Arc<Player>,
    setup: Setup,
}

impl Ablation {
    /// Lists the venues by rules, and then by opponent.
    pub(super) fn venues(&self, setup: &Setup) -> Vec<Venue> {
        let own = [RuleSet { label: String::new(), rules: setup.rules.clone() }];
        let rule_sets = if self.under.is_empty() { &own[..] } else { &self.under };
        let venues =
            rule_sets.iter().cartesian_product(&self.against).map(|(set, opponent)| Venue {
                opponent: opponent.name.clone(),
                rules: set.label.clone(),
                metric: self.metric.clone(),
                opposing_player: opponent.clone(),
                setup: Setup { rules: set.rules.clone(), ..setup.clone() },
            });
        venues.collect()
    }
}

impl PartialEq for Venue {
    fn eq(&self, other: &Self) -> bool {
        self.opponent == other.opponent && self.rules == other.rules
    }
}

impl fmt::Display for Venue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let joint = if self.rules.is_empty() { "" } else { " under " };
        write!(f, "{}{joint}{}", self.opponent, self.rules)
    }
}

impl Venue {
    /// Under other rules a list has another name, so that no table mixes its games with the rest.
    pub fn pairing(&self, list: &Arc<Player>) -> Pairing {
        let pairing = |list: &Arc<Player>| {
            Pairing::new(&self.setup, list, &self.opposing_player)
                .measured(!self.metric.is_win_rate())
        };
        if self.rules.is_empty() {
            return pairing(list);
        }
        let name = format!("{}-under-{}", list.name, self.rules);
        let owner = list.owner.clone().or(list.excludable.then(|| (list.name.clone(), list.id())));
        pairing(&Arc::new(Player { name, owner, ..Player::clone(list) }))
    }

    /// A list's games here.
    pub fn groups(&self, list: &Arc<Player>, results: &Results) -> Groups {
        self.metric.groups(&results.matchup(&self.pairing(list)))
    }

    pub fn probe(&self, pairs: u64, [with, without]: &[Arc<Player>; 2]) -> Probe {
        Probe::new(&self.setup, pairs, with, without.clone(), &self.opposing_player)
    }
}
