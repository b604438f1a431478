//! Asking long work to end early.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// Whether the user has pressed Ctrl-C.
///
/// A slow tactic should look now and then, and return anything once it is true: the runner
/// discards the games in progress.
#[inline]
pub fn interrupted() -> bool {
    INTERRUPTED.load(Relaxed)
}

pub(crate) fn interrupt() {
    INTERRUPTED.store(true, Relaxed);
}

/// A switch that ends one search. Clones share it, and Ctrl-C throws every switch.
#[derive(Clone, Debug, Default)]
pub struct Stop(Arc<AtomicBool>);

impl Stop {
    /// Asks the work to end.
    pub fn request(&self) {
        self.0.store(true, Relaxed);
    }

    /// Whether the work should end.
    #[inline]
    pub fn is_requested(&self) -> bool {
        self.0.load(Relaxed) || interrupted()
    }
}
