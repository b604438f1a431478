//! `pegout init`.

use std::fs::File;
use std::io::{ErrorKind, Write};
use std::path::PathBuf;

use super::output;
use crate::base::error::{Error, Result};

const STARTER: &str = include_str!("../../../configs/starter.toml");

/// Write a commented starter config
#[derive(clap::Args)]
pub struct Args {
    /// Where to write it
    #[arg(default_value = "pegout.toml")]
    file: PathBuf,
}

pub fn run(Args { file }: &Args) -> Result<()> {
    let written = File::create_new(file).and_then(|mut new| new.write_all(STARTER.as_bytes()));
    written.map_err(|cause| match cause.kind() {
        ErrorKind::AlreadyExists => {
            Error::bad_path("write", file, "it exists already; choose another name")
        }
        _ => Error::bad_path("write", file, cause),
    })?;
    output::print(format_args!("Wrote {0}. Edit it, then: pegout run {0}", file.display()))
}
