//! What is the best list from a pool of tactics?

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::study::{Design, Outline};
use super::{Excluded, limits, some_staying, stays};
use crate::player::{Player, Step};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Optimise {
    pub pool: Vec<Arc<Step>>,
    pub against: Vec<Arc<Player>>,
    /// Games, the confirmation included.
    pub budget: u64,
    /// The player whose list the search starts from, and inside whose program it stays.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub player: Option<Arc<Player>>,
}

impl Outline for Optimise {
    fn subjects(&self) -> Vec<&Arc<Player>> {
        self.player.iter().collect()
    }

    fn opponents(&self) -> &[Arc<Player>] {
        &self.against
    }

    fn extra_tactics(&self) -> &[Arc<Step>] {
        &self.pool
    }

    fn pairings_at_most(&self) -> usize {
        0
    }

    fn is_whole(&self) -> bool {
        (1..=limits::TACTICS).contains(&self.pool.len())
    }

    fn without(&self, excluded: &Excluded) -> Option<Design> {
        let against = some_staying(&self.against, excluded)?;
        let has_player = self.player.iter().all(|player| stays(player, excluded));
        has_player.then(|| Design::Optimise(Self { against, ..self.clone() }))
    }
}
