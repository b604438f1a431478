//! A study's figures in the words and the unit of what it measures.

use super::words::{self, Precision, in_points, with_interval};
use crate::engine::measures::MeasureInfo;
use crate::stats::{Estimate, Metric};

impl Metric {
    /// Completes "its …", as `win rate`, `mean margin` or `mean number of knocks`.
    pub fn noun(&self) -> String {
        match self.name() {
            None => "win rate".into(),
            Some(_) if self.is_rate() => "win rate in seat P1".into(),
            Some(name) if name.ends_with('s') => format!("mean number of {name}"),
            Some(name) => format!("mean {name}"),
        }
    }

    /// What an effect is counted in, as `points`, `tiles` or `knocks a game`.
    pub fn unit(&self) -> String {
        match self.measure().filter(|_| !self.is_rate()) {
            Some(MeasureInfo { unit: Some(unit), .. }) => unit.clone(),
            Some(MeasureInfo { name, .. }) if name.ends_with('s') => format!("{name} a game"),
            Some(MeasureInfo { name, .. }) => format!("units of {name}"),
            None => "points".into(),
        }
    }

    /// The same after a figure. A score has no unit that we know of, so it is just `a game`.
    pub fn unit_of_a_figure(&self) -> String {
        match self
            .measure()
            .filter(|it| !self.is_rate() && it.unit.is_none() && !it.name.ends_with('s'))
        {
            Some(_) => "a game".into(),
            None => self.unit(),
        }
    }

    /// The head of a column of means.
    pub fn heading(&self) -> &'static str {
        if self.is_rate() {
            ">Win rate"
        } else if self.is_score() {
            ">Mean score"
        } else {
            ">Mean"
        }
    }

    /// The head of a column of effects, in a table that has no caption to give their unit.
    pub fn heading_of_effects(&self) -> &'static str {
        if self.is_rate() { ">Points" } else { ">Effect" }
    }

    /// The head of a column of means in a plot.
    pub fn column(&self) -> &'static str {
        if self.is_rate() { "win rate" } else { "mean" }
    }

    /// The title of an axis of means.
    pub fn axis(&self) -> String {
        let mut title = self.with_unit("%");
        title[..1].make_ascii_uppercase();
        title
    }

    /// The title of an axis of effects.
    pub fn axis_of_effects(&self) -> String {
        format!("Change in {}", self.with_unit("percentage points"))
    }

    fn with_unit(&self, of_a_rate: &str) -> String {
        match self.measure().filter(|_| !self.is_rate()) {
            None => format!("{} ({of_a_rate})", self.noun()),
            Some(measure) if measure.unit.is_some() => format!("{} ({})", self.noun(), self.unit()),
            Some(_) => format!("{} in a game", self.noun()),
        }
    }

    /// A mean or an effect as those axes have it.
    pub fn plotted(&self, estimate: Estimate) -> Estimate {
        if self.is_rate() { in_points(estimate) } else { estimate }
    }

    /// The same for a figure with no interval.
    pub fn on_axis(&self, value: f64) -> f64 {
        self.plotted(Estimate::alone(value)).value
    }

    pub fn precision_of_means(&self, means: impl IntoIterator<Item = Estimate>) -> Precision {
        if self.is_rate() { Precision::of_rates(means) } else { Precision::of_counts(means) }
    }

    pub fn precision_of_effects(&self, effects: impl IntoIterator<Item = Estimate>) -> Precision {
        if self.is_rate() { Precision::of_effects(effects) } else { Precision::of_counts(effects) }
    }

    /// A mean by itself, as `78.2%` or `3.42`.
    pub fn figure(&self, mean: f64) -> String {
        match self.is_rate() {
            true => words::percent(mean),
            false => words::fixed(mean, if mean.abs() < 1.0 { 3 } else { 2 }),
        }
    }

    /// For a sentence, as `78.2% (77.9 to 78.5)` or `3.42 (3.30 to 3.54)`.
    pub fn level(&self, mean: Estimate) -> String {
        match self.is_rate() {
            true => words::rate(mean),
            false => with_interval(Precision::of_counts([mean]).rate(mean), ""),
        }
    }

    /// For a sentence, an effect and its interval, as `+3.4` and `+3.3 to +3.5`.
    pub fn effect(&self, effect: Estimate) -> [String; 2] {
        if self.is_rate() {
            words::effect(effect)
        } else {
            Precision::of_counts([effect]).effect(effect)
        }
    }

    /// The same with its unit, as `+3.4 points (+3.3 to +3.5)`.
    pub fn change(&self, effect: Estimate) -> String {
        with_interval(self.effect(effect), &self.unit_of_a_figure())
    }

    /// The size of an effect, whichever its sign, as `0.52 tiles (0.50 to 0.54)`.
    pub fn size(&self, effect: Estimate) -> String {
        match self.is_rate() {
            true => words::points(effect),
            false => {
                with_interval(Precision::of_counts([effect]).size(effect), &self.unit_of_a_figure())
            }
        }
    }

    /// As `raises the mean margin by 0.52 tiles (0.50 to 0.54)`. The win rate goes without
    /// saying, and takes one of these verbs, for a fall or for a rise.
    pub fn does(&self, verbs: [&str; 2], effect: Estimate) -> String {
        let rises = usize::from(effect.value > 0.0);
        let size = match self.measure() {
            None => return format!("{} {}", verbs[rises], self.size(effect)),
            Some(measure) if measure.unit.is_some() || self.is_rate() => self.size(effect),
            Some(_) => with_interval(Precision::of_counts([effect]).size(effect), "a game"),
        };
        format!("{} the {} by {size}", ["lowers", "raises"][rises], self.noun())
    }

    /// A sentence, after a space, on what a measure is. The win rate needs none, and nor does a high score.
    pub fn explanation(&self) -> String {
        let is_plain = self.is_score() && self.sign() > 0.0;
        let Some(measure) = self.measure().filter(|_| !is_plain) else { return String::new() };
        let side = match measure.better {
            None => "Neither more nor less is better",
            Some(_) if self.sign() > 0.0 => "More is better",
            Some(_) => "Less is better",
        };
        format!(" The measure is {}: {}. {side}.", measure.name, measure.about)
    }
}
