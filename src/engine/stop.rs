//! Asking long work to end early.

use std::cell::RefCell;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

/// Set by Ctrl-C, which ends the whole process and so is never taken back.
static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// Until some switch is thrown, no thread need look for its own. Searches ask at every node.
static ANY_REQUESTED: AtomicBool = AtomicBool::new(false);

thread_local! {
    /// The switch of the work that this thread is doing, if it has one.
    static CURRENT_STOP: RefCell<Option<Stop>> = const { RefCell::new(None) };
}

/// Whether the user has pressed Ctrl-C, or the run or search that this thread is in was stopped.
///
/// A slow tactic should look now and then, and return anything once it is true: the runner
/// discards the games in progress.
#[inline]
pub fn interrupted() -> bool {
    let of_this_thread =
        |stop: &Option<Stop>| stop.as_ref().map_or(INTERRUPTED.load(Relaxed), Stop::is_thrown);
    ANY_REQUESTED.load(Relaxed) && CURRENT_STOP.with_borrow(of_this_thread)
}

pub(crate) fn interrupt() {
    INTERRUPTED.store(true, Relaxed);
    ANY_REQUESTED.store(true, Relaxed);
}

/// A switch that ends one run or one search. Clones share it, and Ctrl-C throws every switch.
#[derive(Clone, Debug, Default)]
pub struct Stop {
    requested: Arc<AtomicBool>,
    deadline: Option<Instant>,
}

impl Stop {
    /// Asks the work to end.
    pub fn request(&self) {
        ANY_REQUESTED.store(true, Relaxed);
        self.requested.store(true, Relaxed);
    }

    /// A switch that ignores Ctrl-C and is thrown after this time, for work that must follow a Ctrl-C.
    pub(crate) fn after(limit: Duration) -> Self {
        ANY_REQUESTED.store(true, Relaxed);
        Self { deadline: Some(Instant::now() + limit), ..Self::default() }
    }

    fn is_thrown(&self) -> bool {
        match self.deadline {
            Some(deadline) => Instant::now() >= deadline,
            None => self.requested.load(Relaxed) || INTERRUPTED.load(Relaxed),
        }
    }

    /// Does some work during which this switch shows in [`interrupted`], for tactics to see.
    pub(crate) fn applied_to<T>(&self, work: impl FnOnce() -> T) -> T {
        /// Puts the outer switch back, after a panic too.
        struct Restore(Option<Stop>);
        impl Drop for Restore {
            fn drop(&mut self) {
                CURRENT_STOP.set(self.0.take());
            }
        }
        let _outer = Restore(CURRENT_STOP.replace(Some(self.clone())));
        work()
    }

    /// The switch of this thread's work, for the threads that help with it.
    pub(crate) fn current() -> Self {
        CURRENT_STOP.with_borrow(Clone::clone).unwrap_or_default()
    }

    /// Whether the work should end.
    #[inline]
    pub fn is_requested(&self) -> bool {
        self.requested.load(Relaxed) || interrupted()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_switch_interrupts_only_the_work_that_it_is_applied_to() {
        let stop = Stop::default();
        assert!(!stop.applied_to(interrupted));
        stop.request();
        assert!(stop.applied_to(|| Stop::default().is_requested()));
        assert!(!interrupted());
    }
}
