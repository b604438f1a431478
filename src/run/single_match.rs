//! One match between two players.

use std::path::PathBuf;
use std::sync::Arc;

use serde::Serialize;

use super::Pegout;
use super::config::{Config, NO_RANDOM_MOVES};
use crate::base::error::{Error, Result};
use crate::base::limits;
use crate::config::Overrides;
use crate::engine::{Seating, Setup};
use crate::runner::{Observer, Pairing, Request};
use crate::stats::Matchup;
use crate::store::tally::Totals;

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
    pub(crate) random_moves: Option<u32>,
    pub(crate) threads: Option<usize>,
    pub(crate) game: Option<String>,
    pub(crate) config: Option<PathBuf>,
    pub(crate) rules: String,
    pub(crate) shows_logs: bool,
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

    /// How many random moves open each pair of games. The default is the config's, or none.
    #[must_use]
    pub fn random_moves(self, moves: u32) -> Self {
        Self { random_moves: Some(moves), ..self }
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

    /// Rules in place of the config's, as `hand_size=7,chip_out_point=true`.
    #[must_use]
    pub fn rules(self, rules: impl Into<String>) -> Self {
        Self { rules: rules.into(), ..self }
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
    /// The first player's share of the games, with a draw counting half. It is not a number in a game
    /// with one team.
    pub win_rate: f64,
    /// The 95% interval of the win rate. Its ends are infinite if the games are only repeats.
    pub ci: [f64; 2],
    /// If every pair of games was the same, how many different games there were: one or two.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub different_games: Option<u64>,
    #[serde(skip)]
    pub(crate) seating: Seating,
}

impl MatchResult {
    pub(super) fn of(matchup: &Matchup) -> Self {
        let (score, rate) = (matchup.score(), matchup.win_rate());
        Self {
            players: [&matchup.player, &matchup.opponent].map(|player| player.name.clone()),
            games: score.games(),
            wins: [score.wins, score.losses],
            draws: score.draws,
            faults: [matchup.forfeits(), matchup.mirrored().forfeits()],
            win_rate: rate.value,
            ci: [rate.low, rate.high],
            different_games: matchup.different_games(),
            seating: matchup.seating,
        }
    }
}

/// Takes each game's record, as a line without its end.
pub(crate) type Recorder<'a> = &'a mut dyn FnMut(&str) -> Result<()>;

pub(crate) fn play(
    app: &Pegout,
    wanted: &Match,
    recorder: Option<Recorder<'_>>,
    observer: &Observer,
) -> Result<MatchResult> {
    let overrides = Overrides { game: wanted.game.as_deref(), rules: &wanted.rules };
    let config = Config::load(app.games(), wanted.config.as_deref(), overrides)?;
    let config = config.for_players(app.games(), &wanted.players.each_ref().map(String::as_str))?;
    config.note_on_rules().into_iter().for_each(|note| observer.note(note));
    let random_moves = wanted.random_moves.unwrap_or(config.plan.setup.random_moves);
    if !limits::RANDOM_MOVES.contains(&random_moves.into()) {
        return Err(Error::Input(format!(
            "a game can open with at most {} random moves",
            limits::RANDOM_MOVES.end()
        )));
    }
    if random_moves > 0 && !config.plan.setup.seating.shows_moves {
        return Err(Error::Input(format!("--random-moves: {NO_RANDOM_MOVES}")));
    }
    let (definitions, setup) =
        (&config.definitions, &Setup { random_moves, ..config.plan.setup.clone() });
    let games = wanted.games.unwrap_or(config.games_as_written);
    if !setup.seating.has_opponent() {
        let advice = "`pegout run` gives each player's score";
        return Err(Error::Input(format!(
            "{} has one team, so there is no match to play; {advice}",
            setup.game
        )));
    }
    let seed = wanted.seed.unwrap_or(setup.seeds[0]);
    if !limits::GAMES.contains(&games) {
        return Err(Error::Input(format!("a match has from 1 to {} games", limits::GAMES.end())));
    }
    if wanted.shows_logs {
        definitions.show_logs();
    }
    let ready = |text: &str| definitions.ready_player(text, |warning| observer.warn(warning));
    let players = [ready(&wanted.players[0])?, ready(&wanted.players[1])?];
    let pairing = Pairing::new(setup, &players[0], &players[1]);
    let mut runner = app.runner(definitions, wanted.threads, observer)?;
    runner.check_game(setup, &players, false)?;
    // A referee plays only whole pairs.
    let teams = setup.seating.teams;
    let games = if setup.seating.is_refereed { games.next_multiple_of(teams) } else { games };
    let (pairs, whole) = (0..games / teams, games - games % teams);
    let request = [Request { pairing: pairing.clone(), seeds: [seed].into(), pairs }];
    let (mut totals, odd_game) = if let Some(recorder) = recorder {
        let pooled = runner.record(&pairing, seed, 0..whole, &mut *recorder)?;
        let totals = vec![Arc::new(Totals { pooled, ..Totals::default() })];
        (totals, runner.record(&pairing, seed, whole..games, recorder)?)
    } else {
        (runner.answer(&request)?, runner.record(&pairing, seed, whole..games, |_| Ok(()))?)
    };
    runner.mark_repeats(&request, &mut totals)?;
    Arc::make_mut(&mut totals[0]).pooled += &odd_game;
    let result = MatchResult::of(&pairing.matchup(totals.remove(0)));
    for (player, count) in players.iter().zip(result.faults) {
        if let Some(saved) = runner.saved_faults(player).next() {
            let (name, one) = (&player.name, saved.explain());
            observer
                .warn(format!("{name} forfeited {count} of {games} games. In one of them: {one}"));
        }
    }
    Ok(result)
}
