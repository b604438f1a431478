//! Trained weights, and the chances between rounds that follow from them.

use std::sync::{Arc, LazyLock, OnceLock};

use super::super::FivesAndThrees;
use super::network::Network;
use super::position::Race;
use super::styles::Styles;
use super::weights_file;
use crate::engine::Game;

/// The chances between rounds are kept in a table for needs up to this.
const TABLED: u16 = 64;

/// The built-in weights are for the default rules, and for seven tiles with a chip-out point.
const FILES: [&[u8]; 2] = [include_bytes!("default.weights"), include_bytes!("seven.weights")];

static BUILT_IN: LazyLock<[Arc<Weights>; 2]> = LazyLock::new(|| {
    let read =
        |file| Weights::from_bytes(file).expect("the built-in weights are in the current format");
    FILES.map(read).map(Arc::new)
});

pub struct Weights {
    /// The rules that they were trained for.
    pub(super) rules: FivesAndThrees,
    pub(super) network: Network,
    pub(super) styles: Styles,
    between_rounds: OnceLock<Vec<f32>>,
}

impl Weights {
    pub(super) fn new(rules: FivesAndThrees, network: Network, styles: Styles) -> Self {
        Self { rules, network, styles, between_rounds: OnceLock::new() }
    }

    /// The built-in weights whose hand size is nearest, or if those tie, that agree on the chip-out
    /// point.
    pub(super) fn nearest(rules: FivesAndThrees) -> Arc<Self> {
        let distance = |weights: &&Arc<Self>| {
            let FivesAndThrees { hand_size, chip_out_point, .. } = weights.rules;
            (hand_size.abs_diff(rules.hand_size), chip_out_point != rules.chip_out_point)
        };
        BUILT_IN.iter().min_by_key(distance).expect("there are built-in weights").clone()
    }

    /// What the network's skill adds to the log-odds of winning from these scores.
    ///
    /// A lead and the next first drop help one side as much as they hurt the other. So they cancel
    /// from the mean of its log-odds on the two sides, and the skill is left.
    pub(super) fn edge(&self, race: Race) -> f32 {
        let sides = [race, race.turned_round()];
        sides.map(|race| self.network.log_odds_between_rounds(race)).iter().sum::<f32>() / 2.0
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
        weights_file::write(&self.rules.to_settings(), &self.network, &self.styles)
    }

    /// Reads a file, or says what is wrong with it. One that has no styles borrows the built-in ones.
    pub(super) fn from_bytes(bytes: &[u8]) -> Result<Self, String> {
        let (rules, network, styles) = weights_file::read(FivesAndThrees::RULES, bytes)?;
        let rules = FivesAndThrees::from_settings(&rules);
        let styles = styles.unwrap_or_else(|| Self::nearest(rules).styles.clone());
        Ok(Self::new(rules, network, styles))
    }
}
