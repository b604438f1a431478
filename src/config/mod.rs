//! Reading TOML: its keys, and the rules, tactics and players that it defines.
//!
//! A mistake is noted with its place in the text, and reading goes on to find the rest.

mod branches;
mod cast;
pub(crate) mod cautions;
mod definitions;
mod document;
mod entries;
mod fields;
mod inside;
pub(crate) mod notes;
mod passed_over;
mod players;
mod programs;
pub(crate) mod referee;
pub(crate) mod resolved;
mod rosters;
pub(crate) mod rules;
mod seated;
pub(crate) mod seeds;
mod tactics;

use std::path::{Path, PathBuf};

use crate::base::error::Result;
use crate::base::text;

pub(crate) use definitions::{Definitions, Needed};
pub(crate) use document::{Document, Item, Node};
pub(crate) use fields::Fields;
pub(crate) use notes::read_notes;
pub(crate) use seeds::{check_seeds, parse_seeds, write_seeds};

/// The largest config, notes file or file that a parameter names.
const FILE_LIMIT_MB: u64 = 4;

/// In place of a config's file.
pub const STANDARD_INPUT: &str = "-";

/// A config's text, and where it came from.
#[derive(Clone)]
pub(crate) struct Source {
    /// What messages call it.
    pub origin: String,
    pub text: String,
    /// What its paths are relative to.
    pub folder: PathBuf,
}

impl Source {
    pub fn read(path: &Path) -> Result<Self> {
        if path == STANDARD_INPUT {
            let text =
                text::read_from(std::io::stdin().lock(), "standard input".as_ref(), FILE_LIMIT_MB)?;
            return Ok(Self::of_text("the config", &text));
        }
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
        Ok(Self {
            origin: path.display().to_string(),
            text: text::read(path, FILE_LIMIT_MB)?,
            folder: folder.unwrap_or(Path::new(".")).into(),
        })
    }

    /// A config that is in no file. Its paths start from the current folder.
    pub fn of_text(origin: &str, text: &str) -> Self {
        Self { origin: origin.into(), text: text::unified(text), folder: ".".into() }
    }
}

/// What a command says beside its config.
#[derive(Clone, Copy, Default)]
pub(crate) struct Overrides<'a> {
    /// What `--game` says, or the game that the command is for.
    pub game: Option<&'a str>,
    /// What `--rules` says.
    pub rules: &'a str,
}
