//! `pegout check`.

use std::path::PathBuf;
use std::time::Duration;

use indicatif::HumanDuration;

use super::{flags, output, progress};
use crate::base::counting::{count, counted};
use crate::base::error::Result;
use crate::run::Pegout;
use crate::run::check::Check;

/// Validate a config, try its outside players, and say how long it will take
///
/// A config with `command` or `haskell` runs those programs with your own rights, here too.
#[derive(clap::Args)]
pub struct Args {
    /// The config
    config: PathBuf,
    #[command(flatten)]
    rules: flags::Rules,
}

pub fn run(app: &Pegout, Args { config, rules }: &Args) -> Result<()> {
    let check = Check::read(app, config, &rules.text, progress::observer())?;
    if check.only_defines() {
        return output::print(format_args!(
            "{} is valid. It has nothing to play, but other commands can take it with --config",
            config.display()
        ));
    }
    let programs = check.programs();
    if !programs.is_empty() {
        output::note(
            "this config runs outside programs, with your own rights; run it only if you trust them:",
        );
        programs
            .iter()
            .for_each(|(name, program)| output::note(format_args!("  {name}: {program}")));
    }
    let forecast = check.forecast(app)?;
    let further = match forecast.further_games {
        0 => String::new(),
        games => format!(", and up to {} more in studies that stop by themselves", count(games)),
    };
    output::print(format_args!(
        "{} is valid: {}, {}, {}\nIt comes to {}{further}: about {} on {}",
        config.display(),
        counted(forecast.players as u64, "player"),
        counted(forecast.pairings as u64, "pairing"),
        counted(forecast.seeds as u64, "seed"),
        counted(forecast.games, "game"),
        HumanDuration(Duration::from_secs_f64(forecast.seconds.clamp(1.0, 1e15))),
        counted(forecast.threads as u64, "thread"),
    ))
}
