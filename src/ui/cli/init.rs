//! `pegout init`.

use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use super::output;
use crate::base::error::{Error, Result};

const STARTER: &str = include_str!("../../../configs/starter.toml");
const GAME_CONFIG: &str = include_str!("../../../examples/games/pig.toml");
const GAME: (&str, &str) = ("pig.py", include_str!("../../../examples/games/pig.py"));

/// Write a commented starter config
#[derive(clap::Args)]
pub struct Args {
    /// Where to write it
    #[arg(default_value = "pegout.toml")]
    file: PathBuf,
    /// Start from a small game in Python, written beside the config as pig.py
    #[arg(long)]
    own_game: bool,
}

pub fn run(Args { file, own_game }: &Args) -> Result<()> {
    let shown = file.display();
    if !own_game {
        write_new(file, STARTER, "choose another name")?;
        return output::print(format_args!("Wrote {shown}. Edit it, then: pegout run {shown}"));
    }
    let game = file.with_file_name(GAME.0);
    write_new(file, GAME_CONFIG, "choose another name")?;
    // The config would otherwise be left to play somebody else's file.
    write_new(&game, GAME.1, "choose another folder").inspect_err(|_| _ = fs::remove_file(file))?;
    let game = game.display();
    output::print(format_args!("Wrote {game} and {shown}. To play them: pegout run {shown}"))
}

fn write_new(file: &Path, text: &str, advice: &str) -> Result<()> {
    let written = File::create_new(file).and_then(|mut new| new.write_all(text.as_bytes()));
    written.map_err(|cause| match cause.kind() {
        ErrorKind::AlreadyExists => {
            Error::bad_path("write", file, format!("it exists already; {advice}"))
        }
        _ => Error::bad_path("write", file, cause),
    })
}
