//! What a run settles as it goes.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::base::id::Id;
use crate::engine::Setup;
use crate::player::Excluded;
use crate::runner::BotVersions;
use crate::store::tally::{Forfeits, SavedFault};

pub(super) type Failing = BTreeMap<Id, Forfeits>;

/// With the plan and the tallies, these give the findings. They are stored, so that a later release
/// that would decide otherwise can still redraw the run.
#[derive(Clone, Serialize, Deserialize)]
pub struct Decisions {
    pub excluded: Excluded,
    /// A fault of each player that has been left out for its faults, or may yet be.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub(super) faults: BTreeMap<String, SavedFault>,
    #[serde(default, rename = "marks")]
    pub versions: BotVersions,
    /// The steps with a program that doesn't repeat itself.
    #[serde(default)]
    pub(super) erratic: BTreeSet<Id>,
    /// How many pairs of games a probe samples.
    pub(super) probe_pairs: u64,
    /// The pairings of studies' variants that failed their trial, and are not played.
    #[serde(default)]
    pub(super) failing: Failing,
    /// What each study's search found, by the study's name and then under that of its kind.
    pub(super) searches: BTreeMap<String, Value>,
}

impl Decisions {
    /// The decisions of a run that has yet to start.
    pub fn new(setup: &Setup, excluded: Excluded) -> Self {
        // A twentieth of a seed's games, within bounds, keeps the cost of a probe small.
        let probe_pairs = (setup.pairs() / 20).clamp(50, 1000).min(setup.pairs());
        Self {
            excluded,
            faults: BTreeMap::new(),
            versions: BotVersions::default(),
            erratic: BTreeSet::new(),
            probe_pairs,
            failing: Failing::new(),
            searches: BTreeMap::new(),
        }
    }

    /// Adds another shard's. Where both have decided something, this one's stands.
    pub fn absorb(&mut self, mut other: Self) {
        other.excluded.append(&mut self.excluded);
        other.failing.append(&mut self.failing);
        other.searches.append(&mut self.searches);
        self.excluded = other.excluded;
        other.faults.append(&mut self.faults);
        self.faults = other.faults;
        self.failing = other.failing;
        self.searches = other.searches;
    }
}
