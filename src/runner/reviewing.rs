//! The runner's part in a review: having games judged on every core, or finding that they were.

use std::slice;
use std::sync::Mutex;

use super::health;
use super::judging::Scorer;
use super::observer::Stage;
use super::pool::lock;
use super::session::{Runner, incomplete};
use crate::base::error::{Error, Result};
use crate::engine::{Catalogue, Game, Move, Seat, Settings, Turn};
use crate::plan::Audit;
use crate::store::losses::{Chooser, Losses};

/// A line of a record file, and the seat whose moves are to be judged.
pub struct Recorded {
    /// Among the file's games, from 0.
    pub number: u64,
    pub line: String,
    pub seat: Seat,
}

impl Runner {
    /// What is lost in the games of some audits of one pairing.
    pub fn audit(&mut self, audits: &[Audit]) -> Result<Losses> {
        let (mut all, mut lacking) = (Losses::default(), Vec::new());
        let size = |audit: &Audit| audit.games.end - audit.games.start;
        for audit in audits {
            let key = self.marks.audit(audit);
            let stored = self.store.losses(key)?;
            let players = [audit.pairing.player(), audit.pairing.opponent()];
            let forfeits = stored.as_ref().map_or([0; 2], |losses| losses.forfeits);
            players
                .into_iter()
                .zip(forfeits)
                .for_each(|(it, count)| self.note_reuse(key, it, count));
            *if stored.is_some() { &mut self.reused } else { &mut self.played } += size(audit);
            match stored {
                Some(losses) => all.absorb(&losses),
                None => lacking.push((key, audit)),
            }
        }
        if lacking.is_empty() {
            return Ok(all);
        }
        let spell = self.observer.spell(Stage::Judging, lacking.iter().map(|it| size(it.1)).sum());
        let shared = Mutex::new((&mut all, &mut self.store, &mut self.health));
        self.pool.as_ref().ok_or_else(incomplete)?.map(&lacking, |&(key, audit), worker| {
            if lock(&shared).2.is_out(&audit.pairing) {
                return Ok(());
            }
            let (played, losses) = worker.audit(audit)?;
            health::check_unedited(&self.recipes, &audit.pairing.sides)?;
            spell.add_done(size(audit));
            let (all, store, health) = &mut *lock(&shared);
            health.observe(&[&audit.pairing], slice::from_ref(&played))?;
            all.absorb(&losses);
            store.add_faults(played.saved)?;
            store.add_losses(key, losses)
        })?;
        Ok(all)
    }

    /// The same for recorded games, which keep to the rules. `rules` are for those that carry none.
    pub fn audit_records(&self, rules: &Settings, seed: u64, games: &[Recorded]) -> Result<Losses> {
        let spell = self.observer.spell(Stage::Judging, games.len() as u64);
        let all = Mutex::new(Losses::default());
        self.pool.as_ref().ok_or_else(incomplete)?.map(games, |game, worker| {
            let losses = worker.audit_record(rules, seed, game)?;
            spell.add_done(1);
            lock(&all).absorb(&losses);
            Ok(())
        })?;
        Ok(std::mem::take(&mut lock(&all)))
    }
}

pub fn losses_in_record<G: Game>(
    catalogue: &Catalogue<G>,
    rules: &Settings,
    seed: u64,
    Recorded { number, line, seat }: &Recorded,
) -> Result<Losses> {
    let mut scorer = Scorer::new(catalogue, seed);
    scorer.start_game(*number);
    let mut judge = |view: &G::View, turn: Turn, choice: Move| {
        if turn.seat == *seat && turn.legal.has_choice() {
            scorer.add_move(view, &turn, choice, Chooser::Unknown);
        }
    };
    let replay = catalogue
        .replay(rules, line, &mut judge)
        .map_err(|cause| Error::Input(cause.to_string()))?;
    scorer.losses.forfeits =
        [*seat, seat.other()].map(|seat| (replay.forfeit == Some(seat)).into());
    scorer.finish()
}
