//! Figures and names as people read them.

pub use crate::base::counting::{count, counted};
pub use crate::base::escape::{one_line, printable};
use itertools::Itertools;

use crate::stats::Estimate;

/// With this many decimals, and no sign on a zero.
pub fn fixed(value: f64, decimals: usize) -> String {
    let text = format!("{value:.decimals$}");
    match text.strip_prefix('-') {
        Some(digits) if is_zero(digits) => digits.into(),
        _ => text,
    }
}

fn is_zero(figure: &str) -> bool {
    !figure.contains(|digit| matches!(digit, '1'..='9'))
}

/// With a plus sign on what is above zero.
pub fn signed(value: f64, decimals: usize) -> String {
    let text = fixed(value, decimals);
    if value > 0.0 && !is_zero(&text) { format!("+{text}") } else { text }
}

/// A count, or a blank for zero.
pub fn if_any(number: u64) -> String {
    if number == 0 { String::new() } else { count(number) }
}

/// There is no share of a whole of nothing.
pub fn share(part: u64, whole: u64) -> Option<f64> {
    (whole > 0).then(|| part as f64 / whole as f64)
}

/// From fractions to percentage points.
pub fn in_points(estimate: Estimate) -> Estimate {
    estimate.times(100.0)
}

/// Rounded up to two significant figures, for what is only a forecast.
pub fn roughly(number: u64) -> String {
    let unit = 10_u64.pow(number.max(10).ilog10() - 1);
    count(number.div_ceil(unit).saturating_mul(unit))
}

/// A rate in per cent. Only a perfect score reads 100, and only a blank reads 0.
pub fn per_cent(rate: f64, decimals: usize) -> String {
    let (text, step) =
        (fixed(100.0 * rate, decimals), 1.0 / f64::from(10_u32.pow(decimals as u32)));
    match (1e-9..=1.0 - 1e-9).contains(&rate) {
        true if is_zero(&text) => format!("<{}", fixed(step, decimals)),
        true if text.starts_with("100") => format!(">{}", fixed(100.0 - step, decimals)),
        _ => text,
    }
}

/// As `78.2%`.
pub fn percent(rate: f64) -> String {
    per_cent(rate, 1) + "%"
}

/// The decimals of a point that show the two ends of an interval apart.
fn decimals_across(estimate: Estimate) -> usize {
    match estimate.high - estimate.low {
        0.0015.. => 1,
        0.00015.. => 2,
        _ => 3,
    }
}

/// The decimals for an effect. An end near zero must also show which side it is on, and a narrow
/// interval whether it is too small to matter.
pub fn decimals(effect: Estimate) -> usize {
    let [low, high] = [effect.low.abs(), effect.high.abs()];
    let is_near_zero = low.min(high) < 0.0005 || low.max(high) < 0.0015;
    decimals_across(effect).max(1 + usize::from(is_near_zero))
}

/// The decimals that all the figures of a column share.
#[derive(Clone, Copy)]
pub struct Precision {
    decimals: usize,
    /// Whether the figures are shares, to be shown in per cent or in points.
    is_rate: bool,
}

impl Precision {
    pub const FINE: Self = Self::of_points(2);

    const fn of_points(decimals: usize) -> Self {
        Self { decimals, is_rate: true }
    }

    pub fn of_rates(rates: impl IntoIterator<Item = Estimate>) -> Self {
        Self::of_points(
            rates.into_iter().map(decimals_across).fold(1, usize::max).min(Self::FINE.decimals),
        )
    }

    /// An effect of exactly zero needs no decimals, and one that may be zero isn't worth a third.
    pub fn of_effects(effects: impl IntoIterator<Item = Estimate>) -> Self {
        let needed = |effect: Estimate| match effect.low * effect.high > 0.0 {
            true => decimals(effect),
            false => decimals(effect).min(Self::FINE.decimals),
        };
        Self::of_points(
            effects.into_iter().filter(|it| it.value != 0.0).map(needed).fold(1, usize::max),
        )
    }

    /// For the means of a count, or the effects on one, in its own unit.
    pub fn of_counts(counts: impl IntoIterator<Item = Estimate>) -> Self {
        let needed = |count: Estimate| match count.high - count.low {
            0.5.. if count.has_interval() => 1,
            0.05.. => 2,
            0.005.. => 3,
            _ => 4,
        };
        let decimals = counts.into_iter().filter(|it| it.value != 0.0).map(needed).max();
        Self { decimals: decimals.unwrap_or(2), is_rate: false }
    }

    /// A rate and its interval, as `78.2%` and `77.9 to 78.5`. A count has no sign of per cent.
    pub fn rate(self, estimate: Estimate) -> [String; 2] {
        let [value, range] = self.write(estimate, if self.is_rate { per_cent } else { fixed });
        [if self.is_rate { value + "%" } else { value }, range]
    }

    /// An effect and its interval, as `+3.4` and `+3.3 to +3.5`. That on a rate is in points.
    pub fn effect(self, estimate: Estimate) -> [String; 2] {
        self.write(if self.is_rate { in_points(estimate) } else { estimate }, signed)
    }

    /// The same for the size of an effect, whichever its sign.
    pub fn size(self, estimate: Estimate) -> [String; 2] {
        let scale = if self.is_rate { 100.0 } else { 1.0 };
        self.write(estimate.times(if estimate.value > 0.0 { scale } else { -scale }), fixed)
    }

    /// An interval that doesn't exist is blank.
    fn write(self, estimate: Estimate, figure: fn(f64, usize) -> String) -> [String; 2] {
        let [value, low, high] =
            [estimate.value, estimate.low, estimate.high].map(|it| figure(it, self.decimals));
        [value, if estimate.has_interval() { format!("{low} to {high}") } else { String::new() }]
    }
}

/// A figure, its unit, and its interval in brackets if it has one.
pub fn with_interval([figure, range]: [String; 2], unit: &str) -> String {
    let range = if range.is_empty() { range } else { format!("({range})") };
    [&figure, unit, &range].into_iter().filter(|part| !part.is_empty()).join(" ")
}

/// For a sentence, as `78.2% (77.9 to 78.5)`.
pub fn rate(rate: Estimate) -> String {
    with_interval(Precision::of_points(decimals_across(rate)).rate(rate), "")
}

/// For a sentence, with the decimals that it needs itself.
pub fn effect(effect: Estimate) -> [String; 2] {
    Precision::of_points(decimals(effect)).effect(effect)
}

pub fn p_value(p: f64) -> String {
    if p < 0.001 { "< 0.001".into() } else { fixed(p, 3) }
}

/// Part of a file name that recalls a user's text and is safe on any system. It is not unique.
fn slug(text: &str) -> String {
    let words = text.split(|letter: char| !letter.is_ascii_alphanumeric());
    let mut slug = words.filter(|word| !word.is_empty()).join("-");
    slug.truncate(32);
    slug.trim_end_matches('-').to_ascii_lowercase()
}

/// A file name without its extension: the parts that aren't empty, joined by hyphens.
pub fn file_stem(parts: &[&str]) -> String {
    let mut slugs = parts.iter().map(|part| slug(part)).filter(|slug| !slug.is_empty());
    slugs.join("-")
}

/// The size of an effect, whichever its sign, as `3.4 points (3.3 to 3.5)`.
pub fn points(estimate: Estimate) -> String {
    with_interval(Precision::of_points(decimals(estimate)).size(estimate), "points")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rounding_never_makes_a_score_look_perfect() {
        let shown = [1.0, 0.9996, 0.9999999, 0.0, 0.00004, 0.5].map(percent);
        assert_eq!(shown, ["100.0%", ">99.9%", ">99.9%", "0.0%", "<0.1%", "50.0%"]);
        assert_eq!([1.0, 0.998, 0.002].map(|rate| per_cent(rate, 0)), ["100", ">99", "<1"]);
    }

    #[test]
    fn a_column_has_the_decimals_of_its_finest_figure() {
        let effects = [(-0.0127, 0.0005), (-0.014, 0.004), (0.0, 0.00001)]
            .map(|(value, reach)| Estimate { value, low: value - reach, high: value + reach });
        let shown = effects.map(|it| Precision::of_effects(effects).effect(it)[0].clone());
        assert_eq!(shown, ["-1.27", "-1.40", "0.00"]);
    }

    #[test]
    fn an_effect_gets_the_decimals_that_its_interval_needs() {
        let shown = |value, low, high| effect(Estimate { value, low, high });
        assert_eq!(shown(0.034, 0.033, 0.035), ["+3.4", "+3.3 to +3.5"]);
        assert_eq!(shown(0.002, 0.0003, 0.0037), ["+0.20", "+0.03 to +0.37"]);
        assert_eq!(shown(0.0, -0.00003, 0.00003), ["0.000", "-0.003 to +0.003"]);
    }

    #[test]
    fn a_rate_is_shown_inside_its_interval() {
        let narrow = Estimate { value: 0.76561, low: 0.76558, high: 0.76564 };
        assert_eq!(rate(narrow), "76.561% (76.558 to 76.564)");
    }

    #[test]
    fn forecasts_are_rounded_up() {
        assert_eq!([roughly(7), roughly(78_123)], ["7", "79,000"]);
    }

    #[test]
    fn no_name_is_a_path() {
        assert_eq!(file_stem(&["1", "../x", "玩家", "Zoë <b>"]), "1-x-zo-b");
    }
}
