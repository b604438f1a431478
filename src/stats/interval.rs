//! 95% intervals from the 32 groups of pairs.

use std::sync::LazyLock;

use serde::{Deserialize, Deserializer, Serialize};
use statrs::distribution::{ContinuousCDF, StudentsT};

use super::Sampling;
use crate::store::tally::{GROUPS, Score, add_each};

/// Added to every variance, after Bonett and Price. Without it, an outcome that is too rare to have
/// been seen yet gives an interval of no width.
pub(super) const VARIANCE_FLOOR: f64 = 2.0;

/// A figure with its 95% interval. Where there is none, the ends are infinite, and null in JSON.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Estimate {
    pub value: f64,
    #[serde(deserialize_with = "end::<_, -1>")]
    pub low: f64,
    #[serde(deserialize_with = "end::<_, 1>")]
    pub high: f64,
}

fn end<'de, D: Deserializer<'de>, const SIGN: i8>(stored: D) -> Result<f64, D::Error> {
    Ok(Option::deserialize(stored)?.unwrap_or(f64::from(SIGN) * f64::INFINITY))
}

impl Estimate {
    /// A figure with no interval.
    pub fn alone(value: f64) -> Self {
        Self { value, low: f64::NEG_INFINITY, high: f64::INFINITY }
    }

    pub fn has_interval(self) -> bool {
        self.low.is_finite() && self.high.is_finite()
    }

    pub fn times(self, factor: f64) -> Self {
        let [value, one, other] = [self.value, self.low, self.high].map(|it| factor * it);
        Self { value, low: one.min(other), high: one.max(other) }
    }
}

/// A difference between win rates, or between means, on the same deals.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Difference {
    pub estimate: Estimate,
    /// Undefined with a single group.
    pub se: Option<f64>,
    /// The part of `se` that comes from sampling orders, where they were sampled.
    pub sampling_se: Option<f64>,
    pub p_value: f64,
}

impl Difference {
    /// One of its p-values, unless it has no interval and so no test.
    pub fn if_tested(self, p_value: f64) -> Option<f64> {
        self.estimate.has_interval().then_some(p_value)
    }
}

/// Each group's games, and its total of some quantity: points, a measure, or a weighted sum of either.
#[derive(Clone, Debug, PartialEq)]
pub struct Groups {
    sizes: [f64; GROUPS],
    totals: [f64; GROUPS],
    /// For a count, the variance of the difference between two games. Points have none.
    swing: Option<f64>,
    /// Whether some of the games are the same two over and over, so that no interval can rest on them.
    has_repeats: bool,
}

impl Groups {
    const EMPTY: Self =
        Self { sizes: [0.0; GROUPS], totals: [0.0; GROUPS], swing: None, has_repeats: false };

    pub fn of_points(scores: &[Score; GROUPS]) -> Self {
        Self::of_rates(scores.map(Score::games), scores.map(Score::points))
    }

    /// Totals of something that is from 0 to 1 in each game.
    pub fn of_rates(games: [u64; GROUPS], totals: [f64; GROUPS]) -> Self {
        Self { sizes: games.map(|games| games as f64), totals, ..Self::EMPTY }
    }

    /// Totals of whole numbers.
    pub fn of_sums(games: [u64; GROUPS], totals: [f64; GROUPS]) -> Self {
        Self::of_steps(games, totals, 1.0)
    }

    /// Totals of something that comes in steps of this size, which is 0 if none has been seen.
    pub fn of_steps(games: [u64; GROUPS], totals: [f64; GROUPS], step: f64) -> Self {
        let groups = Self::of_rates(games, totals);
        let swing = groups.variance().map_or(0.0, |variance| 2.0 * variance / groups.games());
        Self { swing: Some(swing.max(step * step)), ..groups }
    }

    pub fn with_repeats(self, has_repeats: bool) -> Self {
        Self { has_repeats, ..self }
    }

    pub fn has_repeats(&self) -> bool {
        self.has_repeats
    }

    /// All the games of several results, whose groups may share deals.
    pub fn pooled(parts: impl IntoIterator<Item = Self>) -> Self {
        let mut all = Self::EMPTY;
        for part in parts {
            add_each(&mut all.sizes, &part.sizes);
            all.add(1.0, &part);
        }
        all
    }

    fn add(&mut self, weight: f64, more: &Self) {
        self.totals.iter_mut().zip(more.totals).for_each(|(sum, total)| *sum += weight * total);
        self.swing = self.swing.into_iter().chain(more.swing).reduce(f64::max);
        self.has_repeats |= more.has_repeats;
    }

    /// As [`Self::minus`], where the two may differ in their games and their seeds. Whatever deals
    /// they share fall in the same groups, and so cancel.
    pub fn change_since(&self, old: &Self) -> Self {
        let fewer = if old.games() < self.games() { old } else { self };
        let scaled = |it: &Self| {
            let (mean, scale) = (it.mean(), fewer.games() / it.games());
            let total = |group: usize| {
                mean * fewer.sizes[group] + scale * (it.totals[group] - mean * it.sizes[group])
            };
            Self { sizes: fewer.sizes, totals: std::array::from_fn(total), ..*it }
        };
        scaled(self).minus(&scaled(old))
    }

    /// Σ weight × groups, over results of the same deals.
    pub fn weighted_sum(terms: impl IntoIterator<Item = (f64, Self)>) -> Self {
        let mut sum = Self::EMPTY;
        for (weight, groups) in terms {
            sum.sizes = groups.sizes;
            sum.add(weight, &groups);
        }
        sum
    }

    pub fn minus(&self, other: &Self) -> Self {
        Self::weighted_sum([(1.0, self.clone()), (-1.0, other.clone())])
    }

    /// The first 2, 3, … groups alone: an honest picture of the estimate as games are added.
    pub fn growing(&self) -> impl Iterator<Item = Self> {
        (2..=GROUPS).filter(|&count| self.sizes[count - 1] > 0.0).map(|count| {
            let mut part = self.clone();
            part.sizes[count..].fill(0.0);
            part.totals[count..].fill(0.0);
            part
        })
    }

    pub fn games(&self) -> f64 {
        self.sizes.iter().sum()
    }

    /// The quantity per game; 0 for no games.
    pub fn mean(&self) -> f64 {
        self.totals.iter().sum::<f64>() / self.games().max(1.0)
    }

    pub fn has_no_negatives(&self) -> bool {
        self.totals.iter().all(|&total| total >= 0.0)
    }

    pub fn is_all_zero(&self) -> bool {
        self.totals.iter().all(|&total| total == 0.0)
    }

    /// The games and the total of each group that has any games.
    pub(super) fn each(&self) -> impl Iterator<Item = (f64, f64)> {
        self.sizes.into_iter().zip(self.totals).filter(|&(size, _)| size > 0.0)
    }

    /// The root mean square of the quantity in one game, as far as the groups show it.
    pub fn typical_size(&self) -> f64 {
        let spread = self.variance().unwrap_or(0.0) / self.games().max(1.0);
        libm::sqrt(spread + self.mean() * self.mean())
    }

    fn count(&self) -> usize {
        self.sizes.iter().filter(|&&size| size > 0.0).count()
    }

    /// The variance of the total. Undefined with a single group, or with repeats.
    pub fn variance(&self) -> Option<f64> {
        let (count, mean) = (self.count() as f64, self.mean());
        let residuals = self.totals.iter().zip(self.sizes).map(|(total, size)| total - mean * size);
        (count > 1.0 && !self.has_repeats)
            .then(|| count / (count - 1.0) * residuals.map(|r| r * r).sum::<f64>())
    }

    /// A win rate: Agresti-Coull with Student's t, at the effective number of games.
    pub fn rate(&self) -> Estimate {
        let (games, rate) = (self.games(), self.mean());
        let Some(variance) = self.variance() else {
            return self.unsure(0.0, 1.0);
        };
        let t = t_point(self.count());
        let effective =
            games * (games * rate * (1.0 - rate) + VARIANCE_FLOOR) / (variance + VARIANCE_FLOOR);
        let size = effective + t * t;
        let centre = (effective * rate + t * t / 2.0) / size;
        let half = t * libm::sqrt(centre * (1.0 - centre) / size);
        Estimate { value: rate, low: (centre - half).max(0.0), high: (centre + half).min(1.0) }
    }

    /// The mean with the whole possible range as its interval, or with none if there are repeats.
    fn unsure(&self, low: f64, high: f64) -> Estimate {
        let value = self.mean();
        if self.has_repeats { Estimate::alone(value) } else { Estimate { value, low, high } }
    }

    /// The floor on the variance of a difference. It stands for two more games that go another way.
    pub(super) fn floor(&self) -> f64 {
        VARIANCE_FLOOR * self.swing.filter(|&swing| swing > 0.0).unwrap_or(1.0)
    }

    /// The largest that a difference can be.
    fn bound(&self) -> f64 {
        self.swing.map_or(1.0, |_| f64::INFINITY)
    }

    /// An effect.
    pub fn difference(&self) -> Difference {
        self.difference_with(None)
    }

    /// An effect that has a further, independent error from sampling orders.
    pub fn difference_with(&self, sampling_se: Option<f64>) -> Difference {
        self.floored(self.floor(), sampling_se, self.bound())
    }

    /// One effect less another.
    pub fn difference_of_effects(&self, sampling_se: Option<f64>) -> Difference {
        self.floored(self.floor(), sampling_se, 2.0 * self.bound())
    }

    /// The mean of a count, such as a game's moves. With a single group its interval has no ends.
    pub fn mean_count(&self) -> Estimate {
        self.floored(self.floor().min(VARIANCE_FLOOR), None, f64::INFINITY).estimate
    }

    /// The mean of what a judge finds. Exact losses are counts, and never below zero. Estimated ones
    /// come in far smaller steps, and so have a far smaller floor.
    pub fn mean_loss(&self, is_exact: bool) -> Estimate {
        let mean = self.mean_count();
        match is_exact {
            true if mean.low.is_finite() => Estimate { low: mean.low.max(0.0), ..mean },
            true => mean,
            false => self.floored(VARIANCE_FLOOR / 100.0, None, f64::INFINITY).estimate,
        }
    }

    /// A weighted mean of effects, such as a Shapley value. The weights sum to 1. If the terms are a
    /// random sample of all that there are, the error of sampling them is included.
    pub fn blended_difference(terms: &[(f64, Self)], sampling: &Sampling) -> Difference {
        let blend = Self::weighted_sum(terms.iter().cloned());
        let floored = |groups: &Self| groups.variance().unwrap_or(0.0) + blend.floor();
        // A game of the floor counts in full only if all the terms differ together,
        // so the floor shrinks as far as blending has shrunk the variance.
        let unblended: f64 = terms.iter().map(|(weight, term)| weight * floored(term)).sum();
        let means: Vec<_> = terms.iter().map(|(_, term)| term.mean()).collect();
        let sampling_se = sampling.error(&means);
        blend.floored(blend.floor() * floored(&blend) / unblended, sampling_se, blend.bound())
    }

    /// The mean, which can't be further from zero than `bound`.
    fn floored(&self, floor: f64, sampling_se: Option<f64>, bound: f64) -> Difference {
        let (games, value) = (self.games(), self.mean());
        let Some(variance) = self.variance() else {
            let estimate = self.unsure(-bound, bound);
            return Difference { estimate, se: None, sampling_se, p_value: 1.0 };
        };
        let se = libm::hypot(libm::sqrt(variance + floor) / games, sampling_se.unwrap_or(0.0));
        let half = t_point(self.count()) * se;
        let (low, high) = ((value - half).max(-bound), (value + half).min(bound));
        let p_value = (2.0 * student(self.count()).sf(value.abs() / se)).min(1.0);
        Difference { estimate: Estimate { value, low, high }, se: Some(se), sampling_se, p_value }
    }

    /// How many times as many games two independent matches would need, for an interval as narrow
    /// as the one that these two get from sharing their deals.
    pub fn pairing_gain(with: &Self, without: &Self) -> Option<f64> {
        let independent = with.variance()? + without.variance()?;
        let difference = with.minus(without);
        Some((independent + difference.floor()) / (difference.variance()? + difference.floor()))
    }
}

/// The sample must have two values or more.
pub fn standard_deviation(sample: &[f64]) -> f64 {
    let count = sample.len() as f64;
    let mean = sample.iter().sum::<f64>() / count;
    let squares: f64 = sample.iter().map(|value| (value - mean) * (value - mean)).sum();
    libm::sqrt(squares / (count - 1.0))
}

fn student(groups: usize) -> StudentsT {
    StudentsT::new(0.0, 1.0, (groups - 1) as f64).expect("there are two groups or more")
}

/// Student's 97.5% point for two groups or more.
pub(super) fn t_point(groups: usize) -> f64 {
    static POINTS: LazyLock<Vec<f64>> =
        LazyLock::new(|| (2..=GROUPS).map(|groups| student(groups).inverse_cdf(0.975)).collect());
    POINTS[groups - 2]
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Groups of ten games with these wins.
    fn groups(wins: &[u64]) -> Groups {
        let mut scores = [Score::default(); GROUPS];
        for (score, &wins) in scores.iter_mut().zip(wins) {
            *score = Score { wins, draws: 0, losses: 10 - wins };
        }
        Groups::of_points(&scores)
    }

    fn assert_close(got: f64, expected: f64) {
        assert!((got - expected).abs() < 1e-4, "{got} is not {expected}");
    }

    #[test]
    fn t_points_match_the_printed_tables() {
        assert_close(t_point(2), 12.7062);
        assert_close(t_point(4), 3.1824);
        assert_close(t_point(32), 2.0395);
    }

    #[test]
    fn an_effect_follows_the_formula() {
        // The differences are 2, 0, 3 and 1: D = 6 and V = 4/3 × 5.
        let effect = groups(&[7, 5, 8, 6]).minus(&groups(&[5, 5, 5, 5])).difference();
        assert_close(effect.estimate.value, 0.15);
        assert_close(effect.se.unwrap(), 0.073598);
        assert_close(effect.estimate.high, 0.15 + 3.18245 * 0.073598);
        assert_close(effect.p_value, 0.13429);
    }

    #[test]
    fn a_change_on_the_same_deals_is_an_effect_and_more_games_on_one_side_do_not_move_it() {
        let (old, new) = (groups(&[5, 5, 6, 4]), groups(&[7, 5, 8, 6]));
        let expected = new.minus(&old).difference().estimate;
        for new in [new.clone(), Groups::pooled([new.clone(), new])] {
            let change = new.change_since(&old).difference().estimate;
            assert_close(change.value, expected.value);
            assert_close(change.low, expected.low);
        }
    }

    #[test]
    fn a_rate_follows_the_formula() {
        // p = 0.65 and V = 20/3, so the effective size is 40 × 11.1 / (26/3).
        let rate = groups(&[7, 5, 8, 6]).rate();
        assert_close(rate.low, 0.428579);
        assert_close(rate.high, 0.821903);
    }

    #[test]
    fn a_perfect_score_and_a_single_group_stay_honest() {
        let perfect = groups(&[10; GROUPS]).rate();
        assert_eq!((perfect.value, perfect.high), (1.0, 1.0));
        assert!((0.97..0.99).contains(&perfect.low));
        assert_eq!(groups(&[10]).rate(), Estimate { value: 1.0, low: 0.0, high: 1.0 });
        assert_eq!(groups(&[10]).minus(&groups(&[0])).difference().p_value, 1.0);
    }
}
