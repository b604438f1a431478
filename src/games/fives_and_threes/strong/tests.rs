use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::super::{Play, Progress, Table, Tile, Tiles, catalogue};
use super::endgame::{Open, OpenRound};
use super::grid::Blame;
use super::hand_sampler::HandSampler;
use super::inputs;
use super::network::{Network, ROWS, WIDE};
use super::position::Race;
use super::samples::Samples;
use super::training::Training;
use super::*;
use crate::engine::simd::vectorised;
use crate::engine::{Deal, Deals, Luck, Move, Protocol, Seat, Value};
use crate::search::ZeroSum;

/// A round part way through, with what it takes to deal it again.
#[derive(Debug)]
struct Scene {
    table: Table,
    scores: [u8; 2],
    dice: Deal,
}

fn scenes() -> impl Strategy<Value = Scene> {
    let targets = prop_oneof![1..=12u8, Just(61), 1..=250u8];
    (1..=14u8, targets, any::<[bool; 2]>(), any::<u64>()).prop_map(
        |(hand_size, target, flags, seed)| {
            let [chip_out_point, chip_out_ends_round] = flags;
            let rules = FivesAndThrees { hand_size, target, chip_out_point, chip_out_ends_round };
            let mut dice = Luck::new(seed).stream();
            let scores = [0; 2].map(|_| dice.below(target.into()) as u8);
            let mut table = rules.deal(Deals::new(seed, 0), dice.below(2) as u32, scores);
            for _ in 0..dice.below(2 * usize::from(hand_size)) {
                let mut next = table.clone();
                if next.play(any_move(table.view(), &mut dice)) == Progress::Continues {
                    table = next;
                }
            }
            Scene { table, scores, dice }
        },
    )
}

fn any_move(view: &View, dice: &mut Deal) -> Move {
    view.legal().iter().nth(dice.below(view.legal().len())).unwrap()
}

impl Scene {
    /// The same moves, with the opponent's unplayed tiles drawn afresh from those they could hold.
    fn redealt(&mut self) -> Table {
        let view = self.table.view();
        let mut pool: Vec<_> = view.could_hold().iter().collect();
        self.dice.shuffle_front(&mut pool, 28);
        pool.truncate(view.opponent_tiles().into());
        let mut hands = [pool.clone(), pool];
        hands[view.seat().index()] = view.hand_in_order().collect();
        for &(seat, choice) in view.history() {
            hands[seat.index()].push(Play::from(choice).tile);
        }
        let leader = view.history().first().map_or(view.seat(), |&(seat, _)| seat);
        let mut table = Table::new(view.rules, [&hands[0], &hands[1]], self.scores, leader);
        for &(seat, choice) in view.history() {
            assert_eq!(table.view().seat(), seat);
            table.play(choice);
        }
        table
    }
}

fn usual_weights() -> Arc<Weights> {
    Weights::nearest(FivesAndThrees::default())
}

/// Hands that the opponent might hold, each with its share of the weight.
fn drawn(view: &View, count: usize) -> Vec<(Tiles, f32)> {
    let (mut samples, seen) = (Samples::default(), (view, &Position::of(view).tile_odds));
    let set = samples.draw(&usual_weights().styles, seen, count, Luck::new(1));
    samples.weighted(&set).collect()
}

fn chance_of(tile: Tile, hands: &[(Tiles, f32)]) -> f32 {
    hands.iter().filter(|(hand, _)| hand.contains(tile)).map(|(_, weight)| weight).sum()
}

/// What each tactic of the catalogue keeps, with the searches made small.
fn kept_by_all(view: &View) -> Vec<Moves> {
    let keep = |entry: &Entry<FivesAndThrees>| {
        let mut settings = Settings::defaults(&entry.info.params);
        settings.set("samples", Value::Int(40));
        settings.set("budget", Value::Int(30));
        let mut tactic = (entry.build)(view.rules(), &settings).unwrap();
        tactic.keep(view, view.legal(), Luck::new(7)).unwrap()
    };
    catalogue().tactics.iter().map(keep).collect()
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 200,
        rng_seed: RngSeed::Fixed(6),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn no_tactic_can_tell_hidden_tiles_apart(mut scene in scenes()) {
        let other = scene.redealt();
        prop_assert_eq!(kept_by_all(scene.table.view()), kept_by_all(other.view()));
    }

    #[test]
    fn a_bot_request_carries_all_that_they_use(scene in scenes()) {
        let view = scene.table.view();
        let request = FivesAndThrees::request(view, view.legal(), Luck::new(7));
        let question = FivesAndThrees::read_request(request).unwrap();
        prop_assert_eq!(kept_by_all(view), kept_by_all(&question.view));
    }

    #[test]
    fn a_position_recalled_from_the_history_is_the_present_one(scene in scenes()) {
        let view = scene.table.view();
        let now = Position::of(view);
        prop_assert_eq!((now.hand, now.could_hold()), (view.hand(), view.could_hold()));
        prop_assert_eq!(now.their_tiles, view.opponent_tiles());
        prop_assert_eq!(now.race.my_need, u16::from(view.my_need()));
        prop_assert_eq!(now.race.their_need, u16::from(view.opponent_need()));
    }

    #[test]
    fn samples_agree_with_the_knocks(scene in scenes(), count in 1..300usize) {
        let (view, mut total) = (scene.table.view(), 0.0);
        for (hand, weight) in drawn(view, count) {
            prop_assert_eq!(hand & view.could_hold(), hand);
            prop_assert_eq!(hand.len(), usize::from(view.opponent_tiles()));
            total += weight;
        }
        prop_assert!((total - 1.0).abs() <= 1e-4, "{total}");
    }

    #[test]
    fn the_open_round_follows_the_table(scene in scenes()) {
        let Scene { mut table, mut dice, .. } = scene;
        let (rules, weights) = (*table.view().rules(), usual_weights());
        let round = OpenRound { rules, weights: &weights, i_lead_next: true };
        let needs = |view: &View| view.scores().map(|score| u16::from(rules.target - score));
        let mut open = Open {
            ends: table.view().ends(),
            hands: [Seat::P1, Seat::P2].map(|seat| table.hand(seat).collect()),
            needs: needs(table.view()),
            mover: Some(table.view().seat().index()),
        };
        while !round.is_over(&open) {
            prop_assert_eq!(round.moves(&open).collect::<Moves>(), table.view().legal());
            let choice = any_move(table.view(), &mut dice);
            let goes_on = table.play(choice) == Progress::Continues;
            open = round.apply(&open, &choice);
            prop_assert_eq!(open.mover, goes_on.then_some(table.view().seat().index()));
            prop_assert_eq!(open.needs, needs(table.view()));
        }
    }

    #[test]
    fn the_search_plays_a_move_with_the_highest_chance(scene in scenes()) {
        use crate::engine::Tactic;
        let (view, luck) = (scene.table.view(), Luck::new(3));
        let mut search = LookAhead::new(usual_weights(), 60, 40);
        let chances = search.chances(view, view.legal(), luck, |_| true);
        prop_assert!(chances.iter().all(|chance| (0.0..=1.0).contains(chance)), "{chances:?}");
        let best = view.legal().maximising(|choice| chances[choice.index()].into());
        // A longer search may round several chances to 1.
        let kept = search.keep(view, view.legal(), luck).unwrap();
        prop_assert!(!kept.is_empty() && (kept - best).is_empty(), "{kept:?} of {best:?}");
        prop_assert_eq!(best.preferring(view.moves_leaving(0)), best);
    }

    #[test]
    fn both_chances_put_the_moves_in_one_order(scene in scenes()) {
        let all = prospects(scene.table.view(), Luck::new(3));
        for (a, b) in all.iter().flat_map(|a| all.iter().map(move |b| (a, b))) {
            prop_assert!((0.0..=1.0).contains(&a.between_equals));
            prop_assert!(a.as_champion <= b.as_champion || a.between_equals >= b.between_equals);
        }
    }

    #[test]
    fn a_search_owes_nothing_to_the_one_before(before in scenes(), scene in scenes()) {
        let fresh = || LookAhead::new(usual_weights(), 60, 40);
        let chances = |search: &mut LookAhead, view: &View| {
            search.chances(view, view.legal(), Luck::new(3), |_| true)
        };
        let (mut used, view) = (fresh(), scene.table.view());
        chances(&mut used, before.table.view());
        prop_assert_eq!(chances(&mut used, view), chances(&mut fresh(), view));
        prop_assert_eq!(chances(&mut used, view), chances(&mut fresh(), view));
    }
}

fn entered(hand: &str, board: &str, order: Option<&str>) -> View {
    let tiles = |text: &str| crate::base::tile::parse_list(text).unwrap();
    let (hand, board, order) = (tiles(hand), tiles(board), order.map(tiles));
    let entered =
        EnteredPosition { hand, board, scores: [10, 10], order, mine: None, knocked: vec![] };
    entered.read(FivesAndThrees::default()).unwrap().0
}

#[test]
fn a_tile_that_was_passed_over_is_doubted() {
    // On 6-6, 6-3 would have scored 8, and they played 6-1 for nothing.
    let (hand, board) = ("5-5 5-4 4-4 3-3 2-2 2-0 1-0 0-0", "6-6 6-1");
    let chance_of_6_3 = |view: &View| chance_of(Tile::new(6, 3).unwrap(), &drawn(view, 4000));
    assert!((chance_of_6_3(&entered(hand, board, None)) - 8.0 / 18.0).abs() < 0.02);
    assert!(chance_of_6_3(&entered(hand, board, Some(board))) < 0.1);
}

#[test]
fn a_small_pool_gives_every_hand_once() {
    // They hold 8 of the 18 unseen tiles.
    let view = entered("5-5 5-4 4-4 3-3 2-2 2-0 1-0 0-0", "6-6 6-1", None);
    let mut sampler = HandSampler::default();
    let odds = Position::of(&view).tile_odds;
    let hands = sampler.draw(&view, &odds, 43_758, Luck::new(0));
    let mut all: Vec<_> = hands.map(|(hand, _)| hand.bits()).collect();
    assert_eq!(all.len(), 43_758);
    all.sort_unstable();
    all.dedup();
    assert_eq!(all.len(), 43_758);
}

#[test]
fn favouring_likely_tiles_leaves_each_tile_its_exact_chance() {
    let board = "6-6 6-1 1-5 5-3";
    let view = entered("5-5 5-4 4-4 3-3 2-2 2-0 0-0", board, Some(board));
    let chances = |count: usize| {
        let hands = drawn(&view, count);
        view.could_hold().iter().map(|tile| chance_of(tile, &hands)).collect::<Vec<_>>()
    };
    // There are 19,448 hands, so the larger count takes them all.
    let (sampled, exact) = (chances(4000), chances(20_000));
    assert!(exact.iter().any(|&one| one < 0.1) && exact.iter().any(|&one| one > 0.4), "{exact:?}");
    for (sampled, exact) in sampled.into_iter().zip(exact) {
        assert!((sampled - exact).abs() < 0.02, "{sampled} for {exact}");
    }
}

#[test]
fn the_gradient_is_the_slope_of_the_output() {
    let position = Position::of(&entered("5-5 5-4 4-4 3-3 2-2 2-0 1-0 0-0", "6-6 6-1", None));
    let (moves, mut network) = (position.my_moves(), Network::random(&mut Luck::new(1).stream()));
    let choice = moves.first().unwrap();
    let chances = position.tile_odds.chances(position.could_hold(), position.their_tiles);
    let (mut sums, mut gradient) = (network.sums(), Network::zero());
    inputs::of_turn(&position, &chances, &mut sums);
    let sink = &mut sums;
    vectorised!(|simd| inputs::of_move(simd, &position, &chances, choice, sink));
    let blame = network.backward(&sums.finish(), 1.0, &mut gradient);
    inputs::of_turn(&position, &chances, &mut Blame(&mut gradient, blame));
    let sink = &mut Blame(&mut gradient, blame);
    vectorised!(|simd| inputs::of_move(simd, &position, &chances, choice, sink));

    let mut largest = 0f32;
    for (row, unit) in (0..ROWS).flat_map(|row| [3, 20, WIDE - 7].map(|unit| (row, unit))) {
        let mut nudged = |by: f32| {
            network.0[row].0[unit] += by;
            network.rate(&position, moves).of(choice)
        };
        let slope = (nudged(1e-3) - nudged(-2e-3)) / 2e-3;
        nudged(1e-3);
        assert!((slope - gradient.0[row].0[unit]).abs() < 1e-4, "row {row}, unit {unit}");
        largest = largest.max(slope.abs());
    }
    assert!(largest > 0.01);
}

#[test]
fn weights_survive_their_file_and_damage_is_named() {
    let bytes = include_bytes!("default.weights");
    assert!(usual_weights().to_bytes() == bytes);
    let complaint = |bytes: &[u8]| Weights::from_bytes(bytes).err().unwrap();
    let changed = |at: usize| {
        let mut bytes = bytes.to_vec();
        bytes[at] ^= 1;
        bytes
    };
    assert!(complaint(b"").contains("not one of weights"));
    assert!(complaint(&changed(SIGNATURE.len())).contains("has format 3"));
    for damaged in [&changed(5000), &bytes[..5000], &bytes[..17], &[bytes, &b"\n"[..]].concat()] {
        assert!(complaint(damaged).contains("damaged"));
    }
}

#[test]
fn weights_of_format_1_keep_their_network_and_borrow_styles() {
    let file = include_bytes!("../../../../tests/fixtures/format-1-shards/seven.weights");
    let weights = Weights::from_bytes(file).unwrap();
    assert!(weights.styles == Weights::nearest(weights.rules).styles);
    // They differ in the version before this, and the checksum after it.
    let rules_and_network = SIGNATURE.len() + 1..file.len() - 8;
    assert!(weights.to_bytes()[rules_and_network.clone()] == file[rules_and_network]);
}

#[test]
fn the_nearest_weights_go_by_the_hand_and_then_the_chip_out_point() {
    let nearest = |hand_size, chip_out_point| {
        let rules = FivesAndThrees { hand_size, chip_out_point, ..Default::default() };
        Weights::nearest(rules).rules.hand_size
    };
    let sizes = [1, 7, 8, 9, 14];
    assert_eq!(sizes.map(|size| nearest(size, false)), [7, 7, 9, 9, 9]);
    assert_eq!(sizes.map(|size| nearest(size, true)), [7, 7, 7, 9, 9]);
}

#[test]
fn the_edge_is_the_same_from_both_sides_and_shrinks_with_the_race() {
    let edge = |race| usual_weights().edge(race);
    let race = |my_need, their_need| Race { my_need, their_need, i_lead_next: true };
    assert_eq!(edge(race(40, 20)), edge(race(40, 20).turned_round()));
    assert!(edge(race(61, 61)) > edge(race(20, 20)) && edge(race(20, 20)) > 0.0);
}

/// If this changes, `pegout learn` no longer makes the built-in weights: make them again.
#[test]
fn training_is_pinned() {
    let rules = FivesAndThrees::default();
    let weights = Training { rules, seed: training::SEED, games: 800 }.run(|_| {});
    assert_eq!(&blake3::hash(&weights.unwrap().to_bytes()).to_hex()[..16], "b04ee1442ce469d9");
}
