//! What anybody standing by the table can see.

use serde::Serialize;

use crate::games::fives_and_threes::{End, Laid, Table, Tile, View};

#[derive(Clone, Serialize)]
pub struct Scene {
    /// From 1.
    pub round: usize,
    pub target: u8,
    /// P1's, then P2's.
    pub scores: [u8; 2],
    /// From left to right.
    pub line: Vec<Laid>,
    /// The open pips, left then right.
    pub ends: Option<[u8; 2]>,
    /// What the ends add up to.
    pub total: u8,
}

impl Scene {
    pub fn of(table: &Table, round: usize) -> Self {
        let view = table.view();
        Self {
            round,
            target: view.rules().target(),
            scores: view.scores(),
            line: view.line(),
            ends: open_pips(view),
            total: counts(view).iter().sum(),
        }
    }
}

pub fn pips(tile: Tile) -> [u8; 2] {
    [tile.high(), tile.low()]
}

pub(super) fn open_pips(view: &View) -> Option<[u8; 2]> {
    Some([view.ends().pip(End::Left)?, view.ends().pip(End::Right)?])
}

/// The halves that count towards a score: both of a double's, unless it lies alone.
pub(super) fn counts(view: &View) -> Vec<u8> {
    let halves = |end| {
        let counts_twice = view.ends().is_double(end) && view.history().len() > 1;
        view.ends().pip(end).into_iter().cycle().take(1 + usize::from(counts_twice))
    };
    End::BOTH.into_iter().flat_map(halves).collect()
}
