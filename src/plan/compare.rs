//! Is A stronger than B?

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::study::{Design, Outline};
use super::{Excluded, stays};
use crate::player::{Player, Step};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Compare {
    pub a: Arc<Player>,
    pub b: Arc<Player>,
    pub margin: f64,
}

impl Outline for Compare {
    fn subjects(&self) -> Vec<&Arc<Player>> {
        vec![&self.a]
    }

    fn opponents(&self) -> &[Arc<Player>] {
        std::slice::from_ref(&self.b)
    }

    fn extra_tactics(&self) -> &[Arc<Step>] {
        &[]
    }

    fn pairings_at_most(&self) -> usize {
        0
    }

    fn is_whole(&self) -> bool {
        true
    }

    fn without(&self, excluded: &Excluded) -> Option<Design> {
        (stays(&self.a, excluded) && stays(&self.b, excluded))
            .then(|| Design::Compare(self.clone()))
    }
}
