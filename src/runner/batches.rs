//! Playing jobs in slices, and joining the slices into batches for the store.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use super::health::{Health, check_unedited};
use super::marks::Marks;
use super::observer::{Observer, Spell, Stage};
use super::pool::{WorkerPool, lock};
use super::schedule::{Job, Schedule};
use super::worker::{Played, Worker};
use crate::base::error::Result;
use crate::plan::{Pairing, Request};
use crate::player::Recipes;
use crate::store::Store;
use crate::store::tally::{SavedFault, Totals};

/// How often a thread reports back: it bounds the idle time at the end of a run.
const SLICE: Duration = Duration::from_millis(10);
/// How much play a kill can lose.
const BATCH: Duration = Duration::from_millis(500);

/// Where results go.
pub struct ResultSink<'a> {
    pub requests: &'a [&'a Request],
    pub totals: &'a mut [Totals],
    pub store: &'a mut Store,
    pub marks: &'a Marks,
    pub recipes: &'a Recipes,
    pub health: &'a mut Health,
    pub observer: &'a Observer,
}

struct Shared<'a> {
    sink: ResultSink<'a>,
    schedule: Schedule,
    spell: Spell<'a>,
    /// Batches of a player that may yet prove broken. They are kept from the store until it
    /// recovers, because the cause may lie outside its files: a missing package, say.
    held: Vec<Batch>,
}

struct Batch {
    job: Job,
    played: Played,
}

/// Plays the jobs, adding each batch to the totals and the store.
pub fn play(pool: &WorkerPool, sink: ResultSink<'_>, jobs: Vec<Job>) -> Result<()> {
    let spell = sink.observer.spell(Stage::Playing, 2 * jobs.iter().map(Job::len).sum::<u64>());
    let schedule = Schedule::new(jobs, pool.threads());
    let shared = Mutex::new(Shared { sink, schedule, spell, held: Vec::new() });
    pool.work(&|thread, worker| {
        let mut open = None;
        let played = play_slices(pool, &shared, thread, worker, &mut open);
        // What was played before an interruption is sound.
        played.and(lock(&shared).close(open))
    })?;
    lock(&shared).store_held(Health::is_out)
}

fn play_slices(
    pool: &WorkerPool,
    shared: &Mutex<Shared<'_>>,
    thread: usize,
    worker: &mut dyn Worker,
    open: &mut Option<Batch>,
) -> Result<()> {
    let requests = lock(shared).sink.requests;
    let (mut size, mut opened) = (1, Instant::now());
    while !pool.has_failed() {
        let Some(job) = lock(shared).next(thread, size) else { break };
        if open.as_ref().is_some_and(|batch| !batch.job.leads_to(&job) || opened.elapsed() > BATCH)
        {
            lock(shared).close(open.take())?;
        }
        let (request, started) = (requests[job.request], Instant::now());
        let played = worker.play(&request.pairing, request.seeds[job.seed], job.pairs.clone())?;
        let fitting = job.len() as f64 * SLICE.div_duration_f64(started.elapsed());
        size = (fitting as u64).clamp(1, 4 * job.len());
        lock(shared).observe(&job, &played)?;
        if let Some(batch) = open {
            batch.job.pairs.end = job.pairs.end;
            batch.played.absorb(played);
        } else {
            (*open, opened) = (Some(Batch { job, played }), started);
        }
    }
    Ok(())
}

impl Shared<'_> {
    /// A thread's next slice, passing over the games of players that are out.
    fn next(&mut self, thread: usize, size: u64) -> Option<Job> {
        loop {
            let job = self.schedule.next(thread, size)?;
            if !self.sink.health.is_out(&self.sink.requests[job.request].pairing) {
                return Some(job);
            }
            self.spell.give_up(2 * (job.len() + self.schedule.abandon(thread).len()));
        }
    }

    fn observe(&mut self, job: &Job, played: &Played) -> Result<()> {
        self.spell.add_done(2 * job.len());
        self.sink.health.observe(&self.sink.requests[job.request].pairing, played)
    }

    fn close(&mut self, batch: Option<Batch>) -> Result<()> {
        let Some(batch) = batch else { return Ok(()) };
        let Request { pairing, pairs, .. } = self.sink.requests[batch.job.request];
        check_unedited(self.sink.recipes, &pairing.sides)?;
        self.sink.totals[batch.job.request].add(batch.job.seed, pairs.end, &batch.played.tally);
        self.held.push(batch);
        self.store_held(Health::is_in_doubt)
    }

    /// Stores the batches that are held, except those with faults in a pairing that `is_suspect`.
    fn store_held(&mut self, is_suspect: fn(&Health, &Pairing) -> bool) -> Result<()> {
        let ResultSink { requests, store, marks, health, .. } = &mut self.sink;
        let is_sound = |batch: &mut Batch| {
            batch.played.saved.is_empty()
                || !is_suspect(health, &requests[batch.job.request].pairing)
        };
        for Batch { job, played } in self.held.extract_if(.., is_sound) {
            let request = requests[job.request];
            store.add_faults(played.saved.into_iter().map(|fault| {
                let side = request.pairing.sides.iter().find(|side| side.id() == fault.player);
                SavedFault { player: side.map_or(fault.player, |side| marks.player(side)), ..fault }
            }))?;
            store.add_batch(
                marks.pairing(&request.pairing),
                request.seeds[job.seed],
                job.pairs,
                played.tally,
            )?;
        }
        Ok(())
    }
}
