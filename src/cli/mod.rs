//! The command line: one file a command.

mod output;
mod solve;
mod trains;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::app::Pegout;

#[derive(Parser)]
#[command(name = "pegout", version, about)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Trains(trains::Args),
    Solve(solve::Args),
}

pub(crate) fn main(_app: &Pegout) -> ExitCode {
    let _ = ctrlc::set_handler(crate::engine::interrupt);
    let done = match Cli::parse().command {
        Command::Trains(args) => trains::run(&args),
        Command::Solve(args) => solve::run(&args),
    };
    match done {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            output::note(format_args!("error: {error}"));
            ExitCode::from(error.exit_status())
        }
    }
}
