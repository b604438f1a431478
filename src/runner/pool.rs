//! A run's rayon pool, and the workers that its tasks check out.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rayon::ThreadPool;
use rayon::prelude::*;

use super::erased::ErasedGame;
use super::worker::Worker;
use crate::base::error::{Error, Result};
use crate::base::pool::thread_pool;
use crate::engine::Stop;
use crate::player::Recipes;

/// A panic is reported by the thread that had it, so the others needn't panic too.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

pub struct WorkerPool {
    pub threads: ThreadPool,
    game: Arc<dyn ErasedGame>,
    recipes: Recipes,
    /// The worker that each thread used last, which has that thread's bots still running.
    idle: Vec<Mutex<Option<Box<dyn Worker>>>>,
}

impl WorkerPool {
    pub fn new(game: Arc<dyn ErasedGame>, recipes: Recipes, count: Option<usize>) -> Result<Self> {
        let threads = thread_pool(count, usize::MAX)?;
        let idle = (0..threads.current_num_threads()).map(|_| Mutex::default()).collect();
        Ok(Self { threads, game, recipes, idle })
    }

    /// The number of the thread that a task is on.
    pub fn current_thread(&self) -> usize {
        self.threads.current_thread_index().expect("tasks run in the pool")
    }

    /// Lends a task a worker. No lock is held meanwhile, since a tactic that uses rayon itself may
    /// have this thread start another task before it returns.
    pub fn with_worker<T>(
        &self,
        stop: &Stop,
        task: impl FnOnce(&mut dyn Worker) -> Result<T>,
    ) -> Result<T> {
        let slot = &self.idle[self.current_thread()];
        let last = lock(slot).take();
        let mut worker = last.unwrap_or_else(|| self.game.worker(self.recipes.clone()));
        let done = catch_unwind(AssertUnwindSafe(|| stop.applied_to(|| task(&mut *worker))));
        *lock(slot) = Some(worker);
        done.unwrap_or_else(|_| {
            Err(Error::Failed("a tactic or a game panicked, as shown above".into()))
        })
    }

    /// Does a task for each item, under the caller's stop. The results are in the items' order.
    pub fn map<T: Sync, U: Send>(
        &self,
        items: &[T],
        task: impl Fn(&T, &mut dyn Worker) -> Result<U> + Sync,
    ) -> Result<Vec<U>> {
        let stop = Stop::current();
        let task = |item| self.with_worker(&stop, |worker| task(item, worker));
        self.threads.install(|| items.par_iter().with_max_len(1).map(task).collect())
    }
}
