//! A program as a tactic.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use super::Program;
use super::failure::{self, Failure};
use super::idle::{Idle, Key};
use super::process::{NoAnswer, Process};
use super::requests::Requests;
use crate::engine::{
    Fault, FaultReport, Game, Luck, Moves, Query, Reply, Tactic, Turns, interrupted,
};

pub struct Bot<G: Game> {
    program: Arc<Program>,
    key: Key,
    requests: Requests<G>,
    process: Option<Process>,
    /// Where the process goes when this is dropped.
    idle: Idle,
}

impl<G: Game> Bot<G> {
    pub fn new(
        program: Arc<Program>,
        arguments: Vec<String>,
        requests: Requests<G>,
        idle: Idle,
    ) -> Self {
        let key = (program.fingerprint(), arguments);
        Self { process: idle.take(&key), program, key, requests, idle }
    }

    /// Sends all the queries, and reads their answers in order. It stops at the first that fails,
    /// and gives its index. After Ctrl-C there is no failure to give.
    fn exchange(
        &mut self,
        turns: &mut Turns<'_, G>,
        queries: &mut [Query],
    ) -> Result<(), (usize, Option<Failure>)> {
        let Self { program, key: (_, arguments), requests, .. } = self;
        // Our own adapter reads only when it is ready.
        let mut started = (self.process.is_none() && !program.is_haskell()).then(Instant::now);
        let process = match &mut self.process {
            Some(process) => process,
            none => none.insert(failure::start(program, arguments).map_err(|it| (0, Some(it)))?),
        };
        process.send(requests.message(turns, queries));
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
            let reply = failure::read_answer(requests.wire, view, process.output());
            let liked = match reply.map_err(|it| (index, Some(it)))? {
                Reply::Keep(liked) => liked,
                // A move always decides the turn, by luck if an earlier step has ruled it out.
                Reply::Play(choice) => {
                    Moves::only(luck.pick(query.candidates.preferring(Moves::only(choice))))
                }
            };
            turns.answer(query, Ok(liked));
        }
        Ok(())
    }
}

impl<G: Game> Tactic<G> for Bot<G> {
    fn keep(&mut self, view: &G::View, candidates: Moves, luck: Luck) -> Result<Moves, Fault> {
        let (seen, mut queries) = ([(view, luck)], [Query::new(0, candidates, 0, 0)]);
        let mut turns = Turns::new(&seen);
        self.keep_each(&mut turns, &mut queries);
        turns.fault(&queries[0]).map_or(Ok(queries[0].kept), |fault| Err(fault.clone()))
    }

    /// A fault is that of the first query without an answer. A new process gets the rest.
    fn keep_each(&mut self, turns: &mut Turns<'_, G>, mut queries: &mut [Query]) {
        while !queries.is_empty() && !interrupted() {
            let mut done = queries.len().min(self.program.options.in_flight);
            if let Err((index, failure)) = self.exchange(turns, &mut queries[..done]) {
                let stderr = self.process.take().map(Process::kill).unwrap_or_default();
                let Some((kind, message)) = failure else { return };
                let message = message + failure::dir_hint(&self.program, &stderr);
                let request = self.requests.line(turns, &queries[index]);
                turns.answer(
                    &mut queries[index],
                    Err(FaultReport { kind, message, request, stderr }.into()),
                );
                done = index + 1;
            }
            queries = &mut queries[done..];
        }
    }
}

impl<G: Game> Drop for Bot<G> {
    fn drop(&mut self) {
        if let Some(process) = self.process.take() {
            self.idle.add(std::mem::take(&mut self.key), process);
        }
    }
}
