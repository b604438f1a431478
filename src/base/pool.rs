//! Starting a rayon pool.

use std::thread::available_parallelism;

use rayon::{ThreadPool, ThreadPoolBuilder};

use super::error::{Error, Result};

/// As much as a main thread usually has, since a user's tactic may search deeply.
const STACK_BYTES: usize = 8 << 20;

/// A pool of at most `most` threads. With no count, it has one for each core.
pub fn thread_pool(count: Option<usize>, most: usize) -> Result<ThreadPool> {
    let cores = || available_parallelism().map_or(1, usize::from);
    let count = count.filter(|&count| count > 0).unwrap_or_else(cores).min(most).max(1);
    let pool = ThreadPoolBuilder::new().num_threads(count).stack_size(STACK_BYTES).build();
    pool.map_err(|cause| Error::Failed(format!("cannot start the threads: {cause}")))
}
