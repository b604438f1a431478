//! What a review needs of this game: its judge and phases, and a move in words and on a grid.

use super::{Board, Model, Square, TicTacToe};
use crate::engine::{Face, Judge, Move, Piece, Sketch, Stop};

pub(super) fn judge() -> Judge<TicTacToe> {
    let about = "a search to the end of the game, in which a draw is half a win";
    Judge::<TicTacToe>::exact(about, |board, choice| f64::from(result(board, choice) + 1) / 2.0)
        .phase("first move", |_| true)
        .phase("second move", |board| board.moves_made() >= 2)
        .phase("later moves", |board| board.moves_made() >= 4)
        .explaining(explain)
}

/// 1, 0 or -1 for the mover, with best play after the move. After Ctrl-C, nothing reads it.
fn result(board: &Board, choice: Move) -> i8 {
    Model::Fast.solve(&board.after(choice), &Stop::default()).map_or(0, |solved| -solved.score)
}

fn explain(board: &Board, choice: Move) -> String {
    let (me, after) = (board.to_move(), board.after(choice));
    let words = match result(board, choice) {
        1 if board.threats(me).contains(choice) => "fills a line",
        1 if after.threats(me).has_choice() => "makes two threats, and so wins",
        1 => "wins against any defence",
        0 => "draws with best play",
        _ if !after.threats(me.other()).is_empty() => "lets the opponent fill a line",
        _ => "lets the opponent force a win",
    };
    words.into()
}

pub(super) fn sketch(board: &Board, moves: [Move; 2]) -> Sketch {
    let piece = |square: Square| {
        let mark = board.get(square).and_then(|mark| mark.to_string().pop());
        Piece(Face::Square(mark), moves.map(|choice| Square::from(choice) == square))
    };
    let pieces: Vec<_> = board.squares().map(piece).collect();
    let rows = pieces.chunks(board.size()).map(|row| (String::new(), row.to_vec()));
    Sketch { rows: rows.collect(), note: format!("{} is to move.", board.to_move()) }
}
