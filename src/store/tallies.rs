//! The stored results: batches of games, samples of changed moves, judged games and saved faults.

use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::cover::best_cover;
use super::edition::Edition;
use super::log::{Access, Log};
use super::losses::Losses;
use crate::base::error::Result;
use crate::base::id::Id;
use crate::store::tally::{Changes, SavedFault, Tally};

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Record {
    Batch { pairing: Id, seed: u64, pairs: Range<u64>, tally: Box<Tally> },
    Changes { probe: Id, changes: Changes },
    Losses { audit: Id, losses: Box<Losses> },
    Fault(SavedFault),
    Edition(Edition),
}

/// Where a batch is in the log.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Place {
    pairing: Id,
    seed: u64,
    start: u64,
    end: u64,
    offset: u64,
    is_measured: bool,
}

/// The default store has no file, and forgets every batch.
#[derive(Default)]
pub struct Store {
    log: Option<Log>,
    /// Sorted. It lists only the batches that were there on opening, so it doesn't grow in a run.
    places: Vec<Place>,
    changes: HashMap<Id, Changes>,
    /// Where the losses of each audit are in the log, for those that were there on opening.
    audits: HashMap<Id, u64>,
    faults: Vec<SavedFault>,
    editions: Vec<Edition>,
    /// Records that were passed over, and whose games are played again.
    pub damaged: usize,
}

impl Store {
    pub(super) fn open(path: &Path, access: Access) -> Result<Self> {
        let mut store = Self::default();
        let (log, scan) = Log::open(path, access, |record, offset| {
            match record {
                Record::Batch { pairing, seed, pairs, tally } if tally.is_of(&pairs) => {
                    store.places.push(Place {
                        pairing,
                        seed,
                        start: pairs.start,
                        end: pairs.end,
                        offset,
                        is_measured: !tally.measures.is_empty(),
                    });
                }
                Record::Batch { .. } => store.damaged += 1,
                Record::Changes { probe, changes } => _ = store.changes.insert(probe, changes),
                Record::Losses { audit, .. } => _ = store.audits.insert(audit, offset),
                Record::Fault(fault) => _ = fault.keep_among(&mut store.faults),
                Record::Edition(edition) => store.editions.push(edition),
            }
            Ok(())
        })?;
        store.places.sort_unstable();
        Ok(Self { log: Some(log), damaged: store.damaged + scan.damaged, ..store })
    }

    /// Shows `add` each stored batch that is used for these pairs, and returns the gaps.
    pub fn read(
        &mut self,
        pairing: Id,
        seed: u64,
        pairs: Range<u64>,
        needs_measures: bool,
        mut add: impl FnMut(&Tally),
    ) -> Result<Vec<Range<u64>>> {
        let within = self
            .starting_in(pairing, seed, &pairs)
            .iter()
            .filter(|place| place.end <= pairs.end && (place.is_measured || !needs_measures));
        let batches =
            best_cover(within.map(|place| (place.start..place.end, place.offset)).collect());
        let (mut gaps, mut reached) = (Vec::new(), pairs.start);
        for (batch, offset) in batches {
            if let Some(Record::Batch { tally, .. }) =
                self.log.as_mut().map(|log| log.record_at(offset)).transpose()?
            {
                add(&tally);
                gaps.push(reached..batch.start);
                reached = batch.end;
            }
        }
        gaps.push(reached..pairs.end);
        gaps.retain(|gap| !gap.is_empty());
        Ok(gaps)
    }

    /// Whether any games of a pairing were there on opening.
    pub fn has_games(&self, pairing: Id) -> bool {
        self.places.binary_search_by_key(&pairing, |place| place.pairing).is_ok()
    }

    fn starting_in(&self, pairing: Id, seed: u64, pairs: &Range<u64>) -> &[Place] {
        let edge = |start| {
            self.places.partition_point(|p| (p.pairing, p.seed, p.start) < (pairing, seed, start))
        };
        &self.places[edge(pairs.start)..edge(pairs.end)]
    }

    pub fn add_batch(
        &mut self,
        pairing: Id,
        seed: u64,
        pairs: Range<u64>,
        tally: Tally,
    ) -> Result<()> {
        self.append(&Record::Batch { pairing, seed, pairs, tally: Box::new(tally) })
    }

    pub fn changes(&self, probe: Id) -> Option<&Changes> {
        self.changes.get(&probe)
    }

    pub fn add_changes(&mut self, probe: Id, changes: Changes) -> Result<()> {
        match self.changes.insert(probe, changes.clone()) {
            Some(_) => Ok(()),
            None => self.append(&Record::Changes { probe, changes }),
        }
    }

    pub fn losses(&mut self, audit: Id) -> Result<Option<Losses>> {
        let (Some(log), Some(&offset)) = (&mut self.log, self.audits.get(&audit)) else {
            return Ok(None);
        };
        let Record::Losses { losses, .. } = log.record_at(offset)? else { return Ok(None) };
        Ok(Some(*losses))
    }

    pub fn add_losses(&mut self, audit: Id, losses: Losses) -> Result<()> {
        match self.audits.contains_key(&audit) {
            true => Ok(()),
            false => self.append(&Record::Losses { audit, losses: Box::new(losses) }),
        }
    }

    pub fn faults_of(&self, player: Id) -> impl Iterator<Item = &SavedFault> {
        self.faults.iter().filter(move |fault| fault.player == player)
    }

    /// Keeps those that are among their player's first few.
    pub fn add_faults(&mut self, faults: impl IntoIterator<Item = SavedFault>) -> Result<()> {
        for fault in faults {
            if fault.clone().keep_among(&mut self.faults) {
                self.append(&Record::Fault(fault))?;
            }
        }
        Ok(())
    }

    /// The latest first.
    pub fn editions_of(&self, player: Id) -> impl Iterator<Item = &Edition> {
        self.editions.iter().rev().filter(move |edition| edition.player == player)
    }

    pub fn add_edition(&mut self, edition: Edition) -> Result<()> {
        if self.editions.contains(&edition) {
            return Ok(());
        }
        self.editions.push(edition.clone());
        self.append(&Record::Edition(edition))
    }

    /// Removes what has been added, since opening, under these keys of pairings, probes and players.
    pub fn take_back(&mut self, keys: &HashSet<Id>) -> Result<()> {
        let is_kept = |record: &Record| match record {
            Record::Batch { pairing: key, .. }
            | Record::Changes { probe: key, .. }
            | Record::Losses { audit: key, .. }
            | Record::Fault(SavedFault { player: key, .. }) => !keys.contains(key),
            Record::Edition(_) => true,
        };
        self.log.as_mut().map_or(Ok(()), |log| log.take_back(is_kept))
    }

    /// Copies in what another store has and this one lacks. Open it again to read the batches.
    pub(super) fn absorb(&mut self, other: &Path) -> Result<()> {
        let copy = |record, _| match record {
            Record::Batch { pairing, seed, pairs, tally } => {
                let is_copy = |place: &Place| {
                    (place.start..place.end) == pairs
                        && (place.is_measured || tally.measures.is_empty())
                };
                let is_new = tally.is_of(&pairs)
                    && !self.starting_in(pairing, seed, &pairs).iter().any(is_copy);
                if is_new { self.add_batch(pairing, seed, pairs, *tally) } else { Ok(()) }
            }
            Record::Changes { probe, changes } => self.add_changes(probe, changes),
            Record::Losses { audit, losses } => self.add_losses(audit, *losses),
            Record::Fault(fault) => self.add_faults([fault]),
            Record::Edition(edition) => self.add_edition(edition),
        };
        Log::read(other, copy).map(drop)
    }

    /// Waits until all that was added is on the disk.
    pub fn sync(&self) -> Result<()> {
        self.log.as_ref().map_or(Ok(()), Log::sync)
    }

    fn append(&mut self, record: &Record) -> Result<()> {
        self.log.as_mut().map_or(Ok(()), |log| log.append(record))
    }
}
