//! A program as a tactic.

use std::mem;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use super::failure::{self, Failure};
use super::idle::{Idle, Key};
use super::process::{NoAnswer, Process};
use super::requests::Requests;
use super::{Branch, Program, Variant, mask};
use crate::engine::{
    Fault, FaultKind, FaultReport, Feature, Game, Luck, Moves, Query, Reply, Tactic, Trace, Turns,
    Wire, interrupted,
};

pub struct Bot<G: Game> {
    program: Arc<Program>,
    key: Key,
    requests: Requests<G>,
    process: Option<Process>,
    /// The branches that a process may work out only once, and which of them are off in this one.
    cached: u64,
    cached_off: u64,
    /// Where the process goes when this is dropped.
    idle: Idle,
}

impl<G: Game> Bot<G> {
    /// Serves these variants with one process: an idle one, or else one that starts on first use.
    pub fn new(
        program: &Arc<Program>,
        (wire, features): (Wire<G>, &[Feature<G>]),
        variants: &[Variant],
        idle: &Idle,
    ) -> Self {
        let cached = mask(&program.branches, Branch::is_cached);
        let cached_off = variants[0].off & cached;
        let key = (program.fingerprint(), program.arguments(variants, cached_off));
        let requests = Requests::new(program, wire, features, variants);
        let (process, program, idle) = (idle.take(&key), program.clone(), idle.clone());
        Self { program, key, requests, process, cached, cached_off, idle }
    }

    /// What its first variant keeps with just these branches off, and how it came to that.
    pub fn keep_without(
        &mut self,
        off: u64,
        view: &G::View,
        candidates: Moves,
        luck: Luck,
    ) -> (Result<Moves, Fault>, Trace) {
        self.requests.variants[0].off = off;
        let (seen, mut queries) = ([(view, luck)], [Query::new(0, candidates, 0, 0)]);
        let mut turns = Turns::new(&seen);
        self.keep_each(&mut turns, &mut queries);
        let kept = turns.fault(&queries[0]).map_or(Ok(queries[0].kept), |fault| Err(fault.clone()));
        (kept, turns.traces.pop().unwrap_or_default())
    }

    /// Changes to the process in which these of the cached branches are off.
    fn change_process(&mut self, cached_off: u64) {
        let arguments = self.program.arguments(&self.requests.variants, cached_off);
        self.rest();
        (self.key, self.cached_off) = ((self.program.fingerprint(), arguments), cached_off);
        self.process = self.idle.take(&self.key);
    }

    fn rest(&mut self) {
        if let Some(process) = self.process.take() {
            self.idle.add(mem::take(&mut self.key), process);
        }
    }

    /// Sends all the queries, and reads their answers in order. It stops at the first that fails,
    /// and gives its index. After Ctrl-C there is no failure to give.
    fn exchange(
        &mut self,
        turns: &mut Turns<'_, G>,
        queries: &mut [Query],
        may_wait: bool,
    ) -> Result<(), (usize, Option<Failure>)> {
        let Self { program, key: (_, arguments), requests, cached, cached_off, .. } = self;
        // Our own adapter reads only when it is ready.
        let mut started = (self.process.is_none() && !program.is_haskell()).then(Instant::now);
        let process = match &mut self.process {
            Some(process) => process,
            none => none.insert(failure::start(program, arguments).map_err(|it| (0, Some(it)))?),
        };
        process.send(requests.message(&program.kind, turns, queries, may_wait), may_wait);
        let last = queries.len() - 1;
        for (index, query) in queries.iter_mut().enumerate() {
            let grace = started.map_or(Duration::ZERO, |_| program.start_up.grace());
            let answered = process.next_answer(last - index, grace);
            match (started.take(), &answered) {
                (Some(started), Ok(())) => program.start_up.note(started.elapsed()),
                (Some(_), Err(NoAnswer::TooSlow(_))) => program.start_up.note(Duration::ZERO),
                _ => {}
            }
            answered.map_err(|why| (index, failure::explain(&why, process, program)))?;
            // Threads share the flag, so it is written only once.
            if !program.has_answered.load(Relaxed) {
                program.has_answered.store(true, Relaxed);
            }
            let (view, luck) = turns.of(query);
            let traced = (!program.is_command()).then(|| split_trace(process.output())).flatten();
            let (Trace { reached, taken }, answer) =
                traced.unwrap_or((Trace::default(), process.output()));
            let reply = failure::read_answer(requests.wire, view, answer);
            let liked = match reply.map_err(|it| (index, Some(it)))? {
                Reply::Keep(liked) => liked,
                // A move always decides the turn, by luck if an earlier step has ruled it out.
                Reply::Play(choice) if query.candidates.contains(choice) => Moves::only(choice),
                Reply::Play(_) => {
                    program.was_overruled.store(true, Relaxed);
                    Moves::only(luck.pick(query.candidates))
                }
            };
            turns.answer(query, Ok(liked));
            if !program.branches.is_empty() {
                // Any answer may rest on a branch that was worked out on an earlier turn.
                let (reached, taken) = (reached | *cached, taken | *cached & !*cached_off);
                turns.traces.push(Trace { reached, taken });
            }
        }
        Ok(())
    }
}

/// Our own adapters start an answer with the branches that were reached and taken, in hexadecimal.
fn split_trace(output: &[u8]) -> Option<(Trace, &[u8])> {
    let mut words = output.splitn(3, |&byte| byte == b' ');
    let mut bits = || u64::from_str_radix(str::from_utf8(words.next()?).ok()?, 16).ok();
    Some((Trace { reached: bits()?, taken: bits()? }, words.next()?))
}

impl<G: Game> Tactic<G> for Bot<G> {
    fn keep(&mut self, view: &G::View, candidates: Moves, luck: Luck) -> Result<Moves, Fault> {
        self.keep_without(self.requests.variants[0].off, view, candidates, luck).0
    }

    /// A fault is that of the first query without an answer. A new process gets the rest.
    fn keep_each(&mut self, turns: &mut Turns<'_, G>, mut queries: &mut [Query]) {
        while !queries.is_empty() && !interrupted() {
            let cached_off = |query: &Query| self.requests.off(query) & self.cached;
            let (wanted, next) =
                (cached_off(&queries[0]), queries.iter().take(self.program.options.in_flight));
            let mut done = next.take_while(|query| cached_off(query) == wanted).count();
            if wanted != self.cached_off {
                self.change_process(wanted);
            }
            let may_wait =
                done > 1 && self.program.is_haskell() && !self.program.has_failed.load(Relaxed);
            if let Err((index, failure)) = self.exchange(turns, &mut queries[..done], may_wait) {
                let answer =
                    self.process.as_ref().map(|it| it.output().to_vec()).unwrap_or_default();
                let stderr = self.process.take().map(Process::kill).unwrap_or_default();
                let Some((kind, message)) = failure else { return };
                if may_wait {
                    // Answers may have been held back, so the fault may be a later query's.
                    self.program.has_failed.store(true, Relaxed);
                    queries = &mut queries[index..];
                    continue;
                }

                let (request, off) = (
                    self.requests.line(turns, &queries[index]),
                    self.requests.off(&queries[index]),
                );
                let why = failure::why_illegal(&answer, &request)
                    .filter(|_| kind == FaultKind::IllegalMove);
                let message =
                    message + why.unwrap_or_else(|| failure::dir_hint(&self.program, &stderr));
                turns.answer(
                    &mut queries[index],
                    Err(FaultReport { kind, message, request, stderr }.into()),
                );
                turns.traces.push(Trace { reached: u64::MAX, taken: !off });
                done = index + 1;
            }
            queries = &mut queries[done..];
        }
    }
}

impl<G: Game> Drop for Bot<G> {
    fn drop(&mut self) {
        self.rest();
    }
}
