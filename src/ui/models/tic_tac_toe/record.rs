//! A finished game as a line of a record file.

use serde_json::Map;

use super::Options;
use crate::engine::record::{Described, Record};
use crate::engine::{Deals, Game, Settings, Status};
use crate::games::tic_tac_toe::{Square, TicTacToe};
use crate::ui::models::Side;

/// In a record, whoever starts has X. So the marks change places if the computer started.
pub(super) fn write(Options { size, first, model }: Options, squares: &[Square]) -> String {
    let rules = Map::from_iter([("size".to_owned(), size.into())]);
    let rules = Settings::from_json(TicTacToe::RULES, &rules).expect("a board has this size");
    let game = TicTacToe::new(&rules).expect("a board has this size");
    // Nothing is dealt in this game, so any deals will do.
    let deals = Deals::new(0, 0);
    let (mut board, mut moves) = (game.start(deals), Vec::new());
    let outcome = loop {
        match game.status(&board) {
            Status::Over(outcome) => break outcome,
            Status::Turn(turn) => {
                let square = squares[moves.len()].into();
                let choice = TicTacToe::describe_move(&board, square);
                moves.push(Described { player: turn.seat, choice });
                game.play(&mut board, square);
            }
        }
    };
    let players = if first == Side::You { ["You", model.name()] } else { [model.name(), "You"] };
    Record::new::<TicTacToe>(&rules, players, deals, moves, &Ok(outcome)).to_line()
}
