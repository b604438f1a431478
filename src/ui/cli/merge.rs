//! `pegout merge`.

use std::path::PathBuf;

use super::{output, progress};
use crate::base::error::Result;
use crate::run::merge::merge;

/// Join the shards of a run into one result folder
#[derive(clap::Args)]
pub struct Args {
    /// The folder of each shard, in any order
    #[arg(value_name = "DIR", required = true)]
    shards: Vec<PathBuf>,
    /// The result folder
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
}

pub fn run(Args { shards, out }: &Args) -> Result<()> {
    output::print_run(&merge(shards, out, &progress::observer())?, out, false)
}
