//! Games that a team's members play as one, until they disagree.
//!
//! A branch is a game in progress, with the members that have come that way. It splits where they
//! choose different moves, and joins any other that reaches the same meeting point.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::iter::zip;

use crate::engine::indices_where;
use crate::engine::simd::vectorised;
use crate::engine::{Ending, Fork, Game, Luck, Moves, Seat, SeedKeys, Status, interrupted};
use crate::player::{AgreeingVariants, Agreements, Members, VariantSet};

pub struct Tree<'a, G: Game> {
    game: &'a G,
    /// None for a team of one.
    fork: Option<Fork<G>>,
    /// A stack, of which only the top `width` are played on.
    live: Vec<Branch<G>>,
    width: usize,
    /// Those that wait at a meeting point until no other is live, and their places.
    resting: Vec<Branch<G>>,
    meetings: HashMap<(usize, u128), usize, foldhash::fast::FixedState>,
    /// How each game has ended for some members.
    pub endings: Vec<(usize, Members, Ending)>,
    /// The turns with a choice that have been played, each counted once.
    pub positions: u64,
}

struct Branch<G: Game> {
    state: G::State,
    members: Members,
    /// The number of its game. VariantSet 0 sits in seat P1 in the even ones.
    game: usize,
    seat: Seat,
    candidates: Moves,
    luck: Luck,
}

impl<'a, G: Game> Tree<'a, G> {
    pub fn new(game: &'a G, fork: Option<Fork<G>>, width: usize) -> Self {
        let (live, resting, meetings, endings) = Default::default();
        Self { game, fork, live, width, resting, meetings, endings, positions: 0 }
    }

    pub fn start(&mut self, game: usize, keys: SeedKeys, members: Members) {
        let (state, luck) = (self.game.start(keys.deals()), keys.first_luck());
        let (seat, candidates) = (Seat::P1, Moves::NONE);
        self.live.push(Branch { state, members, game, seat, candidates, luck });
        self.sort(self.live.len() - 1);
    }

    /// Plays every game to its ends, unless interrupted.
    pub fn play_out(&mut self, teams: &mut [VariantSet<G>; 2]) {
        let mut places = Vec::new();
        while !interrupted() {
            if self.live.is_empty() {
                std::mem::swap(&mut self.live, &mut self.resting);
                self.meetings.clear();
            }
            if self.live.is_empty() {
                return;
            }
            let top = self.live.len().saturating_sub(self.width);
            for (side, team) in teams.iter_mut().enumerate() {
                self.find_choices(top, side, &mut places);
                if !places.is_empty() {
                    let branches = || places.iter().map(|&place| &self.live[place]);
                    let seen: Vec<_> =
                        branches().map(|it| (self.game.view(&it.state), it.luck)).collect();
                    let parties =
                        team.choose(&seen, branches().map(|it| (it.members, it.candidates)));
                    self.split(&places, parties);
                }
            }
            self.advance(top);
        }
    }

    /// The places of the branches in which a team has a choice.
    #[inline]
    fn find_choices(&self, top: usize, side: usize, places: &mut Vec<usize>) {
        let is_its_choice =
            |it: &Branch<G>| it.candidates.has_choice() & ((it.seat.index() ^ it.game) & 1 == side);
        places.clear();
        for place in indices_where(&self.live[top..], is_its_choice) {
            places.push(top + place);
        }
    }

    /// Leaves each of these branches with one move, and adds a branch for every other that is chosen.
    fn split(&mut self, places: &[usize], parties: &Agreements) {
        self.positions += places.len() as u64;
        for (members, position, fault) in &parties.faults {
            let Branch { game, seat, .. } = self.live[places[*position]];
            self.endings.push((game, *members, Err((seat, fault.clone()))));
        }
        vectorised!(|_| {
            let (firsts, others) = parties.all.split_at(places.len());
            for (&place, party) in zip(places, firsts) {
                let branch = &mut self.live[place];
                (branch.members, branch.candidates) = (party.members, party.candidates);
            }
            for party in indices_where(others, |party| !party.members.is_empty()) {
                let AgreeingVariants { members, candidates, position, .. } = others[party];
                let branch = &mut self.live[places[position]];
                if branch.members.is_empty() {
                    (branch.members, branch.candidates) = (members, candidates);
                } else {
                    let state = self.fork.expect("a team of one never disagrees")(&branch.state);
                    let copy = Branch { state, members, candidates, ..*branch };
                    self.live.push(copy);
                }
            }
        })
    }

    fn advance(&mut self, top: usize) {
        vectorised!(|_| {
            // Backwards, so that a branch that fills a gap has had its move.
            for place in (top..self.live.len()).rev() {
                let branch = &mut self.live[place];
                match branch.candidates.first() {
                    Some(choice) if !branch.members.is_empty() => {
                        self.game.play(&mut branch.state, choice);
                        self.sort(place);
                    }
                    _ => drop(self.live.swap_remove(place)),
                }
            }
        })
    }

    /// Sets a live branch up for its next turn, unless it has ended or must wait for others.
    #[inline(always)]
    fn sort(&mut self, place: usize) {
        let branch = &mut self.live[place];
        match self.game.status(&branch.state) {
            Status::Turn(turn) => {
                (branch.seat, branch.candidates) = (turn.seat, turn.legal);
                branch.luck = branch.luck.of_turn(&turn);
                if let (Some(point), Some(_)) = (self.game.meeting_point(&branch.state), self.fork)
                {
                    self.rest(place, point);
                }
            }
            Status::Over(outcome) => {
                self.endings.push((branch.game, branch.members, Ok(outcome)));
                self.live.swap_remove(place);
            }
        }
    }

    #[inline(never)]
    fn rest(&mut self, place: usize, point: u128) {
        let branch = self.live.swap_remove(place);
        match self.meetings.entry((branch.game, point)) {
            Entry::Occupied(met) => self.resting[*met.get()].members |= branch.members,
            Entry::Vacant(first) => {
                first.insert(self.resting.len());
                self.resting.push(branch);
            }
        }
    }
}
