//! Asking long work to end early.

use std::cell::RefCell;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

thread_local! {
    /// The switch of the work that this thread is doing, if it has one.
    static GOVERNOR: RefCell<Option<Stop>> = const { RefCell::new(None) };
}

/// Whether the user has pressed Ctrl-C, or has left the game that this thread is thinking about.
///
/// A slow tactic should look now and then, and return anything once it is true: the runner
/// discards the games in progress.
#[inline]
pub fn interrupted() -> bool {
    INTERRUPTED.load(Relaxed)
        || GOVERNOR.with_borrow(|stop| stop.as_ref().is_some_and(|stop| stop.0.load(Relaxed)))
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

    /// Does some work during which this switch shows in [`interrupted`], for tactics to see.
    pub(crate) fn governing<T>(&self, work: impl FnOnce() -> T) -> T {
        let outer = GOVERNOR.replace(Some(self.clone()));
        let done = work();
        GOVERNOR.set(outer);
        done
    }

    /// Whether the work should end.
    #[inline]
    pub fn is_requested(&self) -> bool {
        self.0.load(Relaxed) || interrupted()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_switch_interrupts_only_the_work_that_it_governs() {
        let stop = Stop::default();
        assert!(!stop.governing(interrupted));
        stop.request();
        assert!(stop.governing(|| Stop::default().is_requested()));
        assert!(!interrupted());
    }
}
