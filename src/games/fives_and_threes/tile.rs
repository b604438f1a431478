//! The 28 tiles, and sets of them.

use std::fmt;
use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

use crate::engine::Moves;

pub(super) const MAX_PIP: u8 = 6;
pub(super) const TILES: usize = 28;

/// The pips of each tile, high first. Padded to 32 so that a masked index needs no check.
const PIPS: [(u8, u8); 32] = {
    let mut pips = [(0, 0); 32];
    let mut index = 1;
    while index < TILES {
        let (high, low) = pips[index - 1];
        pips[index] = if low < high { (high, low + 1) } else { (high + 1, 0) };
        index += 1;
    }
    pips
};

const SUITS: [Tiles; 7] = {
    let mut suits = [Tiles::NONE; 7];
    let mut index = 0;
    while index < TILES {
        let (high, low) = PIPS[index];
        suits[high as usize].0 |= 1 << index;
        suits[low as usize].0 |= 1 << index;
        index += 1;
    }
    suits
};

/// A tile of the double-six set. Tiles ascend 0-0, 1-0, 1-1, 2-0 and so on to 6-6.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Tile(u8);

impl Tile {
    /// The tile with these pips, either way round, if the set has it.
    pub const fn new(a: u8, b: u8) -> Option<Self> {
        let (high, low) = if a > b { (a, b) } else { (b, a) };
        if high > MAX_PIP { None } else { Some(Self(high * (high + 1) / 2 + low)) }
    }

    #[inline]
    pub(crate) const fn from_index(index: usize) -> Self {
        Self(index as u8)
    }

    /// The tile's index in ascending order, under 28.
    #[inline]
    pub const fn index(self) -> usize {
        (self.0 & 31) as usize
    }

    /// The larger half.
    #[inline]
    pub const fn high(self) -> u8 {
        PIPS[self.index()].0
    }

    /// The smaller half.
    #[inline]
    pub const fn low(self) -> u8 {
        PIPS[self.index()].1
    }

    /// Whether both halves are the same.
    #[inline]
    pub const fn is_double(self) -> bool {
        self.high() == self.low()
    }
}

impl fmt::Display for Tile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{}", self.high(), self.low())
    }
}

impl fmt::Debug for Tile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// A set of tiles.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Tiles(u32);

impl Tiles {
    /// No tiles.
    pub const NONE: Self = Self(0);
    /// The whole set.
    pub const ALL: Self = Self((1 << TILES) - 1);

    /// The set of one tile.
    #[inline]
    pub const fn only(tile: Tile) -> Self {
        Self(1 << tile.index())
    }

    /// The seven tiles that bear this pip; none for a pip over 6.
    #[inline]
    pub const fn suit(pip: u8) -> Self {
        if pip > MAX_PIP { Self::NONE } else { SUITS[pip as usize] }
    }

    /// The tiles that these moves play.
    #[inline]
    pub const fn of(moves: Moves) -> Self {
        Self((moves.bits() | moves.bits() >> 32) as u32 & Self::ALL.0)
    }

    /// The moves that would play these tiles, at either end, fitting or not.
    #[inline]
    pub const fn moves(self) -> Moves {
        Moves::from_bits(self.0 as u64 | (self.0 as u64) << 32)
    }

    #[inline]
    pub(super) const fn from_bits(bits: u32) -> Self {
        Self(bits)
    }

    #[inline]
    pub(crate) const fn bits(self) -> u32 {
        self.0
    }

    /// How many there are.
    #[inline]
    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether there are none.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether the tile is in the set.
    #[inline]
    pub const fn contains(self, tile: Tile) -> bool {
        self.0 >> tile.index() & 1 == 1
    }

    /// The set less one tile.
    #[inline]
    #[must_use]
    pub const fn without(self, tile: Tile) -> Self {
        Self(self.0 & !Self::only(tile).0)
    }

    /// The tiles in ascending order.
    #[inline]
    pub fn iter(self) -> impl Iterator<Item = Tile> + Clone {
        Moves::from_bits(self.0.into()).iter().map(|bit| Tile::from_index(bit.index()))
    }
}

impl BitAnd for Tiles {
    type Output = Self;
    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for Tiles {
    type Output = Self;
    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Tiles {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

impl Sub for Tiles {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl FromIterator<Tile> for Tiles {
    #[inline]
    fn from_iter<I: IntoIterator<Item = Tile>>(tiles: I) -> Self {
        tiles.into_iter().map(Self::only).fold(Self::NONE, BitOr::bitor)
    }
}

impl fmt::Debug for Tiles {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}
