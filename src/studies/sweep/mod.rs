//! How does the win rate, or a measure, change with a parameter or a rule?

mod keys;
mod page;
mod play;
mod tables;

use std::sync::Arc;

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use serde_json::{Value as Json, json};

use super::common::{Participants, Results, Study, StudyKind, load, measure, some_stay, stays};
use crate::config::resolved::names;
use crate::engine::{Settings, Setup, Value};
use crate::player::{Excluded, Player, Recipes};
use crate::report::StudyReport;
use crate::runner::Pairing;
use crate::stats::Metric;

pub const KIND: StudyKind = StudyKind {
    table: "sweep",
    keys: keys::KEYS,
    read: keys::read,
    load: load::<Sweep>,
    sheets: tables::SHEETS,
};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Sweep {
    pub player: Arc<Player>,
    /// What varies, as `majority.at_least` or `rules.hand_size`.
    pub vary: String,
    pub points: Vec<SweepPoint>,
    pub against: Vec<Arc<Player>>,
    #[serde(default, skip_serializing_if = "Metric::is_win_rate")]
    pub metric: Metric,
}

/// The player and the rules at one value.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SweepPoint {
    pub value: Value,
    pub rules: Arc<Settings>,
    pub player: Arc<Player>,
}

impl Study for Sweep {
    fn participants(&self) -> Participants<'_> {
        let playing = self.points.iter().flat_map(|SweepPoint { rules, player, .. }| {
            [player].into_iter().chain(&self.against).map(|it| (it, &**rules))
        });
        Participants {
            under_other_rules: playing.collect(),
            ..Participants::new([&self.player], &self.against)
        }
    }

    fn leave_out(&mut self, excluded: &Excluded) -> bool {
        stays(&self.player, excluded) && some_stay(&mut self.against, excluded)
    }

    fn keys(&self, _: &Recipes) -> Json {
        let Self { player, vary, points, against, metric } = self;
        let values = points.iter().map(|point| &point.value).collect_vec();
        let keys = json!({ "player": player.name, "vary": vary, "values": values, "against": names(against) });
        measure::with_keys(keys, metric)
    }

    fn is_whole(&self) -> bool {
        !self.points.is_empty()
    }

    /// The pairings are in order of opponent, and then of value.
    fn pairings(&self, setup: &Setup) -> Vec<Pairing> {
        let meetings = self.against.iter().cartesian_product(&self.points);
        meetings
            .map(|(opponent, it)| {
                Pairing::under(setup, &it.rules, &it.player, opponent)
                    .measured(!self.metric.is_win_rate())
            })
            .collect()
    }

    fn pairings_at_most(&self) -> usize {
        self.points.len() * self.against.len()
    }

    fn finding(&self, _: &str, results: &Results, _: &Json) -> Option<Box<dyn StudyReport>> {
        Some(Box::new(self.swept(results)))
    }
}
