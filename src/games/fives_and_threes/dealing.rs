//! From a round's deal to two hands.

use std::cell::Cell;

use super::tile::{TILES, Tile};
use super::view::Hand;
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
    let mut tiles: [Tile; TILES] = std::array::from_fn(Tile::from_index);
    deals.round(round).shuffle_front(&mut tiles, 2 * size);
    let hand =
        |start: usize| Hand::front_of(tiles[start..].first_chunk().expect("two hands fit"), size);
    [hand(0), hand(size)]
}
