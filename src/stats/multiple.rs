//! Many tests at once.

use statrs::distribution::{ContinuousCDF, Normal};

use super::interval::{Groups, VARIANCE_FLOOR};

/// An adjusted p-value under this is a finding.
pub const LEVEL: f64 = 0.05;
/// A tenth of a point: no smaller effect is worth chasing.
pub const SMALLEST_EFFECT: f64 = 0.001;
const POWER: f64 = 0.8;

/// Holm's adjustment, in the order given.
pub fn holm(p_values: &[f64]) -> Vec<f64> {
    let mut order: Vec<_> = (0..p_values.len()).collect();
    order.sort_by(|&a, &b| p_values[a].total_cmp(&p_values[b]));
    let mut adjusted = vec![0.0; p_values.len()];
    let mut floor: f64 = 0.0;
    for (rank, test) in order.into_iter().enumerate() {
        floor = floor.max(p_values[test] * (p_values.len() - rank) as f64).min(1.0);
        adjusted[test] = floor;
    }
    adjusted
}

/// The games at which an effect of the size seen would be found four times in five, among `tests`.
///
/// `fixed_se` is the part of `se` that more games don't shrink. None if that alone is too much.
pub fn games_to_settle(
    games: u64,
    effect: f64,
    se: f64,
    fixed_se: f64,
    tests: usize,
) -> Option<u64> {
    let needed_se = effect.abs().max(SMALLEST_EFFECT) / errors_to_find(tests);
    games_for(needed_se, games, se, fixed_se)
}

/// The games at which any result is either significant or, by its interval, too small to matter.
/// They are doubled, because `se` is itself an estimate.
pub fn games_to_decide(games: u64, se: f64, fixed_se: f64, tests: usize) -> Option<u64> {
    let needed_se = SMALLEST_EFFECT / (threshold(tests) + threshold(1));
    games_for(needed_se, 2 * games, se, fixed_se)
}

/// The smallest effect that would be found four times in five, if the two lists get other results
/// in this share of their games.
pub fn smallest_findable(games: u64, differing: f64, tests: usize) -> f64 {
    errors_to_find(tests) * libm::sqrt(differing * games as f64 + VARIANCE_FLOOR) / games as f64
}

/// The standard errors from zero that make one of this many tests significant, whatever the rest show.
fn threshold(tests: usize) -> f64 {
    Normal::standard().inverse_cdf(1.0 - LEVEL / 2.0 / tests as f64)
}

fn errors_to_find(tests: usize) -> f64 {
    threshold(tests) + Normal::standard().inverse_cdf(POWER)
}

fn games_for(needed_se: f64, games: u64, se: f64, fixed_se: f64) -> Option<u64> {
    let [now, needed] = [se, needed_se].map(|se| se * se - fixed_se * fixed_se);
    (needed > 0.0).then(|| (games as f64 * now / needed).ceil() as u64)
}

/// The index of the highest mean, the first of equals, and the indices of those that aren't
/// significantly below it. It was picked after the fact, so every pair counts as a test.
pub fn best_and_rivals(all: &[Groups]) -> Option<(usize, Vec<usize>)> {
    let best = (0..all.len()).rev().max_by(|&a, &b| all[a].mean().total_cmp(&all[b].mean()))?;
    let pairs = (all.len() * (all.len() - 1) / 2) as f64;
    let is_rival = |&other: &usize| {
        other != best && all[best].minus(&all[other]).difference().p_value * pairs >= LEVEL
    };
    Some((best, (0..all.len()).filter(is_rival).collect()))
}

/// Of some lists, each with its length: the one with the highest mean, and the shortest that isn't
/// shown to be worse. Nothing is corrected for their number, so that doubt favours the longer list.
pub fn best_and_shortest(lists: &[(usize, Groups)]) -> Option<[usize; 2]> {
    let by_mean = |a: &usize, b: &usize| lists[*b].1.mean().total_cmp(&lists[*a].1.mean());
    let by_length = |a: &usize, b: &usize| lists[*a].0.cmp(&lists[*b].0);
    let best = (0..lists.len()).min_by(|a, b| by_mean(a, b).then(by_length(a, b)))?;
    let is_no_worse = |&index: &usize| {
        let loss = lists[best].1.minus(&lists[index].1).difference();
        loss.estimate.value == 0.0 || loss.se.is_some() && loss.p_value >= LEVEL
    };
    let shortest =
        (0..lists.len()).filter(is_no_worse).min_by(|a, b| by_length(a, b).then(by_mean(a, b)))?;
    Some([best, shortest])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn holm_steps_down_and_never_reverses_the_order() {
        assert_eq!(holm(&[0.25, 0.0625, 0.1875, 0.75]), [0.5625, 0.25, 0.5625, 0.75]);
    }

    #[test]
    fn an_effect_of_one_standard_error_needs_eight_times_the_games() {
        assert_eq!(games_to_settle(1000, 0.01, 0.01, 0.0, 1), Some(7849));
        assert_eq!(games_to_settle(1000, 0.01, 0.01, 0.005, 1), None);
    }

    #[test]
    fn deciding_takes_an_interval_a_tenth_of_a_point_wide() {
        // 2 × 1000 × (0.01 × 2 × 1.96 / 0.001)².
        assert_eq!(games_to_decide(1000, 0.01, 0.0, 1).map(|games| games / 1000), Some(3073));
    }
}
