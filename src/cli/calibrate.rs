//! `pegout calibrate`.

use crate::error::{Error, Result};

/// Not built yet
#[derive(clap::Args)]
pub struct Args {}

pub fn run(_: &Args) -> Result<()> {
    Err(Error::Failed("not built yet".into()))
}
