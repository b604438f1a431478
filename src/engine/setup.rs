//! What all the games of an experiment have in common.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Settings;
use crate::base::id::Id;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Setup {
    pub game: String,
    /// Stands for how the engine plays the game. Results of another engine aren't reused.
    pub engine: Id,
    pub rules: Arc<Settings>,
    /// For each pairing and each seed. Always even.
    pub games: u64,
    pub seeds: Arc<[u64]>,
    pub paired: bool,
    /// How many moves luck makes at the start of each game.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub random_moves: u32,
}

fn is_zero(count: &u32) -> bool {
    *count == 0
}

impl Setup {
    /// For each pairing and each seed.
    pub fn pairs(&self) -> u64 {
        self.games / 2
    }

    /// For each pairing, all seeds together.
    pub fn games_a_pairing(&self) -> u64 {
        self.games * self.seeds.len() as u64
    }
}
