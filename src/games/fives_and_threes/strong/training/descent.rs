//! Improving weights a few games at a time, with the same result on any number of threads.

use rayon::prelude::*;

use super::super::grid::Grid;
use super::super::lanes::add_scaled;
use crate::base::error::{Error, Result};

use crate::engine::interrupted;
use crate::engine::simd::vectorised;

/// A step's games are cut into this many parts whatever the threads, so sums keep their order.
pub const PARTS: usize = 4;
const WARM_UP_STEPS: f32 = 100.0;

pub struct Descent {
    pub games: u64,
    pub games_a_step: u64,
    pub peak_rate: f32,
}

/// The running means of the gradient and of its square.
struct Adam<G> {
    mean: G,
    square: G,
}

impl Descent {
    /// `play` is given the weights and a game's number, adds to a gradient, and scores the game.
    /// After each step, `progress` is told how many games it had and their total score.
    pub fn run<const WIDTH: usize, const ROWS: usize>(
        &self,
        weights: &mut Grid<WIDTH, ROWS>,
        play: impl Fn(&Grid<WIDTH, ROWS>, u64, &mut Grid<WIDTH, ROWS>) -> f32 + Sync,
        mut progress: impl FnMut(u64, f32),
    ) -> Result<()> {
        let mut adam = Adam { mean: Grid::zero(), square: Grid::zero() };
        let mut gradients = vec![Grid::zero(); PARTS];
        let steps = self.games.div_ceil(self.games_a_step);
        for step in 0..steps {
            if interrupted() {
                return Err(Error::Interrupted);
            }
            let first = step * self.games_a_step;
            let end = self.games.min(first + self.games_a_step);
            let play_part = |(part, gradient): (usize, &mut Grid<WIDTH, ROWS>)| {
                let games = (first + part as u64..end).step_by(PARTS);
                games.map(|game| play(weights, game, gradient)).sum::<f32>()
            };
            let scores: Vec<_> = gradients.par_iter_mut().enumerate().map(play_part).collect();
            let warmed = (step + 1) as f32 / WARM_UP_STEPS;
            let left = 1.0 - step as f32 / steps as f32;
            adam.step(weights, &mut gradients, self.peak_rate * warmed.min(left));
            progress(end - first, scores.iter().sum::<f32>());
        }
        Ok(())
    }
}

impl<const WIDTH: usize, const ROWS: usize> Adam<Grid<WIDTH, ROWS>> {
    /// Takes one step down the sum of the gradients, and clears them.
    fn step(
        &mut self,
        weights: &mut Grid<WIDTH, ROWS>,
        gradients: &mut [Grid<WIDTH, ROWS>],
        rate: f32,
    ) {
        vectorised!(|_| {
            for row in 0..ROWS {
                // The tiny start keeps an unused row's means out of the slow subnormal range.
                let mut slopes = [1e-15; WIDTH];
                for gradient in gradients.iter_mut() {
                    add_scaled(&mut slopes, 1.0, &gradient.0[row].0);
                    gradient.0[row].0 = [0.0; WIDTH];
                }
                let (means, squares) = (&mut self.mean.0[row].0, &mut self.square.0[row].0);
                for (unit, weight) in weights.0[row].0.iter_mut().enumerate() {
                    means[unit] += 0.1 * (slopes[unit] - means[unit]);
                    squares[unit] += 0.005 * (slopes[unit] * slopes[unit] - squares[unit]);
                    *weight -=
                        rate * (means[unit] / (squares[unit].sqrt() + 1e-4) + 0.01 * *weight);
                }
            }
        })
    }
}
