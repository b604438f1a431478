//! The game as the runner plays it.

use super::{Board, MAX_SIZE, Mark, Square, Verdict};
use crate::engine::{Deals, Game, Move, Outcome, Param, Seat, Settings, Status, Turn};

/// Tic-tac-toe for the runner. Seat P1 is X and starts, and a [`Move`] converts to a [`Square`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TicTacToe {
    opening: Board,
}

impl TicTacToe {
    /// The size of the board when none is asked for.
    pub const DEFAULT_SIZE: usize = 3;

    /// The game on a board of this size.
    ///
    /// # Errors
    /// If the size is not from 1 to [`MAX_SIZE`].
    pub fn with_size(size: usize) -> Result<Self, super::BoardError> {
        Ok(Self { opening: Board::empty(size, Mark::X)? })
    }
}

pub(super) fn seat_of(mark: Mark) -> Seat {
    match mark {
        Mark::X => Seat::P1,
        Mark::O => Seat::P2,
    }
}

impl Game for TicTacToe {
    const NAME: &'static str = "tic-tac-toe";
    const RULES: &'static [Param] = &[Param::int(
        "size",
        Self::DEFAULT_SIZE as i64,
        1..=MAX_SIZE as i64,
        "the rows and the columns of the board",
    )];

    type State = Board;
    type View = Board;

    fn new(rules: &Settings) -> Result<Self, String> {
        Self::with_size(rules.int("size")).map_err(|error| error.to_string())
    }

    fn start(&self, _: Deals) -> Board {
        self.opening
    }

    #[inline]
    fn status(&self, board: &Board) -> Status {
        match board.verdict() {
            Verdict::Win(mark, _) => Status::Over(Outcome::Win(seat_of(mark))),
            Verdict::Draw => Status::Over(Outcome::Draw),
            Verdict::Undecided => Status::Turn(Turn {
                seat: seat_of(board.to_move()),
                legal: board.vacant(),
                round: 0,
                number: board.moves_made() as u32,
            }),
        }
    }

    fn view<'a>(&self, board: &'a Board) -> &'a Board {
        board
    }

    #[inline]
    fn play(&self, board: &mut Board, choice: Move) {
        *board = board.after(choice);
    }

    #[inline]
    fn meeting_point(&self, board: &Board) -> Option<u128> {
        let held = |mark| u128::from(board.held(mark).bits());
        Some(held(Mark::X) << 64 | held(Mark::O))
    }

    fn describe_position(board: &Board) -> String {
        format!("{board:#}\n{} to move", board.to_move())
    }

    fn describe_move(board: &Board, choice: Move) -> String {
        format!("{} at {}", board.to_move(), Square::from(choice))
    }
}
