//! The pure style: positions are values, a move makes a new one, and nothing is ever changed.

use super::{DRAW, LOSS, Solution, WIN};
use crate::engine::{Moves, Stop};
use crate::games::tic_tac_toe::grid::Grid;
use crate::games::tic_tac_toe::{Board, Mark, Square};
use crate::search::{Limits, Stopped, ZeroSum, alpha_beta, minimax};

pub fn by_minimax(board: &Board, stop: &Stop) -> Result<Solution, Stopped> {
    let rules = Rules(board.grid());
    minimax(&rules, &rules.position(board), board.to_move(), Limits::NONE.until(stop))
}

pub fn by_alpha_beta(board: &Board, stop: &Stop) -> Result<Solution, Stopped> {
    let (rules, limits) = (Rules(board.grid()), Limits::NONE.until(stop));
    alpha_beta(&rules, &rules.position(board), board.to_move(), LOSS..=WIN, limits)
}

struct Rules(&'static Grid);

struct Position {
    mover: Mark,
    mine: Moves,
    theirs: Moves,
    winner: Option<Mark>,
}

impl Rules {
    fn position(&self, board: &Board) -> Position {
        let mover = board.to_move();
        let winner = [Mark::X, Mark::O].into_iter().find(|&mark| self.has_line(board.held(mark)));
        Position { mover, mine: board.held(mover), theirs: board.held(mover.other()), winner }
    }

    fn has_line(&self, squares: Moves) -> bool {
        self.0.lines().iter().any(|&line| line & squares == line)
    }
}

impl ZeroSum for Rules {
    type Position = Position;
    type Move = Square;
    type Player = Mark;
    type Score = i8;

    fn score(&self, position: &Position, player: Mark) -> i8 {
        position.winner.map_or(DRAW, |winner| if winner == player { WIN } else { LOSS })
    }

    fn turn(&self, position: &Position) -> Mark {
        position.mover
    }

    fn is_over(&self, &Position { mine, theirs, winner, .. }: &Position) -> bool {
        let holds_both = |&line: &Moves| !(line & mine).is_empty() && !(line & theirs).is_empty();
        winner.is_some() || self.0.lines().iter().all(holds_both)
    }

    fn moves(&self, position: &Position) -> impl Iterator<Item = Square> {
        (self.0.squares - position.mine - position.theirs).iter().map(Square::from)
    }

    fn apply(&self, &Position { mover, mine, theirs, .. }: &Position, square: &Square) -> Position {
        let grown = mine | Moves::only((*square).into());
        let winner = self.has_line(grown).then_some(mover);
        Position { mover: mover.other(), mine: theirs, theirs: grown, winner }
    }
}
