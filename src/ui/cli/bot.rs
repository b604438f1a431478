//! `pegout bot`.

use std::io::{self, BufRead, ErrorKind, Read, Write};
use std::path::PathBuf;

use serde::Deserialize;

use super::output;
use crate::base::error::{Error, Result};
use crate::config::Overrides;
use crate::engine::interrupted;
use crate::run::Pegout;
use crate::runner::Responder;

const MAX_REQUEST_MB: u64 = 1;

/// Serve a player over the bot protocol
///
/// It reads a request on each line of standard input, and answers on standard output. Each request
/// gives the game and the rules.
#[derive(clap::Args)]
pub struct Args {
    /// A name, or a list of tactics such as win,block-win,highest
    player: String,
    /// Supplies players and tactics, for its own game
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
}

/// The player, made ready for one game.
struct Serving {
    /// How the runner starts that game's requests, so that they need not be read twice.
    opening: String,
    respond: Responder,
}

pub fn run(app: &Pegout, args: &Args) -> Result<()> {
    let mut serving = get_ready(app, args)?;
    let (mut requests, mut answers) = (io::stdin().lock(), io::stdout().lock());
    let (mut line, mut answer) = (Vec::new(), Vec::new());
    for number in 1u64.. {
        let refuse = |cause: String| Error::Input(format!("line {number}: {cause}"));
        line.clear();
        let read = requests.by_ref().take(MAX_REQUEST_MB << 20).read_until(b'\n', &mut line);
        match read.map_err(|cause| refuse(cause.to_string()))? as u64 {
            0 => break,
            length if length == MAX_REQUEST_MB << 20 => {
                return Err(refuse(format!("a request must be under {MAX_REQUEST_MB} MB")));
            }
            _ => {}
        }
        let request = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&line).trim_ascii();
        if request.is_empty() {
            continue;
        }
        answer.clear();
        respond(app, args, &mut serving, request, &mut answer).map_err(refuse)?;
        if interrupted() {
            return Err(Error::Interrupted);
        }
        answer.push(b'\n');
        match answers.write_all(&answer).and_then(|()| answers.flush()) {
            Err(cause) if cause.kind() == ErrorKind::BrokenPipe => break,
            written => written.map_err(|cause| Error::Failed(format!("cannot answer: {cause}")))?,
        }
    }
    Ok(())
}

/// The player in each game that has it. All this is done before the first read starts the clock.
fn get_ready(app: &Pegout, args: &Args) -> Result<Vec<Serving>> {
    let games = match &args.config {
        Some(_) => vec![None],
        None => app.games().names().map(Some).collect(),
    };
    let (mut ready, mut first_refusal) = (Vec::new(), None);
    for game in games {
        match serve(app, args, game) {
            Ok(serving) => ready.push(serving),
            Err(refusal) => _ = first_refusal.get_or_insert(refusal),
        }
    }
    first_refusal.filter(|_| ready.is_empty()).map_or(Ok(ready), Err)
}

fn serve(app: &Pegout, args: &Args, game: Option<&str>) -> Result<Serving> {
    let definitions = app.definitions(args.config.as_deref(), Overrides { game, rules: "" })?;
    let name = definitions.game.index().name;
    let player = definitions.ready_player(&args.player, output::warn)?;
    let respond = app.playable(&definitions).responder(definitions.recipes.clone(), player);
    let respond = respond.ok_or_else(|| Error::Input(format!("{name} has no bot protocol")))?;
    Ok(Serving { opening: opening(name), respond })
}

fn opening(game: &str) -> String {
    format!(r#"{{"game":"{game}""#)
}

fn respond(
    app: &Pegout,
    args: &Args,
    serving: &mut [Serving],
    request: &[u8],
    answer: &mut Vec<u8>,
) -> Result<(), String> {
    #[derive(Deserialize)]
    struct Heading {
        game: String,
    }

    let is_for_it = |game: &&mut Serving| request.starts_with(game.opening.as_bytes());
    if let Some(known) = serving.iter_mut().find(is_for_it) {
        return (known.respond)(request, answer);
    }
    let Heading { game } = serde_json::from_slice(request)
        .map_err(|cause| format!("this is not a request, a JSON object on one line: {cause}"))?;
    let game = app.games().find(&game)?.index().name;
    match serving.iter_mut().find(|one| one.opening == opening(game)) {
        Some(known) => (known.respond)(request, answer),
        None if args.config.is_some() => {
            Err(format!("the request is for {game}, but the config is not"))
        }
        None => Err(format!("the request is for {game}, which has no player `{}`", args.player)),
    }
}
