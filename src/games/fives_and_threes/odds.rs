//! The chance that a hidden hand holds one of some tiles.

use super::rules::MAX_HAND;
use super::tile::{TILES, Tiles};
use crate::engine::inlined::zip;

/// `CHOOSE[n][k]` is the number of ways to choose k of n. All are exact in an `f64`.
const CHOOSE: [[f64; MAX_HAND + 1]; TILES + 1] = {
    let mut choose = [[0.0; MAX_HAND + 1]; TILES + 1];
    choose[0][0] = 1.0;
    let mut n = 1;
    while n <= TILES {
        choose[n][0] = 1.0;
        let mut k = 1;
        while k <= MAX_HAND {
            choose[n][k] = choose[n - 1][k - 1] + choose[n - 1][k];
            k += 1;
        }
        n += 1;
    }
    choose
};

/// `HOLDS[k][n][m]` is the chance that k tiles drawn from n include one of a given m.
static HOLDS: [[[f64; 33]; TILES + 1]; MAX_HAND + 1] = {
    let mut holds = [[[0.0; 33]; TILES + 1]; MAX_HAND + 1];
    let mut row = 0;
    while row < (MAX_HAND + 1) * (TILES + 1) {
        let (k, n) = (row / (TILES + 1), row % (TILES + 1));
        let mut m = 0;
        while m <= n && k <= n {
            holds[k][n][m] = 1.0 - CHOOSE[n - m][k] / CHOOSE[n][k];
            m += 1;
        }
        row += 1;
    }
    holds
};

/// A belief about the opponent's hand.
pub(super) trait Odds {
    /// The chance that it holds at least one of these tiles.
    fn holds_any(&self, tiles: Tiles) -> f64;
}

/// Every hand from the pool is equally likely.
pub(super) struct Uniform {
    pool: Tiles,
    by_count: &'static [f64; 33],
}

impl Uniform {
    #[inline]
    pub fn new(pool: Tiles, hand_size: u8) -> Self {
        Self { pool, by_count: &HOLDS[usize::from(hand_size)][pool.len()] }
    }
}

impl Odds for Uniform {
    #[inline]
    fn holds_any(&self, tiles: Tiles) -> f64 {
        self.by_count[(tiles & self.pool).len()]
    }
}

/// A hand is `weight` times as likely for each doubtful tile in it.
pub(super) struct Weighted {
    plain: Tiles,
    doubtful: Tiles,
    hand_size: usize,
    /// The weight of a hand with each number of doubtful tiles, of which `terms` can occur.
    powers: [f64; MAX_HAND + 1],
    terms: usize,
    all_hands: f64,
}

impl Weighted {
    /// `weight` must be above 0, so that some hand stays possible.
    #[inline(always)]
    pub fn new(pool: Tiles, hand_size: u8, doubtful: Tiles, weight: f64) -> Self {
        let (plain, doubtful) = (pool - doubtful, pool & doubtful);
        let (hand_size, mut powers) = (usize::from(hand_size), [1.0; MAX_HAND + 1]);
        let terms = doubtful.len().min(hand_size) + 1;
        (1..terms).for_each(|taken| powers[taken] = powers[taken - 1] * weight);
        let mut odds = Self { plain, doubtful, hand_size, powers, terms, all_hands: 0.0 };
        odds.all_hands = odds.hands_without(Tiles::NONE);
        odds
    }

    /// The total weight of the hands that hold none of these tiles.
    #[inline(always)]
    fn hands_without(&self, tiles: Tiles) -> f64 {
        let (plain, doubtful) = ((self.plain - tiles).len(), (self.doubtful - tiles).len());
        // Every call has as many terms, some of them 0, so that the loop's end is predicted.
        let terms = zip(&CHOOSE[doubtful], CHOOSE[plain][..=self.hand_size].iter().rev());
        zip(terms, &self.powers[..self.terms])
            .fold(-0.0, |sum, ((doubtful, plain), power)| sum + doubtful * plain * power)
    }
}

impl Odds for Weighted {
    #[inline(always)]
    fn holds_any(&self, tiles: Tiles) -> f64 {
        1.0 - self.hands_without(tiles) / self.all_hands
    }
}
