//! The open ends of the board, and tables of what every move does to them.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::tile::{TILES, Tile, Tiles};
use crate::engine::{Move, Moves};

/// Every score that a drop can make, best first.
pub(super) const SCORES: [u8; 7] = [8, 6, 4, 3, 2, 1, 0];

/// A drop scores 8 at most, and a chip-out point may follow.
pub(super) const MOST_POINTS: u8 = SCORES[0] + 1;

/// An end of the board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum End {
    /// The left end. A first drop counts as played here.
    #[default]
    #[serde(rename = "L", alias = "l", alias = "left")]
    Left,
    /// The right end.
    #[serde(rename = "R", alias = "r", alias = "right")]
    Right,
}

impl End {
    /// Left, then right.
    pub const BOTH: [Self; 2] = [Self::Left, Self::Right];

    /// The moves that would play at this end, fitting or not.
    #[inline]
    pub const fn moves(self) -> Moves {
        Moves::from_bits((Tiles::ALL.bits() as u64) << (32 * self as u32))
    }
}

impl fmt::Display for End {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["left", "right"][*self as usize])
    }
}

/// What a [`Move`] means in this game. Moves count left end before right, then tiles ascending.
///
/// On an empty board the end says where the high pip goes. Tactics are offered only the left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Play {
    /// The tile played.
    pub tile: Tile,
    /// Where it goes.
    pub end: End,
}

impl From<Move> for Play {
    #[inline]
    fn from(choice: Move) -> Self {
        Self { tile: Tile::from_index(choice.index() & 31), end: End::BOTH[choice.index() >> 5] }
    }
}

impl From<Play> for Move {
    #[inline]
    fn from(play: Play) -> Self {
        Self::new(play.end as usize * 32 + play.tile.index())
    }
}

/// The two open ends: for each, its pip and whether a double lies there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Ends(u8);

/// One end: twice its pip, plus 1 for a double.
type Side = u8;
const SIDES: u8 = 14;

impl Ends {
    /// The board before the first drop.
    pub const EMPTY: Self = Self(SIDES * SIDES);
    /// How many values there are, [`Self::EMPTY`] included.
    pub(crate) const COUNT: usize = Self::EMPTY.0 as usize + 1;

    /// The pip that is open at an end; none on an empty board.
    #[inline]
    pub fn pip(self, end: End) -> Option<u8> {
        (self != Self::EMPTY).then(|| self.side(end) / 2)
    }

    /// Whether a double lies at an end.
    #[inline]
    pub fn is_double(self, end: End) -> bool {
        self != Self::EMPTY && self.side(end) % 2 == 1
    }

    /// Every move that fits, whoever holds the tile.
    #[inline]
    pub fn fitting(self) -> Moves {
        Moves::from_bits(CHOICES[self.index()].fitting)
    }

    /// The tiles that fit, whoever holds them.
    #[inline]
    pub(super) fn fitting_tiles(self) -> Tiles {
        FITTING_TILES[self.index()]
    }

    /// The ends that a fitting move leaves.
    #[inline]
    #[must_use]
    pub fn after(self, choice: Move) -> Self {
        AFTER[self.index()][choice.index()]
    }

    /// What a fitting move scores, before any bust or chip-out point.
    #[inline]
    pub fn score(self, choice: Move) -> u8 {
        SCORE[self.after(choice).index()]
    }

    /// The fitting moves that score exactly this much.
    #[inline]
    pub fn scoring(self, score: u8) -> Moves {
        SCORING[self.index()].get(usize::from(score)).copied().unwrap_or(Moves::NONE)
    }

    /// For each of [`SCORES`], the tiles that can score at least that much, but no more than `most`.
    #[inline]
    pub(super) fn levels(self, most: u8) -> &'static [Tiles; 8] {
        &LEVELS[usize::from(most.min(SCORES[0]))][self.index()]
    }

    /// The tiles that can score from `least` to `most`.
    #[inline]
    pub(super) fn at_least(self, least: u8, most: u8) -> Tiles {
        // The index in `SCORES` of the lowest score that is enough. The last level is always empty.
        const LEVEL: [usize; 10] = [6, 5, 4, 3, 2, 1, 1, 0, 0, 7];
        self.levels(most)[LEVEL[usize::from(least.min(9))]]
    }

    /// The candidates that score the most.
    #[inline]
    pub fn highest(self, candidates: Moves) -> Moves {
        // Comparing the ranks a bit at a time needs no loop over the moves, and no branch.
        let rank_bits = CHOICES[self.index()].rank_bits;
        let [high, middle, low] = std::array::from_fn(|bit| Moves::from_bits(rank_bits[bit]));
        candidates.preferring(high).preferring(middle).preferring(low)
    }

    /// These ends with left and right exchanged. The board must have a tile.
    #[inline]
    pub(super) const fn mirrored(self) -> Self {
        Self::with(End::Right, self.side(End::Left), self.side(End::Right))
    }

    #[inline]
    pub(crate) const fn index(self) -> usize {
        self.0 as usize
    }

    const fn side(self, end: End) -> Side {
        match end {
            End::Left => self.0 / SIDES,
            End::Right => self.0 % SIDES,
        }
    }

    /// The rules of a drop: the ends that it leaves and their total, if it fits.
    const fn lay(self, tile: Tile, end: End) -> Option<(Self, u8)> {
        let double = tile.is_double() as u8;
        let (high, low) = (2 * tile.high() + double, 2 * tile.low() + double);
        if self.0 == Self::EMPTY.0 {
            return Some((Self::with(end, high, low), tile.high() + tile.low()));
        }
        let (covered, far) = match end {
            End::Left => (self.side(End::Left), self.side(End::Right)),
            End::Right => (self.side(End::Right), self.side(End::Left)),
        };
        let shown = match covered / 2 {
            pip if pip == tile.high() => low,
            pip if pip == tile.low() => high,
            _ => return None,
        };
        Some((Self::with(end, shown, far), worth(shown) + worth(far)))
    }

    const fn with(end: End, near: Side, far: Side) -> Self {
        match end {
            End::Left => Self(near * SIDES + far),
            End::Right => Self(far * SIDES + near),
        }
    }
}

/// A double at an end counts both halves.
const fn worth(side: Side) -> u8 {
    side / 2 * (1 + side % 2)
}

const fn score_of(total: u8) -> u8 {
    let threes = if total.is_multiple_of(3) { total / 3 } else { 0 };
    let fives = if total.is_multiple_of(5) { total / 5 } else { 0 };
    threes + fives
}

#[derive(Clone, Copy)]
#[repr(align(32))]
struct Choices {
    fitting: u64,
    /// For each bit of a score's rank, highest first, the moves in which it is set.
    rank_bits: [u64; 3],
}

/// Each table has a row for every byte, so that no lookup needs a bounds check.
struct Tables {
    choices: [Choices; 256],
    after: [[Ends; 64]; 256],
    /// The score of the drop that left these ends. Only a first drop leaves the same double at both.
    score: [u8; 256],
    fitting_tiles: [Tiles; 256],
    scoring: [[Moves; 9]; 256],
}

const TABLES: Tables = {
    let mut tables = Tables {
        choices: [Choices { fitting: 0, rank_bits: [0; 3] }; 256],
        after: [[Ends::EMPTY; 64]; 256],
        score: [0; 256],
        fitting_tiles: [Tiles::NONE; 256],
        scoring: [[Moves::NONE; 9]; 256],
    };
    let mut entry = 0;
    while entry < Ends::COUNT * 2 * TILES {
        let (ends, side, tile) = (entry / (2 * TILES), entry / TILES % 2, entry % TILES);
        tables.fill(Ends(ends as u8), Tile::from_index(tile), End::BOTH[side]);
        entry += 1;
    }
    tables
};

static CHOICES: [Choices; 256] = TABLES.choices;
static AFTER: [[Ends; 64]; 256] = TABLES.after;
static SCORE: [u8; 256] = TABLES.score;
static FITTING_TILES: [Tiles; 256] = TABLES.fitting_tiles;
static SCORING: [[Moves; 9]; 256] = TABLES.scoring;

static LEVELS: [[[Tiles; 8]; 256]; 9] = {
    let (scoring, mut levels) = (&TABLES.scoring, [[[Tiles::NONE; 8]; 256]; 9]);
    let mut row = 0;
    while row < 9 * Ends::COUNT {
        let (most, ends) = (row / Ends::COUNT, row % Ends::COUNT);
        let (mut level, mut reaching) = (0, 0);
        while level < SCORES.len() {
            let score = SCORES[level] as usize;
            reaching |= if score <= most { scoring[ends][score].bits() } else { 0 };
            levels[most][ends][level] = Tiles::of(Moves::from_bits(reaching));
            level += 1;
        }
        row += 1;
    }
    levels
};

impl Tables {
    const fn fill(&mut self, ends: Ends, tile: Tile, end: End) {
        let Some((after, total)) = ends.lay(tile, end) else { return };
        let (row, index, score) = (ends.index(), end as usize * 32 + tile.index(), score_of(total));
        self.after[row][index] = after;
        // The empty board comes last, so a first drop has the last word.
        self.score[after.index()] = score;
        // A first drop counts once.
        if ends.0 == Ends::EMPTY.0 && matches!(end, End::Right) {
            return;
        }
        let scoring = &mut self.scoring[row][score as usize];
        *scoring = Moves::from_bits(scoring.bits() | 1 << index);
        let choices = &mut self.choices[row];
        choices.fitting |= 1 << index;
        self.fitting_tiles[row] = Tiles::of(Moves::from_bits(choices.fitting));
        let rank = if score == 8 { 7 } else { score as u64 };
        choices.rank_bits[0] |= (rank >> 2) << index;
        choices.rank_bits[1] |= (rank >> 1 & 1) << index;
        choices.rank_bits[2] |= (rank & 1) << index;
    }
}
