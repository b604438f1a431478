//! The chance that a hidden hand holds one of some tiles.

use super::rules::MAX_HAND;
use super::tile::{TILES, Tiles};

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

/// The total weight of the hands of each size, from each number of plain and of doubtful tiles. A hand
/// is `weight` times as likely for each doubtful tile in it.
pub struct HandWeights(Vec<[[f64; 33]; 33]>);

impl HandWeights {
    /// `weight` must be above 0, so that some hand stays possible.
    pub fn new(weight: f64) -> Self {
        let mut totals = vec![[[0.0; 33]; 33]; MAX_HAND + 1];
        for (size, totals) in totals.iter_mut().enumerate() {
            for (plain, totals) in totals.iter_mut().enumerate().take(TILES + 1) {
                for (doubtful, total) in totals.iter_mut().enumerate().take(TILES + 1 - plain) {
                    let mut power = 1.0;
                    for taken in 0..=size.min(doubtful) {
                        *total += CHOOSE[doubtful][taken] * CHOOSE[plain][size - taken] * power;
                        power *= weight;
                    }
                }
            }
        }
        Self(totals)
    }
}

/// Hands from the pool are as likely as their weights say.
pub(super) struct Weighted<'a> {
    plain: Tiles,
    doubtful: Tiles,
    totals: &'a [[f64; 33]; 33],
    all_hands: f64,
}

impl<'a> Weighted<'a> {
    #[inline(always)]
    pub fn new(pool: Tiles, hand_size: u8, doubtful: Tiles, weights: &'a HandWeights) -> Self {
        let (plain, doubtful) = (pool - doubtful, pool & doubtful);
        let totals = &weights.0[usize::from(hand_size)];
        Self { plain, doubtful, totals, all_hands: totals[plain.len()][doubtful.len()] }
    }
}

impl Odds for Weighted<'_> {
    #[inline(always)]
    fn holds_any(&self, tiles: Tiles) -> f64 {
        let without = self.totals[(self.plain - tiles).len()][(self.doubtful - tiles).len()];
        1.0 - without / self.all_hands
    }
}
