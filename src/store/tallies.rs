//! The stored results: batches of games, samples of changed moves, judged games and saved faults.

use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::cover::{best_cover, latest_cover};
use super::edition::Edition;
use super::log::{Access, Log};
use super::losses::Losses;
use crate::base::error::Result;
use crate::base::id::Id;
use crate::store::tally::{Changes, SavedFault, Tally};

/// One line of the log.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Record {
    Batch { pairing: Id, seed: u64, pairs: Range<u64>, tally: Box<Tally> },
    Changes { probe: Id, changes: Changes },
    Losses { audit: Id, losses: Box<Losses> },
    Fault(SavedFault),
    Edition(Edition),
}

impl Record {
    /// The key of its pairing, probe, audit or player. An edition has none.
    pub fn key(&self) -> Option<Id> {
        match self {
            Self::Batch { pairing: key, .. }
            | Self::Changes { probe: key, .. }
            | Self::Losses { audit: key, .. }
            | Self::Fault(SavedFault { player: key, .. }) => Some(*key),
            Self::Edition(_) => None,
        }
    }
}

/// Where a batch is in the log.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct StoredBatch {
    pairing: Id,
    seed: u64,
    start: u64,
    end: u64,
    offset: u64,
    is_measured: bool,
    has_timeouts: bool,
}

/// The default store has no file, and forgets every batch.
#[derive(Default)]
pub struct Store {
    log: Option<Log>,
    /// Sorted. It lists only the batches that were there on opening, so it doesn't grow in a run.
    batches: Vec<StoredBatch>,
    changes: HashMap<Id, Changes>,
    /// Where the losses of each audit are in the log, for those that were there on opening, and
    /// whether it had time-outs.
    audits: HashMap<Id, (u64, bool)>,
    faults: Vec<SavedFault>,
    editions: Vec<Edition>,
    /// Records that were passed over, and whose games are played again.
    pub damaged: usize,
    /// Whether all that had a time-out is treated as missing, since the machine may have been to blame.
    pub retries_timeouts: bool,
}

impl Store {
    pub(super) fn open(path: &Path, access: Access) -> Result<Self> {
        let mut store = Self::default();
        let (log, scan) = Log::open(path, access, |record, offset| {
            match record {
                Record::Batch { pairing, seed, pairs, tally } if tally.is_of(&pairs) => {
                    let (Range { start, end }, is_measured) = (pairs, !tally.measures.is_empty());
                    let batch = StoredBatch {
                        pairing,
                        seed,
                        start,
                        end,
                        offset,
                        is_measured,
                        has_timeouts: tally.has_timeouts(),
                    };
                    store.batches.push(batch);
                }
                Record::Batch { .. } => store.damaged += 1,
                Record::Changes { probe, changes } => _ = store.changes.insert(probe, changes),
                Record::Losses { audit, losses } => {
                    _ = store.audits.insert(audit, (offset, losses.has_timeouts()))
                }
                Record::Fault(fault) => _ = fault.keep_among(&mut store.faults),
                Record::Edition(edition) => store.editions.push(edition),
            }
            Ok(())
        })?;
        store.batches.sort_unstable();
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
        let is_usable =
            |batch: &&StoredBatch| batch.end <= pairs.end && (batch.is_measured || !needs_measures);
        let usable = self.starting_in(pairing, seed, &pairs).iter().filter(is_usable);
        let (stalled, clean): (Vec<_>, Vec<_>) = usable.partition(|batch| batch.has_timeouts);
        let [stalled, clean] = [stalled, clean]
            .map(|all| all.iter().map(|it| (it.start..it.end, it.offset)).collect());
        let chosen =
            if self.retries_timeouts { best_cover(clean) } else { latest_cover(clean, stalled) };
        let (mut gaps, mut reached) = (Vec::new(), pairs.start);
        for (batch, offset) in chosen {
            if let Some(Record::Batch { tally, .. }) = self.record_at(offset)? {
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
        self.batches.binary_search_by_key(&pairing, |batch| batch.pairing).is_ok()
    }

    fn starting_in(&self, pairing: Id, seed: u64, pairs: &Range<u64>) -> &[StoredBatch] {
        let edge = |start| {
            self.batches.partition_point(|p| (p.pairing, p.seed, p.start) < (pairing, seed, start))
        };
        &self.batches[edge(pairs.start)..edge(pairs.end)]
    }

    /// Adds a record, unless the store has it. A fault is added only if it is among its player's first few.
    pub fn add(&mut self, record: Record) -> Result<()> {
        let is_new = match &record {
            Record::Batch { pairing, seed, pairs, tally } => {
                let is_copy = |batch: &StoredBatch| {
                    (batch.start..batch.end) == *pairs
                        && (batch.is_measured || tally.measures.is_empty())
                        && !batch.has_timeouts
                };
                tally.is_of(pairs) && !self.starting_in(*pairing, *seed, pairs).iter().any(is_copy)
            }
            Record::Changes { probe, changes } => {
                self.changes.insert(*probe, changes.clone()).is_none_or(|old| old.has_timeouts)
            }
            Record::Losses { audit, .. } => {
                self.audits.get(audit).is_none_or(|&(_, has_timeouts)| has_timeouts)
            }
            Record::Fault(fault) => fault.clone().keep_among(&mut self.faults),
            Record::Edition(edition) if self.editions.contains(edition) => false,
            Record::Edition(edition) => {
                self.editions.push(edition.clone());
                true
            }
        };
        self.log.as_mut().filter(|_| is_new).map_or(Ok(()), |log| log.append(&record))
    }

    pub fn changes(&self, probe: Id) -> Option<&Changes> {
        self.changes.get(&probe).filter(|it| !(it.has_timeouts && self.retries_timeouts))
    }

    pub fn losses(&mut self, audit: Id) -> Result<Option<Losses>> {
        let kept = self
            .audits
            .get(&audit)
            .filter(|(_, has_timeouts)| !(*has_timeouts && self.retries_timeouts));
        let Some(&(offset, _)) = kept else { return Ok(None) };
        let Some(Record::Losses { losses, .. }) = self.record_at(offset)? else { return Ok(None) };
        Ok(Some(*losses))
    }

    fn record_at(&mut self, offset: u64) -> Result<Option<Record>> {
        self.log.as_mut().map(|log| log.record_at(offset)).transpose()
    }

    pub fn faults_of(&self, player: Id) -> impl Iterator<Item = &SavedFault> {
        self.faults.iter().filter(move |fault| fault.player == player)
    }

    /// A player's editions, the latest first.
    pub fn editions_of(&self, player: Id) -> impl Iterator<Item = &Edition> {
        self.editions.iter().rev().filter(move |edition| edition.player == player)
    }

    /// Removes what has been added, since opening, under these keys of pairings, probes and players.
    pub fn take_back(&mut self, keys: &HashSet<Id>) -> Result<()> {
        let is_kept = |record: &Record| record.key().is_none_or(|key| !keys.contains(&key));
        self.log.as_mut().map_or(Ok(()), |log| log.take_back(is_kept))
    }

    /// Copies in what another store has and this one lacks. Open it again to read the batches.
    pub(super) fn absorb(&mut self, other: &Path) -> Result<()> {
        Log::read(other, |record, _| self.add(record)).map(drop)
    }

    /// Waits until all that was added is on the disk.
    pub fn sync(&self) -> Result<()> {
        self.log.as_ref().map_or(Ok(()), Log::sync)
    }
}
