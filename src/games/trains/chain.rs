//! The most tiles that a hand can add to a train, exactly.
//!
//! Take pips as points and tiles as edges, with the train so far as one more edge. By Euler's
//! theorem, some tiles make one train exactly when they are connected and at most two pips occur an
//! odd number of times. So the search never tries orders of play. It starts from the whole hand and,
//! for one odd pip at a time, either ends the train there or leaves out one of that pip's tiles.

use super::View;
use super::hand::{Hand, Slots, members};
use crate::engine::{Move, interrupted};

/// A set of pips: bit n stands for pip n.
type Pips = u32;

/// The most tiles that can be placed starting with this move, if that is `at_least` or more.
pub fn longest(view: &View, choice: Move, at_least: u32) -> Option<u32> {
    let mut search = Search {
        hand: &view.hand,
        ends: view.ends_after(choice),
        wanted: at_least.saturating_sub(1),
        best: None,
    };
    search.trim(Plan { tiles: view.held_after(choice), kept: 0, final_ends: 0 });
    search.best.map(|rest| rest + 1)
}

#[derive(Clone, Copy)]
struct Plan {
    /// The tiles not yet left out.
    tiles: Slots,
    /// The tiles that must stay, since leaving them out has been tried.
    kept: Slots,
    /// The pips at which the finished train is to end.
    final_ends: Pips,
}

struct Search<'a> {
    hand: &'a Hand,
    ends: [u8; 2],
    /// The fewest tiles that are still of interest.
    wanted: u32,
    best: Option<u32>,
}

impl Search<'_> {
    fn trim(&mut self, plan: Plan) {
        let (tiles, odd) = self.connected(plan.tiles);
        let count = tiles.count_ones();
        if count < self.wanted || plan.kept & !tiles != 0 || interrupted() {
            return;
        }
        if odd.count_ones() <= 2 {
            (self.best, self.wanted) = (Some(count), count + 1);
            return;
        }
        let unsettled = odd ^ plan.final_ends;
        let spare_ends = 2 - plan.final_ends.count_ones();
        // Leaving out a tile settles two pips at the most.
        let fewest_left_out = (unsettled.count_ones() - spare_ends).div_ceil(2);

        let loose = tiles & !plan.kept & !self.hand.doubles;
        let choices_at = |pip: usize| self.hand.suit(pip as u8) & loose;
        // The count above the pip makes one number, whose minimum takes no branch.
        let rank = |pip: usize| choices_at(pip).count_ones() << 8 | pip as u32;
        let pip =
            (members(unsettled).fold(u32::MAX, |least, pip| least.min(rank(pip))) & 0xff) as usize;
        let choices = choices_at(pip);
        let mut plan = Plan { tiles, ..plan };
        if spare_ends > 0
            && plan.final_ends >> pip & 1 == 0
            && count >= self.wanted + fewest_left_out
        {
            self.trim(Plan { final_ends: plan.final_ends | 1 << pip, ..plan });
        }
        for slot in members(choices) {
            if count < self.wanted + fewest_left_out {
                return;
            }
            self.trim(Plan { tiles: tiles & !(1 << slot), ..plan });
            plan.kept |= 1 << slot;
        }
    }

    /// The tiles among these that the train can reach, and the pips that are then odd.
    fn connected(&self, tiles: Slots) -> (Slots, Pips) {
        let (front, back): (Pips, Pips) = (1 << self.ends[0], 1 << self.ends[1]);
        let (mut reached, mut odd) = (0, front ^ back);
        let (mut seen, mut frontier) = (0, front | back);
        while frontier != 0 {
            seen |= frontier;
            let touching = members(frontier).fold(0, |all, pip| all | self.hand.suit(pip as u8));
            frontier = 0;
            for tile in members(touching & tiles & !reached).map(|slot| self.hand.tile(slot)) {
                let (left, right): (Pips, Pips) = (1 << tile.left(), 1 << tile.right());
                odd ^= left ^ right;
                frontier |= (left | right) & !seen;
            }
            reached |= touching & tiles;
        }
        (reached, odd)
    }
}
