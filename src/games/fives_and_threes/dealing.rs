//! From a round's deal to two hands.

use std::cell::Cell;

use super::tile::{TILES, Tile, Tiles};
use super::view::{Hand, Order};
use crate::engine::Deals;

/// More rounds than nearly any game has.
const REMEMBERED: usize = 16;

/// Which hands, and the hands.
type Dealt = ((Deals, u32, u8), [Hand; 2]);

thread_local! {
    /// The second game of a pair has the first one's deals, and shuffling is a quarter of a game's time.
    static LATEST: [Cell<Option<Dealt>>; REMEMBERED] = const { [const { Cell::new(None) }; REMEMBERED] };
}

/// P1's hand, then P2's.
#[inline]
pub fn hands(deals: Deals, round: u32, hand_size: u8) -> [Hand; 2] {
    LATEST.with(|latest| {
        let (slot, wanted) = (&latest[round as usize % REMEMBERED], (deals, round, hand_size));
        match slot.get() {
            Some((which, hands)) if which == wanted => hands,
            _ => {
                let hands = shuffle(deals, round, hand_size.into());
                slot.set(Some((wanted, hands)));
                hands
            }
        }
    })
}

fn shuffle(deals: Deals, round: u32, size: usize) -> [Hand; 2] {
    // Padded, so that no index needs a check.
    let mut tiles: [Tile; 32] = std::array::from_fn(Tile::from_index);
    let mut deal = deals.round(round);
    let mut hand = |start: usize| {
        let mut held = Tiles::NONE;
        for place in start..start + size {
            let drawn = (place + deal.below(TILES - place)) & 31;
            held |= Tiles::only(tiles[drawn]);
            tiles.swap(place & 31, drawn);
        }
        held
    };
    let held = [hand(0), hand(size)];
    let order =
        |start: usize| Order::front_of(tiles[start..].first_chunk().expect("two hands fit"), size);
    [Hand { tiles: held[0], order: order(0) }, Hand { tiles: held[1], order: order(size) }]
}
