//! Work shared among threads that end with it.

use std::{io, panic, thread};

use super::error::{Error, Result};

/// One for each core.
pub fn usual_count() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}

/// Does a task for each item, all at once, and gives the results in order. The last is done on this
/// thread.
pub fn each<T: Send, U: Send>(
    items: impl IntoIterator<Item = T>,
    task: impl Fn(T) -> U + Sync,
) -> Result<Vec<U>> {
    let (mut items, task): (Vec<_>, _) = (items.into_iter().collect(), &task);
    let last = items.pop();
    thread::scope(|scope| {
        let start = |item| thread::Builder::new().spawn_scoped(scope, move || task(item));
        let others = items.into_iter().map(start).collect::<io::Result<Vec<_>>>();
        let others =
            others.map_err(|cause| Error::Failed(format!("cannot start the threads: {cause}")))?;
        let own = last.map(task);
        let others = others.into_iter().map(|other| other.join());
        Ok(others
            .map(|done| done.unwrap_or_else(|cause| panic::resume_unwind(cause)))
            .chain(own)
            .collect())
    })
}

/// Does some work on a thread with a stack of this size, and waits for it.
pub fn with_stack<T: Send>(bytes: usize, work: impl FnOnce() -> T + Send) -> Result<T> {
    thread::scope(|scope| {
        let thread = thread::Builder::new().stack_size(bytes).spawn_scoped(scope, work);
        let thread =
            thread.map_err(|cause| Error::Failed(format!("cannot start a thread: {cause}")))?;
        Ok(thread.join().unwrap_or_else(|cause| panic::resume_unwind(cause)))
    })
}
