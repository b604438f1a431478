//! The round robin: who is the strongest?

mod keys;
mod matrix;
mod measures;
mod page;
mod play;
mod tables;

use std::sync::Arc;

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use serde_json::{Value as Json, json};

use super::common::{Participants, Results, Study, stays};
use crate::config::resolved::names;
use crate::engine::Setup;
use crate::player::{Excluded, Player, Recipes};
use crate::report::StudyReport;
use crate::runner::Pairing;

pub use self::keys::read;
pub use self::tables::SHEETS;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Tournament {
    pub players: Vec<Arc<Player>>,
    /// The players meet this fixed panel of opponents. Without one, they meet each other.
    pub against: Option<Vec<Arc<Player>>>,
    /// The name of the player that is rated 0, in place of the mean.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub anchor: Option<String>,
    /// The measures to report, each with a phrase about it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub measures: Vec<(String, String)>,
}

impl Tournament {
    /// The players and the panel, each once.
    fn field(&self) -> Vec<&Arc<Player>> {
        let everyone = self.players.iter().chain(self.against.iter().flatten());
        everyone.unique_by(|player| &player.name).collect()
    }

    pub fn warning_if_alone(&self) -> Option<String> {
        let ([alone], None) = (&self.players[..], &self.against) else { return None };
        let name = &alone.name;
        Some(format!("{name} has nobody to meet; add a [tournament] with against = [\"random\"]"))
    }
}

impl Study for Tournament {
    fn participants(&self) -> Participants<'_> {
        Participants::new(&self.players, self.against.as_deref().unwrap_or_default())
    }

    /// A round robin goes on however few are left, so that the report can say so.
    fn leave_out(&mut self, excluded: &Excluded) -> bool {
        for players in [&mut self.players].into_iter().chain(&mut self.against) {
            players.retain(|player| stays(player, excluded));
        }
        true
    }

    fn keys(&self, _: &Recipes) -> Json {
        json!({
            "players": names(&self.players),
            "against": self.against.as_deref().map(names),
            "anchor": self.anchor,
            "measures": !self.measures.is_empty(),
        })
    }

    /// Two players that meet have one pairing.
    fn pairings(&self, setup: &Setup) -> Vec<Pairing> {
        let (opponents, is_measured) =
            (self.against.as_ref().unwrap_or(&self.players), !self.measures.is_empty());
        let meetings =
            self.players.iter().cartesian_product(opponents).filter(|(a, b)| a.name != b.name);
        let once = meetings.unique_by(|(a, b)| ((&a.name).min(&b.name), (&a.name).max(&b.name)));
        once.map(|(player, opponent)| Pairing::new(setup, player, opponent).measured(is_measured))
            .collect()
    }

    fn pairings_at_most(&self) -> usize {
        match (self.players.len(), &self.against) {
            (players, Some(panel)) => players * panel.len(),
            (players, None) => players * players.saturating_sub(1) / 2,
        }
    }

    fn finding(&self, _: &str, results: &Results, _: &Json) -> Option<Box<dyn StudyReport>> {
        let matchups =
            self.pairings(&results.setup).iter().map(|it| results.matchup(it)).collect_vec();
        Some(Box::new(play::table(self, &matchups)))
    }
}
