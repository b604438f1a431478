//! The time that a program's first answer may take beyond a move's.
//!
//! The clock starts when a request is read, but a pipe through `tee`, or Node's `readline`, reads
//! long before the program is ready. So its first start shows how long it needs.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

/// The grace for a program whose start-up has not been timed yet.
pub const FIRST_GRACE: Duration = Duration::from_secs(10);

/// The longest that a first answer has taken; zero if none came.
#[derive(Debug, Default)]
pub struct StartUp(Mutex<Option<Duration>>);

impl StartUp {
    pub fn grace(&self) -> Duration {
        // The margin is wide, since several processes may start at once on a busy machine.
        self.longest().map_or(FIRST_GRACE, |longest| FIRST_GRACE.min(3 * longest))
    }

    pub fn note(&self, taken: Duration) {
        let mut longest = self.longest();
        *longest = Some(taken).max(*longest);
    }

    fn longest(&self) -> MutexGuard<'_, Option<Duration>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
