//! What the opponent could do after a move.

use super::ends::{Ends, SCORES};
use super::odds::{Odds, Uniform};
use super::tile::Tiles;
use super::view::View;
use crate::engine::{Move, Moves};

/// Chances treat the opponent's hand as drawn uniformly from the tiles that they could hold.
impl View {
    /// The exact mean of the opponent's best reply that doesn't bust; 0 for a knock.
    #[inline]
    pub fn expected_reply(&self, choice: Move) -> f64 {
        self.expected_reply_by(&self.odds(), choice)
    }

    /// The most that any tile which the opponent could hold would add to their score.
    pub fn worst_reply(&self, choice: Move) -> u8 {
        let could_hold = self.could_hold().moves();
        let mut replies = self.replies(choice);
        replies.find(|(_, moves)| !(*moves & could_hold).is_empty()).map_or(0, |(points, _)| points)
    }

    /// The chance that the opponent can't play after a move.
    #[inline]
    pub fn knock_chance(&self, choice: Move) -> f64 {
        1.0 - self.odds().holds_any(Tiles::of(self.ends.after(choice).fitting()))
    }

    /// The chance that the opponent holds a tile that wins at once after a move.
    #[inline]
    pub fn opponent_win_chance(&self, choice: Move) -> f64 {
        let score = self.opponent_need() - self.opponent_bonus();
        self.reply_ends(choice)
            .map_or(0.0, |ends| self.odds().holds_any(Tiles::of(ends.scoring(score))))
    }

    #[inline]
    pub(super) fn odds(&self) -> Uniform {
        Uniform::new(self.could_hold(), self.opponent_tiles())
    }

    /// The mean of a best score is the sum, over its levels, of the chance of reaching each.
    #[inline]
    pub(super) fn expected_reply_by(&self, odds: &impl Odds, choice: Move) -> f64 {
        let (mut mean, mut reaching, mut reached) = (0.0, Moves::NONE, 0.0);
        for (points, moves) in self.replies(choice).filter(|(points, _)| *points > 0) {
            reaching = reaching | moves;
            let chance = odds.holds_any(Tiles::of(reaching));
            mean += f64::from(points) * (chance - reached);
            reached = chance;
        }
        mean
    }

    /// The replies that don't bust, whoever holds them, by the points that they add: best first.
    #[inline]
    pub(super) fn replies(&self, choice: Move) -> impl Iterator<Item = (u8, Moves)> {
        let (ends, bonus, need) =
            (self.reply_ends(choice), self.opponent_bonus(), self.opponent_need());
        SCORES.into_iter().map(move |score| match ends {
            Some(ends) if score + bonus <= need => (score + bonus, ends.scoring(score)),
            _ => (score + bonus, Moves::NONE),
        })
    }

    /// The ends that the opponent will face, unless the move chips out and so ends the round.
    #[inline]
    fn reply_ends(&self, choice: Move) -> Option<Ends> {
        let ends_round = self.rules.chip_out_ends_round && self.me.tiles_held == 1;
        (!ends_round).then(|| self.ends.after(choice))
    }

    #[inline]
    fn opponent_bonus(&self) -> u8 {
        self.rules.bonus(self.opponent_tiles())
    }

    /// The tiles that would have scored `margin` more than a move that the opponent chose.
    ///
    /// Earlier scores aren't in the history, so only drops that wouldn't bust even now count.
    pub(super) fn passed_over(&self, margin: u8) -> Tiles {
        let (mut ends, mut better) = (Ends::EMPTY, Moves::NONE);
        for &(seat, choice) in self.history() {
            if seat != self.seat {
                for score in ends.score(choice) + margin..=self.opponent_need().min(SCORES[0]) {
                    better = better | ends.scoring(score);
                }
            }
            ends = ends.after(choice);
        }
        Tiles::of(better)
    }
}
