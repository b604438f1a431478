//! How far a search may go.

use crate::base::error::Error;
use crate::engine::Stop;

/// When a search gives up looking further.
///
/// ```
/// use pegout::{Stop, search::Limits};
///
/// let stop = Stop::default();
/// let limits = Limits::NONE.depth(4).until(&stop);
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct Limits<'a> {
    depth: Option<u32>,
    stop: Option<&'a Stop>,
}

impl<'a> Limits<'a> {
    /// Search to the end of the game, however long that takes.
    pub const NONE: Self = Self { depth: None, stop: None };

    /// Looks at most this many moves ahead, and scores the positions there as they stand.
    #[must_use]
    pub const fn depth(self, moves: u32) -> Self {
        Self { depth: Some(moves), ..self }
    }

    /// Ends with [`Stopped`] once `stop` is requested, or Ctrl-C is pressed.
    #[must_use]
    pub const fn until(self, stop: &'a Stop) -> Self {
        Self { stop: Some(stop), ..self }
    }

    #[inline]
    pub(super) fn is_at_horizon(self) -> bool {
        self.depth == Some(0)
    }

    /// The limits one move further on, unless the search should stop.
    #[inline]
    pub(super) fn deeper(self) -> Result<Self, Stopped> {
        if self.stop.is_some_and(Stop::is_requested) {
            return Err(Stopped);
        }
        Ok(Self { depth: self.depth.map(|depth| depth - 1), ..self })
    }
}

/// A search was asked to stop before it knew the answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the search was stopped")]
pub struct Stopped;

impl From<Stopped> for Error {
    fn from(_: Stopped) -> Self {
        Self::Interrupted
    }
}
