//! Drawing hands that the opponent might hold.

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, i32x8, u32x8};

use super::super::tile::TILES;
use super::super::{Tile, Tiles, View};
use super::lanes::LANES;
use super::tile_odds::TileOdds;
use crate::engine::simd::vectorised;
use crate::engine::{Deal, Luck};

/// However doubtful a tile is, it is drawn with at least these odds.
const LEAST_ODDS: f32 = 0.06;

/// Hands side by side. Spare lanes have no weight.
#[derive(Clone, Copy)]
struct Batch {
    hands: [u32; LANES],
    weights: [f32; LANES],
    /// While it is drawn: the tiles still to take.
    wanted: [f32; LANES],
}

#[derive(Default)]
pub struct HandSampler(Vec<Batch>);

impl HandSampler {
    /// Every possible hand if there are at most `count`, or else about that many, each with a weight.
    pub fn draw(
        &mut self,
        view: &View,
        odds: &TileOdds,
        count: usize,
        luck: Luck,
    ) -> impl Iterator<Item = (Tiles, f32)> {
        let (pool, size) = (view.could_hold(), usize::from(view.opponent_tiles()));
        let possible = (0..size).fold(1, |ways, taken| ways * (pool.len() - taken) / (taken + 1));
        let blank =
            Batch { hands: [0; LANES], weights: [0.0; LANES], wanted: [size as f32; LANES] };
        self.0.clear();
        self.0.resize(possible.min(count).div_ceil(LANES), blank);
        if possible <= count {
            self.add_every_hand(pool, size, Tiles::NONE, &mut 0);
        } else {
            self.sample(pool, odds.odds(), luck.stream());
        }
        let lanes =
            |batch: &Batch| batch.hands.map(Tiles::from_bits).into_iter().zip(batch.weights);
        self.0.iter().flat_map(lanes).filter(|&(_, weight)| weight > 0.0)
    }

    fn add_every_hand(&mut self, mut pool: Tiles, size: usize, so_far: Tiles, added: &mut usize) {
        if size == 0 {
            let (batch, lane) = (&mut self.0[*added / LANES], *added % LANES);
            batch.hands[lane] = so_far.bits();
            batch.weights[lane] = 1.0;
            *added += 1;
            return;
        }
        for tile in pool.iter().take(pool.len() + 1 - size) {
            pool = pool.without(tile);
            self.add_every_hand(pool, size - 1, so_far | Tiles::only(tile), added);
        }
    }

    /// Draws the hands a tile at a time, favouring the tiles with better odds. Dividing each
    /// weight by the chance of its draw undoes the favour, so a poor guess costs only precision.
    fn sample(&mut self, pool: Tiles, odds: &[f32; 32], mut deal: Deal) {
        let odds = |tile: &Tile| odds[tile.index()].max(LEAST_ODDS);
        // With the likeliest first, the weights differ less.
        let mut tiles: Vec<Tile> = pool.iter().collect();
        tiles.sort_by(|a, b| odds(b).total_cmp(&odds(a)));
        self.0.iter_mut().for_each(|batch| batch.weights = [1.0; LANES]);
        vectorised!(|simd| {
            for (index, step) in STEPS.into_iter().enumerate().take(tiles.len()) {
                let (tile, rest) = (tiles[index], &tiles[index + 1..]);
                let favour = match rest.len() {
                    0 => 1.0,
                    count => odds(&tile) * count as f32 / rest.iter().map(odds).sum::<f32>(),
                };
                let start = (deal.below(1 << 24) as u32) << 8;
                let mut dice = u32x8::from_fn(simd, |lane| lane as u32) * step + start;
                for batch in &mut self.0 {
                    batch.offer(tile, favour, rest.len(), fractions(dice));
                    dice += step.wrapping_mul(LANES as u32);
                }
            }
        });
    }
}

impl Batch {
    /// Each hand takes the tile or not, by a number from 0 up to 1, with `rest` more tiles to come.
    #[inline(always)]
    fn offer<S: Simd>(&mut self, tile: Tile, favour: f32, rest: usize, dice: f32x8<S>) {
        let simd = dice.simd;
        let (zero, one) = (f32x8::splat(simd, 0.0), f32x8::splat(simd, 1.0));
        let wanted = f32x8::simd_from(simd, self.wanted);
        let (take, leave) = (wanted * favour, f32x8::splat(simd, (rest + 1) as f32) - wanted);
        let takes = dice.simd_lt(take / (take + leave));
        let (hands, weights) =
            (u32x8::simd_from(simd, self.hands), f32x8::simd_from(simd, self.weights));
        self.hands = *takes.select(hands | Tiles::only(tile).bits(), hands);
        // Selecting between the old and new values would compile to a masked store, slow on AMD.
        self.wanted = *(wanted - takes.select(one, zero));
        self.weights = *(weights * ((take + leave) / takes.select(take, leave)));
    }
}

/// Each word as a number from 0 up to 1.
#[inline(always)]
fn fractions<S: Simd>(words: u32x8<S>) -> f32x8<S> {
    (words >> 8).bitcast::<i32x8<S>>().to_float::<f32x8<S>>() * (1.0 / (1 << 24) as f32)
}

/// The dice for each tile go round in steps of the square root of a prime, which spreads the hands
/// more evenly than chance would.
const STEPS: [u32; TILES] = {
    let mut steps = [
        2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47, 53, 59, 61, 67, 71, 73, 79, 83, 89,
        97, 101, 103, 107,
    ];
    let mut index = 0;
    while index < TILES {
        steps[index] = ((steps[index] as u128) << 64).isqrt() as u32;
        index += 1;
    }
    steps
};
