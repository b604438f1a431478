use proptest::prelude::*;

use super::super::notation::Pips;
use super::super::{FivesAndThrees, Play, State, Tiles, View};
use super::model::{Model, domino};
use super::{any_rules, random_game, seeded, views};
use crate::engine::{Deals, Game, Luck, Moves, Outcome, Protocol, Seat, SeedKeys, Status};

fn dealt(state: &State, rules: FivesAndThrees, round: usize, scores: [u8; 2]) -> Model {
    let hands =
        [Seat::P1, Seat::P2].map(|seat| state.table.hand(seat).map(domino).collect::<Vec<_>>());
    let all: Tiles =
        [Seat::P1, Seat::P2].into_iter().flat_map(|seat| state.table.hand(seat)).collect();
    assert_eq!([hands[0].len(), hands[1].len(), all.len() / 2], [usize::from(rules.hand_size); 3]);
    Model::new(rules, round, hands, scores)
}

fn assert_agrees(view: &View, model: &Model) {
    let moves: Vec<_> =
        view.legal().iter().map(|choice| (Play::from(choice), view.points(choice))).collect();
    assert_eq!(moves, model.moves());
    assert_eq!((view.seat().index(), view.scores()), (model.to_move, model.scores));
    assert_eq!(view.could_hold().iter().map(domino).collect::<Vec<_>>(), model.could_hold());
    assert_eq!(view.hand_in_order().map(domino).collect::<Vec<_>>(), model.hands[model.to_move]);
    assert_eq!(usize::from(view.opponent_tiles()), model.hands[1 - model.to_move].len());
    let line: Vec<_> = view.line().iter().map(|laid| laid.tile).collect();
    assert_eq!(
        line,
        model.board.iter().map(|&(a, b)| Pips(a.into(), b.into())).collect::<Vec<_>>()
    );

    let best = view.legal().maximising(|choice| view.ends().score(choice).into());
    assert_eq!(view.ends().highest(view.legal()), best);
    for short in 0..4 {
        let leaving: Moves = moves
            .iter()
            .filter(|(_, points)| view.my_need() - points == short)
            .map(|&(play, _)| play.into())
            .collect();
        assert_eq!(view.moves_leaving(short), leaving);
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn the_engine_plays_as_the_plain_model_does(rules in any_rules(), seed: u64) {
        let (turns, end) = random_game(rules, seed);
        let mut model = dealt(&turns[0].0, rules, 0, [0, 0]);
        for (state, choice) in &turns {
            assert_eq!(model.winner(), None);
            if model.is_round_over {
                model = dealt(state, rules, model.round + 1, model.scores);
            }
            assert_eq!(state.round as usize, model.round);
            assert_agrees(state.table.view(), &model);
            model.play((*choice).into());
        }
        let winner = [Seat::P1, Seat::P2][model.winner().unwrap()];
        assert_eq!(rules.status(&end), Status::Over(Outcome::Win(winner)));
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn a_request_carries_the_whole_view(rules in any_rules(), seed: u64) {
        for view in views(rules, seed) {
            let json = serde_json::to_string(&FivesAndThrees::request(&view, view.legal(), Luck::new(seed))).unwrap();
            let question = FivesAndThrees::read_request(serde_json::from_str(&json).unwrap()).unwrap();
            let facts = |view: &View| {
                let hand: Vec<_> = view.hand_in_order().collect();
                (view.rules, view.seat, view.ends, view.board, hand, format!("{:?}", (view.me, view.opponent, view.history())))
            };
            assert_eq!(facts(&question.view), facts(&view));
            assert_eq!((question.candidates, question.luck), (view.legal(), Luck::new(seed)));
        }
    }
}

/// Stored results and published figures depend on these. If they must change, so must the
/// engine's revision.
#[test]
fn deals_and_luck_never_change() {
    let rules = FivesAndThrees::default();
    let table = rules.deal(Deals::new(42, 7), 3, [0, 0]);
    let hands =
        [Seat::P1, Seat::P2].map(|seat| format!("{:?}", table.hand(seat).collect::<Vec<_>>()));
    assert_eq!(
        hands,
        [
            "[6-6, 3-2, 2-2, 4-4, 3-1, 5-1, 5-5, 6-1, 6-0]",
            "[6-3, 2-0, 5-4, 1-0, 5-2, 6-4, 4-2, 5-0, 1-1]"
        ]
    );
    let Status::Turn(turn) = rules.status(&rules.start(Deals::new(42, 7))) else { panic!() };
    assert_eq!(SeedKeys::new(42, &[]).of_pair(7).luck(&turn).seed(), 5_146_136_836_078_787);
}
