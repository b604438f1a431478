//! The cross-entropy method, which finds the top of a noisy hill in the unit cube.
//!
//! It keeps a normal distribution, draws points from it, and moves it towards the best of them. Only
//! their order counts, so one lucky score can't pull it far.

use std::f64::consts::TAU;

use crate::engine::Deal;

const FIRST_SPREAD: f64 = 0.25;
/// How much of a variance is replaced in each round.
const LEARNING_RATE: f64 = 0.3;

pub struct CrossEntropy {
    pub centre: Vec<f64>,
    /// The standard deviation along each axis, and the least that it may shrink to.
    spreads: Vec<(f64, f64)>,
}

impl CrossEntropy {
    /// For each axis, where to start and the least spread.
    pub fn new(axes: impl Iterator<Item = (f64, f64)>) -> Self {
        let (centre, spreads) = axes.map(|(start, least)| (start, (FIRST_SPREAD, least))).unzip();
        Self { centre, spreads }
    }

    /// The points of a round.
    pub fn population(axes: usize) -> usize {
        4 * axes + 8
    }

    /// The points come in opposite pairs, so that the luck of the draw moves the centre nowhere.
    pub fn draw(&self, chance: &mut Deal) -> Vec<Vec<f64>> {
        let opposites = |_| {
            let steps: Vec<_> = self.spreads.iter().map(|it| it.0 * normal(chance)).collect();
            [1.0, -1.0].map(|sign| {
                let axes = self.centre.iter().zip(&steps);
                axes.map(|(centre, step)| (centre + sign * step).clamp(0.0, 1.0)).collect()
            })
        };
        (0..Self::population(self.centre.len()) / 2).flat_map(opposites).collect()
    }

    /// Moves towards the better half of some points, and most towards the best.
    pub fn learn(&mut self, best_first: &[&[f64]]) {
        let elite = best_first.len().div_ceil(2);
        let weight = |rank: usize| libm::log((elite as f64 + 0.5) / rank as f64);
        let total: f64 = (1..=elite).map(weight).sum();
        let axes = self.centre.iter_mut().zip(&mut self.spreads).enumerate();
        for (axis, (centre, (spread, least))) in axes.filter(|_| elite > 0) {
            let (mut step, mut variance) = (0.0, 0.0);
            for (rank, point) in (1..=elite).zip(best_first) {
                let (share, offset) = (weight(rank) / total, point[axis] - *centre);
                step += share * offset;
                // About the old centre, so that it keeps its reach while it is climbing.
                variance += share * offset * offset;
            }
            *centre += step;
            let kept = (1.0 - LEARNING_RATE) * *spread * *spread;
            *spread = libm::sqrt(kept + LEARNING_RATE * variance).max(*least);
        }
    }
}

/// By Box and Muller's method.
fn normal(chance: &mut Deal) -> f64 {
    libm::sqrt(-2.0 * libm::log(1.0 - chance.fraction())) * libm::cos(TAU * chance.fraction())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Deals;

    #[test]
    fn it_climbs_a_noisy_hill_whose_top_is_inside_or_on_an_edge() {
        let top = [0.8, 0.1, 1.0];
        for seed in 0..10 {
            let mut search = CrossEntropy::new([(0.3, 0.0); 3].into_iter());
            let mut chance = Deals::new(seed, 0).round(0);
            for _ in 0..30 {
                let points = search.draw(&mut chance);
                let depth = |point: &[f64]| {
                    point.iter().zip(top).map(|(at, top)| (at - top) * (at - top)).sum::<f64>()
                };
                let noisy = |point| (depth(point) + 0.01 * normal(&mut chance), point);
                let mut ranked: Vec<_> = points.iter().map(Vec::as_slice).map(noisy).collect();
                ranked.sort_by(|a, b| a.0.total_cmp(&b.0));
                search.learn(&ranked.iter().map(|it| it.1).collect::<Vec<_>>());
            }
            let is_near = search.centre.iter().zip(top).all(|(at, top)| (at - top).abs() < 0.1);
            assert!(is_near, "seed {seed}: {:?}", search.centre);
        }
    }
}
