//! `pegout merge`.

use std::path::PathBuf;

use super::{output, pdf, progress};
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
    #[command(flatten)]
    pdf: pdf::Flag,
    /// Print the findings as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(Args { shards, out, pdf, json }: &Args) -> Result<()> {
    pdf.after(out, || output::print_run(&merge(shards, out, &progress::observer())?, out, *json))
}
