//! What the player to move knows. All of it follows from a request of the bot protocol.

use std::hint::select_unpredictable;

use super::ends::{Ends, Play};
use super::hand::{Hand, Order};
use super::rules::FivesAndThrees;
use super::standing::Standing;
use super::tile::{MAX_PIP, Tile, Tiles};
use crate::engine::{Move, Moves, Seat};

/// The position as the player to move sees it: their own hand, the scores and the history.
///
/// Methods that take a move expect a legal one.
#[derive(Clone, Debug)]
pub struct View {
    pub(super) rules: FivesAndThrees,
    pub(super) seat: Seat,
    pub(super) ends: Ends,
    pub(super) board: Tiles,
    pub(super) hand: Tiles,
    pub(super) order: Order,
    pub(super) me: Standing,
    pub(super) opponent: Standing,
    drops: [(Seat, Move); 32],
    drop_count: u8,
}

impl View {
    /// The view of the first drop of a round. `scores` are P1's, then P2's.
    #[inline]
    pub(super) fn opening(rules: FivesAndThrees, seat: Seat, hand: Hand, scores: [u8; 2]) -> Self {
        let standing =
            |seat: Seat| Standing::new(rules.target - scores[seat.index()], rules.hand_size);
        Self {
            rules,
            seat,
            ends: Ends::EMPTY,
            board: Tiles::NONE,
            hand: hand.tiles,
            order: hand.order,
            me: standing(seat),
            opponent: standing(seat.other()),
            drops: [(Seat::P1, Move::new(0)); 32],
            drop_count: 0,
        }
    }

    /// Clears the board for another round, which `leader` opens with this hand.
    #[inline(always)]
    pub(super) fn reopen(&mut self, leader: Seat, hand: Hand) {
        let stays = leader == self.seat;
        let dealt = |standing: Standing| Standing::new(standing.need(), self.rules.hand_size);
        (self.me, self.opponent) = (
            dealt(select_unpredictable(stays, self.me, self.opponent)),
            dealt(select_unpredictable(stays, self.opponent, self.me)),
        );
        (self.seat, self.hand, self.order) = (leader, hand.tiles, hand.order);
        (self.ends, self.board, self.drop_count) = (Ends::EMPTY, Tiles::NONE, 0);
    }

    /// Puts the mover's tile on the board, for this many points.
    #[inline(always)]
    pub(super) fn lay(&mut self, choice: Move, points: u8) {
        let tile = Play::from(choice).tile;
        self.hand = self.hand.without(tile);
        self.me = self.me.after_drop(points);
        self.board |= Tiles::only(tile);
        self.ends = self.ends.after(choice);
        self.drops[usize::from(self.drop_count & 31)] = (self.seat, choice);
        self.drop_count += 1;
    }

    /// Turns what is public round to face the opponent if they can play, or else notes their knock.
    /// The caller changes the hand.
    #[inline(always)]
    pub(super) fn pass_turn(&mut self, they_play: bool) {
        // Knocks are a matter of luck, so a branch on them would be mispredicted.
        let knocking = self.opponent.lacking(self.ends.fitting_tiles());
        (self.me, self.opponent) = (
            select_unpredictable(they_play, self.opponent, self.me),
            select_unpredictable(they_play, self.me, knocking),
        );
        self.seat = select_unpredictable(they_play, self.seat.other(), self.seat);
    }

    /// The rules.
    #[inline]
    pub fn rules(&self) -> &FivesAndThrees {
        &self.rules
    }

    /// Where the player to move sits.
    #[inline]
    pub fn seat(&self) -> Seat {
        self.seat
    }

    /// The tiles in hand.
    #[inline]
    pub fn hand(&self) -> Tiles {
        self.hand
    }

    /// The tiles in hand, in the order dealt.
    pub fn hand_in_order(&self) -> impl Iterator<Item = Tile> {
        self.order.of(self.hand)
    }

    /// The hand once a move is made.
    #[inline]
    pub fn hand_after(&self, choice: Move) -> Tiles {
        self.hand().without(Play::from(choice).tile)
    }

    /// The open ends.
    #[inline]
    pub fn ends(&self) -> Ends {
        self.ends
    }

    /// The tiles on the board.
    #[inline]
    pub fn board(&self) -> Tiles {
        self.board
    }

    /// This round's moves in the order made. Two running by one seat show that the other knocked.
    #[inline]
    pub fn history(&self) -> &[(Seat, Move)] {
        &self.drops[..usize::from(self.drop_count & 31)]
    }

    /// The score of the player to move.
    #[inline]
    pub fn my_score(&self) -> u8 {
        self.rules.target - self.my_need()
    }

    /// The opponent's score.
    #[inline]
    pub fn opponent_score(&self) -> u8 {
        self.rules.target - self.opponent_need()
    }

    /// P1's score, then P2's.
    #[inline]
    pub(crate) fn scores(&self) -> [u8; 2] {
        match self.seat {
            Seat::P1 => [self.my_score(), self.opponent_score()],
            Seat::P2 => [self.opponent_score(), self.my_score()],
        }
    }

    /// The points that would win for the player to move.
    #[inline]
    pub fn my_need(&self) -> u8 {
        self.me.need()
    }

    /// The points that would win for the opponent.
    #[inline]
    pub fn opponent_need(&self) -> u8 {
        self.opponent.need()
    }

    /// How many tiles the opponent holds.
    #[inline]
    pub fn opponent_tiles(&self) -> u8 {
        self.opponent.tiles_held()
    }

    /// The tiles that are neither in hand nor on the board.
    #[inline]
    pub fn unseen(&self) -> Tiles {
        Tiles::ALL - self.hand() - self.board
    }

    /// The unseen tiles that no knock rules out; none once the opponent has run out.
    #[inline]
    pub fn could_hold(&self) -> Tiles {
        if self.opponent.tiles_held() == 0 {
            Tiles::NONE
        } else {
            self.unseen() - self.opponent.lacks()
        }
    }

    /// The suits that the opponent has knocked on in this round.
    #[inline]
    pub(super) fn knocked_suits(&self) -> impl Iterator<Item = u8> {
        (0..=MAX_PIP).filter(|&pip| self.has_knocked_on(pip))
    }

    #[inline]
    pub(super) fn has_knocked_on(&self, pip: u8) -> bool {
        (Tiles::suit(pip) - self.opponent.lacks()).is_empty()
    }

    /// The legal moves.
    #[inline]
    pub fn legal(&self) -> Moves {
        self.ends.fitting() & self.hand().moves()
    }

    /// What a move adds to the score: any chip-out point included, and 0 if it is bust.
    #[inline]
    pub fn points(&self, choice: Move) -> u8 {
        let points = self.points_if_not_bust(choice);
        // A choice between bytes would be compiled to a branch.
        select_unpredictable(points > self.my_need(), 0, u32::from(points)) as u8
    }

    /// The points that would still be needed after a move.
    #[inline]
    pub(super) fn need_after(&self, choice: Move) -> u8 {
        self.my_need() - self.points(choice)
    }

    /// Whether a move would pass the target.
    #[inline]
    pub fn is_bust(&self, choice: Move) -> bool {
        self.points_if_not_bust(choice) > self.my_need()
    }

    /// The legal moves after which the score stands this far short of the target.
    #[inline]
    pub fn moves_leaving(&self, short: u8) -> Moves {
        match self.my_need().checked_sub(short) {
            Some(0) => self.legal().such_that(|choice| self.points(choice) == 0),
            Some(points) => {
                self.legal() & self.ends.scoring(points - self.rules.bonus(self.me.tiles_held()))
            }
            None => Moves::NONE,
        }
    }

    #[inline]
    fn points_if_not_bust(&self, choice: Move) -> u8 {
        self.ends.score(choice) + self.rules.bonus(self.me.tiles_held())
    }
}
