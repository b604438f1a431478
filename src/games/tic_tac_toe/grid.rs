//! Squares and lines. A set of squares is a [`Moves`], with the same numbering on every size.

use std::fmt;

use serde::{Serialize, Serializer};

use crate::engine::{Move, Moves};

/// The most rows and columns that a board can have.
pub const MAX_SIZE: usize = 8;
pub(super) const MAX_SQUARES: usize = MAX_SIZE * MAX_SIZE;
pub(super) const MAX_LINES: usize = line_count(MAX_SIZE);

/// A place on a board, counted from (0,0) at the top left. In JSON it is `[row, column]`.
///
/// It converts to and from the runner's [`Move`], and both are ordered row by row.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square(Move);

impl Square {
    /// The square, if a board of [`MAX_SIZE`] has it.
    pub const fn new(row: usize, column: usize) -> Option<Self> {
        if row < MAX_SIZE && column < MAX_SIZE { Some(Self(at(row, column))) } else { None }
    }

    /// Its row, from 0 at the top.
    pub const fn row(self) -> usize {
        self.0.index() / MAX_SIZE
    }

    /// Its column, from 0 at the left.
    pub const fn column(self) -> usize {
        self.0.index() % MAX_SIZE
    }
}

impl From<Move> for Square {
    fn from(choice: Move) -> Self {
        Self(choice)
    }
}

impl From<Square> for Move {
    fn from(square: Square) -> Self {
        square.0
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({},{})", self.row(), self.column())
    }
}

impl fmt::Debug for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl Serialize for Square {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        [self.row(), self.column()].serialize(serializer)
    }
}

/// A whole row, column or diagonal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Line(pub(super) Moves);

impl Line {
    /// Its squares, row by row.
    pub fn squares(self) -> impl Iterator<Item = Square> + Clone {
        self.0.iter().map(Square)
    }
}

/// The geometry of one size of board.
pub(super) struct Grid {
    size: usize,
    lines: [Moves; MAX_LINES],
    pub squares: Moves,
}

static GRIDS: [Grid; MAX_SIZE] = {
    let mut grids = [const { Grid::new(1) }; MAX_SIZE];
    let mut size = 1;
    while size <= MAX_SIZE {
        grids[size - 1] = Grid::new(size);
        size += 1;
    }
    grids
};

impl Grid {
    #[inline]
    pub fn of(size: usize) -> &'static Self {
        &GRIDS[size - 1]
    }

    const fn new(size: usize) -> Self {
        let (falling, rising) = (2 * size, 2 * size + 1);
        let mut grid = Self { size, lines: [Moves::NONE; MAX_LINES], squares: Moves::NONE };
        let mut index = 0;
        while index < size * size {
            let (row, column) = (index / size, index % size);
            let square = at(row, column);
            insert(&mut grid.squares, square);
            insert(&mut grid.lines[row], square);
            insert(&mut grid.lines[size + column], square);
            if row == column {
                insert(&mut grid.lines[falling], square);
            }
            if row + column == size - 1 {
                insert(&mut grid.lines[rising], square);
            }
            index += 1;
        }
        grid
    }

    /// The rows, then the columns, then the two diagonals.
    #[inline]
    pub fn lines(&self) -> &[Moves] {
        &self.lines[..line_count(self.size)]
    }

    /// The middle square, or the middle four on a board of even size.
    #[inline]
    pub fn centre(&self) -> Moves {
        crossings((self.size - 1) / 2, self.size / 2)
    }

    #[inline]
    pub fn corners(&self) -> Moves {
        crossings(0, self.size - 1)
    }

    /// The square that is half a turn of the board away.
    #[inline]
    pub fn opposite(&self, square: Move) -> Move {
        Move::new(at(self.size - 1, self.size - 1).index() - square.index())
    }
}

/// The squares that are in two or more of the sets.
#[inline]
pub(super) fn shared(sets: impl IntoIterator<Item = Moves>) -> Moves {
    let tally = |(once, twice), set| (once | set, twice | (once & set));
    sets.into_iter().fold((Moves::NONE, Moves::NONE), tally).1
}

const fn line_count(size: usize) -> usize {
    2 * size + 2
}

#[inline]
const fn at(row: usize, column: usize) -> Move {
    Move::new(row * MAX_SIZE + column)
}

const fn insert(set: &mut Moves, square: Move) {
    *set = Moves::from_bits(set.bits() | Moves::only(square).bits());
}

/// Where rows `a` and `b` meet columns `a` and `b`.
#[inline]
fn crossings(a: usize, b: usize) -> Moves {
    Moves::only(at(a, a)) | Moves::only(at(a, b)) | Moves::only(at(b, a)) | Moves::only(at(b, b))
}
