//! Is A stronger than B? A test that stops as soon as it knows.

mod keys;
mod page;
mod play;
mod tables;

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::{Value as Json, json};

use self::play::Tested;
use super::common::{Participants, Results, Study, StudyKind, load, stays};
use crate::base::error::Result;
use crate::engine::Setup;
use crate::player::{Excluded, Player, Recipes};
use crate::report::StudyReport;
use crate::runner::{Pairing, Runner};
use crate::stats::{Decision, Matchup};

pub const KIND: StudyKind = StudyKind {
    table: "compare",
    keys: keys::KEYS,
    read: keys::read,
    load: load::<Compare>,
    sheets: tables::SHEETS,
};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Compare {
    pub a: Arc<Player>,
    pub b: Arc<Player>,
    pub margin: f64,
}

impl Study for Compare {
    fn participants(&self) -> Participants<'_> {
        Participants::new([&self.a], std::slice::from_ref(&self.b))
    }

    fn leave_out(&mut self, excluded: &Excluded) -> bool {
        stays(&self.a, excluded) && stays(&self.b, excluded)
    }

    fn keys(&self, _: &Recipes) -> Json {
        json!({ "a": self.a.name, "b": self.b.name, "margin": self.margin })
    }

    fn search_work(&self, setup: &Setup) -> Option<(Pairing, u64)> {
        Some((Pairing::new(setup, &self.a, &self.b), setup.games_a_pairing()))
    }

    fn search(&self, setup: &Setup, runner: &mut Runner) -> Result<Json> {
        Ok(json!(self.test(setup, runner)?))
    }

    fn finding(&self, _: &str, results: &Results, search: &Json) -> Option<Box<dyn StudyReport>> {
        let Tested { decision, path, totals } = Tested::deserialize(search).ok()?;
        let (pairing, games_allowed) = self.search_work(&results.setup)?;
        let (matchup, margin) = (pairing.matchup(totals), self.margin);
        Some(Box::new(Comparison { matchup, margin, games_allowed, decision, path }))
    }
}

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
