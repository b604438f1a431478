//! The contest, its tactics and its protocol.

use serde_json::{Value, json};

use super::hand::{Slots, members};
use super::{Placement, Player, Table, Trains, View, catalogue, chain, tactics};
use crate::engine::{Deals, Game, Luck, Moves, Outcome, Protocol, Question, Seat, Status};

type Rule = fn(&View, Moves) -> Moves;
const RULES: [Rule; 5] = [
    tactics::first_fit,
    tactics::doubles_first,
    tactics::heaviest,
    tactics::keep_options,
    tactics::longest_chain,
];

/// Plays a game, and returns every view that had a turn, then the last one, with the outcome.
fn play(rules: (u8, usize), seed: u64, rule: Rule) -> (Vec<View>, View, Outcome) {
    let game = Trains::with_rules(rules.0, rules.1).unwrap();
    let (mut state, mut views) = (game.start(Deals::new(seed, 0)), Vec::new());
    let mut chance = Luck::new(seed).stream();
    loop {
        let view = game.view(&state).clone();
        match game.status(&state) {
            Status::Over(outcome) => return (views, view, outcome),
            Status::Turn(turn) => {
                let kept = rule(&view, turn.legal);
                game.play(&mut state, kept.iter().nth(chance.below(kept.len())).unwrap());
                views.push(view);
            }
        }
    }
}

fn read(request: Value) -> Result<Question<Trains>, String> {
    Trains::read_request(serde_json::from_value(request).map_err(|error| error.to_string())?)
}

fn written(view: &View, moves: Moves) -> String {
    Vec::from_iter(moves.iter().map(|choice| Trains::describe_move(view, choice))).join(", ")
}

fn sample() -> Value {
    json!({
        "game": "trains", "rules": {"max_pip": 9, "hand_size": 8}, "player": "P2",
        "hand": [[9, 1], [2, 2], [4, 2], [3, 1], [4, 0], [4, 4], [7, 3]],
        "trains": [[[5, 6], [6, 6], [6, 8]], [[1, 5], [5, 2]]],
        "legal": [{"tile": [9, 1], "end": "L"}, {"tile": [2, 2], "end": "R"}], "seed": 5,
    })
}

#[test]
fn each_tactic_keeps_its_moves() {
    let view = read(sample()).unwrap().view;
    let expected = [
        "[9|1] on the front",
        "[2|2] on the back",
        "[9|1] on the front",
        "[4|2] on the back",
        "[3|1] on the front, [2|2] on the back",
    ];
    assert_eq!(RULES.map(|rule| written(&view, rule(&view, view.legal()))), expected);
}

#[test]
fn first_fit_builds_the_trains_that_the_operations_build_and_the_longer_wins() {
    for seed in 0..300 {
        let (views, last, outcome) = play((12, 15), seed, tactics::first_fit);
        for seat in [Seat::P1, Seat::P2] {
            let Some(first) = views.iter().find(|view| view.seat == seat) else { continue };
            let player = Player::new(first.hand().collect(), first.train(seat).clone());
            let mut table = Table::new(vec![player]);
            table.one_player_many_moves(Placement::ALL);
            assert_eq!(table.players()[0].train(), last.train(seat));
        }
        let lead = last.placed(Seat::P1).cmp(&last.placed(Seat::P2)) as i8;
        let by_lead = [Outcome::Win(Seat::P2), Outcome::Draw, Outcome::Win(Seat::P1)];
        assert_eq!(outcome, by_lead[(lead + 1) as usize]);
    }
}

fn longest_by_trying_every_order(view: &View, held: Slots, [front, back]: [u8; 2]) -> u32 {
    let from = |open: u8, other: u8| {
        members(view.hand.suit(open) & held).map(move |slot| {
            let ends = [view.hand.tile(slot).beyond(open), other];
            1 + longest_by_trying_every_order(view, held & !(1 << slot), ends)
        })
    };
    from(front, back).chain(from(back, front)).max().unwrap_or(0)
}

#[test]
fn the_longest_chain_is_what_trying_every_order_finds() {
    for (seed, rules) in
        (0..600).zip([(4, 6), (5, 9), (6, 11), (8, 12), (12, 15), (18, 19)].into_iter().cycle())
    {
        for view in play(rules, seed, |_, all| all).0 {
            let length = |choice| {
                1 + longest_by_trying_every_order(
                    &view,
                    view.held_after(choice),
                    view.ends_after(choice),
                )
            };
            let expected = view.legal().maximising(|choice| {
                let length = length(choice);
                assert_eq!(chain::longest(&view, choice, 0), Some(length));
                length.into()
            });
            assert_eq!(tactics::longest_chain(&view, view.legal()), expected);
        }
    }
}

#[test]
fn the_largest_hands_place_as_many_tiles_as_the_search_foretold() {
    for (seed, max_pip) in (0..180).zip((10..=18).cycle()) {
        let (views, last, _) = play((max_pip, 32), seed, tactics::longest_chain);
        for view in views {
            let to_come = view.legal().iter().filter_map(|choice| chain::longest(&view, choice, 0));
            assert_eq!(
                view.placed(view.seat) + to_come.max().unwrap() as usize,
                last.placed(view.seat)
            );
        }
    }
}

#[test]
fn a_set_too_small_for_the_deal_is_refused() {
    assert!(Trains::with_rules(6, 13).is_ok());
    assert!(
        Trains::with_rules(6, 14).unwrap_err().contains("take 30 tiles, but a double-6 set has 28")
    );
}

#[test]
fn tactics_features_and_luck_act_the_same_on_a_request_as_in_process() {
    let features = catalogue().features;
    for view in (0..40).flat_map(|seed| play((12, 32), seed, |_, all| all).0) {
        let luck = Luck::new(view.hand.held.into());
        let request = json!(Trains::request(&view, view.legal(), luck));
        let Question { view: copy, candidates, luck, .. } = read(request.clone()).unwrap();
        assert_eq!(json!(Trains::request(&copy, candidates, luck)), request);
        for rule in RULES {
            assert_eq!(
                written(&copy, rule(&copy, candidates)),
                written(&view, rule(&view, view.legal()))
            );
        }
        for (here, there) in view.legal().iter().zip(candidates.iter()) {
            assert_eq!(Trains::read_answer(&view, &Trains::answer(&copy, there)), Some(here));
            for feature in &features {
                assert_eq!((feature.measure)(&view, here), (feature.measure)(&copy, there));
            }
        }
    }
}

#[test]
fn a_request_that_no_game_could_reach_is_refused() {
    for (pointer, nonsense, cause) in [
        ("/game", json!("chess"), "for `chess`"),
        ("/rules/hand_size", json!(u64::MAX), "from 1 to 32"),
        ("/rules/hand_size", json!(9), "come to 8"),
        ("/rules/max_pip", json!(200), "at most 18"),
        ("/hand/0", json!([10, 1]), "not in a double-9 set"),
        ("/hand/0", json!([-1, 1]), "not in a double-9 set"),
        ("/hand/0", json!([8, 6]), "appears twice"),
        ("/trains/0", json!([]), "can't have 0 tiles"),
        ("/trains/1/1", json!([2, 5]), "breaks after tile 1"),
        ("/legal", json!([]), "is empty"),
        ("/legal/0/end", json!("R"), "can't be played"),
    ] {
        let mut request = sample();
        *request.pointer_mut(pointer).unwrap() = nonsense;
        let refusal = read(request).err().unwrap();
        assert!(refusal.contains(cause), "{pointer}: {refusal}");
    }
}
