//! Players that are other programs.

use std::path::PathBuf;
use std::sync::Arc;

use crate::engine::{Game, Tactic, Wire};

#[derive(Clone, Debug)]
pub(crate) enum Source {
    Command(Vec<String>),
    Haskell { file: PathBuf, function: String, include: Vec<PathBuf> },
}

#[derive(Clone, Debug)]
pub(crate) struct Options {
    pub folder: PathBuf,
    pub timeout_ms: u64,
    pub memory_mb: Option<u64>,
    pub files: Vec<PathBuf>,
}

#[derive(Debug)]
pub(crate) struct Program {
    source: Source,
    options: Options,
}

const UNBUILT: &str = "outside programs can't play yet";

impl Program {
    pub fn new(source: Source, options: Options) -> Result<Self, String> {
        Ok(Self { source, options })
    }

    pub fn fingerprint(&self) -> [u8; 32] {
        blake3::hash(self.describe().as_bytes()).into()
    }

    pub fn describe(&self) -> String {
        format!("{:?}", self.source)
    }

    pub fn prepare(&self) -> Result<(), String> {
        Err(UNBUILT.into())
    }

    pub fn tactic<G: Game>(self: &Arc<Self>, _: Wire<G>) -> Box<dyn Tactic<G>> {
        Box::new(|_: &G::View, candidates| candidates)
    }
}

pub(crate) struct Entrant {
    pub name: String,
    pub program: Result<Program, String>,
}

pub(crate) enum Pattern {
    Haskell { glob: String, function: Option<String>, include: Vec<PathBuf> },
    Command { glob: String, command: Vec<String> },
}

pub(crate) fn roster(_: &Pattern, _: &Options) -> Result<Vec<Entrant>, String> {
    Err(UNBUILT.into())
}

pub(crate) fn kill_all() {}
