//! One match between two players.

use std::path::PathBuf;

use serde::Serialize;

use crate::app::Pegout;
use crate::config::Config;
use crate::error::{Error, Result};
use crate::experiment::limits;
use crate::runner::{Pairing, Request, Runner};
use crate::stats::Groups;

/// A match to be played. Each player is a name, or a comma-separated list of tactics.
///
/// ```
/// use pegout::{Match, Pegout};
///
/// let result = Pegout::new().play(&Match::new("win,highest", "greedy").games(2000).seed(42))?;
/// assert!(result.ci[0] > 0.5);
/// # Ok::<(), pegout::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Match {
    pub(crate) players: [String; 2],
    pub(crate) games: Option<u64>,
    pub(crate) seed: Option<u64>,
    pub(crate) threads: Option<usize>,
    pub(crate) game: Option<String>,
    pub(crate) config: Option<PathBuf>,
}

impl Match {
    /// `a` has seat P1 in the first game, and the players change seats from game to game.
    pub fn new(a: impl Into<String>, b: impl Into<String>) -> Self {
        Self { players: [a.into(), b.into()], ..Self::default() }
    }

    /// Exactly how many games. The default is the config's, or 10,000.
    #[must_use]
    pub fn games(self, games: u64) -> Self {
        Self { games: Some(games), ..self }
    }

    /// The default is the config's first seed, or 1.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed: Some(seed), ..self }
    }

    /// The default is one for each core. The result is the same for any number.
    #[must_use]
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: Some(threads), ..self }
    }

    /// The game, by name.
    #[must_use]
    pub fn game(self, game: impl Into<String>) -> Self {
        Self { game: Some(game.into()), ..self }
    }

    /// A config that supplies the game, rules, players and tactics.
    #[must_use]
    pub fn config(self, path: impl Into<PathBuf>) -> Self {
        Self { config: Some(path.into()), ..self }
    }
}

/// How a match came out. Pairs of figures are the first player's, then the second's.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct MatchResult {
    /// The players' names.
    pub players: [String; 2],
    /// The games played.
    pub games: u64,
    /// The games that each won.
    pub wins: [u64; 2],
    /// The games that neither won.
    pub draws: u64,
    /// The games that each forfeited, which count as wins for the other.
    pub faults: [u64; 2],
    /// The first player's share of the games, with a draw counting half.
    pub win_rate: f64,
    /// The 95% interval of the win rate.
    pub ci: [f64; 2],
}

/// Takes each game's record, as a line without its end.
pub(crate) type Recorder<'a> = &'a mut dyn FnMut(&str) -> Result<()>;

impl Pegout {
    /// Plays a match.
    ///
    /// # Errors
    /// For an unknown name, a bad config, or an outside program that can't start or keeps failing.
    pub fn play(&self, wanted: &Match) -> Result<MatchResult> {
        self.play_recording(wanted, None, |_| {})
    }

    pub(crate) fn play_recording(
        &self,
        wanted: &Match,
        recorder: Option<Recorder<'_>>,
        warn: fn(String),
    ) -> Result<MatchResult> {
        let config = Config::load(self, wanted.config.as_deref(), wanted.game.as_deref())?;
        let (definitions, setup) = (&config.definitions, &config.experiment.setup);
        let (games, seed) = (
            wanted.games.unwrap_or(config.games_as_written),
            wanted.seed.unwrap_or(setup.seeds[0]),
        );
        if !limits::GAMES.contains(&games) {
            return Err(Error::Input(format!(
                "a match has from 1 to {} games",
                limits::GAMES.end()
            )));
        }
        let ready = |text: &str| definitions.ready_player(text, warn);
        let players = [ready(&wanted.players[0])?, ready(&wanted.players[1])?];
        let pairing = Pairing::new(setup, &players[0], &players[1]);
        let mut runner = Runner::new(&*definitions.game, wanted.threads)?;
        let tally = if let Some(recorder) = recorder {
            runner.record(&pairing, seed, 0..games, recorder)?
        } else {
            let pairs = runner.play(&[Request {
                pairing: pairing.clone(),
                seeds: [seed].into(),
                pairs: 0..games / 2,
            }])?;
            let mut odd_game = runner.record(&pairing, seed, games / 2 * 2..games, |_| Ok(()))?;
            odd_game += &pairs[0].pooled;
            odd_game
        };

        let sides = [pairing.first, 1 - pairing.first];
        for (player, side) in players.iter().zip(sides) {
            if let Some(saved) = runner.store.faults_of(player.id()).next() {
                let (name, count, one) = (&player.name, tally.forfeits(side), saved.explain());
                warn(format!("{name} forfeited {count} of {games} games. In one of them: {one}"));
            }
        }
        let score = tally.score().of_side(pairing.first);
        let rate =
            Groups::of_points(&tally.groups.map(|group| group.of_side(pairing.first))).rate();
        Ok(MatchResult {
            players: players.map(|player| player.name.clone()),
            games,
            wins: [score.wins, score.losses],
            draws: score.draws,
            faults: sides.map(|side| tally.forfeits(side)),
            win_rate: rate.value,
            ci: [rate.low, rate.high],
        })
    }
}
