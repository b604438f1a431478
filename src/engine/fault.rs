//! Why a player failed to move.

use std::fmt;

use serde::{Deserialize, Serialize};

/// A failure to choose a move, which forfeits the game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault(Box<FaultReport>);

/// What an author needs to repeat a fault.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct FaultReport {
    pub kind: FaultKind,
    pub message: String,
    /// The line that a bot was sent; empty for other tactics.
    pub request: String,
    /// The end of what a bot wrote on standard error.
    pub stderr: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum FaultKind {
    /// A program could not be started at all.
    Start,
    Crash,
    Timeout,
    Memory,
    IllegalMove,
    Nonsense,
    EndlessOutput,
    /// A tactic written in Rust returned an error.
    Tactic,
    /// The machine ran out of something. This ends the work, and is never counted or stored.
    Machine,
}

impl FaultKind {
    /// The name in `faults.csv`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Start => "start",
            Self::Crash => "crash",
            Self::Timeout => "timeout",
            Self::Memory => "memory",
            Self::IllegalMove => "illegal-move",
            Self::Nonsense => "nonsense",
            Self::EndlessOutput => "endless-output",
            Self::Tactic => "tactic",
            Self::Machine => "machine",
        }
    }
}

impl Fault {
    /// A tactic's own failure, with a sentence for its author.
    pub fn new(message: impl Into<String>) -> Self {
        Self::from(FaultReport {
            kind: FaultKind::Tactic,
            message: message.into(),
            request: String::new(),
            stderr: String::new(),
        })
    }

    pub(crate) fn report(&self) -> &FaultReport {
        &self.0
    }
}

impl From<FaultReport> for Fault {
    fn from(report: FaultReport) -> Self {
        Self(Box::new(report))
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.message)?;
        match self.0.stderr.trim() {
            "" => Ok(()),
            stderr => write!(f, "; its standard error ends:\n{stderr}"),
        }
    }
}

impl std::error::Error for Fault {}
