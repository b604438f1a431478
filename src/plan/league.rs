//! The round robin.

use std::collections::HashSet;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Excluded, staying};
use crate::player::Player;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Tournament {
    pub players: Vec<Arc<Player>>,
    /// A fixed panel. Without one, the players meet each other.
    pub against: Option<Vec<Arc<Player>>>,
    /// The name of the player that is rated 0, in place of the mean.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub anchor: Option<String>,
    /// The measures to report, each with a phrase about it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub measures: Vec<(String, String)>,
}

impl Tournament {
    /// The players and the panel, each once.
    pub fn field(&self) -> Vec<&Arc<Player>> {
        let mut seen = HashSet::new();
        let everyone = self.players.iter().chain(self.against.iter().flatten());
        everyone.filter(|player| seen.insert(&player.name)).collect()
    }

    pub(super) fn pairings_at_most(&self) -> usize {
        match (self.players.len(), &self.against) {
            (players, Some(panel)) => players * panel.len(),
            (players, None) => players * players.saturating_sub(1) / 2,
        }
    }

    pub(super) fn without(&self, excluded: &Excluded) -> Self {
        Self {
            players: staying(&self.players, excluded),
            against: self.against.as_ref().map(|panel| staying(panel, excluded)),
            ..self.clone()
        }
    }
}
