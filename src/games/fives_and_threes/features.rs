//! What expressions in a config can ask about a position and a move.

use super::ends::{End, Ends, Play};
use super::rules::FivesAndThrees;
use super::tactics;
use super::tile::{Tile, Tiles};
use super::view::View;
use crate::engine::simd::vectorised;
use crate::engine::{Feature, Move};

type Features = Vec<Feature<FivesAndThrees>>;

pub(super) fn all() -> Features {
    let later = [knocks(), of_opponent(), of_next_turn()].into_iter().flatten();
    let first = [of_position(), suit_counts(), of_move()].into_iter().flatten();
    first.chain(later.map(Feature::added_later)).collect()
}

#[rustfmt::skip]
fn of_position() -> Features {
    vec![
        Feature::of_position("my_score", "the score of the player to move", View::my_score),
        Feature::of_position("opponent_score", "the opponent's score", View::opponent_score),
        Feature::of_position("target", "the exact score that wins", |view: &View| view.rules().target()),
        Feature::of_position("my_need", "the target less my_score", View::my_need),
        Feature::of_position("opponent_need", "the target less opponent_score", View::opponent_need),
        Feature::of_position("my_tiles", "tiles in hand", |view: &View| view.hand().len()),
        Feature::of_position("opponent_tiles", "tiles in the opponent's hand", View::opponent_tiles),
        Feature::of_position("board_tiles", "tiles on the board", |view: &View| view.history().len()),
        Feature::of_position("first_drop", "whether the board is empty", |view: &View| view.ends() == Ends::EMPTY),
        Feature::of_position("left_end", "the pip open on the left; -1 on an empty board", |view: &View| pip(view.ends(), End::Left)),
        Feature::of_position("right_end", "the pip open on the right; -1 on an empty board", |view: &View| pip(view.ends(), End::Right)),
        Feature::of_position("scoring_tiles", "tiles in hand that could score now", tactics::scoring_tiles),
        Feature::of_position("longest_suit", "the most tiles in hand of one suit", |view: &View| (0..=6).map(|pip| suit_count(view, pip)).fold(0, usize::max)),
    ]
}

fn suit_counts() -> Features {
    const SUITS: [(&str, &str); 7] = [
        ("suit_0", "tiles in hand that bear a blank"),
        ("suit_1", "tiles in hand that bear a 1"),
        ("suit_2", "tiles in hand that bear a 2"),
        ("suit_3", "tiles in hand that bear a 3"),
        ("suit_4", "tiles in hand that bear a 4"),
        ("suit_5", "tiles in hand that bear a 5"),
        ("suit_6", "tiles in hand that bear a 6"),
    ];
    let feature = |((name, about), pip)| {
        Feature::of_position(name, about, move |view: &View| suit_count(view, pip))
    };
    SUITS.into_iter().zip(0..).map(feature).collect()
}

#[rustfmt::skip]
fn of_move() -> Features {
    vec![
        Feature::of_move("points", "what the move adds to the score; 0 if bust", View::points),
        Feature::of_move("raw_score", "what the ends score, blind to busting and chipping out", |view: &View, choice| view.ends().score(choice)),
        Feature::of_move("bust", "whether the move would pass the target", View::is_bust),
        Feature::of_move("wins", "whether the move reaches the target", |view: &View, choice| view.points(choice) == view.my_need()),
        Feature::of_move("score_after", "my_score once the move is made", |view: &View, choice| view.my_score() + view.points(choice)),
        Feature::of_move("high_pip", "the tile's larger half", |_, choice| tile(choice).high()),
        Feature::of_move("low_pip", "the tile's smaller half", |_, choice| tile(choice).low()),
        Feature::of_move("pips", "both halves of the tile together", |_, choice| tile(choice).high() + tile(choice).low()),
        Feature::of_move("is_double", "whether the tile is a double", |_, choice| tile(choice).is_double()),
        Feature::of_move("on_left", "whether the tile goes on the left; true of a first drop", |_, choice| Play::from(choice).end == End::Left),
        Feature::of_move("left_after", "the pip open on the left after the move", |view: &View, choice| pip(view.ends().after(choice), End::Left)),
        Feature::of_move("right_after", "the pip open on the right after the move", |view: &View, choice| pip(view.ends().after(choice), End::Right)),
        Feature::of_move("suit_count", "tiles left in hand of the suit that the move shows", tactics::covers),
        Feature::of_move("options", "tiles left in hand that fit the ends after the move", tactics::options),
        Feature::of_move("knock_chance", "the chance that the opponent can't play next", View::knock_chance),
        Feature::of_move("opponent_win_chance", "the chance that the opponent holds a tile that wins at once", View::opponent_win_chance),
        Feature::of_move("expected_reply", "the mean of the opponent's best reply that doesn't bust", View::expected_reply),
        Feature::of_move("worst_reply", "the most that a tile which the opponent could hold would add", View::worst_reply),
    ]
}

fn knocks() -> Features {
    const SUITS: [(&str, &str); 7] = [
        ("knocked_0", "whether the opponent has knocked on blanks in this round"),
        ("knocked_1", "whether the opponent has knocked on 1s in this round"),
        ("knocked_2", "whether the opponent has knocked on 2s in this round"),
        ("knocked_3", "whether the opponent has knocked on 3s in this round"),
        ("knocked_4", "whether the opponent has knocked on 4s in this round"),
        ("knocked_5", "whether the opponent has knocked on 5s in this round"),
        ("knocked_6", "whether the opponent has knocked on 6s in this round"),
    ];
    let feature = |((name, about), pip)| {
        Feature::of_position(name, about, move |view: &View| view.has_knocked_on(pip))
    };
    SUITS.into_iter().zip(0..).map(feature).collect()
}

#[rustfmt::skip]
fn of_opponent() -> Features {
    vec![
        Feature::of_position("knocked_suits", "how many suits the opponent has knocked on in this round", |view: &View| view.knocked_suits().count()),
        Feature::of_move("knocked_ends", "how many ends show such a suit after the move", knocked_ends),
        Feature::of_move("suit_unseen", "unseen tiles of the suit that the move shows", |view: &View, choice| (tactics::covering(view, choice) & view.unseen()).len()),
        Feature::of_move("read_reply", "the opponent's expected best reply, as their earlier play suggests", |view: &View, choice| vectorised!(|_| view.read_reply(choice))),
    ]
}

#[rustfmt::skip]
fn of_next_turn() -> Features {
    vec![
        Feature::of_move("need_after", "the score still needed once the move is made", View::need_after),
        Feature::of_move("best_next", "the most that I could score next turn, if the opponent knocks", View::best_next),
        Feature::of_move("expected_next", "the mean of the most that I can add next turn, over the opponent's best replies", |view: &View, choice| vectorised!(|_| view.expected_next(choice))),
        Feature::of_move("finish_chance", "the chance that I can win next turn", |view: &View, choice| vectorised!(|_| view.finish_chance(choice))),
        Feature::of_move("ways_to_finish", "tiles left in hand that would win next turn, after some reply or a knock", View::ways_to_finish),
    ]
}

fn knocked_ends(view: &View, choice: Move) -> usize {
    let pips = End::BOTH.into_iter().filter_map(|end| view.ends().after(choice).pip(end));
    pips.filter(|&pip| view.has_knocked_on(pip)).count()
}

fn tile(choice: Move) -> Tile {
    Play::from(choice).tile
}

fn pip(ends: Ends, end: End) -> i16 {
    ends.pip(end).map_or(-1, i16::from)
}

fn suit_count(view: &View, pip: u8) -> usize {
    (view.hand() & Tiles::suit(pip)).len()
}
