//! A hand as it is dealt.

use super::rules::MAX_HAND;
use super::tile::{Tile, Tiles};

/// What only its holder knows.
#[derive(Clone, Copy, Debug)]
pub(super) struct Hand {
    pub tiles: Tiles,
    pub order: Order,
}

/// The order in which a hand was dealt. Played tiles stay listed.
#[derive(Clone, Copy, Debug)]
pub(super) struct Order {
    tiles: [Tile; MAX_HAND],
    /// Wide enough to make the whole 16 bytes, which one instruction copies.
    dealt: u16,
}

impl Hand {
    pub const EMPTY: Self = Self {
        tiles: Tiles::NONE,
        order: Order { tiles: [Tile::from_index(0); MAX_HAND], dealt: 0 },
    };

    pub fn new(dealt: &[Tile]) -> Self {
        let mut hand = Self::EMPTY;
        hand.refill(dealt.len(), |index| dealt[index]);
        hand
    }

    /// Refills the hand with the tiles that `draw` gives for each index in turn.
    #[inline(always)]
    pub fn refill(&mut self, size: usize, mut draw: impl FnMut(usize) -> Tile) {
        let mut tiles = Tiles::NONE;
        for (index, tile) in self.order.tiles[..size].iter_mut().enumerate() {
            *tile = draw(index);
            tiles |= Tiles::only(*tile);
        }
        (self.tiles, self.order.dealt) = (tiles, size as u16);
    }
}

impl Order {
    /// The tiles that are still held, in this order.
    pub fn of(&self, held: Tiles) -> impl Iterator<Item = Tile> {
        self.tiles[..self.dealt.into()].iter().copied().filter(move |&tile| held.contains(tile))
    }
}
