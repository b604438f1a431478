//! A run's rayon pool, and the workers that its tasks check out.

use std::mem;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Mutex, MutexGuard, PoisonError};

use itertools::Itertools;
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

/// Turns a panic in a user's code into an error that ends the run.
pub fn catching_panics<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    let panicked = |_| Err(Error::Failed("a tactic or a game panicked, as shown above".into()));
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(panicked)
}

pub struct WorkerPool {
    pub threads: ThreadPool,
    /// Each thread's worker, which keeps that thread's bots running. It is absent while checked out.
    workers: Vec<Mutex<Option<Box<dyn Worker>>>>,
}

impl WorkerPool {
    pub fn new(game: &dyn ErasedGame, recipes: &Recipes, count: Option<usize>) -> Result<Self> {
        let threads = thread_pool(count, usize::MAX)?;
        let worker = |_| Mutex::new(Some(game.worker(recipes.clone())));
        let workers = (0..threads.current_num_threads()).map(worker).collect();
        Ok(Self { threads, workers })
    }

    /// The number of the thread that a task is on.
    pub fn current_thread(&self) -> usize {
        self.threads.current_thread_index().expect("tasks run in the pool")
    }

    /// Whether this thread is in the middle of a game. While a tactic waits for rayon work of its
    /// own, rayon offers the thread other tasks. It must decline them, or games would nest until the
    /// stack overflowed.
    pub fn is_mid_game(&self) -> bool {
        lock(&self.workers[self.current_thread()]).is_none()
    }

    /// Lends a task this thread's worker.
    pub fn with_worker<T>(
        &self,
        stop: &Stop,
        task: impl FnOnce(&mut dyn Worker) -> Result<T>,
    ) -> Result<T> {
        let slot = &self.workers[self.current_thread()];
        let mut worker = lock(slot).take().expect("no task starts in the middle of a game");
        let done = catching_panics(|| stop.applied_to(|| task(&mut *worker)));
        *lock(slot) = Some(worker);
        done
    }

    /// Does a task for each index below `count`, until one fails.
    pub fn for_each(
        &self,
        count: usize,
        task: &(dyn Fn(usize) -> Result<()> + Sync),
    ) -> Result<()> {
        let mut waiting = (0..count).collect_vec();
        while !waiting.is_empty() {
            let declined = Mutex::new(Vec::new());
            let offer = |index| {
                if self.is_mid_game() {
                    lock(&declined).push(index);
                    return Ok(());
                }
                task(index)
            };
            self.threads.install(|| waiting.into_par_iter().with_max_len(1).try_for_each(offer))?;
            waiting = mem::take(&mut lock(&declined));
        }
        Ok(())
    }

    /// Does a task for each item, under the caller's stop. The results are in the items' order.
    pub fn map<T: Sync, U: Send>(
        &self,
        items: &[T],
        task: impl Fn(&T, &mut dyn Worker) -> Result<U> + Sync,
    ) -> Result<Vec<U>> {
        let stop = Stop::current();
        let results = items.iter().map(|_| Mutex::new(None)).collect_vec();
        self.for_each(items.len(), &|index| {
            let result = self.with_worker(&stop, |worker| task(&items[index], worker))?;
            *lock(&results[index]) = Some(result);
            Ok(())
        })?;
        Ok(results.iter().filter_map(|result| lock(result).take()).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Indexed;
    use crate::games::tic_tac_toe;

    #[test]
    fn tasks_that_wait_for_a_rayon_pool_of_their_own_are_all_done_and_never_nest() {
        let game = Indexed::new(tic_tac_toe::catalogue());
        let pool = WorkerPool::new(&game, &Recipes::default(), Some(2)).unwrap();
        let (own_pool, numbers) = (thread_pool(Some(1), 1).unwrap(), (0..200).collect_vec());
        let doubled = pool.map(&numbers, |number, _| Ok(own_pool.install(|| 2 * number)));
        assert_eq!(doubled.unwrap(), (0..400).step_by(2).collect_vec());
    }
}
