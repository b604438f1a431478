//! The table of a round robin.

use crate::stats::{Estimate, Rating};
use crate::store::tally::Score;

pub struct League {
    /// The player that is rated 0. Without one, the mean of the players is.
    pub anchor: Option<String>,
    /// Best first.
    pub standings: Vec<Standing>,
    /// The first few cases in which A beats B, B beats C and C beats A, each beyond its interval.
    pub cycles: Vec<[String; 3]>,
    pub cycle_count: usize,
}

pub struct Standing {
    /// From 1. Equal ratings share a rank.
    pub rank: usize,
    pub player: String,
    pub score: Score,
    pub faults: u64,
    /// Undefined for a player with nobody to meet.
    pub win_rate: Option<Estimate>,
    pub rating: Rating,
}
