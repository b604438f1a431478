//! Making weights: first the network, by playing, and then the styles, by watching.

mod descent;
mod game;
mod seating;
pub(super) mod sparring;
mod watching;

use super::super::FivesAndThrees;
use super::network::Network;
use super::styles::Styles;
use super::weights::Weights;
use crate::base::error::Result;
use crate::engine::SeedKeys;
use descent::Descent;
use game::TrainingGame;
use seating::Seating;

/// The seed and the length of the runs that made the built-in weights.
pub const SEED: u64 = 1;
pub const GAMES: u64 = 4_000_000;
/// More threads than this would have nothing to do.
pub const MOST_THREADS: usize = descent::PARTS;
/// The styles have far less to learn than the network, so one game is watched for this many played.
const PLAYED_FOR_WATCHED: u64 = 4;
/// Beginners are rare in the family and common in life, so one game in this many is given to one.
const WATCHED_FOR_BEGINNER: u64 = 5;

/// One run of `pegout learn`.
pub struct Training {
    pub rules: FivesAndThrees,
    pub seed: u64,
    pub games: u64,
}

/// What one step of a run did.
pub enum TrainingStep {
    Played { games: u64, wins: f32 },
    Watched { games: u64 },
}

impl Training {
    pub fn games_watched(&self) -> u64 {
        self.games.div_ceil(PLAYED_FOR_WATCHED)
    }

    /// It uses the rayon pool that it is called in.
    pub fn run(&self, mut progress: impl FnMut(TrainingStep)) -> Result<Weights> {
        let network = self.network(|games, wins| progress(TrainingStep::Played { games, wins }))?;
        let styles = self.styles(&network, |games, _| progress(TrainingStep::Watched { games }))?;
        Ok(Weights::new(self.rules, network, styles))
    }

    pub(super) fn network(&self, progress: impl FnMut(u64, f32)) -> Result<Network> {
        let Self { rules, seed, games } = *self;
        let keys = SeedKeys::new(seed, b"training");
        let mut network = Network::random(&mut keys.deals().round(0));
        let play = |network: &Network, game, gradient: &mut Network| {
            let seating = Seating::new(network, rules, keys.of_pair(game).deals());
            f32::from(TrainingGame(seating).play(gradient))
        };
        let descent = Descent { games, games_a_step: 16, peak_rate: 0.002 };
        descent.run(&mut network, play, progress)?;
        Ok(network)
    }

    pub(super) fn styles(
        &self,
        network: &Network,
        progress: impl FnMut(u64, f32),
    ) -> Result<Styles> {
        let (keys, mut styles) = (SeedKeys::new(self.seed, b"watching"), watching::first_styles());
        let watch = |styles: &Styles, game, gradient: &mut Styles| {
            let seating = Seating::new(network, self.rules, keys.of_pair(game).deals());
            let seating =
                if game % WATCHED_FOR_BEGINNER == 0 { seating.with_beginner() } else { seating };
            watching::watch(seating, styles, gradient)
        };
        let games = self.games_watched();
        let descent = Descent { games, games_a_step: 64, peak_rate: 0.015 };
        descent.run(&mut styles, watch, progress)?;
        Ok(styles)
    }
}
