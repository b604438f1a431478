//! What a judge found in some games. The sums are integers, so how the work was cut never shows.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::AddAssign;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::tally::{Forfeits, GROUPS, SavedFault, add_each, add_kinds};
use crate::engine::{FaultKind, Sketch};

/// A loss is counted in parts of which this many make a game, or one of whatever the judge counts.
pub const PARTS: f64 = 1e6;
const WORST_KEPT: usize = 20;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Losses {
    pub games: [u64; GROUPS],
    /// The games that the player forfeited, and those that the opponent did. Their moves count too.
    pub forfeits: [u64; 2],
    /// The same by kind of fault. Release 0.2 did not store these.
    #[serde(default)]
    pub kinds: [BTreeMap<FaultKind, u64>; 2],
    /// The first fault of each.
    pub faults: [Option<SavedFault>; 2],
    /// The turns of each phase, by what chose the move. No pair occurs twice.
    pub shares: Vec<((usize, Chooser), Share)>,
    /// Those that first seemed worst, and each position once.
    pub worst: Vec<Blunder>,
    /// For each of the judge's rules of thumb, how well it explains the loss.
    #[serde(default)]
    pub habits: Vec<Habit>,
    /// What each of the other lists would have gained on the same turns; none if it failed to move.
    pub gains: Vec<Option<i64>>,
    /// Whether the player, asked again about some turn, made another move.
    pub is_erratic: bool,
    /// Why the judge may do less well here.
    pub doubt: Option<String>,
}

/// What settled a move.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Chooser {
    /// An index in the player's list.
    Step(usize),
    /// Several moves were left.
    Luck,
    Unknown,
}

/// Some turns that offered a choice.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Share {
    pub turns: u64,
    /// Those on which the judge chose another move.
    pub disputed: u64,
    pub lost: [i64; GROUPS],
}

/// The turns on which the judge's choice follows a rule of thumb, and the move that was played doesn't.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Habit {
    /// Completes "the better move …".
    pub sign: String,
    pub advice: String,
    pub turns: u64,
    pub lost: i64,
    /// What was lost on the turns that were the other way round.
    pub lost_against: i64,
}

/// A move, and a better one.
#[derive(Clone, Serialize, Deserialize)]
pub struct Blunder {
    /// The game, the round and the move, each from 1 as `pegout replay` counts them.
    pub place: [u64; 3],
    /// What it loses, by ratings that had no part in picking it.
    pub lost: i64,
    /// The loss for which it was picked, and the worths that give `lost`. Release 0.2 stored neither.
    #[serde(default)]
    pub seemed_lost: Option<i64>,
    #[serde(default)]
    pub worths: Option<[i64; 2]>,
    pub phase: usize,
    pub chooser: Chooser,
    pub position: String,
    pub sketch: Option<Sketch>,
    /// The move that was played, then the judge's.
    pub moves: [String; 2],
    /// What each of them does.
    pub reasons: Option<[String; 2]>,
}

impl Losses {
    pub fn share_mut(&mut self, key: (usize, Chooser)) -> &mut Share {
        let found = self.shares.binary_search_by_key(&key, |&(key, _)| key);
        let index = found.unwrap_or_else(|index| {
            self.shares.insert(index, (key, Share::default()));
            index
        });
        &mut self.shares[index].1
    }

    /// All the turns whose phase and chooser pass a test.
    pub fn sum(&self, test: impl Fn(usize, Chooser) -> bool) -> Share {
        let mut sum = Share::default();
        let passing = self.shares.iter().filter(|((phase, chooser), _)| test(*phase, *chooser));
        passing.for_each(|(_, share)| sum += *share);
        sum
    }

    /// The player's forfeits for side 0, and the opponent's for side 1.
    pub fn forfeits_of(&self, side: usize) -> Forfeits {
        let (mut kinds, first) = (self.kinds[side].clone(), self.faults[side].clone());
        if kinds.is_empty() {
            // Where the kinds weren't stored, all are taken to be like the first.
            kinds.extend(first.iter().map(|fault| (fault.report.kind, self.forfeits[side])));
        }
        Forfeits { games: self.games.iter().sum(), kinds, first }
    }

    pub fn has_timeouts(&self) -> bool {
        (0..2).any(|side| self.forfeits_of(side).kinds.contains_key(&FaultKind::Timeout))
    }

    /// The worst moves, the worst first.
    pub fn mistakes(&self) -> impl Iterator<Item = &Blunder> {
        self.worst.iter().sorted_by_key(|it| (Reverse(it.lost), it.place))
    }

    pub fn add_blunders(&mut self, more: impl IntoIterator<Item = Blunder>) {
        self.worst.extend(more);
        self.worst.sort_by_key(|it| (Reverse(it.seemed_lost.unwrap_or(it.lost)), it.place));
        self.worst =
            self.worst.drain(..).unique_by(|it| it.position.clone()).take(WORST_KEPT).collect();
    }

    pub fn absorb(&mut self, other: &Self) {
        add_each(&mut self.games, &other.games);
        add_each(&mut self.forfeits, &other.forfeits);
        for (side, kinds) in self.kinds.iter_mut().enumerate() {
            add_kinds(kinds, &other.forfeits_of(side).kinds);
        }
        for (first, more) in self.faults.iter_mut().zip(other.faults.clone()) {
            *first = first.take().into_iter().chain(more).min_by_key(|fault| fault.pair);
        }
        other.shares.iter().for_each(|&(key, share)| *self.share_mut(key) += share);
        self.add_blunders(other.worst.iter().cloned());
        for (index, more) in other.habits.iter().enumerate() {
            match self.habits.get_mut(index) {
                Some(habit) => {
                    habit.turns += more.turns;
                    habit.lost += more.lost;
                    habit.lost_against += more.lost_against;
                }
                None => self.habits.push(more.clone()),
            }
        }
        self.gains.resize(self.gains.len().max(other.gains.len()), Some(0));
        for (gain, more) in self.gains.iter_mut().zip(&other.gains) {
            *gain = gain.zip(*more).map(|(gain, more)| gain + more);
        }
        self.is_erratic |= other.is_erratic;
        self.doubt = self.doubt.take().max(other.doubt.clone());
    }
}

impl AddAssign for Share {
    fn add_assign(&mut self, other: Self) {
        self.turns += other.turns;
        self.disputed += other.disputed;
        add_each(&mut self.lost, &other.lost);
    }
}
