//! `pegout report`.

use std::path::PathBuf;

use super::{output, pdf, progress};
use crate::base::error::Result;
use crate::run::publish::redraw;

/// Redraw a result folder from its stored games, playing nothing
#[derive(clap::Args)]
pub struct Args {
    /// A result folder
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    #[command(flatten)]
    pdf: pdf::Flag,
    /// Print the findings as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(Args { folder, pdf, json }: &Args) -> Result<()> {
    pdf.after(folder, || {
        output::print_result(&redraw(folder, &progress::observer())?, folder, *json)
    })
}
