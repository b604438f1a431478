//! What both players know of one of them.

use std::fmt;

use super::tile::Tiles;

/// The points needed, the number of tiles held, and the tiles that knocks rule out.
///
/// They share a word, so that two players can change places in two instructions.
#[derive(Clone, Copy)]
pub(super) struct Standing(u64);

const HELD_SHIFT: u32 = 8;
const LACKS_SHIFT: u32 = 32;

impl Standing {
    /// Before any knock.
    #[inline]
    pub fn new(need: u8, tiles_held: u8) -> Self {
        Self(u64::from(need) | u64::from(tiles_held) << HELD_SHIFT)
    }

    /// The points that would win.
    #[inline]
    pub fn need(self) -> u8 {
        self.0 as u8
    }

    #[inline]
    pub fn tiles_held(self) -> u8 {
        (self.0 >> HELD_SHIFT) as u8
    }

    /// The tiles that knocks rule out.
    #[inline]
    pub fn lacks(self) -> Tiles {
        Tiles::from_bits((self.0 >> LACKS_SHIFT) as u32)
    }

    /// The standing with a tile fewer, and nearer the target by points that don't pass it.
    #[inline]
    pub fn after_drop(self, points: u8) -> Self {
        #[cfg(test)]
        assert!(points <= self.need() && self.tiles_held() > 0);
        Self(self.0 - Self::new(points, 1).0)
    }

    /// The standing with these tiles ruled out too.
    #[inline]
    pub fn lacking(self, tiles: Tiles) -> Self {
        Self(self.0 | u64::from(tiles.bits()) << LACKS_SHIFT)
    }
}

impl fmt::Debug for Standing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Standing")
            .field("need", &self.need())
            .field("tiles_held", &self.tiles_held())
            .field("lacks", &self.lacks())
            .finish()
    }
}
