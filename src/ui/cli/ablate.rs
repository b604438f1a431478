//! `pegout ablate`.

use std::path::{Path, PathBuf};

use super::{flags, output, pdf, progress};
use crate::base::error::Result;
use crate::base::escape::{command_line, with_slashes};
use crate::run::ablate::Ablate;
use crate::run::{Pegout, Run};

/// Show what each part of a player is worth, with no config
///
/// In a Haskell or Python file it takes the strongest player, and leaves out each of its tactics in
/// turn. Those are its list of tactics if it has one, and otherwise its guards and ifs. The config
/// that it plays is left in the result folder, as study.toml.
#[derive(clap::Args)]
pub struct Args {
    /// A .hs or .py file, or a list of built-in tactics such as win,block-win,highest
    #[arg(value_name = "FILE|TACTICS")]
    subject: String,
    /// The player in the file [default: the strongest in a short trial]
    #[arg(long, value_name = "NAME")]
    function: Option<String>,
    /// Its opponent, built in or from the same file; may be repeated [default: greedy]
    #[arg(long, value_name = "PLAYER")]
    against: Vec<String>,
    /// fives-and-threes, trains or tic-tac-toe, for a list of tactics [default: fives-and-threes]
    #[arg(long)]
    game: Option<String>,
    /// Games with and without each part, for each seed [default: 10000]
    #[arg(long, value_name = "N", value_parser = flags::games)]
    games: Option<u64>,
    #[command(flatten)]
    seeds: flags::Seeds,
    /// Rules in place of those that it was written for, as hand_size=7,chip_out_point=true
    #[arg(long, value_name = "RULE=VALUE,…")]
    rules: Option<String>,
    /// The result folder [default: results/<file's name>]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten)]
    running: flags::Running,
    #[command(flatten)]
    pdf: pdf::Flag,
    /// Print the findings as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(app: &Pegout, args: &Args) -> Result<()> {
    let (games, seeds, threads) = (args.games, args.seeds.all(), args.running.threads.count);
    let (subject, function, against) = (&args.subject, args.function.as_deref(), &args.against);
    let (rules, observer) = (args.rules.as_deref().unwrap_or(""), progress::observer());
    let game = args.game.as_deref();
    let ablate =
        Ablate { app, subject, function, against, game, games, seeds, rules, threads, observer };
    let folder = args.out.clone().unwrap_or_else(|| Path::new("results").join(ablate.name()));
    args.pdf.after(&folder, || {
        let study = ablate.write_study(&folder)?;
        let run = args.running.applied_to(Run::file(&study).out(&folder));
        output::print_run(&app.execute(&run)?, &folder, args.json)?;
        let again = command_line(&["pegout", "run", &with_slashes(&study)].map(String::from));
        output::note(format_args!("To go further, edit {}, and then: {again}", study.display()));
        Ok(())
    })
}
