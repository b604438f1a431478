//! Ways to choose a tile and an end.

use super::hand::{self, slot_of};
use super::{View, chain};
use crate::engine::Moves;

/// The move that the four operations make.
#[inline]
pub fn first_fit(_: &View, candidates: Moves) -> Moves {
    candidates.iter().min_by_key(|&choice| slot_of(choice)).into_iter().collect()
}

/// A double leaves its end as it was, so it is a tile placed for nothing.
#[inline]
pub fn doubles_first(view: &View, candidates: Moves) -> Moves {
    candidates & hand::moves(view.hand.doubles, view.hand.doubles)
}

#[inline]
pub fn heaviest(view: &View, candidates: Moves) -> Moves {
    candidates.maximising(|choice| view.tile(choice).pips().into())
}

#[inline]
pub fn keep_options(view: &View, candidates: Moves) -> Moves {
    candidates.maximising(|choice| view.options_after(choice).into())
}

#[inline]
pub fn longest_chain(view: &View, candidates: Moves) -> Moves {
    // A move that can't match the best so far needs no exact length.
    let mut best = 0;
    candidates.maximising(|choice| {
        let length = chain::longest(view, choice, best).unwrap_or(0);
        best = best.max(length);
        length.into()
    })
}
