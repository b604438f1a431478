//! A team's members, sorted by the candidates that they have left in each position.

use super::Members;
use crate::engine::{Fault, Moves};

/// Members that are left with the same candidates in a position.
#[derive(Clone, Copy, Default)]
pub(crate) struct Party {
    pub members: Members,
    pub candidates: Moves,
    pub position: usize,
    /// The next in a ring of the parties that share its position.
    next: usize,
}

#[derive(Default)]
pub(crate) struct Parties {
    /// The first of each position come first, in order. Any party may have lost all its members.
    pub all: Vec<Party>,
    /// Members that have met a fault in place of a move, and the position.
    pub faults: Vec<(Members, usize, Fault)>,
    /// The places of all that have members and a choice, and of some that no longer do.
    open: Vec<usize>,
}

impl Parties {
    /// Begins again with one party for each position.
    #[inline(always)]
    pub(super) fn restart(&mut self, positions: impl Iterator<Item = (Members, Moves)>) {
        self.all.clear();
        self.faults.clear();
        self.open.clear();
        let party = |(position, (members, candidates))| Party {
            members,
            candidates,
            position,
            next: position,
        };
        self.all.extend(positions.enumerate().map(party));
        self.open.extend(0..self.all.len());
    }

    #[inline(always)]
    pub(super) fn most_open(&self) -> usize {
        self.open.len()
    }

    /// Visits the place and the members of all that have a choice and of some others, and says which.
    #[inline(always)]
    pub(super) fn for_each_open(&mut self, mut visit: impl FnMut(usize, Members, bool)) {
        let (open, all, mut kept) = (&mut self.open[..], &self.all[..], 0);
        for next in 0..open.len() {
            let place = open[next];
            let Party { members, candidates, .. } = all[place];
            let is_open = candidates.has_choice() & !members.is_empty();
            open[kept] = place;
            kept += usize::from(is_open);
            visit(place, members, is_open);
        }
        self.open.truncate(kept);
    }

    /// Moves members from their party to the one with these candidates.
    #[inline(always)]
    pub(super) fn regroup(&mut self, from: usize, members: Members, candidates: Moves) {
        let Party { position, next, .. } = self.all[from];
        let staying = self.all[from].members ^ members;
        if (next == from) & staying.is_empty() {
            return self.all[from].candidates = candidates;
        }
        self.all[from].members = staying;
        let mut place = next;
        while place != from {
            let other = &mut self.all[place];
            // One with no members may be open no longer.
            if (other.candidates == candidates) & !other.members.is_empty() {
                return other.members |= members;
            }
            place = other.next;
        }
        self.all[from].next = self.all.len();
        let open = self.open.len() + usize::from(candidates.has_choice());
        self.open.push(self.all.len());
        self.open.truncate(open);
        self.all.push(Party { members, candidates, position, next });
    }

    #[cold]
    pub(super) fn fail(&mut self, party: usize, members: Members, fault: &Fault) {
        self.all[party].members = self.all[party].members ^ members;
        self.faults.push((members, self.all[party].position, fault.clone()));
    }
}

/// Room for picking items out without a branch, where the processor couldn't predict one.
#[derive(Default)]
pub(crate) struct Shortlist<T>(Vec<T>);

pub(crate) struct Picking<'a, T> {
    room: &'a mut [T],
    count: usize,
}

impl<T: Copy + Default> Shortlist<T> {
    #[inline(always)]
    pub fn for_up_to(&mut self, most: usize) -> Picking<'_, T> {
        if self.0.len() < most {
            self.0.resize(most, T::default());
        }
        Picking { room: &mut self.0, count: 0 }
    }
}

impl<'a, T> Picking<'a, T> {
    #[inline(always)]
    pub fn add_if(&mut self, is_wanted: bool, item: T) {
        self.room[self.count] = item;
        self.count += usize::from(is_wanted);
    }

    #[inline(always)]
    pub fn finish(self) -> &'a [T] {
        &self.room[..self.count]
    }
}
