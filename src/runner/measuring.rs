//! Adding up a game's measures as it is played.
//!
//! Each line of play has sums of its own, which are credited to all who end on it. So the work for
//! a move is done once, however many variants share it.

use std::collections::BTreeMap;

use crate::engine::measures::{AS_P1, GameMeasure, MOVES, Source};
use crate::engine::{Ending, Game, Move, Outcome, Seat};
use crate::player::Members;
use crate::store::tally::{GROUPS, add_each};

pub struct Meter<'a, G: Game> {
    measures: &'a [GameMeasure<G>],
    /// How many sums a line has: one for each side of the moves, the seat P1, and each measure.
    width: usize,
    members: usize,
    lines: Vec<i64>,
    /// The sums of each group, and within that of each member.
    totals: Vec<i64>,
}

/// A line of play in one game.
#[derive(Clone, Copy, Default)]
pub struct Line {
    /// Where its sums start.
    start: u32,
    group: u8,
    /// The side in seat P1.
    p1: u8,
}

/// The measures of every game come first, in this order.
const OF_ANY_GAME: [&str; 2] = [MOVES, AS_P1];

impl<'a, G: Game> Meter<'a, G> {
    pub fn new(measures: &'a [GameMeasure<G>], members: usize) -> Self {
        let width = 2 * (OF_ANY_GAME.len() + measures.len());
        Self {
            measures,
            width,
            members,
            lines: Vec::new(),
            totals: vec![0; GROUPS * members * width],
        }
    }

    pub fn start(&mut self, pair: u64, p1: usize) -> Line {
        let start = self.lines.len();
        self.lines.resize(start + self.width, 0);
        Line { start: start as u32, group: (pair % GROUPS as u64) as u8, p1: p1 as u8 }
    }

    pub fn fork(&mut self, line: Line) -> Line {
        let (start, old) = (self.lines.len() as u32, line.start as usize);
        self.lines.extend_from_within(old..old + self.width);
        Line { start, ..line }
    }

    /// Frees the lines, which must all have ended.
    pub fn forget_lines(&mut self) {
        self.lines.clear();
    }

    #[inline]
    pub fn add_move(&mut self, line: Line, view: &G::View, seat: Seat, choice: Move) {
        self.add(line, 0, Seat::P1, 1);
        self.add(line, 0, Seat::P2, 1);
        for (index, measure) in (OF_ANY_GAME.len()..).zip(self.measures) {
            match measure.source {
                Source::OwnMoves(count) => self.add(line, index, seat, count(view, choice)),
                Source::OpponentMoves(count) => {
                    self.add(line, index, seat.other(), count(view, choice))
                }
                Source::End(_) => {}
            }
        }
    }

    /// Moves some members to another line, crediting them with what their own has more.
    pub fn join(&mut self, line: Line, members: Members, other: Line) {
        for offset in 0..self.width {
            self.lines[line.start as usize + offset] -= self.lines[other.start as usize + offset];
        }
        self.credit(line, members);
    }

    /// A game that is forfeited is measured as far as it went.
    pub fn end(&mut self, line: Line, members: Members, state: &G::State, ending: &Ending) {
        let half_points = match ending {
            Ok(Outcome::Win(Seat::P1)) | Err((Seat::P2, _)) => 2,
            Ok(Outcome::Draw) => 1,
            _ => 0,
        };
        self.add(line, 1, Seat::P1, half_points);
        for (index, measure) in (OF_ANY_GAME.len()..).zip(self.measures) {
            if let Source::End(count) = measure.source {
                for seat in [Seat::P1, Seat::P2] {
                    self.add(line, index, seat, count(state, seat));
                }
            }
        }
        self.credit(line, members);
    }

    /// A member's sums for each side and group. Its own side comes at the index `first`.
    pub fn sums(&self, member: usize, first: usize) -> BTreeMap<String, [[i64; GROUPS]; 2]> {
        let names = OF_ANY_GAME.into_iter().chain(self.measures.iter().map(|it| &*it.info.name));
        let sums = |lane: usize| {
            std::array::from_fn(|group| {
                self.totals[(group * self.members + member) * self.width + lane]
            })
        };
        let both = |index: usize| [first, 1 - first].map(|side| sums(2 * index + side));
        names.enumerate().map(|(index, name)| (name.into(), both(index))).collect()
    }

    #[inline(always)]
    fn add(&mut self, line: Line, measure: usize, seat: Seat, amount: i64) {
        self.lines[line.start as usize + 2 * measure + (seat.index() ^ usize::from(line.p1))] +=
            amount;
    }

    fn credit(&mut self, line: Line, members: Members) {
        let Self { width, lines, totals, .. } = self;
        let (sums, first) =
            (&lines[line.start as usize..][..*width], usize::from(line.group) * self.members);
        members
            .for_each(|member| add_each(&mut totals[(first + member) * *width..][..*width], sums));
    }
}
