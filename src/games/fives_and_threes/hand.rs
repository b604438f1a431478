//! A hand as it is dealt.

use super::tile::{Tile, Tiles};

/// What only its holder knows.
#[derive(Clone, Copy, Debug)]
pub(super) struct Hand {
    pub tiles: Tiles,
    pub order: Order,
}

/// The order in which a hand was dealt, a byte for each tile, the last in the lowest and above
/// them all a marker. Played tiles stay listed.
#[derive(Clone, Copy, Debug)]
pub(super) struct Order(u128);

impl Hand {
    pub const EMPTY: Self = Self { tiles: Tiles::NONE, order: Order(1) };

    pub fn new(dealt: &[Tile]) -> Self {
        let mut hand = Self::EMPTY;
        dealt.iter().for_each(|&tile| hand.push(tile));
        hand
    }

    #[inline]
    pub fn push(&mut self, tile: Tile) {
        self.tiles |= Tiles::only(tile);
        self.order.0 = self.order.0 << 8 | tile.index() as u128;
    }
}

impl Order {
    /// Those that are still held, in this order.
    pub fn of(self, held: Tiles) -> impl Iterator<Item = Tile> {
        let dealt = self.0.to_le_bytes().into_iter().take(self.0.ilog2() as usize / 8).rev();
        dealt.map(|index| Tile::from_index(index.into())).filter(move |&tile| held.contains(tile))
    }
}
