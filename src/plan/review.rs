//! What does a player do wrong, and what should it try next?

use std::ops::Range;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::study::{Design, Outline};
use super::{Excluded, Pairing, limits, some_staying, stays};
use crate::base::id::Id;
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

/// Some games, by number, in which every move of the pairing's first player is judged.
pub(crate) struct Audit {
    pub pairing: Pairing,
    pub seed: u64,
    pub games: Range<u64>,
    /// The lists that are asked what they would have done. For a program with tactics of its own,
    /// the first are the player without each of those.
    pub others: Arc<[Arc<Player>]>,
    /// Stands for those lists and the judge.
    pub terms: Id,
}

impl Audit {
    pub fn key(&self) -> Id {
        let Self { pairing, seed, games, terms, .. } = self;
        Id::of(&(pairing.key, pairing.first, seed, games, terms))
    }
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
