//! The ways in which a command can end badly.

use std::fmt::Display;
use std::path::Path;

use super::diagnostic::ConfigError;

/// Why a command failed. The text is written for the user.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Bad usage or input: exit status 2.
    #[error("{0}")]
    Input(String),
    /// The work itself failed: exit status 1.
    #[error("{0}")]
    Failed(String),
    /// The user pressed Ctrl-C, or the run's [`Stop`](crate::Stop) was requested: exit status 130.
    #[error("interrupted")]
    Interrupted,
    /// A config has mistakes: exit status 2.
    #[error("{0}")]
    Config(ConfigError),
}

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    /// The exit status that the program ends with.
    pub fn exit_status(&self) -> u8 {
        match self {
            Self::Failed(_) => 1,
            Self::Input(_) | Self::Config(_) => 2,
            Self::Interrupted => 130,
        }
    }

    /// A path that the user gave can't be used, found before any work is done.
    pub(crate) fn bad_path(verb: &str, path: &Path, cause: impl Display) -> Self {
        Self::Input(format!("cannot {verb} {}: {cause}", path.display()))
    }

    /// A file failed us in the middle of the work.
    pub(crate) fn failed_at(verb: &str, path: &Path, cause: impl Display) -> Self {
        Self::Failed(format!("cannot {verb} {}: {cause}", path.display()))
    }
}
