//! A run that is still to be played.

use std::fmt;
use std::path::{Path, PathBuf};

use crate::base::error::{Error, Result};
use crate::base::escape::with_slashes;
use crate::base::limits;
use crate::config::{self, Source};
use crate::engine::{Setup, Stop};
use crate::runner::{Event, Observer};

const BUILT_IN: &str = include_str!("../../configs/default.toml");

/// A config to be played by [`Pegout::execute`](crate::Pegout::execute), and how.
///
/// ```
/// use pegout::{Pegout, Run};
///
/// let run = Run::text("[[ablation]]\nplayer = 'win,highest'").games(2000);
/// let result = Pegout::new().execute(&run)?;
/// let win = &result.effects()[0];
/// assert_eq!((win.tactic.as_str(), win.verdict), ("win", "helps"));
/// # Ok::<(), pegout::Error>(())
/// ```
#[derive(Clone)]
pub struct Run {
    config: ConfigInput,
    games: Option<u64>,
    pub(super) seeds: Option<Vec<u64>>,
    pub(super) rules: String,
    pub(super) out: Option<PathBuf>,
    pub(super) is_fresh: bool,
    pub(super) redo: Vec<String>,
    pub(super) keeps_logs: bool,
    pub(super) threads: Option<usize>,
    pub(super) observer: Observer,
    pub(super) stop: Stop,
}

#[derive(Clone, Debug)]
enum ConfigInput {
    File(PathBuf),
    Text(String),
    BuiltIn,
}

impl Run {
    /// The config in a file. Its paths start from its own folder.
    pub fn file(path: impl Into<PathBuf>) -> Self {
        Self::of(ConfigInput::File(path.into()))
    }

    /// A config as TOML. Its paths start from the current folder.
    pub fn text(toml: impl Into<String>) -> Self {
        Self::of(ConfigInput::Text(toml.into()))
    }

    /// What `pegout run` plays when it is given no config.
    pub(crate) fn built_in() -> Self {
        Self::of(ConfigInput::BuiltIn)
    }

    fn of(config: ConfigInput) -> Self {
        let (games, seeds, rules, out, is_fresh, redo, keeps_logs, threads, observer, stop) =
            Default::default();
        Self {
            config,
            games,
            seeds,
            rules,
            out,
            is_fresh,
            redo,
            keeps_logs,
            threads,
            observer,
            stop,
        }
    }

    /// The result folder. Games that it holds are not played again. Without one, nothing is written.
    #[must_use]
    pub fn out(self, folder: impl Into<PathBuf>) -> Self {
        Self { out: Some(folder.into()), ..self }
    }

    /// First removes what pegout wrote in the folder, stored games included.
    #[must_use]
    pub fn fresh(self, is_fresh: bool) -> Self {
        Self { is_fresh, ..self }
    }

    /// Plays this player's games again, and keeps all others. Call it once for each such player.
    #[must_use]
    pub fn redo(mut self, player: impl Into<String>) -> Self {
        self.redo.push(player.into());
        self
    }

    /// Keeps programs' standard error: under `logs/` in the result folder, or else on ours.
    #[must_use]
    pub fn bot_logs(self, keeps_logs: bool) -> Self {
        Self { keeps_logs, ..self }
    }

    /// Games for each pairing and each seed, in place of the config's. An odd number is rounded up.
    #[must_use]
    pub fn games(self, games: u64) -> Self {
        Self { games: Some(games), ..self }
    }

    /// Seeds in place of the config's.
    #[must_use]
    pub fn seeds(self, seeds: impl IntoIterator<Item = u64>) -> Self {
        // One more than the limit is enough to be refused.
        Self { seeds: Some(seeds.into_iter().take(limits::SEEDS + 1).collect()), ..self }
    }

    /// Rules in place of the config's, as `hand_size=7,chip_out_point=true`.
    #[must_use]
    pub fn rules(self, rules: impl Into<String>) -> Self {
        Self { rules: rules.into(), ..self }
    }

    /// The default is one for each core. The results are the same for any number.
    #[must_use]
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: Some(threads), ..self }
    }

    /// Is told how the run is going. It is called on any of the run's threads, which wait for it.
    #[must_use]
    pub fn observer(self, observe: impl Fn(Event) + Send + Sync + 'static) -> Self {
        Self { observer: Observer::new(observe), ..self }
    }

    /// A switch that ends this run, from any thread. The games that it had finished stay stored.
    #[must_use]
    pub fn stop(self, stop: Stop) -> Self {
        Self { stop, ..self }
    }

    pub(super) fn source(&self) -> Result<Source> {
        match &self.config {
            ConfigInput::File(path) => Source::read(path),
            ConfigInput::Text(text) => Ok(Source::of_text("the config", text)),
            ConfigInput::BuiltIn => Ok(Source::of_text("the built-in config", BUILT_IN)),
        }
    }

    pub(super) fn file_path(&self) -> Option<&Path> {
        match &self.config {
            ConfigInput::File(path) if path.as_path() != config::STANDARD_INPUT => Some(path),
            _ => None,
        }
    }

    /// Puts its games and seeds in place of the config's. Fails if any of its numbers makes no sense.
    pub(super) fn apply_to(&self, setup: &mut Setup) -> Result<()> {
        if self.threads.is_some_and(|threads| !limits::THREADS.contains(&threads)) {
            let most = limits::THREADS.end();
            return Err(Error::Input(format!("a run has from 1 to {most} threads")));
        }
        if let Some(games) = self.games {
            if !limits::GAMES.contains(&games) {
                let most = limits::GAMES.end();
                return Err(Error::Input(format!("a run has from 1 to {most} games a pairing")));
            }
            setup.games = games.next_multiple_of(setup.seating.teams);
        }
        if let Some(seeds) = self.seeds.clone() {
            setup.seeds = config::check_seeds(seeds).map_err(Error::Input)?.into();
        }
        Ok(())
    }

    /// The command that gives the same results. There is none for a config that is in no file.
    pub(super) fn command(&self, program: String, setup: &Setup) -> Vec<String> {
        let mut command = vec![program, "run".into()];
        if !matches!(self.config, ConfigInput::BuiltIn) {
            let Some(path) = self.file_path() else { return Vec::new() };
            command.push(with_slashes(path));
        }
        if self.games.is_some() {
            command.extend(["--games".into(), setup.games.to_string()]);
        }
        if !self.rules.is_empty() {
            command.extend(["--rules".into(), self.rules.clone()]);
        }
        match self.seeds.as_deref() {
            None => {}
            Some([seed]) => command.extend(["--seed".into(), seed.to_string()]),
            Some(seeds) => command.extend(["--seeds".into(), config::write_seeds(seeds)]),
        }
        command
    }
}

impl fmt::Debug for Run {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Run")
            .field("config", &self.config)
            .field("out", &self.out)
            .finish_non_exhaustive()
    }
}
