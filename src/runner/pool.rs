//! Workers that last as long as the run, each given a thread whenever there is work.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::erased::ErasedGame;
use super::worker::Worker;
use crate::base::error::{Error, Result};
use crate::base::threads;
use crate::engine::Stop;
use crate::player::Recipes;

pub struct WorkerPool {
    workers: Vec<Mutex<Box<dyn Worker>>>,
    failed: AtomicBool,
}

/// A panic is reported by the thread that had it, so the others needn't panic too.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl WorkerPool {
    /// With no count, one thread for each core.
    pub fn new(game: &dyn ErasedGame, recipes: &Recipes, threads: Option<usize>) -> Self {
        let count = threads.filter(|&count| count > 0).unwrap_or_else(threads::usual_count);
        let workers = (0..count).map(|_| Mutex::new(game.worker(recipes.clone()))).collect();
        Self { workers, failed: AtomicBool::new(false) }
    }

    pub fn threads(&self) -> usize {
        self.workers.len()
    }

    /// Whether some thread has given up, so that the others should.
    pub fn has_failed(&self) -> bool {
        self.failed.load(Relaxed)
    }

    /// Runs a task on every thread, with the thread's number and worker. The caller's stop
    /// applies to them all.
    pub fn work(&self, task: &(dyn Fn(usize, &mut dyn Worker) -> Result<()> + Sync)) -> Result<()> {
        self.failed.store(false, Relaxed);
        let stop = Stop::current();
        let done = threads::each(0..self.threads(), |thread| {
            let mut worker = lock(&self.workers[thread]);
            catch_unwind(AssertUnwindSafe(|| stop.applied_to(|| task(thread, &mut **worker))))
                .unwrap_or_else(|_| {
                    Err(Error::Failed("a tactic or a game panicked, as shown above".into()))
                })
                .inspect_err(|_| self.failed.store(true, Relaxed))
        });
        done?.into_iter().collect()
    }

    /// Does a task for each item, as threads come free. The results are in the items' order.
    pub fn map<T: Sync, U: Send>(
        &self,
        items: &[T],
        task: impl Fn(&T, &mut dyn Worker) -> Result<U> + Sync,
    ) -> Result<Vec<U>> {
        let next = AtomicUsize::new(0);
        let results = Mutex::new(items.iter().map(|_| None).collect::<Vec<_>>());
        self.work(&|_, worker| {
            while !self.has_failed() {
                let place = next.fetch_add(1, Relaxed);
                let Some(item) = items.get(place) else { break };
                let result = task(item, worker)?;
                lock(&results)[place] = Some(result);
            }
            Ok(())
        })?;
        Ok(lock(&results).drain(..).flatten().collect())
    }
}
