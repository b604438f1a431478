//! What the network is told of a position.
//!
//! A change here needs new weights and a new format version.

use fearless_simd::Simd;

use super::super::tile::TILES;
use super::super::{Play, Tiles};
use super::forecast::{self, FORECASTS};
use super::grid::Sink;
use super::outlook::{self, OUTLOOKS};
use super::position::{Position, Race};
use crate::engine::Move;

/// Needs and tile counts have a row each up to these, and share the last one beyond.
const NEEDS: usize = 24;
const COUNTS: usize = 10;
/// A tile has a row for all needs, and one more for needs of 1, 2, 3 or 4, and 5 to 8.
const TILE_ROWS: usize = 5 * TILES;

const MY_TILE: usize = 0;
const THEIR_TILE: usize = MY_TILE + TILE_ROWS;
const MY_NEED: usize = THEIR_TILE + TILE_ROWS;
const THEIR_NEED: usize = MY_NEED + NEEDS;
const MY_COUNT: usize = THEIR_NEED + NEEDS;
const THEIR_COUNT: usize = MY_COUNT + COUNTS;
const LEADER: usize = THEIR_COUNT + COUNTS;
const BETWEEN_ROUNDS: usize = LEADER + 2;
const LEAD: usize = BETWEEN_ROUNDS + 2;
const URGENCY: usize = LEAD + 1;
const ENDS: usize = URGENCY + 1;
const FORECAST: usize = ENDS + OUTLOOKS;
pub const INPUTS: usize = FORECAST + FORECASTS;

/// The inputs that are the same for every move of a turn.
#[inline(always)]
pub fn of_turn(position: &Position, chances: &[f32; 32], sink: &mut impl Sink) {
    let Race { their_need, i_lead_next, .. } = position.race;
    for tile in position.hand.iter() {
        sink.add(MY_TILE + tile.index(), 1.0);
    }
    for tile in position.could_hold().iter() {
        sink.add(THEIR_TILE + tile.index(), chances[tile.index()]);
    }
    if let Some(rows) = finishing_rows(their_need) {
        for tile in position.could_hold().iter() {
            sink.add(THEIR_TILE + rows + tile.index(), chances[tile.index()]);
        }
    }
    sink.add(THEIR_NEED + need_row(their_need), 1.0);
    sink.add(MY_COUNT + position.hand.len().min(COUNTS - 1), 1.0);
    sink.add(THEIR_COUNT + usize::from(position.their_tiles).min(COUNTS - 1), 1.0);
    sink.add(LEADER + usize::from(i_lead_next), 1.0);
}

/// What one move, which must not win, adds to the inputs of its turn.
#[inline(always)]
pub fn of_move(
    simd: impl Simd,
    position: &Position,
    chances: &[f32; 32],
    choice: Move,
    sink: &mut impl Sink,
) {
    let mut after = *position;
    after.i_play(choice);
    let forecasts = forecast::of(simd, &after, chances);
    sink.add(MY_TILE + Play::from(choice).tile.index(), -1.0);
    add_finishers(after.hand, after.race.my_need, sink);
    add_race(after.race, sink);
    sink.add(ENDS + outlook::ALL.number(after.ends), 1.0);
    // Unrolled, this loop is turned inside out and spills its sums.
    for (index, &amount) in std::hint::black_box(&forecasts[..]).iter().enumerate() {
        sink.add(FORECAST + index, amount);
    }
}

/// The inputs once a round is over, before the next is dealt.
#[inline(always)]
pub fn between_rounds(race: Race, sink: &mut impl Sink) {
    sink.add(BETWEEN_ROUNDS + usize::from(race.i_lead_next), 1.0);
    sink.add(THEIR_NEED + need_row(race.their_need), 1.0);
    add_race(race, sink);
}

#[inline(always)]
fn add_finishers(hand: Tiles, need: u16, sink: &mut impl Sink) {
    if let Some(rows) = finishing_rows(need) {
        for tile in hand.iter() {
            sink.add(MY_TILE + rows + tile.index(), 1.0);
        }
    }
}

#[inline(always)]
fn add_race(race: Race, sink: &mut impl Sink) {
    let lead = f32::from(race.their_need) - f32::from(race.my_need);
    sink.add(MY_NEED + need_row(race.my_need), 1.0);
    sink.add(LEAD, lead * forecast::point_worth(race));
    sink.add(URGENCY, 6.0 * forecast::point_worth(race));
}

#[inline(always)]
fn need_row(need: u16) -> usize {
    usize::from(need).min(NEEDS) - 1
}

#[inline(always)]
fn finishing_rows(need: u16) -> Option<usize> {
    [1, 2, 3, 3, 4, 4, 4, 4].get(usize::from(need) - 1).map(|block| block * TILES)
}
