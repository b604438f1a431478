//! What the player could do on the turn after a move.
//!
//! The opponent is taken to make their highest score, with any of the tiles that make it.

use std::iter::zip;

use super::ends::{End, Ends, MOST_POINTS, SCORES};
use super::odds::Odds;
use super::tile::Tiles;
use super::view::View;
use crate::engine::{Move, Moves};

/// The player's own side of the table, once a move is made.
#[derive(Clone, Copy)]
struct Afterwards {
    hand: Tiles,
    /// The score that would win.
    winning: u8,
    /// The chip-out point that would come with any.
    bonus: u8,
}

impl Afterwards {
    /// The most points that a move onto these ends would add.
    #[inline(always)]
    fn best_points(self, ends: Ends) -> u8 {
        // Each level holds the tiles of those above it, so counting them finds the best.
        let is_reached = |tiles: &Tiles| u32::from(!(*tiles & self.hand).is_empty());
        let reached: u32 = ends.levels(self.winning).iter().map(is_reached).sum();
        const SCORE: [u8; 8] = [0, 0, 1, 2, 3, 4, 6, 8];
        SCORE[reached as usize & 7] + self.bonus * u8::from(reached > 0)
    }

    #[inline(always)]
    fn winners(self, ends: Ends) -> Tiles {
        Tiles::of(ends.scoring(self.winning)) & self.hand
    }
}

impl View {
    /// The most points that a tile left in hand would add, if the opponent knocks.
    #[inline(always)]
    pub(super) fn best_next(&self, choice: Move) -> u8 {
        self.afterwards(choice).map_or(0, |mine| mine.best_points(self.ends.after(choice)))
    }

    /// The mean of the most points that the next turn offers.
    #[inline(always)]
    pub(super) fn expected_next(&self, choice: Move) -> f64 {
        let Some(mine) = self.afterwards(choice) else { return 0.0 };
        self.mean_after_reply(
            choice,
            #[inline(always)]
            |ends| mine.best_points(ends),
        )
    }

    /// The chance of being able to win on the next turn.
    #[inline(always)]
    pub(super) fn finish_chance(&self, choice: Move) -> f64 {
        let Some(mine) = self.within_reach(choice) else { return 0.0 };
        self.mean_after_reply(
            choice,
            #[inline(always)]
            |ends| u8::from(!mine.winners(ends).is_empty()),
        )
    }

    /// How many of the tiles left would win on the next turn, after some reply or a knock.
    #[inline(always)]
    pub(super) fn ways_to_finish(&self, choice: Move) -> usize {
        let Some(mine) = self.within_reach(choice) else { return 0 };
        let ends = self.ends.after(choice);
        let replies = (ends.fitting() & self.could_hold().moves()).iter();
        replies.fold(mine.winners(ends), |all, reply| all | mine.winners(ends.after(reply))).len()
    }

    /// None if the move wins or is the last of the hand.
    #[inline(always)]
    fn afterwards(&self, choice: Move) -> Option<Afterwards> {
        let (hand, need) = (self.hand_after(choice), self.need_after(choice));
        let bonus = self.rules.bonus(self.me.tiles_held() - 1);
        (need > 0 && !hand.is_empty()).then(|| Afterwards { hand, winning: need - bonus, bonus })
    }

    #[inline(always)]
    fn within_reach(&self, choice: Move) -> Option<Afterwards> {
        if self.need_after(choice) > MOST_POINTS { None } else { self.afterwards(choice) }
    }

    /// The mean of some measure of the ends that the player will face. It is 0 where no turn comes.
    #[inline(always)]
    fn mean_after_reply(&self, choice: Move, measure: impl Fn(Ends) -> u8) -> f64 {
        let (ends, odds, pool) = (self.ends.after(choice), self.odds(), self.could_hold());
        let knock = 1.0 - odds.holds_any(ends.fitting_tiles());
        let mut mean = knock * f64::from(measure(ends));
        if self.rules.chip_out_ends_round && self.opponent_tiles() == 1 {
            return mean;
        }
        // Chances are found for each score first, so that one loop with no branch in it can go through
        // all the replies.
        let winning = self.opponent_need() - self.opponent_bonus();
        let (mut replies, mut chances, mut better) = (Moves::NONE, [0.0; 16], Tiles::NONE);
        for (&reaching, score) in zip(ends.levels(winning), SCORES) {
            let tiles = pool & (reaching - better);
            let chance = odds.holds_any(reaching) - odds.holds_any(better);
            chances[usize::from(score)] = chance / tiles.len().max(1) as f64;
            (replies, better) = (replies | ends.scoring(score) & tiles.moves(), reaching);
        }
        let busting = ends.fitting_tiles() & (pool - better);
        if !busting.is_empty() {
            let chance = (1.0 - knock - odds.holds_any(better)) / busting.len() as f64;
            chances[usize::from(winning) + 1..].fill(chance);
            replies = replies | ends.fitting() & busting.moves();
        }
        let (left, right) =
            (Tiles::of(replies & End::Left.moves()), Tiles::of(replies & End::Right.moves()));
        let at_either_end = (left & right).moves();
        for reply in (replies - ends.scoring(winning)).iter() {
            let share = [1.0, 0.5][usize::from(at_either_end.contains(reply))];
            let chance = share * chances[usize::from(ends.score(reply) & 15)];
            mean += chance * f64::from(measure(ends.after(reply)));
        }
        mean
    }
}
