//! The engine against a plain model of the rules, the chances against enumeration, and each tactic.

mod chances;
mod engine;
mod model;
mod records;
mod tactics;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::{FivesAndThrees, State, View};
use crate::engine::{Deals, Game, Move, Status};

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(53), failure_persistence: None, ..Config::default() }
}

/// Every rule setting, with the extremes as likely as all the rest.
fn any_rules() -> impl Strategy<Value = FivesAndThrees> {
    let hand_size = prop_oneof![Just(1), Just(14), 1..=14u8, 1..=14u8];
    let target = prop_oneof![Just(1), Just(250), 1..=12u8, 1..=250u8];
    (hand_size, target, any::<[bool; 2]>()).prop_map(
        |(hand_size, target, [chip_out_point, chip_out_ends_round])| FivesAndThrees {
            hand_size,
            target,
            chip_out_point,
            chip_out_ends_round,
        },
    )
}

/// A game of random moves: the state before each, the move, and the state at the end.
fn random_game(rules: FivesAndThrees, seed: u64) -> (Vec<(State, Move)>, State) {
    let (mut state, mut turns) = (rules.start(Deals::new(seed, 0)), Vec::new());
    let mut chance = Deals::new(seed, 1).round(0);
    while let Status::Turn(turn) = rules.status(&state) {
        let choice = turn.legal.iter().nth(chance.below(turn.legal.len())).unwrap();
        turns.push((state.clone(), choice));
        rules.play(&mut state, choice);
    }
    (turns, state)
}

fn views(rules: FivesAndThrees, seed: u64) -> impl Iterator<Item = View> {
    random_game(rules, seed).0.into_iter().map(|(state, _)| state.table.view().clone())
}
