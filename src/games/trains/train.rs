//! A row of joined tiles, and the ways to add one.

use std::collections::VecDeque;
use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::Tile;
use crate::base::error::Error;
use crate::base::names;

/// An end of a train. In JSON it is `"L"` or `"R"`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum End {
    /// The left end.
    #[serde(rename = "L", alias = "l", alias = "front")]
    Front,
    /// The right end.
    #[serde(rename = "R", alias = "r", alias = "back")]
    Back,
}

impl fmt::Display for End {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["front", "back"][*self as usize])
    }
}

/// A way to add a tile to a train. [`FromStr`] finds one by name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Placement {
    /// As it is, on the left end.
    Front,
    /// Turned round, on the left end.
    FrontFlipped,
    /// As it is, on the right end.
    Back,
    /// Turned round, on the right end.
    BackFlipped,
}

impl Placement {
    /// All four, in the order that the rules try them.
    pub const ALL: &[Self] = &[Self::Front, Self::FrontFlipped, Self::Back, Self::BackFlipped];

    /// What the command line calls it.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Front => "front",
            Self::FrontFlipped => "front-flipped",
            Self::Back => "back",
            Self::BackFlipped => "back-flipped",
        }
    }

    /// The end that it adds to.
    pub const fn end(self) -> End {
        match self {
            Self::Front | Self::FrontFlipped => End::Front,
            Self::Back | Self::BackFlipped => End::Back,
        }
    }

    /// A tile from the hand as it would lie in the train.
    pub const fn orient(self, tile: Tile) -> Tile {
        match self {
            Self::Front | Self::Back => tile,
            Self::FrontFlipped | Self::BackFlipped => tile.flipped(),
        }
    }
}

impl fmt::Display for Placement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Placement {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        names::find("placement", name, Self::ALL, Self::name)
    }
}

/// Tiles whose touching halves match. It prints as `[7|2][2|12][12|12]`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Train(VecDeque<Tile>);

impl Train {
    /// The train of these tiles, from front to back.
    ///
    /// # Errors
    /// The index of the first tile that doesn't join the one before it.
    pub fn new(tiles: Vec<Tile>) -> Result<Self, usize> {
        match tiles.windows(2).position(|pair| pair[0].right() != pair[1].left()) {
            Some(before) => Err(before + 1),
            None => Ok(Self(tiles.into())),
        }
    }

    /// The tiles from front to back.
    pub fn tiles(&self) -> impl ExactSizeIterator<Item = Tile> + Clone {
        self.0.iter().copied()
    }

    /// The pip that is open at an end, unless the train is empty.
    #[inline]
    pub fn open(&self, end: End) -> Option<u8> {
        match end {
            End::Front => self.0.front().map(|tile| tile.left()),
            End::Back => self.0.back().map(|tile| tile.right()),
        }
    }

    /// The first of the placements by which a tile fits. An empty train takes any tile as it is.
    pub fn fit(&self, tile: Tile, placements: &[Placement]) -> Option<Placement> {
        if self.0.is_empty() {
            return Some(Placement::Front);
        }
        placements.iter().copied().find(|placement| {
            let (laid, end) = (placement.orient(tile), placement.end());
            self.open(end) == Some(if end == End::Front { laid.right() } else { laid.left() })
        })
    }

    #[inline]
    pub(super) fn len(&self) -> usize {
        self.0.len()
    }

    /// A train of one tile that can take `room` more without allocating.
    pub(super) fn starting_with(tile: Tile, room: usize) -> Self {
        let mut tiles = VecDeque::with_capacity(room + 1);
        tiles.push_back(tile);
        Self(tiles)
    }

    /// Adds a tile that fits at an end, turning it round if need be.
    #[inline]
    pub(super) fn join(&mut self, tile: Tile, end: End) {
        let turned_unless = |pip| match self.open(end) {
            Some(open) if open != pip => tile.flipped(),
            _ => tile,
        };
        match end {
            End::Front => self.0.push_front(turned_unless(tile.right())),
            End::Back => self.0.push_back(turned_unless(tile.left())),
        }
    }
}

impl fmt::Display for Train {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.tiles().try_for_each(|tile| tile.fmt(f))
    }
}
