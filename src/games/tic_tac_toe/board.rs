//! A position, and how the game stands in it.

use std::fmt;
use std::ops::BitOr;

use serde::{Deserialize, Serialize};

use super::BoardError;
use super::grid::{Grid, Line, MAX_SIZE, Square, shared};
use crate::engine::{Move, Moves};

/// What a player writes in a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Mark {
    /// A cross.
    #[serde(alias = "x")]
    X,
    /// A nought.
    #[serde(alias = "o")]
    O,
}

impl Mark {
    /// The opponent's mark.
    #[inline]
    #[must_use]
    pub const fn other(self) -> Self {
        match self {
            Self::X => Self::O,
            Self::O => Self::X,
        }
    }
}

impl fmt::Display for Mark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["X", "O"][*self as usize])
    }
}

/// How the game stands on a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// This mark fills this line. Of several lines, rows come first, then columns, then diagonals.
    Win(Mark, Line),
    /// Every line holds both marks, though squares may be empty.
    Draw,
    /// The game goes on.
    Undecided,
}

impl Verdict {
    /// `win-x`, `win-o`, `draw` or `undecided`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Win(Mark::X, _) => "win-x",
            Self::Win(Mark::O, _) => "win-o",
            Self::Draw => "draw",
            Self::Undecided => "undecided",
        }
    }

    /// The winning line, if there is one.
    pub const fn line(self) -> Option<Line> {
        match self {
            Self::Win(_, line) => Some(line),
            Self::Draw | Self::Undecided => None,
        }
    }
}

/// The marks on an N×N board, and whose turn it is.
///
/// It prints row by row on one line, as [`Board::parse`] reads it, and as a grid with `{:#}`.
///
/// ```
/// use pegout::games::tic_tac_toe::{Board, Mark, Square};
///
/// let board = Board::empty(2, Mark::O)?.play(Square::new(0, 1).unwrap())?;
/// assert_eq!((board.to_string().as_str(), board.to_move()), (".O..", Mark::X));
/// # Ok::<(), pegout::games::tic_tac_toe::BoardError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    size: u8,
    to_move: Mark,
    marks: [Moves; 2],
}

impl Board {
    /// A board with no marks.
    ///
    /// # Errors
    /// If the size is not from 1 to [`MAX_SIZE`].
    pub fn empty(size: usize, first: Mark) -> Result<Self, BoardError> {
        match size {
            1..=MAX_SIZE => Ok(Self { size: size as u8, to_move: first, marks: [Moves::NONE; 2] }),
            _ => Err(BoardError::Size(size)),
        }
    }

    /// How many rows there are, and how many columns.
    #[inline]
    pub const fn size(&self) -> usize {
        self.size as usize
    }

    /// Whose turn it is, or would be if the game went on.
    #[inline]
    pub const fn to_move(&self) -> Mark {
        self.to_move
    }

    /// Every square, row by row.
    pub fn squares(&self) -> impl Iterator<Item = Square> + Clone + use<> {
        self.grid().squares.iter().map(Square::from)
    }

    /// The squares with no mark, row by row.
    pub fn empty_squares(&self) -> impl Iterator<Item = Square> + Clone + use<> {
        self.vacant().iter().map(Square::from)
    }

    /// The mark in a square.
    pub fn get(&self, square: Square) -> Option<Mark> {
        [Mark::X, Mark::O].into_iter().find(|&mark| self.held(mark).contains(square.into()))
    }

    /// Whether the game is won, drawn or undecided.
    #[inline]
    pub fn verdict(&self) -> Verdict {
        let win = |mark| Some(Verdict::Win(mark, self.full_line(mark)?));
        let (xs, os) = (self.held(Mark::X), self.held(Mark::O));
        let is_open = |&line: &Moves| (line & xs).is_empty() || (line & os).is_empty();
        match win(Mark::X).or_else(|| win(Mark::O)) {
            Some(win) => win,
            None if self.grid().lines().iter().any(is_open) => Verdict::Undecided,
            None => Verdict::Draw,
        }
    }

    /// Whether a square is in a line that one mark fills. A last move can fill several.
    pub(crate) fn is_in_full_line(&self, square: Square) -> bool {
        let held = self.get(square).map_or(Moves::NONE, |mark| self.held(mark));
        self.grid().lines().iter().any(|&line| line.contains(square.into()) && line & held == line)
    }

    /// The board after the side to move marks a square.
    ///
    /// # Errors
    /// If the game is over, or the square is taken or off the board.
    pub fn play(&self, square: Square) -> Result<Self, BoardError> {
        if self.verdict() != Verdict::Undecided {
            Err(BoardError::GameOver)
        } else if self.vacant().contains(square.into()) {
            Ok(self.after(square.into()))
        } else {
            Err(BoardError::Unavailable(square))
        }
    }

    /// Whether the numbers of marks, and the turn, are what taking turns would give.
    pub fn is_in_turn(&self) -> bool {
        let (mine, theirs) = (self.held(self.to_move), self.held(self.to_move.other()));
        (mine.len()..=mine.len() + 1).contains(&theirs.len())
    }

    #[inline]
    pub(super) fn after(&self, square: Move) -> Self {
        self.marked(square, self.to_move).with_turn(self.to_move.other())
    }

    #[inline]
    pub(super) fn marked(mut self, square: Move, mark: Mark) -> Self {
        self.marks[mark as usize] = self.held(mark) | Moves::only(square);
        self
    }

    #[inline]
    pub(super) fn with_turn(self, to_move: Mark) -> Self {
        Self { to_move, ..self }
    }

    #[inline]
    pub(super) fn grid(&self) -> &'static Grid {
        Grid::of(self.size())
    }

    #[inline]
    pub(super) fn held(&self, mark: Mark) -> Moves {
        self.marks[mark as usize]
    }

    #[inline]
    pub(super) fn vacant(&self) -> Moves {
        self.grid().squares - self.held(Mark::X) - self.held(Mark::O)
    }

    pub(super) fn moves_made(&self) -> usize {
        (self.held(Mark::X) | self.held(Mark::O)).len()
    }

    #[inline]
    pub(super) fn full_line(&self, mark: Mark) -> Option<Line> {
        self.grid()
            .lines()
            .iter()
            .find(|&&line| (line - self.held(mark)).is_empty())
            .copied()
            .map(Line)
    }

    /// For each line that a player could still fill, the squares that it lacks.
    #[inline]
    pub(super) fn needs(&self, mark: Mark) -> impl Iterator<Item = Moves> + use<> {
        let (mine, theirs) = (self.held(mark), self.held(mark.other()));
        let open = self.grid().lines().iter().filter(move |&&line| (line & theirs).is_empty());
        open.map(move |&line| line - mine)
    }

    /// The squares that would give a player a line.
    #[inline]
    pub(super) fn threats(&self, mark: Mark) -> Moves {
        self.needs(mark).filter(|need| !need.has_choice()).fold(Moves::NONE, BitOr::bitor)
    }

    /// The squares that would give a player two new threats.
    #[inline]
    pub(super) fn forks(&self, mark: Mark) -> Moves {
        shared(self.needs(mark).filter(|need| need.len() == 2))
    }
}
