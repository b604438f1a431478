//! A parameter or a rule over a list of values.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::study::{Design, Outline};
use super::{Excluded, some_staying, stays};
use crate::engine::{Settings, Value};
use crate::player::{Player, Step};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Sweep {
    pub player: Arc<Player>,
    /// As `majority.at_least` or `rules.hand_size`.
    pub vary: String,
    pub points: Vec<SweepPoint>,
    pub against: Vec<Arc<Player>>,
}

/// The player and the rules at one value.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SweepPoint {
    pub value: Value,
    pub rules: Arc<Settings>,
    pub player: Arc<Player>,
}

impl Outline for Sweep {
    fn subjects(&self) -> Vec<&Arc<Player>> {
        vec![&self.player]
    }

    fn opponents(&self) -> &[Arc<Player>] {
        &self.against
    }

    fn extra_tactics(&self) -> &[Arc<Step>] {
        &[]
    }

    fn under_other_rules(&self) -> Vec<(&Arc<Player>, &Settings)> {
        let mut playing = Vec::new();
        for SweepPoint { rules, player, .. } in &self.points {
            playing.extend([player].into_iter().chain(&self.against).map(|one| (one, &**rules)));
        }
        playing
    }

    fn pairings_at_most(&self) -> usize {
        self.points.len() * self.against.len()
    }

    fn is_whole(&self) -> bool {
        !self.points.is_empty()
    }

    fn without(&self, excluded: &Excluded) -> Option<Design> {
        let against = some_staying(&self.against, excluded)?;
        stays(&self.player, excluded).then(|| Design::Sweep(Self { against, ..self.clone() }))
    }
}
