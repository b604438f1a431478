//! The names by which configs know this game's tactics and players.

use super::game::State;
use super::odds::HandWeights;
use super::replies::{READ_MARGIN, READ_WEIGHT};
use super::rules::FivesAndThrees;
use super::view::View;
use super::{features, record, review, strong, tactics};
use crate::engine::{Catalogue, Entry, Formula, Move, Moves, Param, Records, Seat};

/// The built-in tactics, players and features. Add to it and hand it to [`Pegout::game`].
///
/// [`Pegout::game`]: crate::Pegout::game
pub fn catalogue() -> Catalogue<FivesAndThrees> {
    let catalogue = entries()
        .into_iter()
        .fold(Catalogue::new(), Catalogue::tactic)
        .player("greedy", "the highest score now, blind to what follows", "highest")
        .player("skilled", "the best list of classic tactics that measurement finds", SKILLED)
        .formula(WEIGH_UP)
        .player("expert", "the strongest that a person can read: it weighs up three turns", EXPERT)
        .added_later()
        .base("highest")
        .situation("first-drop", "first_drop")
        .situation("near-the-target", "my_need <= 8")
        .situation("opponent-near-the-target", "opponent_need <= 8")
        .situation("behind", "my_score < opponent_score")
        .situation("few-tiles", "my_tiles <= 3")
        .situation("nothing-scores", "scoring_tiles == 0")
        .measure_end("margin", "the player's final score less the opponent's", margin)
        .counted_in("game points")
        .measure_end("rounds", "the rounds that are dealt", |state, _| i64::from(state.round) + 1)
        .measure_opponent_moves(
            "knocks",
            "the turns that the player misses with tiles in hand",
            follows_knock,
        )
        .less_is_better()
        .measure_own_moves("busts", "the player's moves that pass the target", |view, choice| {
            view.is_bust(choice).into()
        })
        .less_is_better()
        .judge(review::judge())
        .with_sketches(review::sketch)
        .with_protocol()
        .with_shared_games()
        .with_records(Records { write: record::write, replay: record::replay });
    strong::add_to(features::all().into_iter().fold(catalogue, Catalogue::feature))
}

fn margin(state: &State, seat: Seat) -> i64 {
    let scores = state.table.view().scores().map(i64::from);
    scores[seat.index()] - scores[seat.other().index()]
}

fn follows_knock(view: &View, _: Move) -> i64 {
    let moved_last = view.history().last().is_some_and(|&(seat, _)| seat == view.seat());
    (moved_last && view.opponent_tiles() > 0).into()
}

/// The winner of `configs/skilled.toml`.
const SKILLED: &str = "win,block-win,reach-59,read-opponent,keep-options";

const EXPERT: &str = "win,block-win,weigh-up";

/// The weights are those that `configs/expert.toml` finds, rounded.
const WEIGH_UP: Formula = Formula {
    name: "weigh-up",
    about: "this turn, less the reply, and what the move leaves for the next turn",
    maximise: "points - reply * read_reply + next * expected_next + finish * finish_chance \
               + double * is_double + open * options - heavy * pips",
    params: &[
        ("reply", 1.3),
        ("next", 0.75),
        ("finish", 5.3),
        ("double", 0.58),
        ("open", 0.09),
        ("heavy", 0.04),
    ],
};

#[rustfmt::skip]
fn entries() -> Vec<Entry<FivesAndThrees>> {
    vec![
        Entry::new("win", "moves that reach the target", tactics::win).when("a move reaches the target"),
        Entry::new("reach-59", "moves that leave the score two short of the target, since 2 is the commonest score", tactics::reach_59).when("a move leaves the score two short"),
        Entry::new("block-win", "moves with the least chance that the opponent holds a winning tile", tactics::block_win).when("the opponent could win with one drop"),
        Entry::new("avoid-bust", "moves that don't pass the target", tactics::avoid_bust).when("a move would pass the target"),
        Entry::new("open-5-4", "5-4 as the first drop: it scores 3, and no reply scores over 2", tactics::open_5_4).when("the board is empty and 5-4 is in hand"),
        Entry::new("highest", "the highest raw score, blind to busting", tactics::highest),
        Entry::new("safe-highest", "the highest score among moves that no tile the opponent could hold outscores", tactics::safe_highest).when("some move can't be outscored"),
        Entry::new("expected-gain", "the highest score, less the opponent's expected best reply", tactics::expected_gain),
        avoid_danger().when("a move opens a big reply"),
        majority().when("the hand is long in one suit"),
        Entry::new("force-knock", "moves that the opponent is likeliest to knock on", tactics::force_knock),
        stitch().when("the hand is weak"),
        Entry::new("keep-options", "moves that leave the most of one's own tiles playable", tactics::keep_options),
        read_opponent(),
        Entry::new("first-legal", "the first playable tile in the order dealt, left end before right", tactics::first_legal),
    ]
}

fn avoid_danger() -> Entry<FivesAndThrees> {
    let keeps =
        "every move except those that open a big reply at an end which the hand can't cover";
    let params = [Param::int("at_least", 4, 1..=9, "the score that makes a reply big")];
    Entry::with_params("avoid-danger", keeps, &params, |_, settings| {
        let at_least = settings.int("at_least");
        Ok(move |view: &View, candidates: Moves| tactics::avoid_danger(view, candidates, at_least))
    })
}

fn majority() -> Entry<FivesAndThrees> {
    let keeps = "moves that show the hand's longest suit, its double first";
    let params = [Param::int("at_least", 4, 1..=7, "the tiles that the suit must have")];
    Entry::with_params("majority", keeps, &params, |_, settings| {
        let at_least = settings.int("at_least");
        Ok(move |view: &View, candidates: Moves| tactics::majority(view, candidates, at_least))
    })
}

fn stitch() -> Entry<FivesAndThrees> {
    let keeps = "moves likeliest to leave both players knocking";
    let params = [Param::int(
        "at_most",
        0,
        0..=14,
        "a weak hand has at most this many tiles that could score now",
    )];
    Entry::with_params("stitch", keeps, &params, |_, settings| {
        let at_most = settings.int("at_most");
        Ok(move |view: &View, candidates: Moves| tactics::stitch(view, candidates, at_most))
    })
}

fn read_opponent() -> Entry<FivesAndThrees> {
    let keeps = "the highest score, less the expected best reply, discounting tiles that the opponent would have played earlier";
    let params = [
        Param::int(
            "margin",
            READ_MARGIN as i64,
            1..=8,
            "how much more a tile must have scored to be discounted",
        ),
        Param::number(
            "weight",
            READ_WEIGHT,
            0.001..=1.0,
            "how likely a discounted tile is, beside any other",
        ),
    ];
    Entry::with_params("read-opponent", keeps, &params, |_, settings| {
        let (margin, weights) =
            (settings.int("margin"), HandWeights::new(settings.number("weight")));
        Ok(move |view: &View, candidates: Moves| {
            tactics::read_opponent(view, candidates, margin, &weights)
        })
    })
}
