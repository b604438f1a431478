//! Where an ablation's lists play: against one opponent, under one set of rules.

use std::sync::Arc;

use super::found::Venue;
use super::{Ablation, RuleSet};
use crate::engine::Setup;
use crate::player::Player;
use crate::runner::{Pairing, Probe};

pub struct OpponentAndRules<'a> {
    pub venue: Venue,
    setup: Setup,
    opponent: &'a Arc<Player>,
}

impl Ablation {
    /// By rules, then opponent.
    pub(super) fn settings(&self, setup: &Setup) -> Vec<OpponentAndRules<'_>> {
        let own = [RuleSet { label: String::new(), rules: setup.rules.clone() }];
        let mut settings = Vec::new();
        for RuleSet { label, rules } in if self.under.is_empty() { &own[..] } else { &self.under } {
            settings.extend(self.against.iter().map(|opponent| OpponentAndRules {
                venue: Venue { opponent: opponent.name.clone(), rules: label.clone() },
                setup: Setup { rules: rules.clone(), ..setup.clone() },
                opponent,
            }));
        }
        settings
    }
}

impl OpponentAndRules<'_> {
    /// Under other rules a list has another name, so that no table mixes its games with the rest.
    pub fn pairing(&self, list: &Arc<Player>) -> Pairing {
        if self.venue.rules.is_empty() {
            return Pairing::new(&self.setup, list, self.opponent);
        }
        let name = format!("{}-under-{}", list.name, self.venue.rules);
        let owner = list.owner.clone().or(list.excludable.then(|| (list.name.clone(), list.id())));
        let renamed = Player { name, owner, ..Player::clone(list) };
        Pairing::new(&self.setup, &Arc::new(renamed), self.opponent)
    }

    pub fn probe(&self, pairs: u64, [with, without]: &[Arc<Player>; 2]) -> Probe {
        Probe::new(&self.setup, pairs, with, without.clone(), self.opponent)
    }
}
