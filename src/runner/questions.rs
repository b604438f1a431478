//! What the runner can be asked: who wins, whether a list changes a move, and how good the moves are.

use std::hash::Hash;
use std::sync::Arc;

use itertools::Itertools;

use super::families::Families;
use super::jobs::Part;
use super::observer::Stage;
use super::played::Played;
use super::shared::Sharing;
use super::worker::Worker;
use super::{Audit, BotVersions, Pairing, Probe, Request};
use crate::base::error::Result;
use crate::player::Player;
use crate::store::losses::Losses;
use crate::store::tally::{Changes, Score, Tally, Totals};
use crate::store::{Record, Store};

/// Something that games must be played to answer, unless the store has them.
pub trait Question: Sync {
    type Answer: Clone + Default;

    const STAGE: Stage;

    fn pairing(&self) -> &Pairing;

    /// Every player whose program, if it has one, must stay unedited for the answer to hold.
    fn players(&self) -> Vec<Arc<Player>> {
        self.pairing().sides.to_vec()
    }

    /// Questions with equal identities have the same answer.
    fn identity(&self) -> impl Hash + Eq;

    fn games(&self, part: &Part) -> u64;

    fn look_up(&self, store: &mut Store, versions: &BotVersions) -> Result<Stored<Self::Answer>>;

    /// The indices of the questions, in sets that can be played together.
    fn families(questions: &[&Self], _: &Families<'_>) -> Vec<Vec<usize>> {
        (0..questions.len()).map(|index| vec![index]).collect()
    }

    /// Plays the same part of some questions of one family.
    fn play(family: &[&Self], part: &Part, worker: &mut dyn Worker) -> Result<Outcomes>;

    /// Adds a part to the answer, and gives the record to store for it.
    fn add(
        &self,
        answer: &mut Self::Answer,
        versions: &BotVersions,
        part: Part,
        new: Outcome,
    ) -> Record;
}

/// What came of playing part of a question. Only a probe has changes, and only an audit losses.
#[derive(Default)]
pub struct Outcome {
    pub played: Played,
    changes: Changes,
    losses: Losses,
}

/// The outcome of each of a family's questions, and how much playing them together saved.
pub type Outcomes = (Vec<Outcome>, Sharing);

/// As much of an answer as the store has.
#[derive(Default)]
pub struct Stored<Answer> {
    pub answer: Answer,
    /// How many games are stored, and how many of them each side of the pairing forfeited.
    pub games: u64,
    pub forfeits: [u64; 2],
    /// The parts that the store lacks.
    pub gaps: Vec<Part>,
}

impl Question for Request {
    type Answer = Arc<Totals>;
    const STAGE: Stage = Stage::Playing;

    fn pairing(&self) -> &Pairing {
        &self.pairing
    }

    fn identity(&self) -> impl Hash + Eq {
        (self.pairing.key, &self.seeds, &self.pairs)
    }

    fn games(&self, part: &Part) -> u64 {
        self.pairing.games_in(&part.pairs)
    }

    fn look_up(&self, store: &mut Store, versions: &BotVersions) -> Result<Stored<Arc<Totals>>> {
        let Self { pairing, seeds, pairs } = self;
        let mut totals =
            Totals { by_seed: vec![Score::default(); seeds.len()], ..Totals::default() };
        let (key, mut gaps) = (versions.pairing(pairing), Vec::new());
        for (series, &seed) in seeds.iter().enumerate() {
            let add = |tally: &Tally| totals.add(series, pairs.end, tally);
            let lacking = store.read(key, seed, pairs.clone(), pairing.is_measured, add)?;
            gaps.extend(lacking.into_iter().map(|pairs| Part { series, seed, pairs }));
        }
        let games = totals.pooled.score().games();
        let forfeits = [0, 1].map(|side| totals.pooled.forfeits(side));
        Ok(Stored { answer: Arc::new(totals), games, forfeits, gaps })
    }

    fn families(requests: &[&Self], families: &Families<'_>) -> Vec<Vec<usize>> {
        families.of_pairings(&requests.iter().map(|it| &it.pairing).collect_vec())
    }

    fn play(family: &[&Self], part: &Part, worker: &mut dyn Worker) -> Result<Outcomes> {
        let (seed, pairs) = (part.seed, part.pairs.clone());
        let (played, sharing) = match &family.iter().map(|it| &it.pairing).collect_vec()[..] {
            [pairing] => (vec![worker.play(pairing, seed, pairs)?], Sharing::default()),
            pairings => worker.play_shared(pairings, seed, pairs)?,
        };
        let outcome = |played| Outcome { played, ..Outcome::default() };
        Ok((played.into_iter().map(outcome).collect(), sharing))
    }

    fn add(
        &self,
        totals: &mut Arc<Totals>,
        versions: &BotVersions,
        part: Part,
        new: Outcome,
    ) -> Record {
        let (Part { series, seed, pairs }, tally) = (part, new.played.tally);
        Arc::make_mut(totals).add(series, self.pairs.end, &tally);
        Record::Batch { pairing: versions.pairing(&self.pairing), seed, pairs, tally: tally.into() }
    }
}

impl Question for Probe {
    type Answer = Changes;
    const STAGE: Stage = Stage::Sampling;

    fn pairing(&self) -> &Pairing {
        &self.pairing
    }

    fn players(&self) -> Vec<Arc<Player>> {
        self.pairing.sides.iter().chain([&self.other]).cloned().collect()
    }

    fn identity(&self) -> impl Hash + Eq {
        self.key()
    }

    fn games(&self, _: &Part) -> u64 {
        self.pairing.games_in(&(0..self.pairs))
    }

    fn look_up(&self, store: &mut Store, versions: &BotVersions) -> Result<Stored<Changes>> {
        let whole = Part { series: 0, seed: self.seed, pairs: 0..1 };
        Ok(match store.changes(versions.probe(self)) {
            Some(changes) => Stored { answer: changes.clone(), ..Stored::default() },
            None => Stored { gaps: vec![whole], ..Stored::default() },
        })
    }

    fn families(probes: &[&Self], families: &Families<'_>) -> Vec<Vec<usize>> {
        families.of_probes(probes)
    }

    fn play(family: &[&Self], _: &Part, worker: &mut dyn Worker) -> Result<Outcomes> {
        let outcome = |changes| Outcome { changes, ..Outcome::default() };
        Ok((worker.probe(family)?.into_iter().map(outcome).collect(), Sharing::default()))
    }

    fn add(&self, answer: &mut Changes, versions: &BotVersions, _: Part, new: Outcome) -> Record {
        answer.clone_from(&new.changes);
        Record::Changes { probe: versions.probe(self), changes: new.changes }
    }
}

impl Question for Audit {
    type Answer = Losses;
    const STAGE: Stage = Stage::Judging;

    fn pairing(&self) -> &Pairing {
        &self.pairing
    }

    fn identity(&self) -> impl Hash + Eq {
        (self.key(0), self.games)
    }

    fn games(&self, part: &Part) -> u64 {
        self.games_of(part.series).count() as u64
    }

    fn look_up(&self, store: &mut Store, versions: &BotVersions) -> Result<Stored<Losses>> {
        let (mut answer, mut gaps) = (Losses::default(), Vec::new());
        for block in 0..self.blocks() {
            match store.losses(versions.audit(self, block))? {
                Some(losses) => answer.absorb(&losses),
                None => gaps.push(Part { series: block, seed: self.seed, pairs: 0..1 }),
            }
        }
        let forfeits = [0, 1].map(|side| answer.forfeits[side ^ self.pairing.first]);
        Ok(Stored { games: answer.games.iter().sum(), answer, forfeits, gaps })
    }

    fn play(family: &[&Self], part: &Part, worker: &mut dyn Worker) -> Result<Outcomes> {
        let (played, losses) = worker.audit(family[0], part.series)?;
        Ok((vec![Outcome { played, losses, ..Outcome::default() }], Sharing::default()))
    }

    fn add(&self, answer: &mut Losses, versions: &BotVersions, part: Part, new: Outcome) -> Record {
        answer.absorb(&new.losses);
        Record::Losses { audit: versions.audit(self, part.series), losses: new.losses.into() }
    }
}
