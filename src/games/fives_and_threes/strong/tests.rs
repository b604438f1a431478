use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::super::{Play, Progress, Table, Tile, Tiles, catalogue};
use super::endgame::{Open, OpenRound};
use super::hand_sampler::HandSampler;
use super::inputs;
use super::network::{Blame, Network, ROWS, WIDE};
use super::samples::Samples;
use super::*;
use crate::engine::simd::vectorised;
use crate::engine::{Deal, Deals, Protocol, Seat, Value};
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
        let (view, mut samples) = (scene.table.view(), Samples::default());
        let set = samples.draw(view, &Position::of(view).tile_odds, count, Luck::new(1));
        let mut total = 0.0;
        for (hand, weight) in samples.weighted(set) {
            let hand = hand - view.board();
            prop_assert_eq!(hand & view.could_hold(), hand);
            prop_assert_eq!(hand.len(), usize::from(view.opponent_tiles()));
            total += weight;
        }
        prop_assert!((total - 1.0).abs() <= 0.01 + 1.0 / count as f32, "{total}");
    }

    #[test]
    fn the_open_round_follows_the_table(scene in scenes()) {
        let Scene { mut table, mut dice, .. } = scene;
        let (rules, weights) = (*table.view().rules(), Weights::built_in());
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
        let mut search = LookAhead::new(Weights::built_in(), 60, 40);
        let chances = search.chances(view, view.legal(), luck, |_| true);
        prop_assert!(chances.iter().all(|chance| (0.0..=1.0).contains(chance)), "{chances:?}");
        let best = view.legal().maximising(|choice| chances[choice.index()].into());
        prop_assert_eq!(search.keep(view, view.legal(), luck).unwrap(), best);
        prop_assert_eq!(best.preferring(view.moves_leaving(0)), best);
    }

    #[test]
    fn a_search_owes_nothing_to_the_one_before(before in scenes(), scene in scenes()) {
        let fresh = || LookAhead::new(Weights::built_in(), 60, 40);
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
    let chance_of_6_3 = |view: &View| -> f32 {
        let mut samples = Samples::default();
        let set = samples.draw(view, &Position::of(view).tile_odds, 4000, Luck::new(1));
        let holds = |(hand, _): &(Tiles, f32)| hand.contains(Tile::new(6, 3).unwrap());
        samples.weighted(set).filter(holds).map(|(_, weight)| weight).sum()
    };
    assert!((chance_of_6_3(&entered(hand, board, None)) - 8.0 / 18.0).abs() < 0.02);
    assert!(chance_of_6_3(&entered(hand, board, Some(board))) < 0.02);
}

#[test]
fn a_small_pool_gives_every_hand_once() {
    // They hold 8 of the 18 unseen tiles.
    let view = entered("5-5 5-4 4-4 3-3 2-2 2-0 1-0 0-0", "6-6 6-1", None);
    let mut sampler = HandSampler::default();
    sampler.draw(&view, &Position::of(&view).tile_odds, 43_758, Luck::new(0));
    let lanes = sampler.batches().iter().flat_map(|one| one.hands.into_iter().zip(one.weights[0]));
    let mut all: Vec<_> = lanes.filter(|&(_, weight)| weight > 0.0).map(|(hand, _)| hand).collect();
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
        let mut samples = Samples::default();
        let set = samples.draw(&view, &Position::of(&view).tile_odds, count, Luck::new(5));
        let chance = |tile| -> f32 {
            let holding = samples.weighted(set.clone()).filter(|(hand, _)| hand.contains(tile));
            holding.map(|(_, weight)| weight).sum()
        };
        view.could_hold().iter().map(chance).collect::<Vec<_>>()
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
    assert!(Weights::built_in().to_bytes() == bytes);
    let complaint = |bytes: &[u8]| Weights::from_bytes(bytes).err().unwrap();
    let changed = |at: usize| {
        let mut bytes = bytes.to_vec();
        bytes[at] ^= 2;
        bytes
    };
    assert!(complaint(b"").contains("not one of weights"));
    assert!(complaint(&changed(SIGNATURE.len())).contains("has format 3"));
    for damaged in [&changed(5000), &bytes[..5000], &bytes[..17], &[bytes, &b"\n"[..]].concat()] {
        assert!(complaint(damaged).contains("damaged"));
    }
}

/// If this changes, `pegout learn` no longer makes the built-in weights: make them again.
#[test]
fn training_is_pinned() {
    let weights = training::train(FivesAndThrees::default(), training::SEED, 200, 2, |_, _| {});
    assert_eq!(&blake3::hash(&weights.unwrap().to_bytes()).to_hex()[..16], "44acec1212f0a83f");
}
