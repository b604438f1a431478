//! Tic-tac-toe for outside programs.

use serde::{Deserialize, Serialize};

use super::game::seat_of;
use super::{Board, BoardError, Mark, Square, TicTacToe, Verdict};
use crate::engine::{Game, Luck, Move, Moves, Protocol, Question, Seat};

#[derive(Serialize, Deserialize)]
pub struct Request {
    game: String,
    rules: Rules,
    player: Seat,
    mark: Mark,
    board: String,
    legal: Vec<Answer>,
    seed: u64,
}

#[derive(Serialize, Deserialize)]
struct Rules {
    size: usize,
}

#[derive(Serialize, Deserialize)]
pub struct Answer {
    square: [i64; 2],
}

impl Protocol for TicTacToe {
    type Request = Request;
    type Answer = Answer;

    fn request(board: &Board, candidates: Moves, luck: Luck) -> Request {
        Request {
            game: Self::NAME.into(),
            rules: Rules { size: board.size() },
            player: seat_of(board.to_move()),
            mark: board.to_move(),
            board: board.to_string(),
            legal: candidates.iter().map(|choice| Self::answer(board, choice)).collect(),
            seed: luck.seed(),
        }
    }

    fn read_request(request: Request) -> Result<Question<Self>, String> {
        let Request { game, rules: Rules { size }, player, mark, board, legal, seed } = request;
        if game != Self::NAME {
            return Err(format!("the request is for `{game}`, not {}", Self::NAME));
        }
        let game = Self::with_size(size).map_err(|error| error.to_string())?;
        let view =
            Board::parse(&board, Some(size), Some(mark)).map_err(|error| error.to_string())?;
        if view.verdict() != Verdict::Undecided {
            return Err(BoardError::GameOver.to_string());
        }
        let is_turn_of_x = view.moves_made().is_multiple_of(2);
        if seat_of(mark) != player || !view.is_in_turn() || is_turn_of_x != (mark == Mark::X) {
            return Err(format!("{player} can't move as {mark} here: P1 is X, and moves first"));
        }
        let read = |answer: &Answer| {
            Self::read_answer(&view, answer).ok_or_else(|| {
                format!("`legal` lists {:?}, which is not an empty square", answer.square)
            })
        };
        let candidates = legal.iter().map(read).collect::<Result<Moves, _>>()?;
        if candidates.is_empty() {
            return Err("`legal` is empty".into());
        }
        Ok(Question { game, view, candidates, luck: Luck::new(seed) })
    }

    fn answer(_: &Board, choice: Move) -> Answer {
        let square = Square::from(choice);
        Answer { square: [square.row() as i64, square.column() as i64] }
    }

    fn read_answer(board: &Board, &Answer { square: [row, column] }: &Answer) -> Option<Move> {
        let choice = Square::new(row.try_into().ok()?, column.try_into().ok()?)?.into();
        board.vacant().contains(choice).then_some(choice)
    }
}
