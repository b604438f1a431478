//! Reading a file of game records.

use std::path::Path;

use super::Pegout;
use crate::base::error::{Error, Result};
use crate::base::text;
use crate::config::Definitions;
use crate::engine::record::game_named_in;
use crate::engine::{Game, Replay, Settings, interrupted};
use crate::games::fives_and_threes::FivesAndThrees;

const LINE_LIMIT_MB: u64 = 1024;

/// One line of the file, gone through by the rules.
pub struct Replayed<'a> {
    /// Among the file's games, from 1.
    pub number: u64,
    pub game: &'static str,
    pub line: &'a str,
    /// The game move by move, as far as it keeps to the rules.
    pub text: &'a str,
}

/// Shows `visit` each game for as long as it wants more, and fails after the first that breaks the
/// rules. Gives how many were read.
pub fn read(
    app: &Pegout,
    definitions: &Definitions,
    path: &Path,
    mut visit: impl FnMut(Replayed<'_>) -> Result<bool>,
) -> Result<u64> {
    let (file, mut games) = (path.display(), 0);
    for (line, number) in text::lines(path, LINE_LIMIT_MB)?.zip(1..) {
        let line = line?;
        let line = line.trim();
        if line.is_empty() {
            continue;
        }
        if interrupted() {
            return Err(Error::Interrupted);
        }
        games += 1;
        let (game, Replay { text, difference, .. }) =
            replay(app, definitions, line).map_err(|cause| {
                let hint = likely_cause(line);
                Error::Input(format!("{file}, line {number}: not a game record: {cause}{hint}"))
            })?;
        let wants_more = visit(Replayed { number: games, game, line, text: &text })?;
        if let Some(difference) = difference {
            return Err(Error::Failed(format!("{file}: game {games}, {difference}")));
        }
        if !wants_more {
            break;
        }
    }
    if games == 0 { Err(Error::Input(format!("{file} holds no games"))) } else { Ok(games) }
}

fn replay(
    app: &Pegout,
    definitions: &Definitions,
    line: &str,
) -> Result<(&'static str, Replay), String> {
    // Each line is parsed by itself, so the parser's own line number is always 1.
    let describe = |cause: serde_json::Error| cause.to_string().replace("line 1 column", "column");
    let game = game_named_in(line).map_err(describe)?;
    let name = game.as_deref().unwrap_or(FivesAndThrees::NAME);
    let game = app.games().find(name)?;
    let defaults = Settings::defaults(game.index().rules);
    let is_configured = game.index().name == definitions.game.index().name;
    let rules = if is_configured { &definitions.rules } else { &defaults };
    Ok((game.index().name, game.replay(rules, line).map_err(describe)?))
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
