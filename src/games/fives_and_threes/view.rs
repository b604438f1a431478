//! What the player to move knows. All of it follows from a request of the bot protocol.

use std::mem::swap;

use super::ends::{Ends, Play};
use super::rules::{FivesAndThrees, MAX_HAND};
use super::tile::{Tile, Tiles};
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
    pub(super) hand: Hand,
    pub(super) me: Standing,
    pub(super) opponent: Standing,
    drops: [(Seat, Move); 32],
    drop_count: u8,
}

/// What only its holder knows.
#[derive(Clone, Copy, Debug)]
pub(super) struct Hand {
    pub tiles: Tiles,
    pub order: Order,
}

/// The order in which a hand was dealt. Played tiles stay listed.
#[derive(Clone, Copy, Debug)]
#[repr(align(16))]
pub(super) struct Order {
    tiles: [Tile; MAX_HAND],
    dealt: u16,
}

/// What both players know of one of them.
#[derive(Clone, Copy, Debug)]
pub(super) struct Standing {
    pub score: u8,
    pub tiles_held: u8,
    /// The tiles that their knocks rule out.
    pub lacks: Tiles,
}

impl Order {
    /// The first `count` of these tiles. A copy of fixed length is much the faster.
    #[inline]
    pub fn front_of(tiles: &[Tile; MAX_HAND], count: usize) -> Self {
        Self { tiles: *tiles, dealt: count as u16 }
    }
}

impl Hand {
    #[inline]
    pub fn new(dealt: &[Tile]) -> Self {
        let mut padded = [Tile::default(); MAX_HAND];
        padded[..dealt.len()].copy_from_slice(dealt);
        Self {
            tiles: dealt.iter().copied().collect(),
            order: Order::front_of(&padded, dealt.len()),
        }
    }

    /// Changes places a field at a time: a wide load just after a narrow store stalls the processor.
    #[inline]
    pub fn swap(&mut self, other: &mut Self) {
        swap(&mut self.tiles, &mut other.tiles);
        swap(&mut self.order, &mut other.order);
    }

    pub fn in_order(&self) -> impl Iterator<Item = Tile> {
        self.order.tiles[..self.order.dealt.into()]
            .iter()
            .copied()
            .filter(|&tile| self.tiles.contains(tile))
    }
}

impl View {
    /// The view of the first drop of a round. `scores` are P1's, then P2's.
    #[inline]
    pub(super) fn opening(rules: FivesAndThrees, seat: Seat, hand: Hand, scores: [u8; 2]) -> Self {
        let standing = |seat: Seat| Standing {
            score: scores[seat.index()],
            tiles_held: rules.hand_size,
            lacks: Tiles::NONE,
        };
        Self {
            rules,
            seat,
            ends: Ends::EMPTY,
            board: Tiles::NONE,
            hand,
            me: standing(seat),
            opponent: standing(seat.other()),
            drops: [(Seat::P1, Move::new(0)); 32],
            drop_count: 0,
        }
    }

    /// Puts the mover's tile on the board, without scoring it.
    #[inline]
    pub(super) fn lay(&mut self, choice: Move) {
        let tile = Play::from(choice).tile;
        self.hand.tiles = self.hand.tiles.without(tile);
        self.me.tiles_held -= 1;
        self.board |= Tiles::only(tile);
        self.ends = self.ends.after(choice);
        self.drops[usize::from(self.drop_count & 31)] = (self.seat, choice);
        self.drop_count += 1;
    }

    /// Turns what is public round to face the other player. The caller changes the hand.
    #[inline]
    pub(super) fn change_sides(&mut self) {
        self.seat = self.seat.other();
        // A field at a time, for the same reason as in `Hand::swap`.
        let (me, opponent) = (&mut self.me, &mut self.opponent);
        swap(&mut me.score, &mut opponent.score);
        swap(&mut me.tiles_held, &mut opponent.tiles_held);
        swap(&mut me.lacks, &mut opponent.lacks);
    }

    #[inline]
    pub(super) fn opponent_knocks(&mut self) {
        self.opponent.lacks |= self.ends.fitting_tiles();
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
        self.hand.tiles
    }

    /// The tiles in hand, in the order dealt.
    pub fn hand_in_order(&self) -> impl Iterator<Item = Tile> {
        self.hand.in_order()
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
        self.me.score
    }

    /// The opponent's score.
    #[inline]
    pub fn opponent_score(&self) -> u8 {
        self.opponent.score
    }

    /// P1's score, then P2's.
    #[inline]
    pub(crate) fn scores(&self) -> [u8; 2] {
        match self.seat {
            Seat::P1 => [self.me.score, self.opponent.score],
            Seat::P2 => [self.opponent.score, self.me.score],
        }
    }

    /// The points that would win for the player to move.
    #[inline]
    pub fn my_need(&self) -> u8 {
        self.rules.target - self.me.score
    }

    /// The points that would win for the opponent.
    #[inline]
    pub fn opponent_need(&self) -> u8 {
        self.rules.target - self.opponent.score
    }

    /// How many tiles the opponent holds.
    #[inline]
    pub fn opponent_tiles(&self) -> u8 {
        self.opponent.tiles_held
    }

    /// The tiles that are neither in hand nor on the board.
    #[inline]
    pub fn unseen(&self) -> Tiles {
        Tiles::ALL - self.hand() - self.board
    }

    /// The unseen tiles that no knock rules out; none once the opponent has run out.
    #[inline]
    pub fn could_hold(&self) -> Tiles {
        if self.opponent.tiles_held == 0 {
            Tiles::NONE
        } else {
            self.unseen() - self.opponent.lacks
        }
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
        std::hint::select_unpredictable(points > self.my_need(), 0, points)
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
                self.legal() & self.ends.scoring(points - self.rules.bonus(self.me.tiles_held))
            }
            None => Moves::NONE,
        }
    }

    #[inline]
    fn points_if_not_bust(&self, choice: Move) -> u8 {
        self.ends.score(choice) + self.rules.bonus(self.me.tiles_held)
    }
}
