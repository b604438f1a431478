//! What a contestant may know.

use super::hand::{self, Hand, Slots, members};
use super::{End, Tile, Train, Trains};
use crate::engine::{Move, Moves, Seat};

/// The contest as the player to move sees it: their own hand, and both trains.
///
/// A [`Move`] is a tile and an end. Moves are numbered front before back, then in the order dealt.
#[derive(Clone, Debug)]
pub struct View {
    pub(super) rules: Trains,
    pub(super) seat: Seat,
    pub(super) hand: Hand,
    /// P1's, then P2's. Neither is empty.
    pub(super) trains: [Train; 2],
}

impl View {
    /// Who moves.
    pub fn seat(&self) -> Seat {
        self.seat
    }

    /// The tiles in hand, high pip first, in the order dealt.
    pub fn hand(&self) -> impl Iterator<Item = Tile> + Clone {
        members(self.hand.held).map(|slot| self.hand.tile(slot))
    }

    /// A player's train.
    #[inline]
    pub fn train(&self, seat: Seat) -> &Train {
        &self.trains[seat.index()]
    }

    /// How many tiles a player has added to the starting one.
    #[inline]
    pub fn placed(&self, seat: Seat) -> usize {
        self.train(seat).len() - 1
    }

    /// The tile that a legal move plays.
    #[inline]
    pub fn tile(&self, choice: Move) -> Tile {
        self.hand.tile(hand::slot_of(choice))
    }

    /// The end that a legal move plays on.
    #[inline]
    pub fn end(&self, choice: Move) -> End {
        hand::end_of(choice)
    }

    /// Every tile that fits, on every end that it fits.
    #[inline]
    pub fn legal(&self) -> Moves {
        let [front, back] = self.ends();
        hand::moves(self.hand.suit(front), self.hand.suit(back))
    }

    /// The mover's open pips: front, then back.
    #[inline]
    pub(super) fn ends(&self) -> [u8; 2] {
        self.ends_of(self.seat)
    }

    #[inline]
    pub(super) fn ends_of(&self, seat: Seat) -> [u8; 2] {
        let open = |end| self.train(seat).open(end).expect("a train starts with a tile");
        [open(End::Front), open(End::Back)]
    }

    #[inline]
    pub(super) fn ends_after(&self, choice: Move) -> [u8; 2] {
        let mut ends = self.ends();
        let end = &mut ends[self.end(choice) as usize];
        *end = self.tile(choice).beyond(*end);
        ends
    }

    #[inline]
    pub(super) fn held_after(&self, choice: Move) -> Slots {
        self.hand.held & !(1 << hand::slot_of(choice))
    }

    /// The held tiles that would fit either of these ends.
    #[inline]
    pub(super) fn fitting(&self, [front, back]: [u8; 2]) -> Slots {
        self.hand.suit(front) | self.hand.suit(back)
    }

    /// How many tiles would fit after a move.
    #[inline]
    pub(super) fn options_after(&self, choice: Move) -> u32 {
        (self.fitting(self.ends_after(choice)) & self.held_after(choice)).count_ones()
    }
}
