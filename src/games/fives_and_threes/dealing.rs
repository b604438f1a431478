//! From a round's deal to two hands.

use std::cell::RefCell;

use super::hand::Hand;
use super::tile::{TILES, Tile};
use crate::engine::Deals;
use crate::engine::simd::vectorised;

/// Enough that the games of a wave seldom push out one another's rounds.
const REMEMBERED: usize = 512;

#[derive(Clone, Copy)]
struct Dealt {
    /// The deals, the round and the hand size.
    which: Option<(Deals, u32, u8)>,
    hands: [Hand; 2],
}

thread_local! {
    /// The two games of a pair have the same deals, so each round is shuffled once for both.
    static LATEST: RefCell<[Dealt; REMEMBERED]> =
        const { RefCell::new([Dealt { which: None, hands: [Hand::EMPTY; 2] }; REMEMBERED]) };
}

/// Shows `take` P1's hand, then P2's.
#[inline(always)]
pub fn with_hands<T>(deals: Deals, round: u32, size: u8, take: impl FnOnce(&[Hand; 2]) -> T) -> T {
    LATEST.with_borrow_mut(|latest| {
        let (dealt, wanted) = (&mut latest[deals.slot(round) % REMEMBERED], (deals, round, size));
        if dealt.which != Some(wanted) {
            dealt.which = Some(wanted);
            shuffle(deals, round, size.into(), &mut dealt.hands);
        }
        take(&dealt.hands)
    })
}

/// Shuffles as `Deal::shuffle_front` does, and gathers each hand as it goes. Calling that first
/// would cost a greedy game 5% more instructions.
#[inline]
fn shuffle(deals: Deals, round: u32, size: usize, hands: &mut [Hand; 2]) {
    vectorised!(|_| {
        // Padded, so that no index needs a check.
        let mut tiles: [Tile; 32] = std::array::from_fn(Tile::from_index);
        let mut deal = deals.round(round);
        for (seat, hand) in hands.iter_mut().enumerate() {
            let start = seat * size;
            hand.refill(
                size,
                #[inline(always)]
                |index| {
                    let index = start + index;
                    let (front, drawn) = (tiles[index & 31], index + deal.below(TILES - index));
                    std::mem::replace(&mut tiles[drawn & 31], front)
                },
            );
        }
    })
}
