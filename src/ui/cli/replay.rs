//! `pegout replay`.

use std::path::PathBuf;

use super::{flags, output};
use crate::base::error::Result;
use crate::run::Pegout;
use crate::run::records::{self, Replayed};

/// Show recorded games move by move
#[derive(clap::Args)]
pub struct Args {
    /// Game records, one JSON object a line
    file: PathBuf,
    /// Show nothing; score every move by the rules, and fail at the first difference
    #[arg(long)]
    check: bool,
    /// Supplies the rules for records that carry none
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    #[command(flatten)]
    rules: flags::Rules,
}

pub fn run(app: &Pegout, args: &Args) -> Result<()> {
    let definitions = app.definitions(args.config.as_deref(), args.rules.of_game(None))?;
    let show = |Replayed { number, text, .. }: Replayed<'_>| match args.check {
        true => Ok(true),
        false => output::print(format_args!("game {number}\n{text}")).map(|()| true),
    };
    match records::read(app, &definitions, &args.file, show)? {
        _ if !args.check => Ok(()),
        1 => output::print("the 1 game keeps to the rules"),
        games => output::print(format_args!("all {games} games keep to the rules")),
    }
}
