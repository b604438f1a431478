//! The keys under which games are stored, once each program's edition is known.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Audit, Pairing, Probe};
use crate::base::id::Id;
use crate::player::Player;

/// The version of each step or player whose games belong to one edition. Deals never depend on these.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct BotVersions(BTreeMap<Id, Id>);

impl BotVersions {
    pub fn set(&mut self, step_or_player: Id, version: Id) {
        self.0.entry(step_or_player).or_insert(version);
    }

    /// Whether the two have the same version wherever both have one.
    pub fn agree_with(&self, other: &Self) -> bool {
        self.0.iter().all(|(id, version)| other.0.get(id).is_none_or(|theirs| theirs == version))
    }

    pub fn player(&self, player: &Player) -> Id {
        self.versioned(player.id(), [player])
    }

    pub fn pairing(&self, Pairing { key, sides: [a, b], .. }: &Pairing) -> Id {
        self.versioned(*key, [a, b])
    }

    pub fn probe(&self, probe: &Probe) -> Id {
        let [a, b] = &probe.pairing.sides;
        self.versioned(probe.key(), [a, b, &probe.other])
    }

    pub fn audit(&self, audit: &Audit, block: usize) -> Id {
        let [a, b] = &audit.pairing.sides;
        self.versioned(audit.key(block), [a, b])
    }

    fn versioned<const N: usize>(&self, key: Id, players: [&Player; N]) -> Id {
        if self.0.is_empty() {
            return key;
        }
        let ids = players
            .into_iter()
            .flat_map(|it| it.asked().iter().map(|step| step.id).chain([it.id()]).chain(it.origin));
        let versions: Vec<_> = ids.filter_map(|id| self.0.get(&id)).collect();
        if versions.is_empty() { key } else { Id::of(&(key, versions)) }
    }
}
