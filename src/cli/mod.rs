//! The command line: one file a command.

mod advise;
mod bot;
mod learn;
mod output;
mod play;
mod serve;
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
    Serve(serve::Args),
    Play(play::Args),
    Bot(bot::Args),
    Advise(advise::Args),
    Learn(learn::Args),
}

pub(crate) fn main(app: &Pegout) -> ExitCode {
    let _ = ctrlc::set_handler(crate::engine::interrupt);
    let done = match Cli::parse().command {
        Command::Trains(args) => trains::run(&args),
        Command::Solve(args) => solve::run(&args),
        Command::Serve(args) => serve::run(app, &args),
        Command::Play(args) => play::run(app, &args),
        Command::Bot(args) => bot::run(app, &args),
        Command::Advise(args) => advise::run(app, &args),
        Command::Learn(args) => learn::run(app, &args),
    };
    match done {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            output::note(format_args!("error: {error}"));
            ExitCode::from(error.exit_status())
        }
    }
}
