//! A test that may be looked at as it goes: is the win rate 50%, or 50% plus a margin?

use crate::store::tally::add_each;
use serde::{Deserialize, Serialize};

use super::interval::VARIANCE_FLOOR;

/// The test is looked at after this many pairs, in index order.
pub const LOOK_EVERY: u64 = 128;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Decision {
    Stronger,
    /// Not stronger by the margin. It may still be stronger by less.
    NotStronger,
    Undecided,
}

impl Decision {
    pub fn name(self) -> &'static str {
        match self {
            Self::Stronger => "stronger",
            Self::NotStronger => "not-stronger",
            Self::Undecided => "undecided",
        }
    }
}

/// A generalised sequential probability ratio test on pairs of games.
#[derive(Clone, Debug)]
pub struct SequentialTest {
    margin: f64,
    /// How many pairs gave each total, from 0 to 4 half points.
    pairs: [u64; 5],
}

impl SequentialTest {
    /// This is ln 20, which holds each kind of error to one run in twenty.
    pub const BOUND: f64 = 2.995_732_273_553_991;

    pub fn new(margin: f64) -> Self {
        Self { margin, pairs: [0; 5] }
    }

    pub fn add(&mut self, pairs: [u64; 5]) {
        add_each(&mut self.pairs, &pairs);
    }

    /// The log likelihood ratio, in its normal approximation.
    pub fn evidence(&self) -> f64 {
        // A pair's lead is its points less the one point of an even pair.
        let sum_of = |term: fn(f64) -> f64| -> f64 {
            let leads = [-1.0, -0.5, 0.0, 0.5, 1.0].into_iter().zip(self.pairs);
            leads.map(|(lead, count)| term(lead) * count as f64).sum()
        };
        let (count, lead) = (sum_of(|_| 1.0).max(1.0), sum_of(|lead| lead));
        let variance = (sum_of(|lead| lead * lead) - lead * lead / count + VARIANCE_FLOOR) / count;
        let claimed = 2.0 * self.margin;
        claimed * (lead - count * claimed / 2.0) / variance
    }

    pub fn decision(&self) -> Decision {
        match self.evidence() {
            evidence if evidence >= Self::BOUND => Decision::Stronger,
            evidence if evidence <= -Self::BOUND => Decision::NotStronger,
            _ => Decision::Undecided,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after(pairs: [u64; 5]) -> Decision {
        let mut test = SequentialTest::new(0.01);
        test.add(pairs);
        test.decision()
    }

    #[test]
    fn it_waits_for_evidence_and_copes_with_no_spread() {
        assert_eq!(after([30, 0, 60, 0, 38]), Decision::Undecided);
        assert_eq!(after([3000, 0, 6000, 0, 3800]), Decision::Stronger);
        assert_eq!(after([0, 0, 0, 0, 128]), Decision::Stronger);
        assert_eq!(after([0, 0, 256, 0, 0]), Decision::NotStronger);
    }
}
