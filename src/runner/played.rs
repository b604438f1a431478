//! What came of some games of one pairing.

use super::Pairing;
use crate::base::error::{Error, Result};
use crate::engine::{Ending, FaultKind, Outcome, interrupted};
use crate::store::tally::{FAULTS_SAVED, Forfeits, SavedFault, Score, Tally};

/// Some games, with the first few faults of each side in full.
#[derive(Default)]
pub struct Played {
    pub tally: Tally,
    pub saved: Vec<SavedFault>,
    /// A failure of the machine's, which makes the games void.
    machine_fault: Option<String>,
}

impl Played {
    pub fn absorb(&mut self, more: Self) {
        self.tally += &more.tally;
        for fault in more.saved {
            fault.keep_among(&mut self.saved);
        }
    }

    /// What one side of the pairing forfeited.
    pub fn forfeits(&self, pairing: &Pairing, side: usize) -> Forfeits {
        let first = self.saved.iter().find(|it| it.player == pairing.sides[side].id()).cloned();
        let kinds = self.tally.faults[side].clone();
        Forfeits { games: self.tally.score().games(), kinds, first }
    }

    /// Adds a pair: the game with side 0 in seat P1, and that with side 1.
    #[inline]
    pub fn add_pair(&mut self, pairing: &Pairing, seed: u64, pair: u64, endings: [&Ending; 2]) {
        let mut score = |p1| self.score(pairing, (seed, pair), p1, endings[p1]);
        let scores = [score(0), score(1)];
        self.tally.add_pair(pair, scores);
    }

    /// Side 0's score for a game in which side `p1` sat in seat P1. A fault is counted too.
    #[inline]
    pub fn score(
        &mut self,
        pairing: &Pairing,
        (seed, pair): (u64, u64),
        p1: usize,
        ending: &Ending,
    ) -> Score {
        match ending {
            Ok(Outcome::Draw) => Score::DRAW,
            Ok(Outcome::Win(seat)) => Score::WIN.of_side(seat.index() ^ p1),
            Err((seat, fault)) => {
                let (side, report) = (seat.index() ^ p1, fault.report());
                if report.kind == FaultKind::Machine {
                    self.machine_fault = Some(report.message.clone());
                }
                if self.tally.forfeits(side) < FAULTS_SAVED as u64 {
                    let player = pairing.sides[side].id();
                    self.saved.push(SavedFault { player, seed, pair, report: report.clone() });
                }
                *self.tally.faults[side].entry(report.kind).or_default() += 1;
                Score::LOSS.of_side(side)
            }
        }
    }

    /// The games, unless they are void. After an interruption, tactics may have given up early.
    pub fn checked(self) -> Result<Self> {
        match self.machine_fault {
            Some(complaint) => Err(Error::Failed(complaint)),
            None if interrupted() => Err(Error::Interrupted),
            None => Ok(self),
        }
    }
}
