//! Playing a family's pairings together.

use std::ops::Range;
use std::time::{Duration, Instant};

use super::Pairing;
use super::measuring::Meter;
use super::played::Played;
use super::tree::Tree;
use crate::base::error::{Error, Result};
use crate::base::id::Id;
use crate::engine::{Catalogue, Game, interrupted};
use crate::player::{Members, Spare, VariantSet};

/// These are enough to keep each tactic's loop busy, and few enough that the branches stay in the cache.
const PAIRS_AT_ONCE: usize = 64;
const WIDTH: usize = 256;

/// The players of some pairings that have one opponent, built.
pub struct SharedPairings<G: Game> {
    /// The ids of the lists, and then of the opponent.
    pub ids: Vec<Id>,
    pub game: G,
    /// The lists, and their opponent once for each.
    pub sets: [VariantSet<G>; 2],
}

/// How much playing together has saved.
#[derive(Clone, Copy, Default)]
pub struct Sharing {
    pub games: u64,
    /// The turns with a choice that the pairings would have had alone, and those that were played.
    pub turns: u64,
    pub positions: u64,
    pub time: Duration,
}

impl<G: Game> SharedPairings<G> {
    pub fn into_steps(self) -> Spare<G> {
        self.sets.into_iter().flat_map(VariantSet::into_steps).collect()
    }

    /// The games of each pairing, which are just those that it would have played alone.
    pub fn play(
        &mut self,
        pairings: &[&Pairing],
        Catalogue { fork, measures, .. }: &Catalogue<G>,
        seed: u64,
        pairs: Range<u64>,
    ) -> Result<(Vec<Played>, Sharing)> {
        let (started, size) = (Instant::now(), pairings.len());

        let mut tree = Tree::new(&self.game, fork.filter(|_| size > 1), WIDTH);
        tree.meter = pairings[0].is_measured.then(|| Meter::new(measures, size));
        let mut played: Vec<_> = pairings.iter().map(|_| Played::default()).collect();
        let (keys, everyone) = (pairings[0].keys(seed), Members::first(size));
        // For each game and member, the index of its ending.
        let mut indices = vec![0_u32; 2 * PAIRS_AT_ONCE * size];
        for first in pairs.clone().step_by(PAIRS_AT_ONCE) {
            let pairs = (first..pairs.end).take(PAIRS_AT_ONCE);
            let games =
                pairs.clone().flat_map(|pair| [0, 1].map(|it| keys(pair)[it ^ pairings[0].first]));
            for (game, keys) in games.enumerate() {
                tree.start(game, first + game as u64 / 2, keys, everyone);
            }
            tree.play_out(&mut self.sets);
            if interrupted() {
                // The counts are of games that will never be finished.
                self.sets.iter_mut().for_each(|set| drop(set.take_counts()));
                return Err(Error::Interrupted);
            }
            for (index, (game, members, _)) in tree.endings.iter().enumerate() {
                members
                    .for_each(|member| indices[2 * PAIRS_AT_ONCE * member + game] = index as u32);
            }
            for ((pairing, played), indices) in
                pairings.iter().zip(&mut played).zip(indices.chunks(2 * PAIRS_AT_ONCE))
            {
                for (pair, indices) in pairs.clone().zip(indices.chunks(2)) {
                    let ending = |p1: usize| &tree.endings[indices[p1 ^ pairing.first] as usize].2;
                    played.add_pair(pairing, seed, pair, [ending(0), ending(1)]);
                }
            }
            tree.endings.clear();
            tree.meter.iter_mut().for_each(Meter::forget_lines);
        }
        if let Some(meter) = &tree.meter {
            for (member, (pairing, played)) in pairings.iter().zip(&mut played).enumerate() {
                played.tally.measures = meter.sums(member, pairing.first);
            }
        }
        let mut turns = 0;
        for (side, set) in self.sets.iter_mut().enumerate() {
            let (counts, its_turns) = set.take_counts();
            for ((pairing, played), counts) in pairings.iter().zip(&mut played).zip(counts) {
                played.tally.steps[side ^ pairing.first] = counts;
            }
            turns += its_turns.iter().sum::<u64>();
        }
        let games = 2 * (pairs.end - pairs.start) * size as u64;
        let sharing = Sharing { games, turns, positions: tree.positions, time: started.elapsed() };
        Ok((played.into_iter().map(Played::checked).collect::<Result<_>>()?, sharing))
    }
}

impl Sharing {
    pub fn add(&mut self, more: Self) {
        self.games += more.games;
        self.turns += more.turns;
        self.positions += more.positions;
        self.time += more.time;
    }

    /// Whether the rest would be quicker a pairing at a time. Keeping track of members costs about as much as a
    /// position between quick players does, and nothing beside a slow one.
    pub fn is_too_little(&self) -> bool {
        const ENOUGH_GAMES: u64 = 200;
        const SLOW_POSITION: f64 = 2e-6;
        self.games >= ENOUGH_GAMES
            && self.turns < 2 * self.positions
            && self.time.as_secs_f64() < SLOW_POSITION * self.positions as f64
    }
}
