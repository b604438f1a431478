//! `pegout learn`.

use std::fs::OpenOptions;
use std::io::{ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::time::Instant;

use indicatif::{HumanDuration, ProgressBar, ProgressStyle};

use super::{flags, output};
use crate::base::counting::count;
use crate::base::disk;
use crate::base::error::{Error, Result};
use crate::base::pool::thread_pool;
use crate::engine::Game;
use crate::games::fives_and_threes::FivesAndThrees;
use crate::games::fives_and_threes::strong::SIGNATURE;
use crate::games::fives_and_threes::strong::training::{self, Training, TrainingStep};
use crate::run::Pegout;

/// Train the champion for other rules
///
/// The weights are for the tactics `learned`, `look-ahead` and `endgame`. With the default rules,
/// seed and games it makes the built-in ones.
#[derive(clap::Args)]
pub struct Args {
    /// Where to write the weights
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Supplies the rules to train for
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    #[command(flatten)]
    rules: flags::Rules,
    /// The same seed, games and rules give the same file
    #[arg(long, value_name = "S", default_value_t = training::SEED)]
    seed: u64,
    /// How many games to learn from; 200000 take under a minute and play nearly as well
    #[arg(long, value_name = "N", default_value_t = training::GAMES, value_parser = flags::games)]
    games: u64,
    /// How many threads to use [default: one for each core, up to 4]
    #[arg(long, value_name = "N", value_parser = flags::threads)]
    threads: Option<usize>,
}

pub fn run(app: &Pegout, args: &Args) -> Result<()> {
    let definitions =
        app.definitions(args.config.as_deref(), args.rules.of_game(Some(FivesAndThrees::NAME)))?;
    let rules = FivesAndThrees::from_settings(&definitions.rules);
    check_writable(&args.out)?;
    let pool = thread_pool(args.threads, training::MOST_THREADS)?;
    let training = Training { rules, seed: args.seed, games: args.games };

    let (start, mut progress) = (Instant::now(), Progress::new(&training));
    let weights = pool.install(|| training.run(move |step| progress.add(step)))?;
    disk::replace(&args.out, &weights.to_bytes())
        .map_err(|cause| Error::failed_at("write", &args.out, cause))?;
    output::note(format_args!("trained in {}", HumanDuration(start.elapsed())));
    output::print(format_args!("wrote {}", args.out.display()))
}

/// Refuses a path that can't be written, or that holds something other than weights.
fn check_writable(path: &Path) -> Result<()> {
    let refuse = |cause: std::io::Error| Error::bad_path("write", path, cause);
    let file = match OpenOptions::new().read(true).append(true).open(path) {
        Err(cause) if cause.kind() == ErrorKind::NotFound => {
            OpenOptions::new().write(true).create_new(true).open(path).map_err(refuse)?;
            return std::fs::remove_file(path).map_err(refuse);
        }
        opened => opened.map_err(refuse)?,
    };
    let mut start = Vec::new();
    if file.metadata().map_err(refuse)?.is_file() {
        file.take(SIGNATURE.len() as u64).read_to_end(&mut start).map_err(refuse)?;
        if SIGNATURE.starts_with(&start) {
            return Ok(());
        }
    }
    Err(Error::bad_path("write", path, "it exists and doesn't hold weights; choose another name"))
}

/// A bar for a terminal, and a line after each tenth of the games that are played.
struct Progress {
    bar: ProgressBar,
    to_play: u64,
    /// Since the last line.
    games: u64,
    wins: f64,
}

impl Progress {
    fn new(training: &Training) -> Self {
        let style = ProgressStyle::with_template("learning {wide_bar:.cyan/dim} {eta} left");
        let style = style.expect("the template is valid").progress_chars("━╸─");
        let bar = ProgressBar::new(training.games.saturating_add(training.games_watched()));
        Self { bar: bar.with_style(style), to_play: training.games, games: 0, wins: 0.0 }
    }

    fn add(&mut self, step: TrainingStep) {
        match step {
            TrainingStep::Played { games, wins } => self.add_played(games, wins),
            TrainingStep::Watched { games } => self.bar.inc(games),
        }
    }

    fn add_played(&mut self, games: u64, wins: f32) {
        let (before, done) = (self.bar.position(), self.bar.position() + games);
        self.bar.set_position(done);
        (self.games, self.wins) = (self.games + games, self.wins + f64::from(wins));
        if 10 * done / self.to_play > 10 * before / self.to_play {
            let (done, total) = (count(done), count(self.to_play));
            let rate = 100.0 * self.wins / self.games as f64;
            let line = format!("{done} of {total} games, winning {rate:.1}% in training");
            self.bar.suspend(|| output::note(line));
            (self.games, self.wins) = (0, 0.0);
        }
    }
}
