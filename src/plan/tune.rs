//! Which values of a player's parameters are best?

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::study::{Design, Outline};
use super::{Excluded, limits, some_staying, stays};
use crate::engine::Value;
use crate::player::{ParamRef, Player, Step};

/// A real parameter is searched in at least this many steps, each a power of ten.
const FEWEST_STEPS: f64 = 1000.0;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Tune {
    pub player: Arc<Player>,
    pub dials: Vec<Dial>,
    pub against: Vec<Arc<Player>>,
    /// Games, the confirmation included.
    pub budget: u64,
    /// The player with every dial at its least, and with every dial at its most.
    pub extremes: [Arc<Player>; 2],
    /// If the player is a program: the lines of its table that the tuned player has too.
    pub program_keys: Option<String>,
}

/// A parameter, and the values that the search may give it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Dial {
    pub knob: ParamRef,
    /// The player's own value, which may lie beyond the ends.
    pub start: Value,
    /// The least and the most, in the parameter's own type.
    pub ends: [Value; 2],
    /// Whether it takes only whole numbers. True and false count as such.
    pub is_whole: bool,
    /// For each end, whether the parameter allows values beyond it.
    pub could_reach_further: [bool; 2],
}

impl Dial {
    fn bounds(&self) -> [f64; 2] {
        self.ends.each_ref().map(|end| end.number().unwrap_or_default())
    }

    /// The values that a tuned one is set beside, each with its name.
    pub fn landmarks(&self) -> [(&'static str, &Value); 3] {
        [("start", &self.start), ("least", &self.ends[0]), ("most", &self.ends[1])]
    }

    /// How many values it has, if it is whole.
    pub fn stops(&self) -> Option<f64> {
        let [least, most] = self.bounds();
        self.is_whole.then_some(most - least + 1.0)
    }

    /// How far along the dial the start is, from 0 to 1. Whole numbers get equal stretches.
    pub fn start_place(&self) -> f64 {
        let ([least, most], start) = (self.bounds(), self.start.number().unwrap_or_default());
        match self.stops() {
            Some(stops) => (start.clamp(least, most) - least + 0.5) / stops,
            None => (start.clamp(least, most) - least) / (most - least),
        }
    }

    /// The value at a place from 0 to 1. A real one is rounded, so that it is short to write.
    pub fn value_at(&self, place: f64) -> Value {
        let [least, most] = self.bounds();
        let number = match self.stops() {
            Some(stops) => least + (place * stops).floor(),
            None => {
                let decimals = libm::log10(FEWEST_STEPS / (most - least)).ceil().max(0.0) as usize;
                let rounded = format!("{:.decimals$}", least + place * (most - least));
                rounded.parse().expect("it was written from a number")
            }
        };
        // Adding zero takes the sign off a negative one.
        let number = number.clamp(least, most) + 0.0;
        match self.ends[0] {
            Value::Flag(_) => Value::Flag(number > 0.0),
            Value::Int(_) if self.is_whole => Value::Int(number as i64),
            _ => Value::Number(number),
        }
    }
}

impl Outline for Tune {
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
        self.extremes.iter().collect()
    }

    fn pairings_at_most(&self) -> usize {
        0
    }

    fn is_whole(&self) -> bool {
        (1..=limits::DIALS).contains(&self.dials.len())
    }

    fn without(&self, excluded: &Excluded) -> Option<Design> {
        let against = some_staying(&self.against, excluded)?;
        stays(&self.player, excluded).then(|| Design::Tune(Self { against, ..self.clone() }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn values(start: Value, ends: [Value; 2], is_whole: bool, places: &[f64]) -> Vec<String> {
        let knob = ParamRef { name: String::new(), index: 0, param: String::new() };
        let dial = Dial { knob, start, ends, is_whole, could_reach_further: [true; 2] };
        let places = [&[dial.start_place()], places].concat();
        places.into_iter().map(|place| dial.value_at(place).to_toml().to_string()).collect()
    }

    #[test]
    fn a_dial_starts_at_its_start_and_keeps_to_its_ends_and_its_type() {
        use Value::{Flag, Int, Number};
        let places = [0.0, 0.333_333, 0.499_999_9, 1.0];
        assert_eq!(values(Int(4), [Int(2), Int(6)], true, &places), ["4", "2", "3", "4", "6"]);
        assert_eq!(
            values(Number(7.0), [Number(-1.0), Number(1.0)], false, &places),
            ["1.0", "-1.0", "-0.333", "0.0", "1.0"]
        );
        assert_eq!(
            values(Flag(true), [Flag(false), Flag(true)], true, &places),
            ["true", "false", "false", "false", "true"]
        );
    }
}
