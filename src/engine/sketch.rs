//! A position as rows of pieces, which a report can draw without knowing the game.

use serde::{Deserialize, Serialize};

use super::{Game, Move};

/// Sketches a position, marking the pieces of two moves.
pub(crate) type Sketcher<G> = fn(&<G as Game>::View, [Move; 2]) -> Sketch;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Sketch {
    /// Each with its label, which may be empty.
    pub rows: Vec<(String, Vec<Piece>)>,
    /// What else the player knows, such as the scores.
    pub note: String,
}

/// With whether each of the two moves is made with it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Piece(pub Face, pub [bool; 2]);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged)]
pub(crate) enum Face {
    /// Its left half, then its right.
    Tile([u8; 2]),
    /// With its mark, if it has one.
    Square(Option<char>),
}

impl From<Face> for Piece {
    fn from(face: Face) -> Self {
        Self(face, [false; 2])
    }
}
