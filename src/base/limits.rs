//! The bounds on an experiment's size, all far above real use.

use std::ops::RangeInclusive;

pub const GAMES: RangeInclusive<u64> = 1..=100_000_000_000;
pub const THREADS: RangeInclusive<usize> = 1..=1024;
pub const SEEDS: usize = 100_000;
/// With those of the rosters.
pub const PLAYERS: usize = 10_000;
/// The players, and the tactics, that a config defines or lists one by one.
pub const WRITTEN_OUT: usize = 500;
/// In one list, and in one pool.
pub const TACTICS: usize = 60;
/// How deep players may be steps of one another.
pub const NESTING: usize = 8;
/// In one player, counting those of the players that are its steps.
pub const NESTED_TACTICS: usize = 500;
pub const STUDIES: usize = 200;
/// In one ablation.
pub const SITUATIONS: usize = 20;
pub const RULE_SETS: usize = 20;
pub const SWEEP_VALUES: usize = 1000;
/// The parameters that one study tunes.
pub const TUNED_PARAMS: usize = 30;
pub const REVIEWED_GAMES: RangeInclusive<u64> = 1..=100_000;
pub const SHAPLEY_SAMPLES: RangeInclusive<u64> = 10..=2000;
pub const PAIRINGS: u64 = 200_000;
pub const PAIRINGS_TIMES_SEEDS: u64 = 2_000_000;
pub const TOTAL_GAMES: u64 = 100_000_000_000_000;
pub const RANDOM_MOVES: RangeInclusive<u64> = 0..=1000;
/// In a game that a referee plays.
pub const SEATS: RangeInclusive<u64> = 1..=100;
pub const MEASURES: usize = 50;
/// Between two versions of a list.
pub const EDITS: usize = 60;
