//! The round robin: who is the strongest?

mod copies;
mod keys;
mod matrix;
mod measures;
mod page;
mod play;
mod public;
mod scoreboard;
mod students;
mod tables;

use std::sync::Arc;

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use serde_json::{Value as Json, json};

use self::scoreboard::Scoreboard;
use super::common::{Participants, Results, Study, stays};
use crate::base::error::Result;
use crate::config::resolved::names;
use crate::engine::{Seating, Settings, Setup};
use crate::player::{Excluded, Player, Recipes};
use crate::report::StudyReport;
use crate::runner::{Pairing, Runner};
use crate::stats::Metric;

pub use self::keys::read;
pub use self::public::outputs as public_league;
pub use self::students::{Mark, marks};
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
    /// The entrants that were written for other rules, and so also meet the panel under those.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub own_rules: Vec<(Arc<Player>, Arc<Settings>)>,
    #[serde(default, skip_serializing_if = "Seating::is_usual")]
    pub seating: Seating,
}

impl Tournament {
    /// The players and the panel, each once.
    fn field(&self) -> Vec<&Arc<Player>> {
        let everyone = self.players.iter().chain(self.against.iter().flatten());
        everyone.unique_by(|player| &player.name).collect()
    }

    /// Two players that meet have one pairing. With more than two teams they have two, so that each
    /// has a turn at being the one against many. With one team, each plays by itself.
    pub fn meetings(&self, setup: &Setup) -> Vec<Pairing> {
        let pairing = |player, opponent| {
            Pairing::new(setup, player, opponent).measured(!self.measures.is_empty())
        };
        let (opponents, nobody) =
            (self.against.as_ref().unwrap_or(&self.players), Player::nobody());
        if !self.seating.has_opponent() {
            return self.players.iter().map(|player| pairing(player, &nobody)).collect();
        }
        let meetings =
            self.players.iter().cartesian_product(opponents).filter(|(a, b)| a.name != b.name);
        let once = meetings.unique_by(|(a, b)| ((&a.name).min(&b.name), (&a.name).max(&b.name)));
        let ways =
            once.flat_map(|(a, b)| [(a, b), (b, a)].into_iter().take(self.pairings_a_meeting()));
        ways.map(|(player, opponent)| pairing(player, opponent)).collect()
    }

    /// Players that meet only a panel, or have no opponent, have standings but no round robin.
    pub fn is_round_robin(&self) -> bool {
        self.seating.has_opponent() && self.against.is_none()
    }

    fn pairings_a_meeting(&self) -> usize {
        if self.seating.is_duel() { 1 } else { 2 }
    }

    fn under_own_rules(
        &self,
        setup: &Setup,
        (player, rules): &(Arc<Player>, Arc<Settings>),
    ) -> Vec<Pairing> {
        let panel = self.against.iter().flatten().filter(|it| it.name != player.name);
        panel.map(|opponent| Pairing::under(setup, rules, player, opponent)).collect()
    }

    pub fn warning_if_alone(&self) -> Option<String> {
        let ([alone], None) = (&self.players[..], &self.against) else { return None };
        let name = &alone.name;
        self.seating.has_opponent().then(|| {
            format!("{name} has nobody to meet; add a [tournament] with against = [\"random\"]")
        })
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
        self.own_rules.retain(|(player, _)| stays(player, excluded));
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

    fn pairings(&self, setup: &Setup) -> Vec<Pairing> {
        let more = self.own_rules.iter().flat_map(|own| self.under_own_rules(setup, own));
        self.meetings(setup).into_iter().chain(more).collect()
    }

    fn pairings_at_most(&self) -> usize {
        match (self.players.len(), &self.against) {
            (players, _) if !self.seating.has_opponent() => players,
            (players, Some(panel)) => {
                (players + self.own_rules.len()) * panel.len() * self.pairings_a_meeting()
            }
            (players, None) => players * players.saturating_sub(1) / 2 * self.pairings_a_meeting(),
        }
    }

    fn follow_up(&self, results: &mut Results, runner: &mut Runner) -> Result<()> {
        // Copies matter only as opponents, and are told by their moves.
        match self.seating.has_opponent() && self.seating.shows_moves {
            true => self.look_for_copies(results, runner),
            false => Ok(()),
        }
    }

    fn finding(&self, _: &str, results: &Results, _: &Json) -> Option<Box<dyn StudyReport>> {
        let matchups =
            self.meetings(&results.setup).iter().map(|it| results.matchup(it)).collect_vec();
        if !self.seating.has_opponent() {
            return Some(Box::new(Scoreboard::of(self, matchups)));
        }
        let originals = self.originals(results);
        let rate = |own| {
            let pairings = self.under_own_rules(&results.setup, own).into_iter();
            let counted = pairings.filter(|it| !originals.contains_key(&it.opponent().name));
            let played = counted.map(|it| results.forfeits(&it).map(|_| results.matchup(&it)));
            let played = played.collect::<Option<Vec<_>>>().filter(|all| !all.is_empty())?;
            Some(Metric::WIN_RATE.pooled(&played).rate())
        };
        let under_own_rules =
            self.own_rules.iter().map(|own| (own.0.name.clone(), rate(own))).collect();
        Some(Box::new(play::League { under_own_rules, ..play::table(self, &matchups, &originals) }))
    }
}
