//! Playing jobs as rayon tasks.
//!
//! A task plays its job from the front, in slices that are sized by time. A thread with nothing to
//! do steals the far half of what is left. So a thread keeps to one job for as long as it can, its
//! slices join into few batches, and its bots stay up.

use std::ops::Range;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::SyncSender;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use super::Pairing;
use super::observer::Progress;
use super::pool::{WorkerPool, catching_panics, lock};
use super::questions::{Outcome, Outcomes};
use super::shared::Sharing;
use super::worker::Worker;
use crate::base::error::Result;
use crate::engine::Stop;
use crate::player::Recipes;

/// How often a task reports. It bounds the time for which threads are idle at the end of a run.
const SLICE: Duration = Duration::from_millis(10);
/// For programs that take many requests at once. The few games of a short slice give them few at a
/// time, which is slow, and so would keep the slices short.
const LONG_SLICE: Duration = Duration::from_millis(100);
/// Each pairing adds to the cost of a slice, and a record to a batch. So both last longer for a
/// family of more than this many.
const USUAL_FAMILY: f64 = 32.0;

/// Some of a question's games.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Part {
    /// The index of a request's seed, or of an audit's block.
    pub series: usize,
    pub seed: u64,
    /// Pairs of games. A part that can't be cut counts as the one pair `0..1`.
    pub pairs: Range<u64>,
}

/// The same part of some questions of one family.
#[derive(Clone)]
pub struct Job {
    pub family: usize,
    /// The indices of the questions.
    pub questions: Arc<[usize]>,
    pub part: Part,
}

impl Job {
    fn len(&self) -> u64 {
        self.part.pairs.end - self.part.pairs.start
    }

    /// By how much its slices and batches last longer than usual.
    pub fn stretch(&self) -> f64 {
        (self.questions.len() as f64 / USUAL_FAMILY).max(1.0)
    }

    /// Whether `next` starts where this ends.
    pub fn leads_to(&self, next: &Self) -> bool {
        let (Self { questions, part, .. }, start) = (self, next.part.pairs.start);
        (questions, part.series, part.pairs.end) == (&next.questions, next.part.series, start)
    }

    /// Removes up to this many pairs from its start.
    fn take_front(&mut self, pairs: u64) -> Self {
        let mut front = self.clone();
        self.part.pairs.start += pairs.min(self.len());
        front.part.pairs.end = self.part.pairs.start;
        front
    }

    fn take_far_half(&mut self) -> Self {
        let near = self.take_front(self.len() / 2);
        std::mem::replace(self, near)
    }
}

/// A job that has been played, with what came of it for each of its questions.
pub struct Slice {
    pub job: Job,
    pub thread: usize,
    pub started: Instant,
    pub outcomes: Vec<Outcome>,
}

type PlayJob<'a> = dyn Fn(&Job, &mut dyn Worker) -> Result<Outcomes> + Sync + 'a;

/// What the tasks of one piece of work share. It is the same for every kind of question.
pub struct Tasks<'a> {
    pub pool: &'a WorkerPool,
    pub recipes: &'a Recipes,
    pub stop: Stop,
    pub play_job: &'a PlayJob<'a>,
    pub games_in: &'a (dyn Fn(&Job) -> u64 + Sync),
    /// Each question's pairing.
    pub pairings: Vec<&'a Pairing>,
    /// For each question, whether one of its players has been left out.
    pub are_out: &'a [AtomicBool],
    pub has_failed: &'a AtomicBool,
    /// For each family, how much playing together has saved so far.
    pub sharing: Vec<Mutex<Sharing>>,
    pub progress: Progress<'a>,
    pub sender: SyncSender<Slice>,
}

impl Tasks<'_> {
    /// Plays the jobs on the pool, while this thread runs `receive`. The channel closes when the
    /// last task has ended.
    pub fn play_while(
        self,
        jobs: Vec<Job>,
        receive: Box<dyn FnOnce() -> Result<()> + '_>,
    ) -> Result<()> {
        let mut played = Ok(());
        let received = self.pool.threads.in_place_scope(|scope| {
            let played = &mut played;
            scope.spawn(move |_| *played = self.play_all(jobs));
            receive()
        });
        played.and(received)
    }

    fn play_all(&self, jobs: Vec<Job>) -> Result<()> {
        self.pool.for_each(jobs.len(), &|index| self.play(jobs[index].clone()))
    }

    fn play(&self, mut job: Job) -> Result<()> {
        // A new job starts with one pair, since its speed is not yet known.
        let first = job.take_front(1);
        let rest = Mutex::new(job);
        // The observer is told of progress from here, and it too may panic.
        let play_slices = || {
            let played = catching_panics(|| self.play_slices(first, &rest));
            played.inspect_err(|_| self.has_failed.store(true, Relaxed))
        };
        let (played, helped) = rayon::join(play_slices, || self.help_with(&rest));
        played.and(helped)
    }

    /// Plays the far half of another task's job. Unless an idle thread steals this call, it comes
    /// after that task has finished, and finds nothing left.
    fn help_with(&self, rest: &Mutex<Job>) -> Result<()> {
        if self.pool.is_mid_game() || self.has_failed.load(Relaxed) {
            return Ok(());
        }
        let far = lock(rest).take_far_half();
        if far.len() == 0 {
            return Ok(());
        }
        let (played, helped) = rayon::join(|| self.play(far), || self.help_with(rest));
        played.and(helped)
    }

    /// Plays `job`, and then slices from the front of `rest` until it is empty.
    fn play_slices(&self, mut job: Job, rest: &Mutex<Job>) -> Result<()> {
        let sides = &self.pairings[job.questions[0]].sides;
        let time = if self.recipes.take_many_at_once(sides) { LONG_SLICE } else { SLICE };
        while job.len() > 0 && !self.has_failed.load(Relaxed) {
            let has_player_out = job.questions.iter().any(|&it| self.are_out[it].load(Relaxed));
            let is_shared = job.questions.len() > 1;
            if has_player_out || is_shared && lock(&self.sharing[job.family]).is_too_little() {
                // The rest of the job is split into its questions, or dropped if it has only one.
                job.part.pairs.end = lock(rest).take_front(u64::MAX).part.pairs.end;
                if is_shared {
                    let alone = |&index: &usize| Job { questions: [index].into(), ..job.clone() };
                    return self.play_all(job.questions.iter().map(alone).collect());
                }
                self.progress.give_up((self.games_in)(&job));
                break;
            }
            let (started, pairs, stretch) = (Instant::now(), job.len(), job.stretch());
            let slice = self.play_slice(job, started)?;
            let fitting = pairs as f64 * stretch * time.div_duration_f64(started.elapsed());
            // The receiver is gone only if its thread has panicked.
            self.has_failed.fetch_or(self.sender.send(slice).is_err(), Relaxed);
            job = lock(rest).take_front((fitting as u64).clamp(1, 4 * pairs));
        }
        Ok(())
    }

    fn play_slice(&self, job: Job, started: Instant) -> Result<Slice> {
        let (outcomes, sharing) =
            self.pool.with_worker(&self.stop, |worker| (self.play_job)(&job, worker))?;
        lock(&self.sharing[job.family]).add(sharing);
        self.progress.add_done((self.games_in)(&job));
        Ok(Slice { job, thread: self.pool.current_thread(), started, outcomes })
    }
}
