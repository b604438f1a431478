//! `pegout trains`.

use std::path::PathBuf;

use super::output;
use crate::base::diagnostic::Mistake;
use crate::base::error::{Error, Result};
use crate::base::text;
use crate::games::trains::{Operation, Placement, Table};

const FILE_LIMIT_MB: u64 = 1;

/// Play train dominoes from a file of hands and trains
#[derive(clap::Args)]
pub struct Args {
    /// one-player-one-move, one-player-many-moves, many-players-one-move or many-players-many-moves
    operation: Operation,
    /// A plain-text file that holds one pair (hands, trains)
    file: PathBuf,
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
    let text = text::read(&args.file, FILE_LIMIT_MB)?;
    let origin = args.file.display().to_string();
    let (mut table, warnings) = Table::parse(&text).map_err(|remark| {
        Error::Input(Mistake::new(remark.span.clone(), remark.to_string()).render(&origin, &text))
    })?;
    for warning in warnings {
        output::warn(format_args!("{origin}, {warning}"));
    }
    if table.players().is_empty() {
        output::warn(format_args!("{origin} has no hands and no trains"));
    }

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
