//! What all the games of an experiment have in common.

use std::sync::{Arc, LazyLock};

use serde::{Deserialize, Serialize};

use super::Settings;
use crate::base::id::Id;

/// `PEGOUT_APART=1` lets anyone check that sharing changes no result, and time it.
pub static IS_SHARING_OFF: LazyLock<bool> =
    LazyLock::new(|| std::env::var_os("PEGOUT_APART").is_some_and(|value| value == "1"));

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Setup {
    pub game: String,
    /// Stands for how the engine plays the game. Results of another engine aren't reused.
    pub engine: Id,
    pub rules: Arc<Settings>,
    /// For each pairing and each seed. Always whole pairs.
    pub games: u64,
    pub seeds: Arc<[u64]>,
    pub paired: bool,
    /// How many moves luck makes at the start of each game.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub random_moves: u32,
    #[serde(default, skip_serializing_if = "Seating::is_usual")]
    pub seating: Seating,
}

/// Who sits at a game, and what we see of it.
///
/// The player takes one team and its opponent all the others, and a deal is played once from each
/// team's place. Those games are called a pair, however many they are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seating {
    pub seats: u64,
    pub teams: u64,
    /// Whether a referee plays it, in place of our own engine.
    pub is_refereed: bool,
    /// Whether its moves are seen. A referee that plays a whole game at a time shows only the scores.
    pub shows_moves: bool,
}

impl Default for Seating {
    fn default() -> Self {
        Self { seats: 2, teams: 2, is_refereed: false, shows_moves: true }
    }
}

impl Seating {
    pub fn is_usual(&self) -> bool {
        *self == Self::default()
    }

    pub fn has_opponent(self) -> bool {
        self.teams > 1
    }

    /// Whether A against B is the same games as B against A.
    pub fn is_duel(self) -> bool {
        self.teams == 2
    }

    /// The share of the wins that falls to each of some equal teams.
    pub fn even_share(self) -> f64 {
        1.0 / self.teams as f64
    }

    /// Tallies are whole numbers, so they count a referee's measures in millionths.
    pub fn parts_of_a_unit(self) -> f64 {
        if self.is_refereed { 1e6 } else { 1.0 }
    }
}

fn is_zero(count: &u32) -> bool {
    *count == 0
}

impl Setup {
    /// For each pairing and each seed.
    pub fn pairs(&self) -> u64 {
        self.games / self.seating.teams
    }

    /// For each pairing, all seeds together.
    pub fn games_a_pairing(&self) -> u64 {
        self.games * self.seeds.len() as u64
    }
}
