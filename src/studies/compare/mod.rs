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
use crate::stats::{Decision, Estimate, Matchup, Metric};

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
    /// In win rate, or in score if there is no opponent. Without one, the first look sets it.
    pub margin: Option<f64>,
}

impl Compare {
    /// A's games, and then B's unless those are the same games.
    fn contest(&self, setup: &Setup) -> Vec<Pairing> {
        let (Self { a, b, .. }, nobody) = (self, &Player::nobody());
        let meetings = match setup.seating.teams {
            1 => vec![(a, nobody), (b, nobody)],
            2 => vec![(a, b)],
            _ => vec![(a, b), (b, a)],
        };
        meetings
            .into_iter()
            .map(|(player, opponent)| Pairing::new(setup, player, opponent))
            .collect()
    }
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
        let pairings = self.contest(setup);
        Some((pairings[0].clone(), pairings.len() as u64 * setup.games_a_pairing()))
    }

    fn search(&self, setup: &Setup, runner: &mut Runner) -> Result<Json> {
        Ok(json!(self.test(setup, runner)?))
    }

    fn finding(&self, _: &str, results: &Results, search: &Json) -> Option<Box<dyn StudyReport>> {
        let Tested { decision, path, totals, totals_of_b, margin } =
            Tested::deserialize(search).ok()?;
        let (pairings, (_, games_allowed)) =
            (self.contest(&results.setup), self.search_work(&results.setup)?);
        let (matchup, margin) = (pairings[0].matchup(totals), self.margin.or(margin)?);
        let of_b =
            pairings.get(1).zip(totals_of_b).map(|(pairing, totals)| pairing.matchup(totals));
        let names = [&self.a, &self.b].map(|player| player.name.clone());
        Some(Box::new(Comparison { names, matchup, of_b, margin, games_allowed, decision, path }))
    }
}

pub struct Comparison {
    pub names: [String; 2],
    /// The games of A, as far as the stop. Its win rate runs high when the test stops early for A, and
    /// low when it stops early against A.
    pub matchup: Matchup,
    /// The games of B on the same deals. With two teams there are none but those of A.
    pub of_b: Option<Matchup>,
    pub margin: f64,
    pub games_allowed: u64,
    pub decision: Decision,
    /// The games and the log likelihood ratio at each look, thinned to a few hundred at most.
    /// The test stops at plus or minus `SequentialTest::BOUND`.
    pub path: Vec<(u64, f64)>,
}

impl Comparison {
    pub fn metric(&self) -> Metric {
        Metric::usual(self.matchup.seating)
    }

    pub fn matchups(&self) -> impl Iterator<Item = &Matchup> {
        [&self.matchup].into_iter().chain(&self.of_b)
    }

    pub fn games(&self) -> u64 {
        self.matchups().map(|it| it.score().games()).sum()
    }

    pub fn has_repeats(&self) -> bool {
        self.matchups().all(|it| it.different_games().is_some())
    }

    /// The mean of A less that of B, if each has games of its own.
    pub fn lead(&self) -> Option<Estimate> {
        Some(self.metric().gain(&self.matchup, self.of_b.as_ref()?))
    }
}
