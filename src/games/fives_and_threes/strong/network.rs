//! The value function: a small network that gives the log-odds of winning after a move.

use std::iter::zip;

use fearless_simd::Simd;

use super::grid::{Grid, Sums};
use super::inputs::{self, INPUTS};
use super::lanes::{LANES, add_scaled, dot, larger, products, smaller, totals};
use super::position::{Position, Race};
use crate::engine::simd::vectorised;
use crate::engine::{Deal, Move, Moves};

/// The first layer's sums: a gate for each of its units, and then a value for each.
pub const WIDE: usize = 2 * GATED;
/// The units of the two hidden layers.
const GATED: usize = 48;
const NARROW: usize = 16;
/// How many gated units' weights into the second layer share a row.
const UNITS_A_ROW: usize = WIDE / NARROW;
/// A row for each input, then the second layer, and last its biases and the output's weights.
pub const ROWS: usize = INPUTS + GATED / UNITS_A_ROW + 1;
const LAST: usize = ROWS - 1;
/// The log-odds given to a move that wins.
pub const CERTAIN: f32 = 1e4;

pub type Network = Grid<WIDE, ROWS>;

/// Every unit's output for one position.
pub struct Activity {
    sums: [f32; WIDE],
    gated: [f32; GATED],
    narrow: [f32; NARROW],
    pub log_odds: f32,
}

/// The log-odds after each of a turn's moves.
pub struct Ratings {
    log_odds: [f32; 64],
    pub best: Move,
}

impl Ratings {
    #[inline(always)]
    pub fn of(&self, choice: Move) -> f32 {
        self.log_odds[choice.index()]
    }

    /// The rated moves whose log-odds are within `margin` of the best.
    #[inline(always)]
    pub fn within(&self, margin: f32, candidates: Moves) -> Moves {
        candidates.such_that(|choice| self.of(choice) >= self.of(self.best) - margin)
    }

    #[inline(always)]
    pub fn best_chance(&self) -> f32 {
        chance(self.of(self.best))
    }
}

#[inline]
pub fn chance(log_odds: f32) -> f32 {
    1.0 / (1.0 + libm::expf(-log_odds))
}

/// Infinite for a chance of 0 or 1, which [`chance`] turns back.
pub fn log_odds(chance: f32) -> f32 {
    libm::logf(chance / (1.0 - chance))
}

impl Sums<'_, WIDE, ROWS> {
    #[inline(always)]
    pub fn finish(&self) -> Activity {
        let mut gated = [0.0; GATED];
        // A product lets one unit say "this tile, when those are the ends".
        for (unit, output) in gated.iter_mut().enumerate() {
            *output = larger(self.sums[unit], 0.0) * self.sums[GATED + unit];
        }
        // Separate sums don't wait for one another.
        let mut parts = [[0.0; NARROW]; UNITS_A_ROW];
        let rows = std::hint::black_box(&gated).as_chunks::<UNITS_A_ROW>().0.iter();
        for (outputs, row) in zip(rows, &self.grid.0[INPUTS..LAST]) {
            for (part, sum) in parts.iter_mut().enumerate() {
                add_scaled(sum, outputs[part], &row.0.as_chunks().0[part]);
            }
        }
        let [biases, outputs] = self.grid.last_layer();
        let mut narrow = *biases;
        for part in &parts {
            add_scaled(&mut narrow, 1.0, part);
        }
        for (unit, output) in narrow.iter_mut().enumerate() {
            *output = larger(*output, floor(unit));
        }
        Activity { sums: self.sums, gated, narrow, log_odds: dot(&narrow, outputs) }
    }
}

/// The second layer's first unit is linear, which gives the first layer a direct say.
#[inline(always)]
fn floor(unit: usize) -> f32 {
    if unit == 0 { f32::MIN } else { 0.0 }
}

impl Network {
    pub fn random(deal: &mut Deal) -> Self {
        let mut network = Self::zero();
        for (index, row) in network.0.iter_mut().enumerate() {
            let spread = if index < INPUTS { 0.08 } else { 0.2 };
            row.0.fill_with(|| spread * (2.0 * deal.fraction() as f32 - 1.0));
        }
        network
    }

    /// The second layer's biases, and the output's weights.
    #[inline(always)]
    fn last_layer(&self) -> [&[f32; NARROW]; 2] {
        let (chunks, _) = self.0[LAST].0.as_chunks();
        [&chunks[0], &chunks[1]]
    }

    /// The best of one or more moves.
    pub fn best(&self, position: &Position, candidates: Moves) -> Move {
        let only = candidates.first().filter(|_| !candidates.has_choice());
        only.unwrap_or_else(|| self.rate(position, candidates).best)
    }

    /// Rates one or more moves.
    pub fn rate(&self, position: &Position, candidates: Moves) -> Ratings {
        vectorised!(|simd| self.rate_with(simd, position, candidates))
    }

    #[inline(always)]
    fn rate_with(&self, simd: impl Simd, position: &Position, candidates: Moves) -> Ratings {
        let mut ratings = Ratings { log_odds: [f32::MIN; 64], best: Move::new(63) };
        let chances = position.tile_odds.chances(position.could_hold(), position.their_tiles);
        let mut turn = self.sums();
        inputs::of_turn(position, &chances, &mut turn);
        for choice in candidates.iter() {
            ratings.log_odds[choice.index()] = if position.my_need_after(choice) == 0 {
                CERTAIN
            } else {
                let mut sums = turn;
                inputs::of_move(simd, position, &chances, choice, &mut sums);
                smaller(sums.finish().log_odds, CERTAIN - 1.0)
            };
            if ratings.of(choice) > ratings.of(ratings.best) {
                ratings.best = choice;
            }
        }
        ratings
    }

    /// The chance of winning from these scores, before the next deal.
    pub fn chance_between_rounds(&self, race: Race) -> f32 {
        chance(self.log_odds_between_rounds(race))
    }

    pub fn log_odds_between_rounds(&self, race: Race) -> f32 {
        vectorised!(|_| {
            let mut sums = self.sums();
            inputs::between_rounds(race, &mut sums);
            sums.finish().log_odds
        })
    }

    /// Adds the later layers' part of the gradient, given the loss's slope in the log-odds, and
    /// returns the gradient of the first layer's sums.
    #[inline(always)]
    pub fn backward(&self, activity: &Activity, slope: f32, gradient: &mut Self) -> [f32; WIDE] {
        let ([_, outputs], mut shares) = (self.last_layer(), [0.0; NARROW]);
        for (unit, share) in shares.iter_mut().enumerate() {
            *share = if activity.narrow[unit] > floor(unit) { slope * outputs[unit] } else { 0.0 };
        }
        let (last, _) = gradient.0[LAST].0.as_chunks_mut();
        add_scaled(&mut last[0], 1.0, &shares);
        add_scaled(&mut last[1], slope, &activity.narrow);

        let mut blame = [[0.0; LANES]; GATED];
        for (unit, blame) in blame.iter_mut().enumerate() {
            let (row, part) = (INPUTS + unit / UNITS_A_ROW, unit % UNITS_A_ROW);
            add_scaled(
                &mut gradient.0[row].0.as_chunks_mut().0[part],
                activity.gated[unit],
                &shares,
            );
            *blame = products(&shares, &self.0[row].0.as_chunks().0[part]);
        }
        let blame = totals(&blame);
        let mut all = [0.0; WIDE];
        for unit in 0..GATED {
            let (gate, value) = (activity.sums[unit], activity.sums[GATED + unit]);
            all[unit] = if gate > 0.0 { blame[unit] * value } else { 0.0 };
            all[GATED + unit] = blame[unit] * larger(gate, 0.0);
        }
        all
    }
}
