//! Training the network by temporal differences, with the same result on any number of threads.

mod game;
mod sparring;

use super::super::FivesAndThrees;
use super::network::{Network, ROWS, WIDE};
use super::weights::Weights;
use crate::base::error::{Error, Result};
use crate::base::threads;
use crate::engine::simd::vectorised;
use crate::engine::{SeedKeys, interrupted};
use game::TrainingGame;

/// The seed and the length of the run that made the built-in weights.
pub const SEED: u64 = 1;
pub const GAMES: u64 = 5_000_000;

/// A step's games are cut into this many parts whatever the threads, so sums keep their order.
const PARTS: usize = 4;
const GAMES_A_STEP: u64 = 16;
const PEAK_RATE: f32 = 0.002;
const WARM_UP_STEPS: f32 = 100.0;

/// Trains weights for these rules, on up to `PARTS` threads.
///
/// After each step, `progress` is told how many games it had and how many the learner won.
pub fn train(
    rules: FivesAndThrees,
    seed: u64,
    games: u64,
    thread_count: usize,
    mut progress: impl FnMut(u64, u64),
) -> Result<Weights> {
    let keys = SeedKeys::new(seed, b"training");
    let mut network = Network::random(&mut keys.deals().round(0));
    let mut adam = Adam { mean: Network::zero(), square: Network::zero() };
    let mut gradients = vec![Network::zero(); PARTS];
    let steps = games.div_ceil(GAMES_A_STEP);
    for step in 0..steps {
        if interrupted() {
            return Err(Error::Interrupted);
        }
        let (first, end) = (step * GAMES_A_STEP, games.min((step + 1) * GAMES_A_STEP));
        let play_part = |(part, gradient): &mut (usize, &mut Network)| {
            let numbered = |game| TrainingGame::new(&network, rules, keys.of_pair(game).deals());
            let games = (first + *part as u64..end).step_by(PARTS);
            games.map(|game| u64::from(numbered(game).play(gradient))).sum::<u64>()
        };
        let mut parts: Vec<_> = gradients.iter_mut().enumerate().collect();
        let play_share =
            |share: &mut [(usize, &mut Network)]| share.iter_mut().map(play_part).sum::<u64>();
        let shares = parts.chunks_mut(PARTS.div_ceil(thread_count));
        let wins = threads::each(shares, play_share)?.iter().sum();
        let (warmed, left) = ((step + 1) as f32 / WARM_UP_STEPS, 1.0 - step as f32 / steps as f32);
        descend(&mut network, &mut adam, &mut gradients, PEAK_RATE * warmed.min(left));
        progress(end - first, wins);
    }
    Ok(Weights::new(rules, &network))
}

/// The running means of the gradient and of its square.
struct Adam {
    mean: Network,
    square: Network,
}

/// Takes one step of Adam down the sum of the gradients, and clears them.
fn descend(network: &mut Network, adam: &mut Adam, gradients: &mut [Network], rate: f32) {
    vectorised!(|_| {
        for row in 0..ROWS {
            // The tiny start keeps an unused row's means out of the slow subnormal range.
            let mut slopes = [1e-15; WIDE];
            for gradient in gradients.iter_mut() {
                super::lanes::add_scaled(&mut slopes, 1.0, &gradient.0[row].0);
                gradient.0[row].0 = [0.0; WIDE];
            }
            let (means, squares) = (&mut adam.mean.0[row].0, &mut adam.square.0[row].0);
            for (unit, weight) in network.0[row].0.iter_mut().enumerate() {
                means[unit] += 0.1 * (slopes[unit] - means[unit]);
                squares[unit] += 0.005 * (slopes[unit] * slopes[unit] - squares[unit]);
                *weight -= rate * (means[unit] / (squares[unit].sqrt() + 1e-4) + 0.01 * *weight);
            }
        }
    })
}
