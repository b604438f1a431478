//! A contestant's hand, as a set of slots in the order dealt.

use super::tile::SUITS;
use super::{End, Tile};
use crate::engine::{Move, Moves};

pub const MAX_HAND: usize = 32;

/// A set of slots: bit n stands for the nth tile dealt.
pub type Slots = u32;

#[derive(Clone, Debug)]
pub struct Hand {
    tiles: [Tile; MAX_HAND],
    /// For each pip, the slots that were dealt a tile showing it.
    suits: [Slots; SUITS],
    pub doubles: Slots,
    pub held: Slots,
}

impl Hand {
    pub fn new(dealt: &[Tile]) -> Self {
        let mut hand =
            Self { tiles: [Tile::default(); MAX_HAND], suits: [0; SUITS], doubles: 0, held: 0 };
        for (slot, &tile) in dealt.iter().enumerate() {
            hand.tiles[slot] = tile;
            hand.suits[usize::from(tile.left())] |= 1 << slot;
            hand.suits[usize::from(tile.right())] |= 1 << slot;
            hand.doubles |= Slots::from(tile.is_double()) << slot;
            hand.held |= 1 << slot;
        }
        hand
    }

    #[inline]
    pub fn tile(&self, slot: usize) -> Tile {
        self.tiles[slot]
    }

    /// The held tiles that show a pip.
    #[inline]
    pub fn suit(&self, pip: u8) -> Slots {
        self.suits[usize::from(pip)] & self.held
    }
}

/// The positions of a word's set bits, lowest first.
#[inline]
pub fn members(set: u32) -> impl Iterator<Item = usize> + Clone {
    Moves::from_bits(set.into()).iter().map(Move::index)
}

/// The moves that put some tiles on the front, and some on the back.
#[inline]
pub fn moves(front: Slots, back: Slots) -> Moves {
    Moves::from_bits(u64::from(front) | u64::from(back) << MAX_HAND)
}

#[inline]
pub fn slot_of(choice: Move) -> usize {
    choice.index() % MAX_HAND
}

#[inline]
pub fn end_of(choice: Move) -> End {
    if choice.index() < MAX_HAND { End::Front } else { End::Back }
}
