//! A parameter that is tuned, and the values that it may take.

use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::base::caution::Caution;
use crate::engine::Value;
use crate::player::ParamRef;

/// A real parameter is searched in at least this many steps, each a power of ten.
const FEWEST_STEPS: f64 = 1000.0;
/// A real parameter that is tuned over no more whole numbers than this gets a caution.
const FEW_STOPS: f64 = 7.0;

/// A parameter, and the values that the search may give it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ParamRange {
    #[serde(rename = "knob")]
    pub target: ParamRef,
    /// The player's own value, which may lie beyond the ends.
    pub start: Value,
    /// The least and the most, in the parameter's own type.
    pub ends: [Value; 2],
    /// Whether it takes only whole numbers. True and false count as such.
    pub is_whole: bool,
    /// For each end, whether the parameter allows values beyond it.
    pub could_reach_further: [bool; 2],
    /// What the parameter means, or the features that it weighs. It may be empty.
    #[serde(default)]
    pub meaning: String,
}

impl ParamRange {
    pub fn bounds(&self) -> [f64; 2] {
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

    /// How far along the range the start is, from 0 to 1. Whole numbers get equal stretches.
    pub fn start_fraction(&self) -> f64 {
        let ([least, most], start) = (self.bounds(), self.start.number().unwrap_or_default());
        match self.stops() {
            Some(stops) => (start.clamp(least, most) - least + 0.5) / stops,
            None => (start.clamp(least, most) - least) / (most - least),
        }
    }

    /// The value at a fraction from 0 to 1. A real one is rounded, so that it is short to write.
    pub fn value_at(&self, fraction: f64) -> Value {
        let [least, most] = self.bounds();
        let number = match self.stops() {
            Some(stops) => least + (fraction * stops).floor(),
            None => {
                let decimals = libm::log10(FEWEST_STEPS / (most - least)).ceil().max(0.0) as usize;
                let rounded = format!("{:.decimals$}", least + fraction * (most - least));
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

    /// `[-1, 1]` is easily written for a weight that should take any value between.
    pub fn caution_if_coarse(&self) -> Option<Caution> {
        let Self { target, ends: [least, most], .. } = self;
        let stops = self
            .stops()
            .filter(|&stops| stops <= FEW_STOPS && matches!(least, Value::Number(_)))?;
        let words = format!(
            "`{}` is tuned over just {stops} whole numbers, since its ends are written so. For any value \
             between them, write:",
            target.name
        );
        Some(Caution { words, lines: format!("{} = [{least}.0, {most}.0]\n", json!(target.name)) })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn values(start: Value, ends: [Value; 2], is_whole: bool, fractions: &[f64]) -> Vec<String> {
        let target = ParamRef { name: String::new(), index: 0, param: String::new() };
        let range = ParamRange {
            meaning: String::new(),
            target,
            start,
            ends,
            is_whole,
            could_reach_further: [true; 2],
        };
        let fractions = [&[range.start_fraction()], fractions].concat();
        fractions
            .into_iter()
            .map(|fraction| range.value_at(fraction).to_toml().to_string())
            .collect()
    }

    #[test]
    fn a_range_starts_at_its_start_and_keeps_to_its_ends_and_its_type() {
        use Value::{Flag, Int, Number};
        let fractions = [0.0, 0.333_333, 0.499_999_9, 1.0];
        assert_eq!(values(Int(4), [Int(2), Int(6)], true, &fractions), ["4", "2", "3", "4", "6"]);
        assert_eq!(
            values(Number(7.0), [Number(-1.0), Number(1.0)], false, &fractions),
            ["1.0", "-1.0", "-0.333", "0.0", "1.0"]
        );
        assert_eq!(
            values(Flag(true), [Flag(false), Flag(true)], true, &fractions),
            ["true", "false", "false", "false", "true"]
        );
    }
}
