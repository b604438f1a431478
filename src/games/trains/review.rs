//! What a review needs of this game: its judge and phases, and a move in words and in tiles.

use super::{Tile, Trains, View, chain};
use crate::base::counting::counted;
use crate::engine::{Face, Judge, Move, Piece, Sketch};

pub(super) fn judge() -> Judge<Trains> {
    let about = "an exact search for the longest train that the hand can build";
    Judge::<Trains>::exact(about, |view, choice| tiles_placed(view, choice).into())
        .counting("tiles")
        .phase("first two tiles", |_| true)
        .phase("third to fifth tile", |view| view.placed(view.seat) >= 2)
        .phase("later tiles", |view| view.placed(view.seat) >= 5)
        .explaining(explain)
}

fn tiles_placed(view: &View, choice: Move) -> u32 {
    chain::longest(view, choice, 0).unwrap_or(0)
}

fn explain(view: &View, choice: Move) -> String {
    let [front, back] = view.ends_after(choice);
    match tiles_placed(view, choice).saturating_sub(1) {
        0 => format!("leaves {front} and {back} open, which no tile in hand fits"),
        more => format!(
            "leaves {front} and {back} open, after which {} can follow",
            counted(u64::from(more), "tile")
        ),
    }
}

pub(super) fn sketch(view: &View, moves: [Move; 2]) -> Sketch {
    let face = |tile: Tile| Face::Tile([tile.left(), tile.right()]);
    let train = view.train(view.seat).tiles().map(|tile| face(tile).into()).collect();
    let hand = view.hand().map(|tile| Piece(face(tile), moves.map(|it| view.tile(it) == tile)));
    let [mine, theirs] = [view.seat, view.seat.other()].map(|seat| view.placed(seat));
    Sketch {
        rows: vec![("train".into(), train), ("hand".into(), hand.collect())],
        note: format!(
            "The player has placed {mine} and the opponent {theirs}. The front is on the left."
        ),
    }
}
