//! The command line: one file a command.

mod ablate;
mod advise;
mod answers;
mod bot;
mod calibrate;
mod check;
mod diff;
mod flags;
mod help;
mod init;
mod learn;
mod listings;
mod merge;
mod output;
mod pdf;
mod play;
mod progress;
mod replay;
mod report;
mod review;
mod run;
mod serve;
mod signals;
mod single_match;
mod solve;
mod trains;

use crate::engine::interrupted;
use std::ffi::OsString;
use std::iter;
use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::base::error::{Error, Result};
use crate::base::pool::thread_pool;
use crate::run::Pegout;

#[derive(Parser)]
#[command(name = "pegout", version, about)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Ablate(ablate::Args),
    Run(run::Args),
    Match(single_match::Args),
    Review(review::Args),
    Init(init::Args),
    Check(check::Args),
    /// List a game's tactics and their parameters
    Tactics(listings::Args),
    /// List a game's players
    Players(listings::Args),
    /// List the features that a game's expressions can use
    Features(listings::Args),
    /// List a game's rules and their defaults
    Rules(listings::Args),
    Replay(replay::Args),
    Advise(advise::Args),
    Report(report::Args),
    Diff(diff::Args),
    Merge(merge::Args),
    Bot(bot::Args),
    Trains(trains::Args),
    Solve(solve::Args),
    Learn(learn::Args),
    Play(play::Args),
    Serve(serve::Args),
    Calibrate(calibrate::Args),
    /// Print a script that completes commands in a shell
    Completions {
        /// The shell to complete in
        shell: clap_complete::Shell,
    },
}

impl Pegout {
    /// Runs the command on the process's command line, with errors and Ctrl-C handled.
    pub fn main(&self) -> ExitCode {
        let cli = parse(std::env::args_os()).unwrap_or_else(|usage| usage.exit());
        signals::handle();
        let Err(error) = with_full_stack(|| self.dispatch(cli.command)) else {
            return ExitCode::SUCCESS;
        };
        // Whatever else went wrong on the way out, the user asked to stop.
        let error = if interrupted() { Error::Interrupted } else { error };
        match error {
            Error::Interrupted => output::note(&error),
            _ => output::note(format_args!("error: {error}")),
        }
        ExitCode::from(error.exit_status())
    }

    /// Runs one command, given as its arguments without the program's name.
    ///
    /// ```
    /// pegout::Pegout::new().run(["match", "greedy", "random", "--games", "100"])?;
    /// # Ok::<(), pegout::Error>(())
    /// ```
    ///
    /// # Errors
    /// Whatever the command would have printed as its error.
    pub fn run(&self, args: impl IntoIterator<Item = impl Into<OsString>>) -> Result<()> {
        let words = iter::once("pegout".into()).chain(args.into_iter().map(Into::into));
        match parse(words) {
            Ok(cli) => self.dispatch(cli.command),
            Err(usage) if usage.use_stderr() => Err(Error::Input(usage.to_string())),
            Err(help) => output::print(help),
        }
    }

    fn dispatch(&self, command: Command) -> Result<()> {
        match command {
            Command::Ablate(args) => ablate::run(self, &args),
            Command::Run(args) => run::run(self, &args),
            Command::Match(args) => single_match::run(self, args),
            Command::Review(args) => review::run(self, &args),
            Command::Init(args) => init::run(&args),
            Command::Check(args) => check::run(self, &args),
            Command::Tactics(args) => listings::tactics(self, &args),
            Command::Players(args) => listings::players(self, &args),
            Command::Features(args) => listings::features(self, &args),
            Command::Rules(args) => listings::rules(self, &args),
            Command::Replay(args) => replay::run(self, &args),
            Command::Advise(args) => advise::run(self, &args),
            Command::Report(args) => report::run(&args),
            Command::Diff(args) => diff::run(&args),
            Command::Merge(args) => merge::run(&args),
            Command::Bot(args) => bot::run(self, &args),
            Command::Trains(args) => trains::run(&args),
            Command::Solve(args) => solve::run(self, &args),
            Command::Learn(args) => learn::run(self, &args),
            Command::Play(args) => play::run(self, &args),
            Command::Serve(args) => serve::run(self, &args),
            Command::Calibrate(args) => calibrate::run(&args),
            Command::Completions { shell } => {
                let (name, mut script) = (self.program_name(), Vec::new());
                clap_complete::generate(shell, &mut command_line(), name, &mut script);
                output::print(String::from_utf8_lossy(&script))
            }
        }
    }
}

fn command_line() -> clap::Command {
    help::arrange(Cli::command())
}

fn parse(words: impl Iterator<Item = OsString>) -> Result<Cli, clap::Error> {
    Cli::from_arg_matches(&command_line().try_get_matches_from(words)?)
}

/// Windows gives the main thread an eighth of the stack that other systems do.
fn with_full_stack(work: impl FnOnce() -> Result<()> + Send) -> Result<()> {
    if cfg!(windows) { thread_pool(Some(1), 1)?.install(work) } else { work() }
}
