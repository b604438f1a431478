//! A model of the opponent: a few styles of play, and each one's chance of making each move.
//!
//! A style chooses among the moves in its hand in proportion to its liking for them. The binary
//! logarithm of a liking is a weighted sum of the move's `traits`, and the weights are learned. The
//! styles lie side by side, one in each lane of a vector.

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, i32x8};

use super::super::Tiles;
use super::super::tile::TILES;
use super::grid::{Grid, Sums};
use super::lanes::LANES;
use super::position::Position;
use super::traits::{self, Fears, HandTraits, TRAITS};
use crate::engine::{Move, Moves};

pub const STYLES: usize = LANES;
/// After a row for each trait comes one for how common each style is.
pub const PRIOR: usize = TRAITS;
pub const ROWS: usize = PRIOR + 1;
/// How often any style moves at random, so that no opponent leaves the model without an explanation.
pub const SLIPS: f32 = 0.004;

pub type Styles = Grid<STYLES, ROWS>;
pub type ByStyle = [f32; STYLES];

impl Styles {
    /// How likely each style is before any move is seen.
    #[inline(always)]
    pub fn prior<S: Simd>(&self, simd: S) -> f32x8<S> {
        let likings = powers_of_two(f32x8::simd_from(simd, self.0[PRIOR].0));
        likings / likings.reduce_sum()
    }
}

/// The moves that the opponent might make at one turn, less mirror images.
pub struct Replies<'a> {
    styles: &'a Styles,
    pub moves: Moves,
    /// By each move's number, its index among them.
    indices: [u8; 64],
    replies: [(ByStyle, HandTraits); TILES],
}

/// The moves of one hand, and each style's liking for them.
pub struct Choices<S: Simd> {
    pub moves: Moves,
    /// The likings are in the order of the moves.
    likings: [f32x8<S>; 2 * 8],
    /// What turns a liking into a chance.
    scale: f32x8<S>,
    slip: f32,
}

impl<'a> Replies<'a> {
    /// The replies that can be made with these tiles.
    #[inline(always)]
    pub fn new<S: Simd>(simd: S, styles: &'a Styles, position: &Position, tiles: Tiles) -> Self {
        let moves = position.distinct(position.ends.fitting() & tiles.moves());
        let replies = [([0.0; STYLES], HandTraits::NONE); TILES];
        let (mut all, fears) =
            (Self { styles, moves, indices: [0; 64], replies }, Fears::new(simd, position));
        for (index, choice) in moves.iter().enumerate() {
            let mut sums = styles.sums();
            traits::of_move(simd, position, &fears, choice, &mut sums);
            all.indices[choice.index()] = index as u8;
            all.replies[index] = (sums.sums, HandTraits::of(position, choice));
        }
        all
    }

    #[inline(always)]
    pub fn index(&self, choice: Move) -> usize {
        self.indices[choice.index()].into()
    }
}

impl<S: Simd> Choices<S> {
    #[inline(always)]
    pub fn new(simd: S) -> Self {
        let zero = f32x8::splat(simd, 0.0);
        Self { moves: Moves::NONE, likings: [zero; _], scale: zero, slip: 0.0 }
    }

    /// Replaces the moves and likings with those of this hand.
    #[inline(always)]
    pub fn weigh(&mut self, replies: &Replies, hand: Tiles) {
        let simd = self.scale.simd;
        let (mut most, mut total) = (f32x8::splat(simd, f32::MIN), f32x8::splat(simd, 0.0));
        self.moves = replies.moves & hand.moves();
        for (index, choice) in self.moves.iter().enumerate() {
            let (sums, hand_traits) = replies.replies[replies.index(choice)];
            let mut sums = Sums { grid: replies.styles, sums };
            hand_traits.add(hand, choice, &mut sums);
            self.likings[index % 16] = f32x8::simd_from(simd, sums.sums);
            most = most.max(sums.sums);
        }
        for liking in &mut self.likings[..self.moves.len()] {
            *liking = powers_of_two(*liking - most);
            total += *liking;
        }
        self.scale = f32x8::splat(simd, 1.0 - SLIPS) / total;
        self.slip = SLIPS / self.moves.len() as f32;
    }

    /// Each style's chance of meaning to make the move that has this index among them.
    #[inline(always)]
    pub fn meant(&self, index: usize) -> f32x8<S> {
        self.likings[index % 16] * self.scale
    }

    /// Each style's chance of making that move, slips included.
    #[inline(always)]
    pub fn chance(&self, index: usize) -> f32x8<S> {
        self.meant(index) + self.slip
    }

    #[inline(always)]
    pub fn index_of(&self, choice: Move) -> usize {
        (self.moves.bits() & ((1 << choice.index()) - 1)).count_ones() as usize
    }
}

/// Powers of two, linear between whole exponents, which is near enough for a liking.
#[inline(always)]
fn powers_of_two<S: Simd>(exponents: f32x8<S>) -> f32x8<S> {
    // Any lower, and products of likings would reach the slow subnormal range. A float's exponent is
    // counted from 127.
    ((exponents.max(-40.0) + 127.0) * (1 << 23) as f32).to_int::<i32x8<S>>().bitcast()
}
