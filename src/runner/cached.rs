//! Answering questions from the store, and playing and storing what it lacks.
//!
//! Tasks send their slices to the thread that asked, which alone has the store and the bots' health.

use std::collections::HashMap;
use std::mem;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use itertools::Itertools;

use super::health::Health;
use super::jobs::{Job, Part, Slice, Tasks};
use super::observer::{Event, Stage};
use super::questions::{Question, Stored};
use super::{MemoryCheck, Pairing, Runner};
use crate::base::error::{Error, Result};
use crate::base::groups::grouped;
use crate::engine::{Stop, interrupted};
use crate::player::{Player, Recipes};
use crate::store::Record;
use crate::store::tally::SavedFault;

/// How much play a kill can lose.
const BATCH: Duration = Duration::from_millis(500);

impl Runner {
    /// The answer to each question. Those that are the same are played once.
    pub fn answer<Q: Question>(&mut self, questions: &[Q]) -> Result<Vec<Q::Answer>> {
        let (mut indices, mut distinct) = (HashMap::new(), Vec::new());
        let index_of = |question| {
            *indices.entry(Q::identity(question)).or_insert_with(|| {
                distinct.push(question);
                distinct.len() - 1
            })
        };
        let order: Vec<usize> = questions.iter().map(index_of).collect();
        let (mut answers, gaps) = self.look_up(&distinct)?;
        if gaps.iter().any(|gaps| !gaps.is_empty()) {
            self.pool()?;
            self.check_memories(&self.unchecked(&distinct, &gaps))?;
            self.play(&distinct, &gaps, &mut answers)?;
            distinct.iter().for_each(|question| self.warn_of_overruled(&question.players()));
        }
        Ok(order.into_iter().map(|index| answers[index].clone()).collect())
    }

    /// As [`Self::answer`], but a runner that can't play gives none for what its store lacks.
    pub fn answer_if_possible<Q: Question>(
        &mut self,
        questions: &[Q],
    ) -> Result<Vec<Option<Q::Answer>>> {
        if self.can_play() {
            return Ok(self.answer(questions)?.into_iter().map(Some).collect());
        }
        let (answers, gaps) = self.look_up(&questions.iter().collect_vec())?;
        Ok(answers.into_iter().zip(gaps).map(|(it, gaps)| gaps.is_empty().then_some(it)).collect())
    }

    /// A check for each program that could take many games at once, if it remembers nothing.
    fn unchecked<Q: Question>(&self, questions: &[&Q], gaps: &[Gaps]) -> Vec<MemoryCheck> {
        let mut checks = HashMap::new();
        for (question, gaps) in questions.iter().zip(gaps) {
            let Pairing { sides, rules, .. } = question.pairing();
            let games = gaps.iter().map(|part| question.games(part)).sum();
            for side in sides {
                for program in
                    self.recipes.programs(side).iter().filter(|it| it.awaits_memory_check())
                {
                    let player = self.recipes.variants_in(side, program).swap_remove(0);
                    checks.entry(Arc::as_ptr(program)).or_insert(MemoryCheck {
                        player,
                        rules: rules.clone(),
                        games,
                    });
                }
            }
        }
        checks.into_values().collect()
    }

    /// What the store has of each answer, and the parts that it lacks.
    fn look_up<Q: Question>(&mut self, questions: &[&Q]) -> Result<(Vec<Q::Answer>, Vec<Gaps>)> {
        let (mut found, mut stored, mut lacking) = (Vec::new(), 0, 0);
        self.store.retries_timeouts = self.can_play();
        for question in questions {
            let Stored { answer, games, forfeits, gaps } =
                question.look_up(&mut self.store, &self.versions)?;
            stored += games;
            lacking += gaps.iter().map(|part| question.games(part)).sum::<u64>();
            let sides = question.pairing().sides.iter().zip(forfeits).filter(|it| it.1 > 0);
            self.reused_forfeits.extend(sides.map(|(player, count)| (player.clone(), count)));
            found.push((answer, gaps));
            if interrupted() {
                return Err(Error::Interrupted);
            }
        }
        if self.reused == 0 && stored > 0 {
            self.observer.tell(Event::Resuming { stored, wanted: stored + lacking });
        }
        // A sample repeats games that have been counted already.
        self.played += if Q::STAGE == Stage::Sampling { 0 } else { lacking };
        self.reused += stored;
        Ok(found.into_iter().unzip())
    }

    fn play<Q: Question>(
        &mut self,
        questions: &[&Q],
        gaps: &[Gaps],
        answers: &mut [Q::Answer],
    ) -> Result<()> {
        let pool = self.pool()?.clone();
        let (recipes, observer) = (self.recipes.clone(), self.observer.clone());
        let jobs = self.jobs(questions, gaps);
        let games_in = |job: &Job| -> u64 {
            job.questions.iter().map(|&index| questions[index].games(&job.part)).sum()
        };
        let pairings = questions.iter().map(|question| question.pairing()).collect_vec();
        let are_out = &pairings.iter().map(|it| self.health.is_out(it).into()).collect_vec();
        let has_failed = &AtomicBool::new(false);
        let (sender, receiver) = mpsc::sync_channel(self.threads());
        let tasks = Tasks {
            pool: &pool,
            recipes: &recipes,
            stop: Stop::current(),
            play_job: &|job, worker| {
                let family = job.questions.iter().map(|&index| questions[index]).collect_vec();
                Q::play(&family, &job.part, worker)
            },
            games_in: &games_in,
            pairings,
            are_out,
            has_failed,
            sharing: questions.iter().map(|_| Mutex::default()).collect(),
            progress: observer.progress(Q::STAGE, jobs.iter().map(games_in).sum()),
            sender,
        };
        let (open, held) = (Vec::new(), Vec::new());
        let mut keeper = Keeper { runner: self, questions, answers, are_out, open, held };
        tasks.play_while(jobs, Box::new(|| keeper.receive(receiver, has_failed)))?;
        keeper.store_held(Health::is_out)
    }

    /// A job for each set of relatives that lack the same games.
    fn jobs<Q: Question>(&self, questions: &[&Q], gaps: &[Gaps]) -> Vec<Job> {
        let lacking = gaps.iter().positions(|gaps| !gaps.is_empty()).collect_vec();
        let to_play = lacking.iter().map(|&index| questions[index]).collect_vec();
        let mut jobs = Vec::new();
        for (family, relatives) in Q::families(&to_play, &self.families()).into_iter().enumerate() {
            let indices = relatives.into_iter().map(|relative| lacking[relative]);
            let parts = indices.flat_map(|index| gaps[index].iter().map(move |part| (index, part)));
            jobs.extend(grouped(parts, |&(_, part)| part).into_iter().map(|same| Job {
                family,
                questions: same.iter().map(|&(index, _)| index).collect(),
                part: same[0].1.clone(),
            }));
        }
        jobs
    }
}

/// The parts of one question that the store lacks.
type Gaps = Vec<Part>;

/// Joins slices into batches, and adds each batch to the answers and the store.
struct Keeper<'a, Q: Question> {
    runner: &'a mut Runner,
    questions: &'a [&'a Q],
    answers: &'a mut [Q::Answer],
    are_out: &'a [AtomicBool],
    /// The batches that may still grow. Each thread has at most one.
    open: Vec<Slice>,
    /// Records with faults of a player that may yet prove broken. They are kept from the store until
    /// it recovers, because the cause may lie outside its files: a missing package, say.
    held: Vec<(&'a Q, Vec<SavedFault>, Record)>,
}

impl<Q: Question> Keeper<'_, Q> {
    /// Goes on after a failure until every task has ended, since what they have played is sound.
    fn receive(&mut self, slices: Receiver<Slice>, has_failed: &AtomicBool) -> Result<()> {
        let is_due =
            |batch: &mut Slice| batch.started.elapsed() > BATCH.mul_f64(batch.job.stretch());
        let mut outcome = Ok(());
        loop {
            let added = match slices.recv_timeout(BATCH / 5) {
                Ok(slice) => self.add(slice),
                Err(RecvTimeoutError::Timeout) => Ok(()),
                Err(RecvTimeoutError::Disconnected) => break,
            };
            outcome = outcome.and(added).and(self.close(is_due));
            has_failed.fetch_or(outcome.is_err(), Relaxed);
        }
        outcome.and(self.close(|_| true))
    }

    fn add(&mut self, slice: Slice) -> Result<()> {
        let health = &mut self.runner.health;
        let broken_before = health.broken.len();
        let pairings = slice.job.questions.iter().map(|&index| self.questions[index].pairing());
        health.observe(pairings.zip(slice.outcomes.iter().map(|outcome| &outcome.played)))?;
        if health.broken.len() > broken_before {
            for (is_out, question) in self.are_out.iter().zip(self.questions) {
                is_out.store(health.is_out(question.pairing()), Relaxed);
            }
        }
        self.close(|batch| batch.thread == slice.thread && !batch.job.leads_to(&slice.job))?;
        match self.open.iter_mut().find(|batch| batch.thread == slice.thread) {
            Some(batch) => {
                batch.job.part.pairs.end = slice.job.part.pairs.end;
                for (all, more) in batch.outcomes.iter_mut().zip(slice.outcomes) {
                    all.played.absorb(more.played);
                }
            }
            None => self.open.push(slice),
        }
        Ok(())
    }

    /// Adds the batches that are due to the answers, and stores those that needn't be held.
    fn close(&mut self, is_due: impl FnMut(&mut Slice) -> bool) -> Result<()> {
        for Slice { job, outcomes, .. } in self.open.extract_if(.., is_due).collect_vec() {
            // All of a family have the same programs.
            check_unedited(&self.runner.recipes, &self.questions[job.questions[0]].players())?;
            for (&index, mut outcome) in job.questions.iter().zip(outcomes) {
                let (question, answer) = (self.questions[index], &mut self.answers[index]);
                let faults = mem::take(&mut outcome.played.saved);
                let record = question.add(answer, &self.runner.versions, job.part.clone(), outcome);
                self.held.push((question, faults, record));
            }
            self.store_held(Health::is_in_doubt)?;
        }
        Ok(())
    }

    /// Stores the records that are held, except those with faults in a pairing that `is_suspect`.
    fn store_held(&mut self, is_suspect: fn(&Health, &Pairing) -> bool) -> Result<()> {
        let Runner { store, versions, recipes, health, keys_of_programs, .. } = &mut *self.runner;
        let sound = self.held.extract_if(.., |(question, faults, _)| {
            faults.is_empty() || !is_suspect(health, question.pairing())
        });
        for (question, faults, record) in sound {
            let players = question.players();
            for fault in faults {
                let player = players.iter().find(|player| player.id() == fault.player);
                let player = player.map_or(fault.player, |player| versions.player(player));
                store.add(Record::Fault(SavedFault { player, ..fault }))?;
            }
            for player in players.into_iter().filter(|player| recipes.has_program(player)) {
                keys_of_programs.extend(record.key().map(|key| ((key, player.id()), player)));
            }
            store.add(record)?;
        }
        Ok(())
    }
}

/// Fails if a file that defines one of these players has been edited, so that their latest games
/// may be another program's.
fn check_unedited(recipes: &Recipes, players: &[Arc<Player>]) -> Result<()> {
    let mut programs = players.iter().flat_map(|player| recipes.programs(player));
    programs.try_for_each(|program| match program.edited() {
        None => Ok(()),
        Some(file) => Err(Error::Failed(format!(
            "{} was changed during the run, and nothing played since is stored; run it again",
            file.display()
        ))),
    })
}
