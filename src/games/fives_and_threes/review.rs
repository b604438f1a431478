//! What a review needs of this game: its judge and phases, and a move in words and in tiles.

use itertools::Itertools;

use super::ends::Play;
use super::notation::Pips;
use super::rules::FivesAndThrees;
use super::view::View;
use super::{strong, tactics};
use crate::base::counting::counted;
use crate::engine::{Face, Judge, Move, Piece, Sketch};

pub(super) fn judge() -> Judge<FivesAndThrees> {
    strong::judge()
        .phase("start of a round", |_| true)
        .phase("middle of a round", |view| view.history().len() >= 2)
        .phase("last three tiles", |view| view.hand().len() <= 3)
        .phase("near the target", |view| view.my_need().min(view.opponent_need()) <= 8)
        .explaining(explain)
}

fn explain(view: &View, choice: Move) -> String {
    let need = view.need_after(choice);
    if need == 0 {
        return "wins the game".into();
    }
    let percent = |chance: f64| format!("{:.0}%", 100.0 * chance);
    let reply = match (view.opponent_win_chance(choice), view.worst_reply(choice)) {
        (chance, _) if chance > 0.0 => format!("a winning reply ({} likely)", percent(chance)),
        (_, 0) => "no reply that scores".into(),
        (_, most) => {
            format!("a reply of up to {most} ({:.1} on average)", view.expected_reply(choice))
        }
    };
    let hand = match view.hand_after(choice).len() {
        0 => "no tiles".into(),
        held => format!(
            "{} of {} playable",
            tactics::options(view, choice),
            counted(held as u64, "tile")
        ),
    };
    let next = match need {
        ..=8 => format!("{need} to get ({} likely next turn)", percent(view.finish_chance(choice))),
        _ => format!("{:.1} to expect next turn", view.expected_next(choice)),
    };
    format!("allows {reply}, and leaves {hand}, with {next}")
}

pub(super) fn sketch(view: &View, moves: [Move; 2]) -> Sketch {
    let laid = |Pips(left, right)| Piece::from(Face::Tile([left as u8, right as u8]));
    let held = view.hand_in_order().map(|tile| {
        Piece(Face::Tile([tile.high(), tile.low()]), moves.map(|it| Play::from(it).tile == tile))
    });
    let mut note = format!(
        "The player has {} and the opponent {}, playing to {}. The opponent holds {}",
        view.my_score(),
        view.opponent_score(),
        view.rules().target(),
        counted(u64::from(view.opponent_tiles()), "tile"),
    );
    let knocked = view.knocked_suits().join(", ");
    if !knocked.is_empty() {
        note += &format!(", and has knocked on {knocked}");
    }
    let board = view.line().into_iter().map(|it| laid(it.tile)).collect();
    Sketch {
        rows: vec![("board".into(), board), ("hand".into(), held.collect())],
        note: note + ".",
    }
}
