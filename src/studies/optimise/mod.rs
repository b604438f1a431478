//! What is the best list from a pool of tactics?

mod keys;
mod page;
mod play;
mod tables;

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::{Value as Json, json};

use self::play::Searched;
use super::common::{Participants, Results, Study, StudyKind, load, measure, some_stay, stays};
use crate::base::error::Result;
use crate::base::limits;
use crate::config::resolved::{list, names};
use crate::engine::Setup;
use crate::player::{Excluded, Player, Recipes, Step};
use crate::report::StudyReport;
use crate::runner::{Pairing, Runner};
use crate::stats::{Estimate, Matchup, Metric};
use crate::store::tally::Totals;

pub const KIND: StudyKind = StudyKind {
    table: "optimise",
    keys: keys::KEYS,
    read: keys::read,
    load: load::<Optimise>,
    sheets: tables::SHEETS,
};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Optimise {
    pub pool: Vec<Arc<Step>>,
    pub against: Vec<Arc<Player>>,
    /// The most games for the search and the winner's confirmation. Those of the start come on top.
    pub budget: u64,
    /// The player whose list the search starts from, and inside whose program it stays.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub player: Option<Arc<Player>>,
    #[serde(default, skip_serializing_if = "Metric::is_win_rate")]
    pub metric: Metric,
}

impl Study for Optimise {
    fn participants(&self) -> Participants<'_> {
        Participants {
            extra_tactics: &self.pool,
            most_taken_out: usize::MAX,
            ..Participants::new(&self.player, &self.against)
        }
    }

    fn leave_out(&mut self, excluded: &Excluded) -> bool {
        self.player.iter().all(|it| stays(it, excluded)) && some_stay(&mut self.against, excluded)
    }

    fn keys(&self, recipes: &Recipes) -> Json {
        let (pool, against) = (list(&self.pool, recipes), names(&self.against));
        let player = self.player.as_ref().map(|player| &player.name);
        let keys =
            json!({ "pool": pool, "against": against, "budget": self.budget, "player": player });
        measure::with_keys(keys, &self.metric)
    }

    fn is_whole(&self) -> bool {
        (1..=limits::TACTICS).contains(&self.pool.len())
    }

    fn search_work(&self, setup: &Setup) -> Option<(Pairing, u64)> {
        let whole_pool = self.player("the pool", &(0..self.pool.len()).collect());
        Some((Pairing::new(setup, &whole_pool, &self.against[0]), self.budget))
    }

    fn search(&self, setup: &Setup, runner: &mut Runner) -> Result<Json> {
        Ok(json!(self.find_best(setup, runner)?))
    }

    fn finding(
        &self,
        name: &str,
        results: &Results,
        search: &Json,
    ) -> Option<Box<dyn StudyReport>> {
        let searched = Searched::deserialize(search).ok()?;
        let met = searched.confirmed.iter().map(|&(opponent, _)| opponent);
        if !met.eq(self.against.iter().map(|opponent| opponent.id()))
            || searched.best.iter().any(|&index| index >= self.pool.len())
        {
            return None;
        }
        let best = self.player(&format!("{name}-best"), &searched.best);
        let start = self.player(&format!("{name}-start"), &self.start());
        let matchups = |list: &Arc<Player>, totals: Vec<Arc<Totals>>| {
            let pairings = self.against.iter().map(|it| Pairing::new(&results.setup, list, it));
            pairings.zip(totals).map(|(it, totals)| it.matchup(totals)).collect()
        };
        let confirmed: Vec<_> =
            matchups(&best, searched.confirmed.iter().map(|it| it.1.clone()).collect());
        let from_start = match searched.best == self.start() {
            true => confirmed.clone(),
            false => matchups(&start, searched.start.clone()),
        };
        Some(Box::new(Optimum { plan: self.clone(), searched, best, start, confirmed, from_start }))
    }
}

/// The best list that a search found.
pub struct Optimum {
    pub plan: Optimise,
    pub searched: Searched,
    pub best: Arc<Player>,
    pub start: Arc<Player>,
    /// The best list against each opponent, on deals that the search never saw.
    pub confirmed: Vec<Matchup>,
    /// The list that the search started from, on the same deals. Empty if it fails.
    pub from_start: Vec<Matchup>,
}

impl Optimum {
    /// The best list against each opponent, with its gain over the start.
    pub fn gains(&self) -> impl Iterator<Item = (&Matchup, Option<Estimate>)> {
        self.plan.metric.gains(&self.confirmed, &self.from_start)
    }
}
