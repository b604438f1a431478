//! What one player knows, in a form that a search can step through.

use super::super::{End, Ends, FivesAndThrees, Play, Tiles, View};
use super::tile_odds::TileOdds;
use crate::engine::simd::vectorised;
use crate::engine::{Move, Moves};

/// A round as one player, "I", sees it, whoever is to move.
#[derive(Clone, Copy, Hash)]
pub struct Position {
    pub rules: FivesAndThrees,
    pub ends: Ends,
    pub hand: Tiles,
    pub unseen: Tiles,
    pub i_lack: Tiles,
    pub they_lack: Tiles,
    /// The tiles that would have scored more than a drop of mine.
    pub i_passed_over: Tiles,
    pub their_tiles: u8,
    pub race: Race,
    pub tile_odds: TileOdds,
}

/// All that is carried from one round to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Race {
    pub my_need: u16,
    pub their_need: u16,
    pub i_lead_next: bool,
}

impl Race {
    /// As the opponent sees it.
    pub fn turned_round(self) -> Self {
        Self { my_need: self.their_need, their_need: self.my_need, i_lead_next: !self.i_lead_next }
    }
}

/// What is still needed after a drop that makes these points, which may be bust.
#[inline(always)]
pub fn need_after(need: u16, points: u8) -> u16 {
    need.checked_sub(points.into()).unwrap_or(need)
}

impl Position {
    /// Before the first drop.
    #[inline(always)]
    pub fn dealt(rules: FivesAndThrees, hand: Tiles, race: Race) -> Self {
        Self {
            rules,
            ends: Ends::EMPTY,
            hand,
            unseen: Tiles::ALL - hand,
            i_lack: Tiles::NONE,
            they_lack: Tiles::NONE,
            i_passed_over: Tiles::NONE,
            their_tiles: rules.hand_size,
            race,
            tile_odds: TileOdds::NONE,
        }
    }

    pub fn of(view: &View) -> Self {
        vectorised!(|_| Self::recalling(view, |_, _| {}))
    }

    /// The position now. On the way, `visit` sees each drop of theirs and the position before it.
    #[inline(always)]
    pub fn recalling(view: &View, mut visit: impl FnMut(&Self, Move)) -> Self {
        let mut then = Self::at_the_deal(view);
        let mut last = None;
        for &(seat, choice) in view.history() {
            match (seat == view.seat(), last.replace(seat) == Some(seat)) {
                (true, true) => then.they_knock(),
                (false, true) => then.i_knock(),
                _ => {}
            }
            if seat == view.seat() {
                then.i_play(choice);
            } else {
                visit(&then, choice);
                then.they_play(choice);
            }
        }
        // A position typed by hand may have knocks and a board but no history.
        then.race.their_need = view.opponent_need().into();
        Self {
            ends: view.ends(),
            i_lack: view.me.lacks(),
            they_lack: view.opponent.lacks(),
            ..then
        }
    }

    /// A view holds no earlier scores, so these are worked back as if no drop had been bust.
    #[inline(always)]
    fn at_the_deal(view: &View) -> Self {
        let i_led = match view.history().first() {
            Some(&(leader, _)) => leader == view.seat(),
            None => view.me.tiles_held() <= view.opponent_tiles(),
        };
        let (my_need, their_need) = (view.my_need().into(), view.opponent_need().into());
        let race = Race { my_need, their_need, i_lead_next: !i_led };
        let mut start = Self {
            unseen: view.unseen(),
            their_tiles: view.opponent_tiles(),
            ..Self::dealt(view.rules, view.hand(), race)
        };
        let mut ends = Ends::EMPTY;
        for &(seat, choice) in view.history() {
            let tile = Tiles::only(Play::from(choice).tile);
            if seat == view.seat() {
                start.hand |= tile;
                start.race.my_need += u16::from(ends.score(choice));
            } else {
                start.unseen |= tile;
                start.their_tiles += 1;
                start.race.their_need += u16::from(ends.score(choice));
            }
            ends = ends.after(choice);
        }
        start.race.their_need += u16::from(view.rules.chip_out_point && view.opponent_tiles() == 0);
        start
    }

    #[inline(always)]
    pub fn my_bonus(&self) -> u8 {
        self.rules.bonus(self.hand.len() as u8)
    }

    #[inline(always)]
    pub fn their_bonus(&self) -> u8 {
        self.rules.bonus(self.their_tiles)
    }

    #[inline(always)]
    pub fn could_hold(&self) -> Tiles {
        if self.their_tiles == 0 { Tiles::NONE } else { self.unseen - self.they_lack }
    }

    #[inline(always)]
    pub fn my_moves(&self) -> Moves {
        self.ends.fitting() & self.hand.moves()
    }

    /// The moves less their mirror images. When both ends are alike, the left stands for both.
    #[inline(always)]
    pub fn distinct(&self, moves: Moves) -> Moves {
        Self::distinct_at(self.ends, moves)
    }

    #[inline(always)]
    pub fn distinct_at(ends: Ends, moves: Moves) -> Moves {
        let shown = |end| (ends.pip(end), ends.is_double(end));
        let (left, right) = (shown(End::Left), shown(End::Right));
        if left == right { Tiles::of(moves).moves() & End::Left.moves() } else { moves }
    }

    /// The one of the [`Self::distinct`] moves that stands for this one.
    #[inline(always)]
    pub fn representative(&self, choice: Move) -> Move {
        self.distinct(Moves::only(choice)).first().unwrap_or(choice)
    }

    /// Whether an empty hand has ended the round.
    #[inline(always)]
    pub fn is_chipped_out(&self) -> bool {
        self.rules.chip_out_ends_round && (self.hand.is_empty() || self.their_tiles == 0)
    }

    #[inline(always)]
    pub fn my_need_after(&self, choice: Move) -> u16 {
        need_after(self.race.my_need, self.ends.score(choice) + self.my_bonus())
    }

    #[inline(always)]
    pub fn their_need_after(&self, choice: Move) -> u16 {
        need_after(self.race.their_need, self.ends.score(choice) + self.their_bonus())
    }

    #[inline(always)]
    pub fn i_play(&mut self, choice: Move) {
        self.i_passed_over |=
            self.ends.at_least(self.ends.score(choice) + 1, self.my_winning_score());
        self.race.my_need = self.my_need_after(choice);
        self.hand = self.hand.without(Play::from(choice).tile);
        self.ends = self.ends.after(choice);
    }

    #[inline(always)]
    pub fn they_play(&mut self, choice: Move) {
        self.tile_odds.note(self.ends, choice, self.their_winning_score());
        self.race.their_need = self.their_need_after(choice);
        self.unseen = self.unseen.without(Play::from(choice).tile);
        self.their_tiles -= 1;
        self.ends = self.ends.after(choice);
    }

    #[inline(always)]
    pub fn i_knock(&mut self) {
        self.i_lack |= self.ends.fitting_tiles();
    }

    #[inline(always)]
    pub fn they_knock(&mut self) {
        self.they_lack |= self.ends.fitting_tiles();
    }

    /// The score, before any chip-out point, with which my next drop would win.
    #[inline(always)]
    pub fn my_winning_score(&self) -> u8 {
        (self.race.my_need - u16::from(self.my_bonus())).min(255) as u8
    }

    #[inline(always)]
    pub fn their_winning_score(&self) -> u8 {
        (self.race.their_need - u16::from(self.their_bonus())).min(255) as u8
    }
}
