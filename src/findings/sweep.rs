//! The win rate at each value of a parameter or a rule.

use super::Failure;
use crate::engine::Value;
use crate::plan::Sweep;
use crate::stats::{Difference, Matchup};

pub struct Swept {
    /// Without the values at which the player fails.
    pub plan: Sweep,
    /// By opponent, then value.
    pub rows: Vec<SweepRow>,
    pub failures: Vec<(Value, Failure)>,
}

pub struct SweepRow {
    pub value: Value,
    pub matchup: Matchup,
    /// Against the first value, on the same deals. Undefined for the first value itself.
    pub difference: Option<Difference>,
    /// By Holm's method, over the study.
    pub p_adjusted: Option<f64>,
}
