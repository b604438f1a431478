//! `pegout replay`.

use std::path::PathBuf;

use super::{flags, output};
use crate::base::error::{Error, Result};
use crate::base::text;
use crate::config::Definitions;
use crate::engine::record::game_named_in;
use crate::engine::{Game, Replay, Settings, interrupted};
use crate::games::fives_and_threes::FivesAndThrees;
use crate::run::Pegout;

const LINE_LIMIT_MB: u64 = 1024;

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
    let definitions =
        Definitions::load(app.games(), args.config.as_deref(), args.rules.of_game(None))?;
    let (file, mut games) = (args.file.display(), 0);
    for (line, number) in text::lines(&args.file, LINE_LIMIT_MB)?.zip(1..) {
        let line = &line?;
        if line.trim().is_empty() {
            continue;
        }
        if interrupted() {
            return Err(Error::Interrupted);
        }
        games += 1;
        let Replay { text, difference } =
            replay(app, &definitions, line.trim()).map_err(|cause| {
                Error::Input(format!(
                    "{file}, line {number}: not a game record: {cause}{}",
                    likely_cause(line)
                ))
            })?;
        if !args.check {
            output::print(format_args!("game {games}\n{text}"))?;
        }
        if let Some(difference) = difference {
            return Err(Error::Failed(format!("{file}: game {games}, {difference}")));
        }
    }
    match games {
        0 => Err(Error::Input(format!("{file} holds no games"))),
        1 if args.check => output::print("the 1 game keeps to the rules"),
        _ if args.check => output::print(format_args!("all {games} games keep to the rules")),
        _ => Ok(()),
    }
}

fn replay(app: &Pegout, definitions: &Definitions, line: &str) -> Result<Replay, String> {
    // Each line is parsed by itself, so the parser's own line number is always 1.
    let describe = |cause: serde_json::Error| cause.to_string().replace("line 1 column", "column");
    let game = game_named_in(line).map_err(describe)?;
    let name = game.as_deref().unwrap_or(FivesAndThrees::NAME);
    let game = app.games().find(name)?;
    let defaults = Settings::defaults(game.index().rules);
    let rules = if game.index().name == definitions.game.index().name {
        &definitions.rules
    } else {
        &defaults
    };
    game.replay(rules, line).map_err(describe)
}

fn likely_cause(line: &str) -> &'static str {
    if line.contains(['“', '”', '‘', '’']) {
        "\nJSON forbids curly quotes; use straight ones"
    } else if line.trim().starts_with('[') {
        "\nthis is a JSON array; write each game on a line of its own, with no brackets or commas between them"
    } else if !line.trim().starts_with('{') || !line.trim().ends_with('}') {
        "\neach game must be one whole JSON object on one line"
    } else {
        ""
    }
}
