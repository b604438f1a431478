//! What the opponent could do after a move.

use std::hint::select_unpredictable;
use std::iter::zip;
use std::sync::LazyLock;

use super::ends::{Ends, SCORES};
use super::odds::{HandWeights, Odds, Uniform, Weighted};
use super::tile::Tiles;
use super::view::View;
use crate::engine::Move;

/// The defaults of `read-opponent`.
pub(super) const READ_MARGIN: u8 = 1;
pub(super) const READ_WEIGHT: f64 = 0.1;
pub(super) static READ_WEIGHTS: LazyLock<HandWeights> =
    LazyLock::new(|| HandWeights::new(READ_WEIGHT));

/// Chances treat the opponent's hand as drawn uniformly from the tiles that they could hold.
impl View {
    /// The exact mean of the opponent's best reply that doesn't bust; 0 for a knock.
    #[inline]
    pub fn expected_reply(&self, choice: Move) -> f64 {
        self.expected_reply_by(&self.odds(), choice)
    }

    /// The mean reply that `read-opponent` expects, with its default parameters.
    #[inline(always)]
    pub(super) fn read_reply(&self, choice: Move) -> f64 {
        let (pool, doubtful) = (self.could_hold(), self.passed_over(READ_MARGIN));
        let odds = Weighted::new(pool, self.opponent_tiles(), doubtful, &READ_WEIGHTS);
        self.expected_reply_by(&odds, choice)
    }

    /// The most that any tile which the opponent could hold would add to their score.
    #[inline]
    pub fn worst_reply(&self, choice: Move) -> u8 {
        let mut levels = zip(self.reply_levels(choice).unwrap_or(&[Tiles::NONE; 8]), SCORES);
        let best = levels.find(|&(&tiles, _)| !(tiles & self.could_hold()).is_empty());
        best.map_or(0, |(_, score)| score + self.opponent_bonus())
    }

    /// The chance that the opponent can't play after a move.
    #[inline]
    pub fn knock_chance(&self, choice: Move) -> f64 {
        1.0 - self.odds().holds_any(self.ends.after(choice).fitting_tiles())
    }

    /// The chance that the opponent holds a tile that wins at once after a move.
    #[inline]
    pub fn opponent_win_chance(&self, choice: Move) -> f64 {
        let score = self.opponent_need() - self.opponent_bonus();
        self.reply_ends(choice)
            .map_or(0.0, |ends| self.odds().holds_any(Tiles::of(ends.scoring(score))))
    }

    /// The tiles with which the opponent could win at once after a move.
    pub(super) fn winning_replies(&self, choice: Move) -> Tiles {
        let score = self.opponent_need() - self.opponent_bonus();
        self.reply_ends(choice)
            .map_or(Tiles::NONE, |ends| Tiles::of(ends.scoring(score)) & self.could_hold())
    }

    #[inline]
    pub(super) fn odds(&self) -> Uniform {
        Uniform::new(self.could_hold(), self.opponent_tiles())
    }

    /// The mean of a best score is the sum, over its levels, of the chance of reaching each.
    #[inline(always)]
    pub(super) fn expected_reply_by(&self, odds: &impl Odds, choice: Move) -> f64 {
        let Some(levels) = self.reply_levels(choice) else { return 0.0 };
        let [eight, six, four, three, two, one, any, _] = *levels;
        let chip_out = if self.opponent_bonus() > 0 { odds.holds_any(any) } else { 0.0 };
        2.0 * (odds.holds_any(eight) + odds.holds_any(six))
            + (odds.holds_any(four) + odds.holds_any(three))
            + (odds.holds_any(two) + odds.holds_any(one) + chip_out)
    }

    /// For each of [`SCORES`], the tiles that can reply with at least that much and not bust.
    #[inline]
    fn reply_levels(&self, choice: Move) -> Option<&'static [Tiles; 8]> {
        Some(self.reply_ends(choice)?.levels(self.opponent_need() - self.opponent_bonus()))
    }

    /// The ends that the opponent will face, unless the move chips out and so ends the round.
    #[inline]
    fn reply_ends(&self, choice: Move) -> Option<Ends> {
        let ends_round = self.rules.chip_out_ends_round && self.me.tiles_held() == 1;
        (!ends_round).then(|| self.ends.after(choice))
    }

    #[inline]
    pub(super) fn opponent_bonus(&self) -> u8 {
        self.rules.bonus(self.opponent_tiles())
    }

    /// The tiles that would have scored `margin` more than a move that the opponent chose.
    ///
    /// Earlier scores aren't in the history, so only drops that wouldn't bust even now count.
    #[inline]
    pub(super) fn passed_over(&self, margin: u8) -> Tiles {
        let (mut ends, mut better) = (Ends::EMPTY, Tiles::NONE);
        for &(seat, choice) in self.history() {
            let outscoring = ends.at_least(ends.score(choice) + margin, self.opponent_need());
            better |= select_unpredictable(seat == self.seat, Tiles::NONE, outscoring);
            ends = ends.after(choice);
        }
        better
    }
}
