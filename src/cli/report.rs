//! `pegout report`.

use std::path::PathBuf;

use super::finished::{self, Finished};
use crate::error::{Error, Result};

/// Redraw a folder's tables, plots and documents from its stored tallies, playing nothing
#[derive(clap::Args)]
pub struct Args {
    /// A result folder
    #[arg(value_name = "DIR")]
    folder: PathBuf,
}

pub fn run(Args { folder }: &Args) -> Result<()> {
    let finished = Finished::read(folder)?;
    if let Some(shard) = finished.shard {
        return Err(Error::Input(format!(
            "{} is only shard {shard}; `pegout merge` joins the shards",
            folder.display()
        )));
    }
    finished.redraw(&finished::open_for_results(folder)?)
}
