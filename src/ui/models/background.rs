//! Thinking that happens off the view's thread: bounded, and cancelled when nobody wants it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};
use std::thread;
use std::time::Duration;

use crate::engine::Stop;

const QUEUE_POLL: Duration = Duration::from_millis(10);

/// A limit on searches at once, which clones share. A search waits until a slot is free.
#[derive(Clone)]
pub struct Searches {
    free: Arc<AtomicUsize>,
}

/// The asker's end of a piece of work. Dropping it cancels the work.
pub(super) struct Job<T> {
    answer: Receiver<T>,
    stop: Stop,
    started: Arc<AtomicBool>,
}

/// The worker's end of a piece of work.
pub(super) struct Task<T> {
    searches: Searches,
    answer: Sender<T>,
    stop: Stop,
    started: Arc<AtomicBool>,
}

/// The worker ended without an answer.
pub(super) struct Lost;

struct Slot<'a>(&'a Searches);

impl Searches {
    pub fn at_most(slots: usize) -> Self {
        Self { free: Arc::new(slots.into()) }
    }

    pub(super) fn task<T>(&self) -> (Task<T>, Job<T>) {
        let (sender, answer) = mpsc::channel();
        let job = Job { answer, stop: Stop::default(), started: Arc::default() };
        let (stop, started) = (job.stop.clone(), job.started.clone());
        (Task { searches: self.clone(), answer: sender, stop, started }, job)
    }

    /// Does the work on a thread of its own.
    pub(super) fn spawn<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Stop) -> T + Send + 'static,
    ) -> Job<T> {
        let (task, job) = self.task();
        // If no thread can start, the task is dropped and the job is `Lost`.
        let _ = thread::Builder::new().spawn(|| task.run(work));
        job
    }

    pub(super) fn are_all_taken(&self) -> bool {
        self.free.load(Relaxed) == 0
    }

    fn wait_for_slot(&self, stop: &Stop) -> Option<Slot<'_>> {
        while !stop.is_requested() {
            if self.free.try_update(Relaxed, Relaxed, |free| free.checked_sub(1)).is_ok() {
                return Some(Slot(self));
            }
            thread::sleep(QUEUE_POLL);
        }
        None
    }
}

impl Drop for Slot<'_> {
    fn drop(&mut self) {
        self.0.free.fetch_add(1, Relaxed);
    }
}

impl<T> Task<T> {
    pub fn run(self, work: impl FnOnce(&Stop) -> T) {
        if let Some(_slot) = self.searches.wait_for_slot(&self.stop) {
            self.started.store(true, Relaxed);
            // The asker may have gone.
            let _ = self.answer.send(self.stop.applied_to(|| work(&self.stop)));
        }
    }
}

impl<T> Job<T> {
    /// How the work ended, if it has.
    pub fn take(&self) -> Option<Result<T, Lost>> {
        match self.answer.try_recv() {
            Ok(answer) => Some(Ok(answer)),
            Err(TryRecvError::Disconnected) => Some(Err(Lost)),
            Err(TryRecvError::Empty) => None,
        }
    }

    /// Ends a sentence such as "It is thinking", with what holds it up if anything does.
    pub fn progress(&self, searches: &Searches) -> &'static str {
        let is_queued = !self.started.load(Relaxed) && searches.are_all_taken();
        if is_queued { ", once another game's search ends…" } else { "…" }
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.stop.request();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ui::models::tests::wait_for;

    #[test]
    fn a_search_waits_for_a_slot_which_cancelling_another_frees() {
        let searches = Searches::at_most(1);
        let endless = searches.spawn(|stop| wait_for(|| stop.is_requested().then_some(())));
        wait_for(|| endless.started.load(Relaxed).then_some(()));
        let quick = searches.spawn(|_| 7);
        thread::sleep(3 * QUEUE_POLL);
        assert!(quick.take().is_none());
        assert!(quick.progress(&searches).contains("another game"));
        drop(endless);
        assert!(matches!(wait_for(|| quick.take()), Ok(7)));
    }

    #[test]
    fn a_search_that_panics_is_lost_and_frees_its_slot() {
        let searches = Searches::at_most(1);
        let broken: Job<()> = searches.spawn(|_| panic!("a broken tactic"));
        assert!(wait_for(|| broken.take()).is_err());
        assert_eq!(searches.free.load(Relaxed), 1);
    }
}
