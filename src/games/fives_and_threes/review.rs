//! What a review needs of this game: its judge and phases, and a move in words and in tiles.

use itertools::Itertools;

use super::ends::Play;
use super::notation::Pips;
use super::rules::FivesAndThrees;
use super::view::View;
use super::{strong, tactics};
use crate::base::counting::counted;
use crate::engine::{Face, Idea, Judge, Luck, Move, Piece, Sketch};

/// A chance of a winning reply must be this much lower to count as a reason.
const TELLING_GAP: f64 = 0.1;

pub(super) fn judge() -> Judge<FivesAndThrees> {
    let mut judge = strong::judge()
        .phase("start of a round", |_| true)
        .phase("middle of a round", |view| view.history().len() >= 2)
        .phase("last three tiles", |view| view.hand().len() <= 3)
        .phase("near the target", |view| view.my_need().min(view.opponent_need()) <= 8)
        .explaining(explain);
    judge.contrast = Some(contrast);
    judge.ideas = ideas();
    judge
}

fn ideas() -> Vec<Idea<FivesAndThrees>> {
    let idea = |sign, advice, worth| Idea { sign, advice, worth };
    vec![
        idea(
            "wins at once",
            "When a move reaches the target exactly, play it.",
            |view: &View, choice| f64::from(view.need_after(choice) == 0),
        ),
        idea(
            "leaves the opponent fewer tiles to win with",
            "When the opponent could win with one tile, leave ends on which few of the unseen tiles would do it.",
            |view, choice| -view.opponent_win_chance(choice),
        ),
        idea(
            "keeps a way to win on the next turn",
            "Near the target, leave a score and ends from which a tile in hand can finish.",
            View::finish_chance,
        ),
        idea(
            "scores more",
            "Take the higher score, and count a move that passes the target as scoring nothing.",
            |view, choice| view.points(choice).into(),
        ),
        idea(
            "allows a smaller reply",
            "Work out what the unseen tiles could score in reply to each move, and take that off its own score.",
            |view, choice| -view.expected_reply(choice),
        ),
        idea(
            "sets up a score for the next turn",
            "Prefer ends on which a tile that is still in hand would score.",
            View::expected_next,
        ),
        idea(
            "leaves more of the hand playable",
            "Prefer ends that many of the tiles in hand fit.",
            |view, choice| tactics::options(view, choice) as f64,
        ),
    ]
}

/// It gives only what is certain, since the judge doesn't take every hand to be equally likely.
fn explain(view: &View, choice: Move) -> String {
    match view.need_after(choice) {
        0 => "wins the game".into(),
        _ => format!("{}, and {}", reply(view, choice), playable(view, choice)),
    }
}

/// Gives the first two ways in which the better move is better. A chance is by the judge's own reading.
fn contrast(view: &View, moves @ [played, best]: [Move; 2], luck: Luck) -> Option<[String; 2]> {
    if view.need_after(best) == 0 {
        return Some(["doesn't finish".into(), "wins the game".into()]);
    }
    let risks = strong::chances_of_holding(view, moves.map(|it| view.winning_replies(it)), luck);
    let risk = |chance: f64| match chance {
        0.0 => "allows no winning reply".into(),
        ..0.005 => "allows almost no chance of a winning reply".into(),
        _ => format!("gives the opponent {:.0} chances in 100 of winning at once", 100.0 * chance),
    };
    let could_lose = !view.winning_replies(best).is_empty();
    let finishing = |choice| match view.ways_to_finish(choice) {
        0 => "keeps no tile that could win next turn".into(),
        tiles => format!("keeps {} that could win next turn", counted(tiles as u64, "tile")),
    };
    let scoring = || {
        let gap = view.points(best) - view.points(played);
        [format!("scores {gap} less"), format!("scores {gap} more")]
    };
    let next = |choice| match view.best_next(choice) {
        0 => "keeps no tile that scores on the new ends".into(),
        points => format!("keeps a tile that scores {points} on the new ends"),
    };
    let reasons = [
        (risks[0] - risks[1] >= TELLING_GAP).then(|| risks.map(risk)),
        (view.ways_to_finish(best) > view.ways_to_finish(played)).then(|| moves.map(finishing)),
        (view.points(best) > view.points(played)).then(scoring),
        (view.worst_reply(best) < view.worst_reply(played)
            && !could_lose
            && risks[0] < TELLING_GAP)
            .then(|| moves.map(|it| reply(view, it))),
        (view.best_next(best) > view.best_next(played)).then(|| moves.map(next)),
        (tactics::options(view, best) > tactics::options(view, played))
            .then(|| moves.map(|it| playable(view, it))),
    ];
    let reasons = reasons.into_iter().flatten().take(2).collect_vec();
    (!reasons.is_empty())
        .then(|| [0, 1].map(|which| reasons.iter().map(|it| &it[which]).join(" and ")))
}

fn reply(view: &View, choice: Move) -> String {
    match view.worst_reply(choice) {
        _ if !view.winning_replies(choice).is_empty() => "allows a winning reply".into(),
        0 => "allows no reply that scores".into(),
        most => format!("allows a reply that scores up to {most}"),
    }
}

fn playable(view: &View, choice: Move) -> String {
    match view.hand_after(choice).len() {
        0 => "leaves no tiles".into(),
        held => format!(
            "leaves {} of {} playable",
            tactics::options(view, choice),
            counted(held as u64, "tile")
        ),
    }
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
