//! A variant set's members, sorted by the candidates that they have left in each position.

use std::iter::zip;

use super::Members;
use crate::engine::{Fault, Moves, Query};

/// Members that are left with the same candidates in a position.
#[derive(Clone, Copy)]
pub(crate) struct AgreeingVariants {
    pub members: Members,
    pub candidates: Moves,
    pub position: usize,
    /// The next in a ring of the groups that share its position.
    next: usize,
}

/// The index of a group, those who leave it, and the candidates that they have now.
pub(super) type Movers = (usize, Members, Moves);

#[derive(Default)]
pub(crate) struct Agreements {
    /// The first of each position come first, in order. Any group may have lost all its members.
    pub all: Vec<AgreeingVariants>,
    /// Members that have met a fault in place of a move, and the position.
    pub faults: Vec<(Members, usize, Fault)>,
    /// The indices of all that have members and a choice, and of some that no longer do.
    open: Vec<u32>,
}

impl Agreements {
    /// Begins again with one group for each position.
    #[inline(always)]
    pub(super) fn restart(&mut self, positions: impl Iterator<Item = (Members, Moves)>) {
        self.all.clear();
        self.faults.clear();
        let group = |(position, (members, candidates))| AgreeingVariants {
            members,
            candidates,
            position,
            next: position,
        };
        self.all.extend(positions.enumerate().map(group));
        self.open.clear();
        self.open.extend(0..self.all.len() as u32);
    }

    /// A query for each group that has a choice, and each set of askers that it has members in. Its
    /// tag is the group's index. Who asks can't be predicted, so nothing here branches on it.
    #[inline(always)]
    pub(super) fn queries<'a>(
        &mut self,
        askers: &[Members],
        room: &'a mut Vec<Query>,
    ) -> &'a mut [Query] {
        let (open, all) = (&mut self.open[..], &self.all[..]);
        if room.len() < open.len() * askers.len() {
            room.resize(open.len() * askers.len(), Query::default());
        }
        let (room, mut still_open, mut count) = (&mut room[..], 0, 0);
        for next in 0..open.len() {
            let index = open[next] as usize;
            let AgreeingVariants { members, candidates, position, .. } = all[index];
            let is_open = candidates.has_choice() & !members.is_empty();
            open[still_open] = index as u32;
            still_open += usize::from(is_open);
            for (variant, &askers) in zip(0.., askers) {
                room[count] = Query::new(position, candidates, variant, index);
                count += usize::from(is_open & !(members & askers).is_empty());
            }
        }
        self.open.truncate(still_open);
        &mut room[..count]
    }

    #[inline(always)]
    pub(super) fn regroup(&mut self, all: &[Movers]) {
        for &movers in all {
            self.move_over(movers);
        }
    }

    #[inline(always)]
    fn move_over(&mut self, (from, members, candidates): Movers) {
        let AgreeingVariants { position, next, .. } = self.all[from];
        let staying = self.all[from].members ^ members;
        if (next == from) & staying.is_empty() {
            self.all[from].candidates = candidates;
            return;
        }
        self.all[from].members = staying;
        let mut index = next;
        while index != from {
            let other = &mut self.all[index];
            // One with no members may be open no longer.
            if (other.candidates == candidates) & !other.members.is_empty() {
                other.members |= members;
                return;
            }
            index = other.next;
        }
        self.all[from].next = self.all.len();
        self.open.push(self.all.len() as u32);
        self.open.truncate(self.open.len() - usize::from(!candidates.has_choice()));
        self.all.push(AgreeingVariants { members, candidates, position, next });
    }

    #[cold]
    pub(super) fn fail(&mut self, group: usize, members: Members, fault: &Fault) {
        self.all[group].members = self.all[group].members ^ members;
        self.faults.push((members, self.all[group].position, fault.clone()));
    }
}
