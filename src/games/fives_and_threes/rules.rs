//! The settings of the game.

use serde::{Deserialize, Serialize};

use crate::engine::{Param, Settings};

pub(super) const MAX_HAND: usize = 14;

pub(super) const PARAMS: &[Param] = &[
    Param::int("hand_size", 9, 1..=MAX_HAND as i64, "tiles dealt to each player"),
    Param::int("target", 61, 1..=250, "the exact score that wins"),
    Param::flag("chip_out_point", false, "playing your own last tile scores 1 more"),
    Param::flag("chip_out_ends_round", false, "the round ends as soon as a hand is empty"),
];

/// Fives and threes under one set of rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "serde_json::Map<String, serde_json::Value>")]
pub struct FivesAndThrees {
    pub(crate) hand_size: u8,
    pub(crate) target: u8,
    pub(crate) chip_out_point: bool,
    pub(crate) chip_out_ends_round: bool,
}

impl FivesAndThrees {
    pub(crate) fn from_settings(rules: &Settings) -> Self {
        Self {
            hand_size: rules.int("hand_size"),
            target: rules.int("target"),
            chip_out_point: rules.flag("chip_out_point"),
            chip_out_ends_round: rules.flag("chip_out_ends_round"),
        }
    }

    pub(super) fn to_settings(self) -> Settings {
        let json = serde_json::to_value(self).and_then(serde_json::from_value);
        let json = json.expect("the rules can be written as a JSON object");
        Settings::from_json(PARAMS, &json).expect("each field is a rule, and within its range")
    }

    /// How many tiles each player is dealt.
    pub fn hand_size(&self) -> u8 {
        self.hand_size
    }

    /// The exact score that wins.
    pub fn target(&self) -> u8 {
        self.target
    }

    /// Whether playing one's last tile scores 1 more.
    pub fn chip_out_point(&self) -> bool {
        self.chip_out_point
    }

    /// Whether the round ends as soon as a hand is empty.
    pub fn chip_out_ends_round(&self) -> bool {
        self.chip_out_ends_round
    }

    /// What is added to the next drop of a player who holds this many tiles.
    #[inline]
    pub(crate) fn bonus(&self, tiles_held: u8) -> u8 {
        u8::from(self.chip_out_point & (tiles_held == 1))
    }
}

impl Default for FivesAndThrees {
    fn default() -> Self {
        Self::from_settings(&Settings::defaults(PARAMS))
    }
}

impl TryFrom<serde_json::Map<String, serde_json::Value>> for FivesAndThrees {
    type Error = String;

    fn try_from(rules: serde_json::Map<String, serde_json::Value>) -> Result<Self, String> {
        Settings::from_json(PARAMS, &rules).map(|rules| Self::from_settings(&rules))
    }
}
