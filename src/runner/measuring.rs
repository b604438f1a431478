//! Adding up a game's measures as it is played.

use std::collections::BTreeMap;

use crate::engine::measures::{AS_P1, GameMeasure, MOVES, Source};
use crate::engine::{Game, Move, Seat};
use crate::store::tally::{GROUPS, Score};

/// For each side and group.
type Sums = [[i64; GROUPS]; 2];

pub struct Meter<'a, G: Game> {
    measures: Vec<(&'a GameMeasure<G>, Sums)>,
    moves: Sums,
    as_p1: Sums,
}

/// Which game of a pairing is being played.
#[derive(Clone, Copy)]
pub struct Seating {
    pub pair: u64,
    /// The side in seat P1.
    pub p1: usize,
}

impl Seating {
    fn add(self, sums: &mut Sums, seat: Seat, amount: i64) {
        sums[seat.index() ^ self.p1][(self.pair % GROUPS as u64) as usize] += amount;
    }
}

impl<'a, G: Game> Meter<'a, G> {
    pub fn new(measures: &'a [GameMeasure<G>]) -> Self {
        let measures = measures.iter().map(|measure| (measure, Sums::default())).collect();
        Self { measures, moves: Sums::default(), as_p1: Sums::default() }
    }

    pub fn add_move(&mut self, game: Seating, view: &G::View, seat: Seat, choice: Move) {
        [Seat::P1, Seat::P2].into_iter().for_each(|seat| game.add(&mut self.moves, seat, 1));
        for (measure, sums) in &mut self.measures {
            match measure.source {
                Source::OwnMoves(count) => game.add(sums, seat, count(view, choice)),
                Source::OpponentMoves(count) => game.add(sums, seat.other(), count(view, choice)),
                Source::End(_) => {}
            }
        }
    }

    /// `score` is side 0's. A game that is forfeited is measured as far as it went.
    pub fn add_end(&mut self, game: Seating, state: &G::State, score: Score) {
        let Score { wins, draws, .. } = score.of_side(game.p1);
        game.add(&mut self.as_p1, Seat::P1, (2 * wins + draws) as i64);
        for (measure, sums) in &mut self.measures {
            if let Source::End(count) = measure.source {
                for seat in [Seat::P1, Seat::P2] {
                    game.add(sums, seat, count(state, seat));
                }
            }
        }
    }

    pub fn into_sums(self) -> BTreeMap<String, Sums> {
        let own = self.measures.into_iter().map(|(measure, sums)| (measure.name, sums));
        let all = own.chain([(MOVES, self.moves), (AS_P1, self.as_p1)]);
        all.map(|(name, sums)| (name.into(), sums)).collect()
    }
}
