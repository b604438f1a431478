//! From values to places along one side of a plot.

use plotters::coord::ranged1d::Ranged;
use plotters::coord::types::RangedCoordf64;

use crate::report::words::{count, fixed};

#[derive(Clone, Copy)]
pub struct Axis {
    low: f64,
    high: f64,
    /// Where `low` and `high` lie.
    pub start: f64,
    pub end: f64,
}

impl Axis {
    /// Holds all the values, with a little room at each end.
    pub fn over(values: impl IntoIterator<Item = f64>, start: f64, end: f64) -> Self {
        let widen = |(low, high): (f64, f64), value: f64| (low.min(value), high.max(value));
        let (low, high) = values.into_iter().fold((f64::MAX, f64::MIN), widen);
        let (low, high) = if low > high { (0.0, 0.0) } else { (low, high) };
        let room = if high - low < 1e-9 { 1.0 } else { 0.04 * (high - low) };
        Self { low: low - room, high: high + room, start, end }
    }

    pub fn place(self, value: f64) -> f64 {
        let share = (value - self.low) / (self.high - self.low);
        self.start + share.clamp(0.0, 1.0) * (self.end - self.start)
    }

    /// The distance from one whole number to the next.
    pub fn unit(self) -> f64 {
        (self.end - self.start).abs() / (self.high - self.low)
    }

    /// Round values at least `gap` apart, as their places and labels.
    pub fn ticks(self, gap: f64) -> Vec<(f64, String)> {
        let most = (((self.end - self.start).abs() / gap) as usize + 1).max(3);
        let values = RangedCoordf64::from(self.low..self.high).key_points(most);
        let step = if let [first, second, ..] = values[..] { second - first } else { 0.01 };
        let decimals = (-libm::log10(step * 1.001).floor()).max(0.0) as usize;
        let label = |value: f64| match value {
            1e6.. if step >= 1e5 => format!("{}M", value.round() / 1e6),
            1e3.. if step >= 1.0 => count(value.round() as u64),
            ..=-1e3 if step >= 1.0 => format!("−{}", count(-value.round() as u64)),
            _ => fixed(value, decimals).replace('-', "−"),
        };
        values.into_iter().map(|value| (self.place(value), label(value))).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn labels(values: &[f64]) -> Vec<String> {
        let ticks = Axis::over(values.iter().copied(), 0.0, 400.0).ticks(100.0);
        ticks.into_iter().map(|(_, label)| label).collect()
    }

    #[test]
    fn ticks_are_round_even_when_nothing_varies() {
        assert_eq!(labels(&[-0.1, 0.2]), ["−0.1", "0.0", "0.1", "0.2"]);
        assert_eq!(labels(&[0.0, 1.5e6]), ["0", "500,000", "1M", "1.5M"]);
        assert!(labels(&[50.0, 50.0]).iter().any(|label| label.starts_with("50")));
    }
}
