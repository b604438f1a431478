//! The best list that a search found.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::player::Player;
use crate::stats::Matchup;

pub struct Optimum {
    pub pool_size: usize,
    /// The player whose list the search started from.
    pub start: Option<Arc<Player>>,
    pub best: Arc<Player>,
    /// The list that led after each round of the search.
    pub rounds: Vec<SearchRound>,
    pub lists_tried: usize,
    /// Those that were left out of the races, as they kept forfeiting.
    pub lists_failing: usize,
    pub search_games: u64,
    /// The best list against each opponent, on deals that the search never saw.
    pub confirmed: Vec<Matchup>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct SearchRound {
    /// As `Player::list` writes it.
    pub list: String,
    /// Over all opponents. It runs high, because the list was chosen for it.
    pub win_rate: f64,
    /// The games that the search had used by then.
    pub games: u64,
}
