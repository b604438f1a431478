//! A test that may be looked at as it goes: does a player lead by nothing, or by a margin?

use serde::{Deserialize, Serialize};

use super::interval::{Groups, VARIANCE_FLOOR};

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
///
/// A pair's lead is the player's mean result in it, less the other player's.
#[derive(Clone, Debug, Default)]
pub struct SequentialTest {
    /// The mean lead that is tested against none.
    claimed: f64,
    pairs: f64,
    /// How many independent batches the pairs came in.
    batches: f64,
    lead: f64,
    /// Over the batches, the sum of the square of each one's lead, divided by its pairs.
    squares: f64,
    floor: f64,
}

impl SequentialTest {
    /// This is ln 20, which holds each kind of error to one run in twenty.
    pub const BOUND: f64 = 2.995_732_273_553_991;

    /// A win rate that is this far above even leads the other's by twice as much.
    pub fn new(margin: f64) -> Self {
        Self::of_lead(2.0 * margin)
    }

    pub fn of_lead(claimed: f64) -> Self {
        Self { claimed, ..Self::default() }
    }

    /// Adds pairs between two teams, by how many gave each total from 0 to 4 half points.
    pub fn add(&mut self, pairs: [u64; 5]) {
        self.floor = VARIANCE_FLOOR;
        for (lead, count) in [-1.0, -0.5, 0.0, 0.5, 1.0].into_iter().zip(pairs) {
            self.add_batches(count as f64, 1.0, lead);
        }
    }

    /// Adds the difference between two players' games, where a pair is this many games.
    pub fn add_groups(&mut self, difference: &Groups, teams: u64) {
        self.floor = self.floor.max(difference.floor());
        for (games, total) in difference.each() {
            self.add_batches(1.0, games / teams as f64, total / teams as f64);
        }
    }

    /// Adds `count` batches, each with these pairs and this lead in all.
    fn add_batches(&mut self, count: f64, pairs: f64, lead: f64) {
        self.batches += count;
        self.pairs += count * pairs;
        self.lead += count * lead;
        self.squares += count * lead * lead / pairs;
    }

    /// The log likelihood ratio, in its normal approximation.
    pub fn evidence(&self) -> f64 {
        let Self { claimed, pairs, batches, lead, squares, floor } = *self;
        if pairs == 0.0 {
            return 0.0;
        }
        let variance = (squares - lead * lead / pairs + floor * (batches / pairs)) / batches;
        claimed * (lead - pairs * claimed / 2.0) / variance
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
    use crate::engine::Deals;
    use crate::store::tally::GROUPS;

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

    /// The share of some runs in which scores that differ by `lead`, give or take 1, are called stronger.
    fn share_called_stronger(lead: f64) -> f64 {
        const RUNS: u64 = 600;
        let is_stronger = |&run: &u64| {
            let (mut chance, mut test) =
                (Deals::new(7, run).round(0), SequentialTest::of_lead(0.05));
            while test.decision() == Decision::Undecided {
                let mut game = || lead + 12_f64.sqrt() * (chance.fraction() - 0.5);
                let totals = std::array::from_fn(|_| (0..4).map(|_| game()).sum());
                test.add_groups(&Groups::of_steps([4; GROUPS], totals, 0.0), 1);
            }
            test.decision() == Decision::Stronger
        };
        (0..RUNS).filter(is_stronger).count() as f64 / RUNS as f64
    }

    #[test]
    fn on_groups_of_scores_it_errs_about_once_in_twenty() {
        assert!((0.015..0.075).contains(&share_called_stronger(0.0)));
        assert!((0.925..0.985).contains(&share_called_stronger(0.05)));
    }
}
