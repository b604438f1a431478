//! `pegout trains`.

use std::path::{Path, PathBuf};

use super::output;
use crate::base::diagnostic::Mistake;
use crate::base::error::{Error, Result};
use crate::base::text;
use crate::games::trains::{Operation, Placement, Remark, Table};

const FILE_LIMIT_MB: u64 = 1;

/// Play train dominoes from a file of hands and trains
#[derive(clap::Args)]
pub struct Args {
    /// one-player-one-move, one-player-many-moves, many-players-one-move or many-players-many-moves
    operation: Operation,
    /// A plain-text file: one pair (hands, trains), or a line for each hand and then for each train
    file: PathBuf,
    /// A file with a line for each train, if the first has only the hands
    trains: Option<PathBuf>,
    /// The ways to place a tile, in the order to try them
    #[arg(
        long,
        value_name = "LIST",
        value_delimiter = ',',
        default_value = "front,front-flipped,back,back-flipped"
    )]
    placements: Vec<Placement>,
    /// How to print the trains
    #[arg(long, value_enum, ignore_case = true, default_value_t = Format::Plain)]
    format: Format,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// One train a line
    Plain,
    /// "Result", each train in double quotes, then ""
    Quoted,
}

pub fn run(args: &Args) -> Result<()> {
    let mut table = read(&args.file, args.trains.as_deref())?;
    args.operation.run(&mut table, &args.placements);
    let mut trains = args.operation.players(&table).iter().map(|player| player.train().to_string());
    match args.format {
        Format::Plain => trains.try_for_each(output::print),
        Format::Quoted => {
            let mut lines = ["Result".into()].into_iter().chain(trains).chain([String::new()]);
            lines.try_for_each(|line| output::print(format_args!("\"{line}\"")))
        }
    }
}

fn read(first: &Path, second: Option<&Path>) -> Result<Table> {
    let mut text = text::read(first, FILE_LIMIT_MB)? + "\n";
    let boundary = text.len();
    let parsed = match second {
        Some(trains) => {
            text += &text::read(trains, FILE_LIMIT_MB)?;
            Table::parse_joined(&text, boundary)
        }
        None => Table::parse(&text),
    };
    // The file that a remark is about, and its part of the text.
    let file_of = |remark: &Remark| match second.filter(|_| remark.span.start >= boundary) {
        Some(trains) => (trains.display().to_string(), boundary..text.len()),
        None => (first.display().to_string(), 0..boundary),
    };
    let (table, warnings) = parsed.map_err(|remark| {
        let (origin, part) = file_of(&remark);
        let span = remark.span.start - part.start..remark.span.end - part.start;
        Error::Input(Mistake::new(span, remark.to_string()).render(&origin, &text[part]))
    })?;
    for warning in warnings {
        output::warn(format_args!("{}, {warning}", file_of(&warning).0));
    }
    if table.players().is_empty() {
        output::warn(format_args!("{} has no hands and no trains", first.display()));
    }
    Ok(table)
}
