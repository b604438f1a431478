//! The range and the tick labels that a plot hands to plotters for an axis.

use std::ops::Range;

use itertools::Itertools;
use plotters::chart::MeshStyle;
use plotters::coord::ranged1d::{KeyPointHint, NoDefaultFormatting, ValueFormatter};
use plotters::coord::types::RangedCoordf64;
use plotters::prelude::*;

use super::colour;
use super::font::Font;
use super::sheet::{px, thin};
use crate::report::words::{count, fixed};

pub type Chart<'a, B> = ChartContext<'a, B, Cartesian2d<Ticks, Ticks>>;

/// Plotters' `with_key_points` would do this job, but a mesh can't label its floating-point form.
#[derive(Clone)]
pub struct Ticks {
    range: RangedCoordf64,
    pub labels: Vec<(f64, String)>,
}

/// The mesh that every chart starts from. It has labels and a grid, but no lines along the axes.
pub fn mesh<'a, 'b, B: DrawingBackend>(
    chart: &'b mut Chart<'a, B>,
) -> MeshStyle<'a, 'b, Ticks, Ticks, B> {
    let mut mesh = chart.configure_mesh();
    mesh.label_style(Font::NOTE.style()).set_all_tick_mark_size(px(3.5));
    mesh.bold_line_style(thin(colour::GRID)).light_line_style(TRANSPARENT).axis_style(TRANSPARENT);
    mesh
}

/// A range with a little room around the values. Plotters needs it to be finite and not empty.
pub fn range_of(values: impl Iterator<Item = f64>) -> Range<f64> {
    let (low, high) = values.filter(|it| it.is_finite()).minmax().into_option().unwrap_or_default();
    let room = if high - low < 1e-9 { 1.0 } else { 0.04 * (high - low) };
    low - room..high + room
}

impl Ticks {
    pub fn named(range: Range<f64>, labels: impl IntoIterator<Item = (f64, String)>) -> Self {
        Self { range: range.into(), labels: labels.into_iter().collect() }
    }

    /// Plotters chooses round numbers that divide the range into about this many steps, or fewer.
    pub fn round(range: Range<f64>, steps: f64) -> Self {
        let values = RangedCoordf64::from(range.clone()).key_points((steps as usize + 1).max(3));
        let step = if let [first, second, ..] = values[..] { second - first } else { 0.01 };
        let decimals = (-libm::log10(step * 1.001).floor()).max(0.0) as usize;
        let label = |value: f64| match value {
            1e6.. if step >= 1e5 => format!("{}M", value.round() / 1e6),
            1e3.. if step >= 1.0 => count(value.round() as u64),
            ..=-1e3 if step >= 1.0 => format!("−{}", count(-value.round() as u64)),
            _ => fixed(value, decimals).replace('-', "−"),
        };
        Self::named(range, values.into_iter().map(|value| (value, label(value))))
    }

    /// Leaves out each label that would touch the one before it on a level axis of this length.
    pub fn thin_out(&mut self, length: f64) {
        let mut free_from = i32::MIN;
        self.labels.retain(|(value, label)| {
            let middle = self.range.map(value, (0, px(length)));
            let half = px(Font::NOTE.width(label) / 2.0);
            let is_clear = middle - half >= free_from;
            if is_clear {
                free_from = middle + half + px(8.0);
            }
            is_clear
        });
    }
}

impl Ranged for Ticks {
    type FormatOption = NoDefaultFormatting;
    type ValueType = f64;

    fn map(&self, value: &f64, limit: (i32, i32)) -> i32 {
        self.range.map(value, limit)
    }

    fn key_points<Hint: KeyPointHint>(&self, _: Hint) -> Vec<f64> {
        self.labels.iter().map(|(value, _)| *value).collect()
    }

    fn range(&self) -> Range<f64> {
        self.range.range()
    }
}

impl ValueFormatter<f64> for Ticks {
    fn format_ext(&self, value: &f64) -> String {
        self.labels.iter().find(|it| it.0 == *value).map(|it| it.1.clone()).unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn labels(values: &[f64]) -> Vec<String> {
        let ticks = Ticks::round(range_of(values.iter().copied()), 4.0);
        ticks.labels.into_iter().map(|(_, label)| label).collect()
    }

    #[test]
    fn ticks_are_round_even_when_nothing_varies() {
        assert_eq!(labels(&[-0.1, 0.2]), ["−0.1", "0.0", "0.1", "0.2"]);
        assert_eq!(labels(&[0.0, 1.5e6]), ["0", "500,000", "1M", "1.5M"]);
        assert!(labels(&[50.0, 50.0]).iter().any(|label| label.starts_with("50")));
        assert_eq!(labels(&[f64::NAN, f64::INFINITY]), labels(&[0.0]));
    }
}
