//! Boards as text.

use std::fmt::{self, Write};
use std::str::FromStr;

use super::{Board, MAX_SIZE, Mark, Square};

/// Why a board can't be made, or a move can't be played on it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BoardError {
    /// No board has this size.
    #[error("a board's size is from 1 to {MAX_SIZE}, not {0}")]
    Size(usize),
    /// This many squares make no board.
    #[error(
        "the board has the wrong length: it has {0} squares, \
         and needs N×N of them for a size N from 1 to {MAX_SIZE}"
    )]
    NotSquare(usize),
    /// The squares don't fill the size that was asked for.
    #[error(
        "the board has the wrong length: it has {found} squares, and size {size} needs {}",
        size * size
    )]
    Length {
        /// The size asked for.
        size: usize,
        /// The squares written.
        found: usize,
    },
    /// The board was written in rows, and they differ in length.
    #[error("row {row} of the board has the wrong length: it has {found} squares, not {size}")]
    Row {
        /// The row, from 0.
        row: usize,
        /// The squares written in it.
        found: usize,
        /// The board's size.
        size: usize,
    },
    /// This character stands for no mark.
    #[error("the board has a strange mark, {0:?}; write X, O, or . for an empty square")]
    StrangeMark(char),
    /// Each side has a whole line.
    #[error("both X and O have a winning line, but a game ends at the first")]
    BothWin,
    /// The square is taken, or off the board.
    #[error("{0} is not an empty square of the board")]
    Unavailable(Square),
    /// No move can follow.
    #[error("the game is over")]
    GameOver,
}

impl Board {
    /// Reads a board that is written row by row: `X`, `O`, and `.`, `-` or `_` for an empty square.
    ///
    /// Case doesn't matter, and white space, `/`, `|`, `,` and `;` may part rows or squares. The
    /// size defaults to what the squares fill, and the turn to the side with fewer marks, else X.
    /// The marks need not be [in turn](Self::is_in_turn), so puzzles can be set.
    ///
    /// # Errors
    /// If the length is wrong, a mark is strange or both sides have won.
    pub fn parse(
        text: &str,
        size: Option<usize>,
        to_move: Option<Mark>,
    ) -> Result<Self, BoardError> {
        if has_spaces_for_squares(text) {
            return Err(BoardError::StrangeMark(' '));
        }
        let is_gap = |letter: char| letter.is_whitespace() || "/|,;\u{feff}".contains(letter);
        let groups: Vec<_> = text.split(is_gap).filter(|group| !group.is_empty()).collect();
        let letters = groups.iter().flat_map(|group| group.chars());
        let cells = letters.map(cell).collect::<Result<Vec<_>, _>>()?;
        let empty = empty_board(cells.len(), size)?;
        check_rows(&groups, empty.size())?;

        let marks = empty.squares().zip(cells).filter_map(|(square, cell)| Some((square, cell?)));
        let board = marks.fold(empty, |board, (square, mark)| board.marked(square.into(), mark));
        if board.full_line(Mark::X).is_some() && board.full_line(Mark::O).is_some() {
            return Err(BoardError::BothWin);
        }
        let o_has_fewer = board.held(Mark::O).len() < board.held(Mark::X).len();
        Ok(board.with_turn(to_move.unwrap_or(if o_has_fewer { Mark::O } else { Mark::X })))
    }
}

/// With its spaces skipped, such a board could pass for a smaller one.
fn has_spaces_for_squares(text: &str) -> bool {
    let fills_a_board = text.len().isqrt().pow(2) == text.len();
    fills_a_board && text.contains(' ') && text.chars().all(|letter| "XOxo ".contains(letter))
}

fn cell(letter: char) -> Result<Option<Mark>, BoardError> {
    match letter {
        'X' | 'x' => Ok(Some(Mark::X)),
        'O' | 'o' => Ok(Some(Mark::O)),
        '.' | '-' | '_' => Ok(None),
        _ => Err(BoardError::StrangeMark(letter)),
    }
}

fn empty_board(found: usize, size: Option<usize>) -> Result<Board, BoardError> {
    let board = Board::empty(size.unwrap_or(found.isqrt()), Mark::X);
    match (board, size) {
        (Ok(board), _) if board.size().pow(2) == found => Ok(board),
        (Ok(_), Some(size)) => Err(BoardError::Length { size, found }),
        (Err(error), Some(_)) => Err(error),
        (_, None) => Err(BoardError::NotSquare(found)),
    }
}

/// One group for each row must mean rows, and uneven ones would shift marks to other squares.
fn check_rows(groups: &[&str], size: usize) -> Result<(), BoardError> {
    match groups.iter().position(|group| group.len() != size) {
        Some(row) if groups.len() == size => {
            Err(BoardError::Row { row, found: groups[row].len(), size })
        }
        _ => Ok(()),
    }
}

impl FromStr for Board {
    type Err = BoardError;

    fn from_str(text: &str) -> Result<Self, BoardError> {
        Self::parse(text, None, None)
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for square in self.squares() {
            if f.alternate() && (square.row(), square.column()) != (0, 0) {
                f.write_char(if square.column() == 0 { '\n' } else { ' ' })?;
            }
            match self.get(square) {
                Some(mark) => write!(f, "{mark}")?,
                None => f.write_char('.')?,
            }
        }
        Ok(())
    }
}
