//! One round with both hands known: the order of play.

use std::hint::select_unpredictable;

use super::hand::{Hand, Order};
use super::rules::FivesAndThrees;
use super::tile::{Tile, Tiles};
use super::view::View;
use crate::engine::{Move, Seat};

/// A round in progress. Only the view is ever shown to a player.
#[derive(Clone, Debug)]
pub(crate) struct Table {
    view: View,
    /// The hand of the seat that is not to move.
    waiting: Tiles,
    /// P1's, then P2's.
    orders: [Order; 2],
    /// Added to a hand to see if it ends the round: nothing, if chipping out does.
    unless_out: Tiles,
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
            waiting: hand(leader.other()).tiles,
            orders: [hands[0].order, hands[1].order],
            unless_out: if rules.chip_out_ends_round { Tiles::NONE } else { Tiles::ALL },
        }
    }

    /// Starts the next round in place, with the scores as they stand.
    #[inline(always)]
    pub(super) fn redeal(&mut self, hands: &[Hand; 2], leader: Seat) {
        self.view.reopen(leader, hands[leader.index()]);
        self.waiting = hands[leader.other().index()].tiles;
        self.orders = [hands[0].order, hands[1].order];
    }

    /// The view of the seat to move, or of the last to move once the round is over.
    #[inline]
    pub fn view(&self) -> &View {
        &self.view
    }

    /// The tiles that a seat holds, in the order dealt.
    pub fn hand(&self, seat: Seat) -> impl Iterator<Item = Tile> {
        self.orders[seat.index()].of(self.view.hand | self.waiting)
    }

    /// Makes a legal move and passes the turn to whoever can play next.
    #[inline(always)]
    pub fn play(&mut self, choice: Move) -> Progress {
        let view = &mut self.view;
        view.lay(choice, view.points(choice));
        if view.my_need() == 0 {
            return Progress::Won;
        }
        let (mine, theirs, fitting) = (view.hand, self.waiting, view.ends.fitting_tiles());
        if (mine | self.unless_out).is_empty() {
            return Progress::RoundOver;
        }
        let they_play = !(fitting & theirs).is_empty();
        view.pass_turn(they_play);
        view.hand = select_unpredictable(they_play, theirs, mine);
        self.waiting = select_unpredictable(they_play, mine, theirs);
        view.order = self.orders[view.seat.index()];
        if (fitting & view.hand).is_empty() { Progress::RoundOver } else { Progress::Continues }
    }
}
