//! What a config can name in the trains contest.

use super::game::State;
use super::hand::slot_of;
use super::{End, Trains, View, chain, review, tactics};
use crate::engine::{Catalogue, Entry, Feature, Move};

/// The tactics, players and features of the trains contest.
pub fn catalogue() -> Catalogue<Trains> {
    let catalogue = Catalogue::new()
        .tactic(Entry::new(
            "first-fit",
            "the first tile in the order dealt, on the front if it fits there",
            tactics::first_fit,
        ))
        .tactic(
            Entry::new("doubles-first", "the doubles", tactics::doubles_first)
                .when("a double fits"),
        )
        .tactic(Entry::new("heaviest", "the tiles with the most pips", tactics::heaviest))
        .tactic(Entry::new(
            "keep-options",
            "moves that leave the most of one's own tiles playable",
            tactics::keep_options,
        ))
        .tactic(
            Entry::new(
                "longest-chain",
                "every move that starts a longest train that the hand can build",
                tactics::longest_chain,
            )
            .slow(),
        )
        .player("plain", "moves as the four operations do", "first-fit")
        .player("greedy", "sheds the most pips", "heaviest")
        .player("skilled", "plays doubles, and keeps tiles playable", "doubles-first,keep-options")
        .player("perfect", "always places as many tiles as the deal allows", "longest-chain")
        .base("first-fit")
        .situation("opening", "my_placed < 2")
        .situation("later", "my_placed >= 2")
        .situation("behind", "my_placed < opponent_placed")
        .situation("many-fit", "playable >= 4")
        .measure_end("margin", "the tiles that the player places, less the opponent's", State::lead)
        .counted_in("tiles")
        .judge(review::judge())
        .with_sketches(review::sketch)
        .with_protocol()
        .with_shared_games();
    position_features().into_iter().chain(move_features()).fold(catalogue, Catalogue::feature)
}

fn position_features() -> Vec<Feature<Trains>> {
    let count = |name, about, measure: fn(&View) -> u32| Feature::of_position(name, about, measure);
    vec![
        count("my_tiles", "the tiles in my hand", |view| view.hand.held.count_ones()),
        count("my_doubles", "the doubles in my hand", |view| {
            (view.hand.held & view.hand.doubles).count_ones()
        }),
        count("my_placed", "the tiles that I have placed", |view| view.placed(view.seat) as u32),
        count("opponent_placed", "the tiles that the opponent has placed", |view| {
            view.placed(view.seat.other()) as u32
        }),
        count("playable", "my tiles that fit now", |view| view.fitting(view.ends()).count_ones()),
        count("front", "the pip open at the front of my train", |view| view.ends()[0].into()),
        count("back", "the pip open at the back of my train", |view| view.ends()[1].into()),
    ]
}

fn move_features() -> Vec<Feature<Trains>> {
    let count =
        |name, about, measure: fn(&View, Move) -> u32| Feature::of_move(name, about, measure);
    vec![
        Feature::of_move("is_double", "whether the tile is a double", |view: &View, choice| {
            view.tile(choice).is_double()
        }),
        Feature::of_move("at_front", "whether it goes on the front", |view: &View, choice| {
            view.end(choice) == End::Front
        }),
        count("pips", "the pips on the tile", |view, choice| view.tile(choice).pips().into()),
        count("order", "the tiles before it in my hand", |view, choice| {
            (view.hand.held & ((1 << slot_of(choice)) - 1)).count_ones()
        }),
        count("new_end", "the pip that it leaves open", |view, choice| {
            new_end(view, choice).into()
        }),
        count("followers", "my other tiles that fit the new end", |view, choice| {
            (view.hand.suit(new_end(view, choice)) & view.held_after(choice)).count_ones()
        }),
        count("options", "my other tiles that then fit either end", View::options_after),
        count(
            "chain",
            "the most tiles that I can place, starting with this move",
            |view, choice| chain::longest(view, choice, 0).unwrap_or(0),
        ),
    ]
}

fn new_end(view: &View, choice: Move) -> u8 {
    view.ends_after(choice)[view.end(choice) as usize]
}
