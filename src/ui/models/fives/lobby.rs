//! What is fixed at start-up for every game of fives and threes.

use std::hash::{BuildHasher, RandomState};
use std::sync::Arc;

use crate::base::names;
use crate::engine::{Catalogue, SeedKeys};
use crate::games::fives_and_threes::FivesAndThrees;
use crate::player::{Player, Recipes};
use crate::ui::models::Refusal;

pub struct Lobby {
    /// The rules of a first game.
    pub rules: FivesAndThrees,
    pub catalogue: Arc<Catalogue<FivesAndThrees>>,
    pub recipes: Recipes,
    /// The only players that a command can pick, and so the only programs that it can start.
    pub opponents: Vec<Arc<Player>>,
    /// The opponent of a first game.
    pub usual_opponent: Arc<Player>,
    /// Without a seed, every game has deals that nobody can foresee.
    pub seed: Option<u64>,
}

impl Lobby {
    pub(super) fn opponent(&self, name: &str) -> Result<&Arc<Player>, Refusal> {
        let exact = self.opponents.iter().find(|player| player.name == name);
        let similar = || self.opponents.iter().find(|player| names::same(&player.name, name));
        exact.or_else(similar).ok_or_else(|| {
            let hint = names::hint(name, self.opponents.iter().map(|player| player.name.as_str()));
            Refusal(format!("There is no opponent called `{name}`; {hint}"))
        })
    }

    pub(super) fn keys(&self, game: u64) -> SeedKeys {
        let seed = self.seed.unwrap_or_else(|| RandomState::new().hash_one(game));
        SeedKeys::new(seed, &[]).of_pair(game)
    }
}
