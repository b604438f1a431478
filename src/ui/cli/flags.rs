//! Values that several commands take.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use crate::base::limits;
use crate::config::Overrides;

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
    /// [default: the config's first, or 1]
    #[arg(long, value_name = "S")]
    pub seed: Option<u64>,
    /// Supplies the game, rules, players and tactics
    #[arg(long, value_name = "FILE")]
    pub config: Option<PathBuf>,
    #[command(flatten)]
    pub rules: Rules,
    /// [default: the config's, or fives-and-threes]
    #[arg(long)]
    pub game: Option<String>,
    /// [default: one for each core]
    #[arg(long, value_name = "N", value_parser = threads)]
    pub threads: Option<usize>,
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
