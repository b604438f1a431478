//! Playing jobs in slices, and joining the slices into batches for the store.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use super::health::{Health, check_unedited};
use super::marks::Marks;
use super::observer::{Observer, Spell, Stage};
use super::played::Played;
use super::pool::{WorkerPool, lock};
use super::schedule::{Job, Schedule};
use super::together::Sharing;
use super::worker::Worker;
use crate::base::error::Result;
use crate::plan::{Pairing, Request};
use crate::player::Recipes;
use crate::store::Store;
use crate::store::tally::{SavedFault, Totals};

/// How often a thread reports back: it bounds the idle time at the end of a run.
const SLICE: Duration = Duration::from_millis(10);
/// For programs that take many requests at once. The few games of a short slice give them few at a
/// time, which is slow, and so would keep the slices short.
const LONG_SLICE: Duration = Duration::from_millis(100);
/// How much play a kill can lose.
const BATCH: Duration = Duration::from_millis(500);
/// Each pairing adds to the cost of a slice, and a record to a batch. So both last longer for a
/// family of more than this many.
const USUAL_FAMILY: f64 = 32.0;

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
    /// How each family has fared together.
    sharing: HashMap<usize, Sharing>,
    /// Games of a player that may yet prove broken. They are kept from the store until it
    /// recovers, because the cause may lie outside its files: a missing package, say.
    held: Vec<Held>,
}

struct Batch {
    job: Job,
    /// For each of its requests.
    played: Vec<Played>,
    closes: Instant,
}

/// One request's part of a batch.
struct Held {
    request: usize,
    seed: usize,
    pairs: Range<u64>,
    played: Played,
}

/// Plays the jobs, adding each batch to the totals and the store.
pub fn play(pool: &WorkerPool, sink: ResultSink<'_>, jobs: Vec<Job>) -> Result<()> {
    let spell = sink.observer.spell(Stage::Playing, jobs.iter().map(Job::games).sum());
    let schedule = Schedule::new(jobs, pool.threads());
    let shared =
        Mutex::new(Shared { sink, schedule, spell, sharing: HashMap::new(), held: Vec::new() });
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
    let ResultSink { requests, recipes, .. } = lock(shared).sink;
    let mut size = 1;
    while !pool.has_failed() {
        let Some(job) = lock(shared).next(thread, size) else { break };
        if open.as_ref().is_some_and(|it| !it.job.leads_to(&job) || Instant::now() > it.closes) {
            lock(shared).close(open.take())?;
        }
        let pairings: Vec<_> = job.requests.iter().map(|&it| &requests[it].pairing).collect();
        let (seed, started) = (requests[job.requests[0]].seeds[job.seed], Instant::now());
        let (played, sharing) = match pairings[..] {
            [pairing] => (vec![worker.play(pairing, seed, job.pairs.clone())?], None),
            _ => {
                let (played, sharing) = worker.play_together(&pairings, seed, job.pairs.clone())?;
                (played, Some(sharing))
            }
        };
        let stretch = (pairings.len() as f64 / USUAL_FAMILY).max(1.0);
        let slice = if recipes.take_many_at_once(&pairings[0].sides) { LONG_SLICE } else { SLICE };
        let fitting = job.len() as f64 * stretch * slice.div_duration_f64(started.elapsed());
        size = (fitting as u64).clamp(1, 4 * job.len());
        lock(shared).observe(&job, &pairings, &played, sharing)?;
        if let Some(batch) = open {
            batch.job.pairs.end = job.pairs.end;
            batch.played.iter_mut().zip(played).for_each(|(all, more)| all.absorb(more));
        } else {
            *open = Some(Batch { job, played, closes: started + BATCH.mul_f64(stretch) });
        }
    }
    Ok(())
}

impl Shared<'_> {
    /// A thread's next slice, passing over the games of players that are out.
    fn next(&mut self, thread: usize, size: u64) -> Option<Job> {
        loop {
            let job = self.schedule.next(thread, size)?;
            let ResultSink { requests, health, .. } = &self.sink;
            if !job.requests.iter().any(|&request| health.is_out(&requests[request].pairing)) {
                return Some(job);
            } else if job.requests.len() > 1 {
                self.schedule.break_up(job.family, Some(job));
            } else {
                self.spell.give_up(job.games() + self.schedule.abandon(thread).games());
            }
        }
    }

    fn observe(
        &mut self,
        job: &Job,
        pairings: &[&Pairing],
        played: &[Played],
        sharing: Option<Sharing>,
    ) -> Result<()> {
        self.spell.add_done(job.games());
        if let Some(sharing) = sharing {
            let so_far = self.sharing.entry(job.family).or_default();
            so_far.add(sharing);
            if so_far.is_too_little() {
                self.schedule.break_up(job.family, None);
            }
        }
        self.sink.health.observe(pairings, played)
    }

    fn close(&mut self, batch: Option<Batch>) -> Result<()> {
        let Some(Batch { job, played, .. }) = batch else { return Ok(()) };
        let ResultSink { requests, recipes, totals, .. } = &mut self.sink;
        // All of a family have the same programs.
        check_unedited(recipes, &requests[job.requests[0]].pairing.sides)?;
        for (&request, played) in job.requests.iter().zip(played) {
            totals[request].add(job.seed, requests[request].pairs.end, &played.tally);
            self.held.push(Held { request, seed: job.seed, pairs: job.pairs.clone(), played });
        }
        self.store_held(Health::is_in_doubt)
    }

    /// Stores the games that are held, except those with faults in a pairing that `is_suspect`.
    fn store_held(&mut self, is_suspect: fn(&Health, &Pairing) -> bool) -> Result<()> {
        let ResultSink { requests, store, marks, health, .. } = &mut self.sink;
        let is_sound = |held: &mut Held| {
            held.played.saved.is_empty() || !is_suspect(health, &requests[held.request].pairing)
        };
        for Held { request, seed, pairs, played } in self.held.extract_if(.., is_sound) {
            let request = requests[request];
            store.add_faults(played.saved.into_iter().map(|fault| {
                let side = request.pairing.sides.iter().find(|side| side.id() == fault.player);
                SavedFault { player: side.map_or(fault.player, |side| marks.player(side)), ..fault }
            }))?;
            store.add_batch(
                marks.pairing(&request.pairing),
                request.seeds[seed],
                pairs,
                played.tally,
            )?;
        }
        Ok(())
    }
}
