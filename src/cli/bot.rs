//! `pegout bot`.

use crate::app::Pegout;
use crate::error::{Error, Result};

/// Not built yet
#[derive(clap::Args)]
pub struct Args {}

pub fn run(_: &Pegout, _: &Args) -> Result<()> {
    Err(Error::Failed("not built yet".into()))
}
