//! Results go to standard output, and everything else to standard error.

use std::fmt::Display;
use std::io::{ErrorKind, Write};
use std::path::Path;

use itertools::Itertools;
use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use super::answers;
use crate::base::error::{Error, Result};
use crate::base::escape::printable;
use crate::player::Excluded;
use crate::run::{RunResult, publish};

/// Prints a result and ends the line. Like all else here, it lets nothing steer the terminal.
pub fn print(text: impl Display) -> Result<()> {
    print_line(&printable(&text.to_string()))
}

/// Prints a value as JSON, which escapes control characters itself.
pub fn print_json(value: &impl Serialize) -> Result<()> {
    print_line(&serde_json::to_string(value).expect("results can be written as JSON"))
}

/// A reader that has gone away is no failure.
fn print_line(text: &str) -> Result<()> {
    match writeln!(std::io::stdout().lock(), "{text}") {
        Err(cause) if cause.kind() != ErrorKind::BrokenPipe => {
            Err(Error::Failed(format!("cannot write the output: {cause}")))
        }
        _ => Ok(()),
    }
}

/// Tells the user how the work is going.
pub fn note(text: impl Display) {
    // With standard error closed there is nobody left to tell.
    let _ = writeln!(std::io::stderr().lock(), "{}", printable(&text.to_string()));
}

/// Tells the user of something that may be a mistake.
pub fn warn(text: impl Display) {
    note(format_args!("warning: {text}"));
}

/// Prints a run's summary, and where the rest is.
pub fn print_result(result: &RunResult, folder: &Path, as_json: bool) -> Result<()> {
    warn_of_excluded(result.excluded());
    if as_json {
        let mut digest = publish::digest(folder)?;
        digest["games_played"] = result.games_played().into();
        return print_json(&digest);
    }
    print(format_args!("{result}\n\n{}", answers::in_folder(folder)?))
}

/// As [`print_result`], for work that has failed if no game came of it.
pub fn print_run(result: &RunResult, folder: &Path, as_json: bool) -> Result<()> {
    print_result(result, folder, as_json)?;
    if result.has_games() { Ok(()) } else { Err(Error::Failed("nobody played".into())) }
}

pub fn warn_of_excluded(excluded: &Excluded) {
    for (name, reason) in excluded {
        let (first, more) = reason
            .split_once('\n')
            .map_or((&reason[..], ""), |(first, _)| (first, " … (see excluded.csv)"));
        warn(format_args!("{name} is left out: {first}{more}"));
    }
}

/// Rows as lines, with each cell but a row's last padded to its column's width.
pub fn columns(rows: &[Vec<String>]) -> String {
    let width = |column: usize| {
        let padded = rows.iter().filter(|row| column + 1 < row.len());
        padded.map(|row| row[column].width()).max().unwrap_or(0)
    };
    let widths: Vec<_> = (0..rows.iter().map(Vec::len).max().unwrap_or(0)).map(width).collect();
    let line = |row: &Vec<String>| {
        let cells = row.iter().zip(&widths).map(|(cell, width)| {
            cell.clone() + &" ".repeat(width.saturating_sub(cell.width()) + 2)
        });
        cells.collect::<String>().trim_end().to_owned()
    };
    rows.iter().map(line).join("\n")
}
