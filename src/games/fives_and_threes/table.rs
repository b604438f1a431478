//! One round with both hands known: the order of play.

use super::ends::MOST_POINTS;
use super::rules::FivesAndThrees;
use super::tile::Tile;
use super::view::{Hand, View};
use crate::engine::{Move, Seat};

/// A round in progress. Only the view is ever shown to a player.
#[derive(Clone, Debug)]
pub(crate) struct Table {
    view: View,
    waiting: Hand,
}

/// What follows a drop.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Progress {
    /// The round goes on: with the same seat, if the other knocked or has run out.
    Continues,
    RoundOver,
    /// The seat that moved has reached the target.
    Won,
}

impl Table {
    /// A new round. `hands` and `scores` are P1's, then P2's.
    #[inline]
    pub fn new(rules: FivesAndThrees, hands: [&[Tile]; 2], scores: [u8; 2], leader: Seat) -> Self {
        Self::of_hands(rules, hands.map(Hand::new), scores, leader)
    }

    #[inline]
    pub(super) fn of_hands(
        rules: FivesAndThrees,
        hands: [Hand; 2],
        scores: [u8; 2],
        leader: Seat,
    ) -> Self {
        let hand = |seat: Seat| hands[seat.index()];
        Self {
            view: View::opening(rules, leader, hand(leader), scores),
            waiting: hand(leader.other()),
        }
    }

    /// The view of the seat to move, or of the last to move once the round is over.
    #[inline]
    pub fn view(&self) -> &View {
        &self.view
    }

    /// The tiles that a seat holds, in the order dealt.
    pub fn hand(&self, seat: Seat) -> impl Iterator<Item = Tile> {
        if seat == self.view.seat { &self.view.hand } else { &self.waiting }.in_order()
    }

    /// Makes a legal move and passes the turn to whoever can play next.
    #[inline(always)]
    pub fn play(&mut self, choice: Move) -> Progress {
        let view = &mut self.view;
        let rules = view.rules;
        // Most drops are far from the target, and then nothing special can happen.
        if view.my_need() > MOST_POINTS && !(rules.chip_out_point | rules.chip_out_ends_round) {
            view.me.score += view.ends.score(choice);
            view.lay(choice);
        } else {
            view.me.score += view.points(choice);
            view.lay(choice);
            if view.my_need() == 0 {
                return Progress::Won;
            }
            if rules.chip_out_ends_round && view.hand().is_empty() {
                return Progress::RoundOver;
            }
        }
        let fitting = view.ends.fitting_tiles();
        if !(fitting & self.waiting.tiles).is_empty() {
            view.change_sides();
            view.hand.swap(&mut self.waiting);
            return Progress::Continues;
        }
        view.opponent_knocks();
        if (fitting & view.hand()).is_empty() { Progress::RoundOver } else { Progress::Continues }
    }
}
