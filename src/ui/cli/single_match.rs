//! `pegout match`.

use itertools::izip;
use std::fs::File;
use std::io::{BufRead, BufReader, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use super::{flags, output, progress};
use crate::base::counting::{count, counted};
use crate::base::disk::Replacement;
use crate::base::error::{Error, Result};
use crate::report::pages::{repeats_in, seats};
use crate::run::Pegout;
use crate::run::{Match, MatchResult, single_match};

/// Play one match between two players
///
/// A player is a name, or a list of tactics such as win,block-win,majority(at_least=5),highest.
#[derive(clap::Args)]
pub struct Args {
    /// The player that has seat P1 first
    a: String,
    /// Its opponent
    b: String,
    /// Exactly how many games [default: the config's, or 10000]
    #[arg(long, value_name = "N", value_parser = flags::games)]
    games: Option<u64>,
    #[command(flatten)]
    play: flags::Play,
    /// Open each pair of games with this many random moves [default: the config's, or 0]
    #[arg(long, value_name = "N")]
    random_moves: Option<u32>,
    /// Write every game to this file, for `pegout replay`
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(app: &Pegout, args: Args) -> Result<()> {
    let Args { a, b, games, play, random_moves, record, json } = args;
    let flags::Play { seed, config, rules, game, threads, bot_logs } = play;
    let (players, rules, threads, shows_logs) = ([a, b], rules.text, threads.count, bot_logs);
    let wanted =
        Match { players, games, seed, random_moves, threads, game, config, rules, shows_logs };
    let result = match record {
        Some(path) => play_into(app, &wanted, &path)?,
        None => single_match::play(app, &wanted, None, &progress::observer())?,
    };
    if json { output::print_json(&result) } else { output::print(describe(&result)) }
}

/// The file appears whole or not at all, and replaces nothing but an earlier record.
fn play_into(app: &Pegout, wanted: &Match, path: &Path) -> Result<MatchResult> {
    let refuse = |cause: String| Error::bad_path("write", path, cause);
    let play = |file: &File| {
        let mut writer = BufWriter::new(file);
        let failed = |cause| Error::failed_at("write", path, cause);
        let mut record = |line: &str| writeln!(writer, "{line}").map_err(failed);
        let result = single_match::play(app, wanted, Some(&mut record), &progress::observer())?;
        writer.flush().map_err(failed).map(|()| result)
    };
    match path.metadata() {
        // A pipe or a device is written to as it is.
        Ok(there) if !there.is_file() => {
            return play(&File::create(path).map_err(|cause| refuse(cause.to_string()))?);
        }
        Ok(there) if there.len() == 0 => {}
        Ok(_) if holds_records(path) => {
            output::note(format_args!("replacing the records in {}", path.display()))
        }
        Ok(_) => return Err(refuse("it exists, and is not a file of game records".into())),
        Err(_) => {}
    }
    let partial = Replacement::beside(path).map_err(|cause| refuse(cause.kind().to_string()))?;
    let result = play(&partial.file)?;
    partial.finish(&[]).map_err(|cause| Error::failed_at("write", path, cause))?;
    Ok(result)
}

fn holds_records(path: &Path) -> bool {
    let mut line = String::new();
    let read =
        File::open(path).and_then(|file| BufReader::new(file.take(1 << 20)).read_line(&mut line));
    read.is_ok()
        && serde_json::from_str::<serde_json::Value>(&line)
            .is_ok_and(|record| record.get("winner").is_some())
}

fn describe(result: &MatchResult) -> String {
    let MatchResult {
        players: [a, b],
        games,
        wins,
        draws,
        faults,
        win_rate,
        ci,
        different_games,
        seating,
    } = result;
    let mut rows = Vec::new();
    for (name, &wins, &faults) in izip!([a, b], wins, faults) {
        let mut row = vec![name.clone(), format!("{} won", count(wins))];
        row.extend((faults > 0).then(|| format!("{} forfeited", count(faults))));
        rows.push(row);
    }
    if *draws > 0 {
        rows.push(vec!["neither".into(), format!("{} drawn", count(*draws))]);
    }
    let [rate, low, high] = [win_rate, &ci[0], &ci[1]].map(|fraction| 100.0 * fraction);
    let games = counted(*games, "game");
    let doubt = match different_games {
        None => format!(" (95% interval {low:.2}% to {high:.2}%)"),

        Some(_) => format!(
            "\nThey {}\nTo open each pair of games with the same random moves, add --random-moves 2, or \
             `random_moves = 2` in a config.",
            repeats_in(*different_games, &games)
        ),
    };
    let seats = seats::meaning_of_figures(*seating).map(|it| format!("\n{it}")).unwrap_or_default();
    format!(
        "{}\n{a} scores {rate:.2}% against {b} in {games}{doubt}{seats}",
        output::columns(&rows)
    )
}
