//! Trained weights, and the chances between rounds that follow from them.

use std::sync::{Arc, LazyLock, OnceLock};

use super::super::FivesAndThrees;
use super::network::Network;
use super::position::Race;
use super::weights_file;
use crate::engine::Game;

/// The chances between rounds are kept in a table for needs up to this.
const TABLED: u16 = 64;

static BUILT_IN: LazyLock<Arc<Weights>> = LazyLock::new(|| {
    let weights = Weights::from_bytes(include_bytes!("default.weights"));
    Arc::new(weights.expect("the built-in weights are in the current format"))
});

pub struct Weights {
    /// The rules that they were trained for.
    pub(super) rules: FivesAndThrees,
    pub(super) network: Network,
    between_rounds: OnceLock<Vec<f32>>,
}

impl Weights {
    pub(super) fn new(rules: FivesAndThrees, network: &Network) -> Self {
        Self { rules, network: network.clone(), between_rounds: OnceLock::new() }
    }

    pub(super) fn built_in() -> Arc<Self> {
        BUILT_IN.clone()
    }

    /// The chance of winning from these scores, before the next deal.
    #[inline(always)]
    pub(super) fn chance_between_rounds(&self, race: Race) -> f32 {
        if race.my_need.max(race.their_need) > TABLED {
            return self.network.chance_between_rounds(race);
        }
        let entry = |index: u16| {
            self.network.chance_between_rounds(Race {
                my_need: index / 2 / TABLED + 1,
                their_need: index / 2 % TABLED + 1,
                i_lead_next: index % 2 == 1,
            })
        };
        let table =
            self.between_rounds.get_or_init(|| (0..2 * TABLED * TABLED).map(entry).collect());
        let needs = (race.my_need - 1) * TABLED + race.their_need - 1;
        table[usize::from(2 * needs + u16::from(race.i_lead_next))]
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        weights_file::write(&self.rules.to_settings(), &self.network)
    }

    /// Reads a file, or says what is wrong with it.
    pub(super) fn from_bytes(bytes: &[u8]) -> Result<Self, String> {
        let (rules, network) = weights_file::read(FivesAndThrees::RULES, bytes)?;
        Ok(Self::new(FivesAndThrees::from_settings(&rules), &network))
    }
}
