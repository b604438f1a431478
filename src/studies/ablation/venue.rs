//! Where an ablation's lists play: against one opponent, under one set of rules.

use std::fmt;
use std::sync::Arc;

use itertools::Itertools;

use super::{Ablation, RuleSet};
use crate::engine::Setup;
use crate::player::Player;
use crate::report::document::{Text, say};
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
    /// Whether nothing but its rules tells it from the study's other venues.
    is_known_by_rules: bool,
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
                is_known_by_rules: !self.seating.has_opponent() && !self.under.is_empty(),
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
        if self.is_known_by_rules {
            return f.write_str(if self.rules.is_empty() { "own rules" } else { &self.rules });
        }
        let joint = if self.rules.is_empty() { "" } else { " under " };
        write!(f, "{}{joint}{}", self.opponent, self.rules)
    }
}

impl Venue {
    /// As `greedy under hand_size=7`, or just the rules if there is no opponent.
    pub fn name(&self) -> Text {
        match (&self.opponent[..], &self.rules[..]) {
            ("", "") => "the experiment's own rules".into(),
            (name, "") | ("", name) => Text::name(name),
            (opponent, rules) => say!("{} under {}", Text::name(opponent), Text::name(rules)),
        }
    }

    /// As ` against greedy`, with its space. It is empty if there is neither an opponent nor other rules.
    pub fn words(&self) -> Text {
        match self.setup.seating.has_opponent() {
            true => say!(" against {}", self.name()),
            false if self.is_known_by_rules => say!(" under {}", self.name()),
            false => Text::default(),
        }
    }

    pub fn shows_moves(&self) -> bool {
        self.setup.seating.shows_moves
    }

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
