//! A team's members, sorted by the candidates that they have left in each position.

use super::Members;
use crate::engine::{Fault, Moves};

/// Members that are left with the same candidates in a position.
#[derive(Clone, Copy)]
pub(crate) struct Party {
    pub members: Members,
    pub candidates: Moves,
    pub position: usize,
    /// The next in a ring of the parties that share its position.
    next: usize,
}

/// The place of a party, those who leave it, and the candidates that they have now.
pub(super) type Movers = (usize, Members, Moves);

#[derive(Default)]
pub(crate) struct Parties {
    /// The first of each position come first, in order. Any party may have lost all its members.
    pub all: Vec<Party>,
    /// Members that have met a fault in place of a move, and the position.
    pub faults: Vec<(Members, usize, Fault)>,
}

impl Party {
    /// Whether any of these members is in it, and still has a choice.
    #[inline(always)]
    pub(super) fn is_open_to(&self, members: Members) -> bool {
        self.candidates.has_choice() & !(self.members & members).is_empty()
    }
}

impl Parties {
    /// Begins again with one party for each position.
    #[inline(always)]
    pub(super) fn restart(&mut self, positions: impl Iterator<Item = (Members, Moves)>) {
        self.all.clear();
        self.faults.clear();
        let party = |(position, (members, candidates))| Party {
            members,
            candidates,
            position,
            next: position,
        };
        self.all.extend(positions.enumerate().map(party));
    }

    #[inline(always)]
    pub(super) fn regroup(&mut self, all: &[Movers]) {
        for &movers in all {
            self.move_over(movers);
        }
    }

    #[inline(always)]
    fn move_over(&mut self, (from, members, candidates): Movers) {
        let Party { position, next, .. } = self.all[from];
        let staying = self.all[from].members ^ members;
        if (next == from) & staying.is_empty() {
            self.all[from].candidates = candidates;
            return;
        }
        self.all[from].members = staying;
        let mut place = next;
        while place != from {
            let other = &mut self.all[place];
            if other.candidates == candidates {
                other.members |= members;
                return;
            }
            place = other.next;
        }
        self.all[from].next = self.all.len();
        self.all.push(Party { members, candidates, position, next });
    }

    #[cold]
    pub(super) fn fail(&mut self, party: usize, members: Members, fault: &Fault) {
        self.all[party].members = self.all[party].members ^ members;
        self.faults.push((members, self.all[party].position, fault.clone()));
    }
}
