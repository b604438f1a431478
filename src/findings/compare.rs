//! Whether A is stronger than B.

use crate::stats::{Decision, Matchup};

pub struct Comparison {
    /// A against B, as far as the stop. Its win rate runs high when the test stops early for A, and
    /// low when it stops early against A.
    pub matchup: Matchup,
    pub margin: f64,
    pub games_allowed: u64,
    pub decision: Decision,
    /// The games and the log likelihood ratio at each look, thinned to a few hundred at most.
    /// The test stops at plus or minus `SequentialTest::BOUND`.
    pub path: Vec<(u64, f64)>,
}
