//! Idle processes, kept so that the next variant of a program need not start its own.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::process::Process;

/// A program's fingerprint and its arguments.
pub(super) type Key = ([u8; 32], Vec<String>);

/// Clones share the processes, which are dismissed with the last clone.
#[derive(Clone, Default)]
pub(crate) struct Idle(Arc<Mutex<Vec<Waiting>>>);

struct Waiting {
    key: Key,
    process: Option<Process>,
}

impl Idle {
    pub fn dismiss_all(&self) {
        self.waiting().clear();
    }

    pub(super) fn add(&self, key: Key, process: Process) {
        self.waiting().push(Waiting { key, process: Some(process) });
    }

    pub(super) fn take(&self, key: &Key) -> Option<Process> {
        let mut waiting = self.waiting();
        let index = waiting.iter().position(|one| one.key == *key)?;
        waiting.swap_remove(index).process.take()
    }

    fn waiting(&self) -> MutexGuard<'_, Vec<Waiting>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Waiting {
    fn drop(&mut self) {
        if let Some(process) = self.process.take() {
            process.dismiss();
        }
    }
}
