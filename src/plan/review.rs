//! What does a player do wrong, and what should it try next?

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::study::{Design, Outline};
use super::{Excluded, limits, some_staying, stays};
use crate::engine::JudgeInfo;
use crate::player::{Player, Step};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Review {
    pub player: Arc<Player>,
    pub against: Vec<Arc<Player>>,
    pub judge: JudgeInfo,
    /// Those that are judged, against each opponent.
    pub games: u64,
    /// Those that confirm each edit. With none, no edit is suggested.
    pub edit_games: u64,
    /// The built-in tactics that an edit may add.
    pub pool: Vec<Arc<Step>>,
    /// If the player is a program: the player with that as its one step, which is added to.
    pub as_list: Option<Arc<Player>>,
}

impl Outline for Review {
    fn subjects(&self) -> Vec<&Arc<Player>> {
        vec![&self.player]
    }

    fn opponents(&self) -> &[Arc<Player>] {
        &self.against
    }

    fn extra_tactics(&self) -> &[Arc<Step>] {
        &[]
    }

    fn lists_made(&self) -> Vec<&Arc<Player>> {
        self.as_list.iter().collect()
    }

    fn pairings_at_most(&self) -> usize {
        0
    }

    fn is_whole(&self) -> bool {
        limits::REVIEWED_GAMES.contains(&self.games)
    }

    fn without(&self, excluded: &Excluded) -> Option<Design> {
        let against = some_staying(&self.against, excluded)?;
        stays(&self.player, excluded).then(|| Design::Review(Self { against, ..self.clone() }))
    }
}
