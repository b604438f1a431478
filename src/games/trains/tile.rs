//! A domino.

use std::fmt;

use serde::Serialize;

/// The highest pip of the largest set, double-18.
pub const MAX_PIP: u8 = 18;
pub(super) const SUITS: usize = MAX_PIP as usize + 1;

/// A domino lying one way round. It prints as `[7|2]`, and in JSON is `[7, 2]`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize)]
pub struct Tile(u8, u8);

impl Tile {
    /// The tile, unless a pip is over [`MAX_PIP`].
    pub const fn new(left: u8, right: u8) -> Option<Self> {
        if left <= MAX_PIP && right <= MAX_PIP { Some(Self(left, right)) } else { None }
    }

    /// The pips on its left half.
    pub const fn left(self) -> u8 {
        self.0
    }

    /// The pips on its right half.
    pub const fn right(self) -> u8 {
        self.1
    }

    /// The same domino the other way round.
    #[must_use]
    pub const fn flipped(self) -> Self {
        Self(self.1, self.0)
    }

    /// Whether its halves are equal.
    pub const fn is_double(self) -> bool {
        self.0 == self.1
    }

    /// The pips on both halves together.
    pub const fn pips(self) -> u8 {
        self.0 + self.1
    }

    /// The tile for numbers of any size and sign, as people and programs write them.
    pub(super) fn from_numbers<N: TryInto<u8>>(left: N, right: N) -> Option<Self> {
        Self::new(left.try_into().ok()?, right.try_into().ok()?)
    }

    /// The one form that both ways round share.
    pub(super) const fn high_first(self) -> Self {
        if self.0 < self.1 { self.flipped() } else { self }
    }

    /// The half that is left open when the other is joined to `pip`.
    pub(super) const fn beyond(self, pip: u8) -> u8 {
        self.pips() - pip
    }
}

impl fmt::Display for Tile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "[{}|{}]", self.0, self.1)
    }
}

pub(super) const fn set_size(max_pip: u8) -> usize {
    (max_pip as usize + 1) * (max_pip as usize + 2) / 2
}

/// Every tile, high pip first, in an order that makes each smaller set a prefix.
pub(super) const LARGEST_SET: [Tile; set_size(MAX_PIP)] = {
    let mut tiles = [Tile(0, 0); set_size(MAX_PIP)];
    let mut index = 1;
    while index < tiles.len() {
        let Tile(high, low) = tiles[index - 1];
        tiles[index] = if low < high { Tile(high, low + 1) } else { Tile(high + 1, 0) };
        index += 1;
    }
    tiles
};
