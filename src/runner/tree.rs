//! Games that the members of a set of variants play as one, until they disagree.
//!
//! A branch is a game in progress, with the members that have come that way. It splits where they
//! choose different moves, and joins any other that reaches the same meeting point.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::iter::zip;

use super::measuring::{Line, Meter};
use crate::engine::indices_where;
use crate::engine::simd::vectorised;
use crate::engine::{
    Ending, Fork, Game, Luck, Moves, Seat, SeedKeys, Status, interrupted, open_game,
};
use crate::player::{AgreeingVariants, Agreements, Members, VariantSet};

pub struct Tree<'a, G: Game> {
    game: &'a G,
    /// None for a set of one.
    fork: Option<Fork<G>>,
    /// A stack, of which only the top `width` are played on.
    live: Vec<Branch<G>>,
    width: usize,
    /// Those that wait at a meeting point until no other is live, and their indices.
    resting: Vec<Branch<G>>,
    meetings: HashMap<(usize, u128), usize, foldhash::fast::FixedState>,
    /// How each game has ended for some members.
    pub endings: Vec<(usize, Members, Ending)>,
    /// The turns with a choice that have been played, each counted once.
    pub positions: u64,
    /// None unless the games are measured.
    pub meter: Option<Meter<'a, G>>,
}

struct Branch<G: Game> {
    state: G::State,
    members: Members,
    /// The number of its game. Set 0 sits in seat P1 in the even ones.
    game: usize,
    seat: Seat,
    candidates: Moves,
    luck: Luck,
    line: Line,
}

impl<'a, G: Game> Tree<'a, G> {
    pub fn new(game: &'a G, fork: Option<Fork<G>>, width: usize) -> Self {
        let (live, resting, meetings, endings) = Default::default();
        Self { game, fork, live, width, resting, meetings, endings, positions: 0, meter: None }
    }

    pub fn start(&mut self, game: usize, pair: u64, keys: SeedKeys, members: Members) {
        let line = self.meter.as_mut().map_or_else(Line::default, |it| it.start(pair, game & 1));
        let state = open_game(self.game, keys, |view, turn, choice| {
            self.meter.iter_mut().for_each(|meter| meter.add_move(line, view, turn.seat, choice));
        });
        let (seat, candidates, luck) = (Seat::P1, Moves::NONE, keys.first_luck());
        self.live.push(Branch { state, members, game, seat, candidates, luck, line });
        self.settle(self.live.len() - 1);
    }

    /// Plays every game to its ends, unless interrupted.
    pub fn play_out(&mut self, sets: &mut [VariantSet<G>; 2]) {
        let mut indices = Vec::new();
        while !interrupted() {
            if self.live.is_empty() {
                std::mem::swap(&mut self.live, &mut self.resting);
                self.meetings.clear();
            }
            if self.live.is_empty() {
                return;
            }
            let top = self.live.len().saturating_sub(self.width);
            for (side, set) in sets.iter_mut().enumerate() {
                self.find_choices(top, side, &mut indices);
                if !indices.is_empty() {
                    let branches = || indices.iter().map(|&index| &self.live[index]);
                    let seen: Vec<_> =
                        branches().map(|it| (self.game.view(&it.state), it.luck)).collect();
                    let groups =
                        set.choose(&seen, branches().map(|it| (it.members, it.candidates)));
                    self.split(&indices, groups);
                }
            }
            self.advance(top);
        }
    }

    /// The indices of the branches in which a set has a choice.
    #[inline]
    fn find_choices(&self, top: usize, side: usize, indices: &mut Vec<usize>) {
        let is_its_choice =
            |it: &Branch<G>| it.candidates.has_choice() & ((it.seat.index() ^ it.game) & 1 == side);
        indices.clear();
        for index in indices_where(&self.live[top..], is_its_choice) {
            indices.push(top + index);
        }
    }

    /// Leaves each of these branches with one move, and adds a branch for every other that is chosen.
    fn split(&mut self, indices: &[usize], groups: &Agreements) {
        self.positions += indices.len() as u64;
        for (members, position, fault) in &groups.faults {
            let Branch { game, seat, line, ref state, .. } = self.live[indices[*position]];
            let ending = Err((seat, fault.clone()));
            if let Some(meter) = &mut self.meter {
                let line = meter.fork(line);
                meter.end(line, *members, state, &ending);
            }
            self.endings.push((game, *members, ending));
        }
        vectorised!(|_| {
            let (firsts, others) = groups.all.split_at(indices.len());
            for (&index, group) in zip(indices, firsts) {
                let branch = &mut self.live[index];
                (branch.members, branch.candidates) = (group.members, group.candidates);
            }
            for group in indices_where(others, |group| !group.members.is_empty()) {
                let AgreeingVariants { members, candidates, position, .. } = others[group];
                let branch = &mut self.live[indices[position]];
                if branch.members.is_empty() {
                    (branch.members, branch.candidates) = (members, candidates);
                } else {
                    let state = self.fork.expect("a set of one never disagrees")(&branch.state);
                    let line = self.meter.as_mut().map_or(branch.line, |it| it.fork(branch.line));
                    let copy = Branch { state, members, candidates, line, ..*branch };
                    self.live.push(copy);
                }
            }
        })
    }

    fn advance(&mut self, top: usize) {
        vectorised!(|_| {
            // Backwards, so that a branch that fills a gap has had its move.
            for index in (top..self.live.len()).rev() {
                let branch = &mut self.live[index];
                match branch.candidates.first() {
                    Some(choice) if !branch.members.is_empty() => {
                        if let Some(meter) = &mut self.meter {
                            meter.add_move(
                                branch.line,
                                self.game.view(&branch.state),
                                branch.seat,
                                choice,
                            );
                        }
                        self.game.play(&mut branch.state, choice);
                        self.settle(index);
                    }
                    _ => drop(self.live.swap_remove(index)),
                }
            }
        })
    }

    /// Sets a live branch up for its next turn, unless it has ended or must wait for others.
    #[inline(always)]
    fn settle(&mut self, index: usize) {
        let branch = &mut self.live[index];
        match self.game.status(&branch.state) {
            Status::Turn(turn) => {
                (branch.seat, branch.candidates) = (turn.seat, turn.legal);
                branch.luck = branch.luck.of_turn(&turn);
                if let (Some(point), Some(_)) = (self.game.meeting_point(&branch.state), self.fork)
                {
                    self.rest(index, point);
                }
            }
            Status::Over(outcome) => {
                if let Some(meter) = &mut self.meter {
                    meter.end(branch.line, branch.members, &branch.state, &Ok(outcome));
                }
                self.endings.push((branch.game, branch.members, Ok(outcome)));
                self.live.swap_remove(index);
            }
        }
    }

    #[inline(never)]
    fn rest(&mut self, index: usize, point: u128) {
        let branch = self.live.swap_remove(index);
        match self.meetings.entry((branch.game, point)) {
            Entry::Occupied(met) => {
                let met = &mut self.resting[*met.get()];
                met.members |= branch.members;
                if let Some(meter) = &mut self.meter {
                    meter.join(branch.line, branch.members, met.line);
                }
            }
            Entry::Vacant(first) => {
                first.insert(self.resting.len());
                self.resting.push(branch);
            }
        }
    }
}
