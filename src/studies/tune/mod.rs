//! Which values of a player's parameters are best?

mod found;
mod keys;
mod page;
mod play;
mod range;
mod tables;

use std::sync::Arc;

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use serde_json::{Value as Json, json};

use self::found::Tuning;
use self::range::ParamRange;
use super::common::{Participants, Results, Study, StudyKind, load, measure, some_stay, stays};
use crate::base::caution::Caution;
use crate::base::error::Result;
use crate::base::limits;
use crate::engine::Setup;
use crate::player::{Excluded, Player, Recipes};
use crate::report::StudyReport;
use crate::runner::{Pairing, Runner};
use crate::stats::Metric;

pub const KIND: StudyKind = StudyKind {
    table: "tune",
    keys: keys::KEYS,
    read: keys::read,
    load: load::<Tune>,
    sheets: tables::SHEETS,
};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Tune {
    pub player: Arc<Player>,
    #[serde(rename = "dials")]
    pub ranges: Vec<ParamRange>,
    pub against: Vec<Arc<Player>>,
    /// The most games to play, the confirmation included.
    pub budget: u64,
    /// The player with every parameter at its least, and with every parameter at its most.
    pub extremes: [Arc<Player>; 2],
    /// If the player is a program: the lines of its table that the tuned player has too.
    pub program_keys: Option<String>,
    #[serde(default, skip_serializing_if = "Metric::is_win_rate")]
    pub metric: Metric,
}

impl Study for Tune {
    fn participants(&self) -> Participants<'_> {
        Participants {
            lists_made: self.extremes.iter().collect(),
            ..Participants::new([&self.player], &self.against)
        }
    }

    fn leave_out(&mut self, excluded: &Excluded) -> bool {
        stays(&self.player, excluded) && some_stay(&mut self.against, excluded)
    }

    fn keys(&self, _: &Recipes) -> Json {
        measure::with_keys(keys::resolved(self), &self.metric)
    }

    fn cautions(&self, _: &Recipes) -> Vec<Caution> {
        self.ranges.iter().filter_map(ParamRange::caution_if_coarse).collect()
    }

    fn is_whole(&self) -> bool {
        (1..=limits::TUNED_PARAMS).contains(&self.ranges.len())
    }

    fn search_work(&self, setup: &Setup) -> Option<(Pairing, u64)> {
        Some((Pairing::new(setup, &self.player, &self.against[0]), self.budget))
    }

    fn search(&self, setup: &Setup, runner: &mut Runner) -> Result<Json> {
        Ok(json!(self.tune(setup, runner)?))
    }

    fn finding(&self, _: &str, _: &Results, search: &Json) -> Option<Box<dyn StudyReport>> {
        let tuning = Tuning::deserialize(search).ok()?;
        let ids = |study: &Self| study.against.iter().map(|it| it.id()).collect_vec();
        (ids(&tuning.plan) == ids(self)).then(|| Box::new(tuning) as _)
    }
}
