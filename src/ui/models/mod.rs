//! The view-models. Each has properties to show and commands to obey, and knows no screen.

mod background;
mod finished;
pub mod fives;
pub mod replay;
#[cfg(test)]
mod tests;
pub mod tic_tac_toe;
pub mod trains;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

pub use self::background::Searches;
use crate::base::text;

/// What a view can see and do. No method waits for the computer.
pub trait ViewModel: Send + 'static {
    type Properties: Serialize;
    type Command: DeserializeOwned;

    fn properties(&self) -> Self::Properties;

    /// Obeys a command, or refuses it and changes nothing.
    fn execute(&mut self, command: Self::Command) -> Result<(), Refusal>;

    /// Takes in a file as it was saved, or says why it can't be used.
    fn open(&mut self, _bytes: &[u8]) -> Result<(), Refusal> {
        refuse("This game reads no files.")
    }

    /// Whether work is under way, so that the view should go on calling [`Self::advance`].
    fn is_busy(&self) -> bool {
        false
    }

    /// Takes in finished work: one move at most, so that the view sets the pace.
    ///
    /// Returns whether there was any.
    fn advance(&mut self) -> bool {
        false
    }

    /// Gives up its searches and programs while nobody is looking. The game itself is kept.
    fn pause(&mut self) {}

    /// Goes on after a pause.
    fn resume(&mut self) {}
}

/// Why a command was not obeyed, as a sentence for the person.
#[derive(Debug, PartialEq, Eq, Serialize)]
pub struct Refusal(pub String);

fn refuse<T>(why: impl Into<String>) -> Result<T, Refusal> {
    Err(Refusal(why.into()))
}

fn decode(bytes: &[u8], limit_mb: usize) -> Result<String, Refusal> {
    if bytes.len() > limit_mb << 20 {
        return refuse(format!("The file is over the limit of {limit_mb} MB."));
    }
    text::decode(bytes).or_else(|cause| refuse(format!("The file can't be read: {cause}.")))
}

/// One of the two at the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub enum Side {
    You,
    Computer,
}

impl Side {
    pub fn other(self) -> Self {
        match self {
            Self::You => Self::Computer,
            Self::Computer => Self::You,
        }
    }
}
