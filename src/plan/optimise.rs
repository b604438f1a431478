//! What is the best list from a pool of tactics?

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::study::{Design, Outline};
use super::{Excluded, limits, some_staying};
use crate::player::{Player, Step};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Optimise {
    pub pool: Vec<Arc<Step>>,
    pub against: Vec<Arc<Player>>,
    /// Games, the confirmation included.
    pub budget: u64,
}

impl Outline for Optimise {
    fn subjects(&self) -> Vec<&Arc<Player>> {
        Vec::new()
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
        Some(Design::Optimise(Self { against, ..self.clone() }))
    }
}
