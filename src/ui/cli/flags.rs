//! Values that several commands take.

use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::sync::Arc;

use super::progress;
use crate::base::limits;
use crate::config::{self, Overrides};
use crate::run::Run;

#[derive(clap::Args)]
pub struct Rules {
    /// Rules in place of the config's, as hand_size=7,chip_out_point=true
    #[arg(
        long = "rules",
        value_name = "RULE=VALUE,…",
        default_value = "",
        hide_default_value = true
    )]
    pub text: String,
}

impl Rules {
    pub fn of_game<'a>(&'a self, game: Option<&'a str>) -> Overrides<'a> {
        Overrides { game, rules: &self.text }
    }
}

// What `match` and `review` share. A doc comment here would become their description.
#[derive(clap::Args)]
pub struct Play {
    /// The seed, which fixes the deals [default: the config's first, or 1]
    #[arg(long, value_name = "S")]
    pub seed: Option<u64>,
    /// Supplies the game, rules, players and tactics
    #[arg(long, value_name = "FILE")]
    pub config: Option<PathBuf>,
    #[command(flatten)]
    pub rules: Rules,
    /// fives-and-threes, trains or tic-tac-toe [default: the config's, or fives-and-threes]
    #[arg(long)]
    pub game: Option<String>,
    #[command(flatten)]
    pub threads: Threads,
    /// Show what programs write on standard error
    #[arg(long)]
    pub bot_logs: bool,
}

#[derive(clap::Args)]
pub struct Threads {
    /// How many threads to use [default: one for each core]
    #[arg(id = "threads", long, value_name = "N", value_parser = threads)]
    pub count: Option<usize>,
}

#[derive(clap::Args)]
pub struct Seeds {
    /// The seed, which fixes the deals [default: the config's, or 1]
    #[arg(long, value_name = "S", conflicts_with = "seeds")]
    seed: Option<u64>,
    /// A range of seeds with both ends, or a list with commas
    #[arg(long, value_name = "A..B", value_parser = |text: &str| config::parse_seeds(text).map(Arc::<[u64]>::from))]
    seeds: Option<Arc<[u64]>>,
}

impl Seeds {
    /// Empty if neither flag is given.
    pub fn all(&self) -> &[u64] {
        self.seeds.as_deref().unwrap_or(self.seed.as_slice())
    }
}

// What `run` and `ablate` share.
#[derive(clap::Args)]
pub struct Running {
    #[command(flatten)]
    pub threads: Threads,
    /// First remove what pegout wrote in the folder, stored games included
    #[arg(long)]
    fresh: bool,
    /// Play this player's games again, and keep all others; may be repeated
    #[arg(long, value_name = "PLAYER")]
    redo: Vec<String>,
    /// Keep what programs write on standard error, under logs/ in the result folder
    #[arg(long)]
    pub bot_logs: bool,
}

impl Running {
    pub fn applied_to(&self, run: Run) -> Run {
        let run = self.threads.count.into_iter().fold(run, Run::threads);
        let run = self.redo.iter().fold(run, Run::redo);
        run.fresh(self.fresh).bot_logs(self.bot_logs).observer(progress::show_events())
    }
}

pub fn games(text: &str) -> Result<u64, String> {
    games_in(text, limits::GAMES)
}

pub fn games_in(text: &str, allowed: RangeInclusive<u64>) -> Result<u64, String> {
    let games = text.replace('_', "").parse().ok().filter(|games| allowed.contains(games));
    let (least, most) = allowed.into_inner();
    games.ok_or_else(|| format!("give a whole number of games from {least} to {most}"))
}

pub fn threads(text: &str) -> Result<usize, String> {
    let threads = text.parse().ok().filter(|threads| limits::THREADS.contains(threads));
    threads.ok_or_else(|| {
        format!("give a whole number of threads from 1 to {}", limits::THREADS.end())
    })
}
