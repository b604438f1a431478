//! What is each of a player's tactics worth?

mod contrasts;
mod found;
mod interactions;
mod keys;
mod method;
mod page;
mod play;
mod situations;
mod tables;
mod venue;

use std::sync::Arc;

use itertools::iproduct;
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use self::method::Method;
use super::common::{Participants, Results, Study, StudyKind, load, some_stay, stays};
use crate::base::caution::Caution;
use crate::base::limits;
use crate::engine::{Settings, Setup};
use crate::player::{Excluded, Player, Recipes, Step};
use crate::report::StudyReport;
use crate::runner::{Pairing, Probe};

pub use self::tables::EffectRow;

pub const KIND: StudyKind = StudyKind {
    table: "ablation",
    keys: keys::KEYS,
    read: keys::read,
    load: load::<Ablation>,
    sheets: tables::SHEETS,
};

/// Shapley values use every subset of a list up to this long.
pub const EXACT_SHAPLEY: usize = 10;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Ablation {
    /// The player whose tactics are tested, or the baseline of the variants.
    pub player: Arc<Player>,
    pub against: Vec<Arc<Player>>,
    pub methods: Vec<Method>,
    /// What `add-one` adds each tactic to.
    pub base: Vec<Arc<Step>>,
    pub variants: Vec<Arc<Player>>,
    /// How many orders `shapley` samples when there are too many tactics for all subsets.
    pub samples: usize,
    /// Whether the orders put every tactic in every position. They don't in folders of format 1.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_balanced: bool,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub by: Vec<Situation>,
    /// With no sets of rules here, the lists play under the config's own.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub under: Vec<RuleSet>,
}

/// Some positions, in which each tactic is switched off in turn.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Situation {
    pub name: String,
    pub condition: String,
    /// For each of the player's steps, the player that does without it there.
    pub lists: Vec<Arc<Player>>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct RuleSet {
    /// As `--rules` is written; empty for the config's own.
    pub label: String,
    pub rules: Arc<Settings>,
}

impl Ablation {
    /// The study that `[[ablation]]` is with only a `player` and `against`.
    pub fn leaving_one_out(player: Arc<Player>, against: Vec<Arc<Player>>) -> Self {
        let (base, variants, by, under) = Default::default();
        let (methods, samples) = (vec![Method::LeaveOneOut], keys::DEFAULT_SAMPLES as usize);
        Self { player, against, methods, base, variants, samples, is_balanced: false, by, under }
    }
    /// Whether a row needs to say its opponent or its rules.
    pub fn has_venues(&self) -> bool {
        self.against.len() > 1 || !self.under.is_empty()
    }

    fn branch_probe(&self, setup: &Setup, pairs: u64) -> Option<Probe> {
        let is_tested = self.player.has_branches() && self.methods != [Method::Variant];
        is_tested.then(|| Probe::of_branches(setup, pairs, &self.player, &self.against[0]))
    }

    pub fn venue_count(&self) -> usize {
        self.against.len() * self.under.len().max(1)
    }

    /// How many orders are sampled: in a balanced sample, as many for each position.
    pub fn orders(&self) -> usize {
        let positions = if self.is_balanced { self.player.steps.len() } else { 1 };
        self.samples.next_multiple_of(positions.max(1))
    }
}

impl Study for Ablation {
    fn participants(&self) -> Participants<'_> {
        let usual =
            Participants::new([&self.player].into_iter().chain(&self.variants), &self.against);
        let other_rules = self.under.iter().map(|set| &*set.rules);
        let everyone = usual.subjects.iter().copied().chain(&self.against);
        Participants {
            extra_tactics: if self.methods.contains(&Method::AddOne) { &self.base } else { &[] },
            lists_made: self.by.iter().flat_map(|situation| &situation.lists).collect(),
            under_other_rules: iproduct!(everyone, other_rules).collect(),
            most_taken_out: self.methods.iter().map(|it| it.most_taken_out()).max().unwrap_or(0),
            ..usual
        }
    }

    fn leave_out(&mut self, excluded: &Excluded) -> bool {
        let has_subject =
            some_stay(&mut self.variants, excluded) || self.methods != [Method::Variant];
        has_subject && stays(&self.player, excluded) && some_stay(&mut self.against, excluded)
    }

    fn keys(&self, recipes: &Recipes) -> Json {
        keys::resolved(self, recipes)
    }

    fn cautions(&self, recipes: &Recipes) -> Vec<Caution> {
        let is_opaque = self.player.is_opaque() && self.methods != [Method::Variant];
        let program = recipes.programs(&self.player).pop().filter(|_| is_opaque);
        let opaque = program.map(|program| keys::opaque_ablation(&self.player, &program));
        let is_fixed = self.player.has_branches() && self.methods.contains(&Method::Order);
        let fixed = is_fixed
            .then(|| Caution { words: keys::fixed_order(&self.player), lines: String::new() });
        opaque.into_iter().chain(fixed).collect()
    }

    fn is_whole(&self) -> bool {
        limits::SHAPLEY_SAMPLES.contains(&(self.samples as u64))
            && self.by.iter().all(|situation| situation.lists.len() == self.player.steps.len())
    }

    fn pairings(&self, setup: &Setup) -> Vec<Pairing> {
        let (venues, lists) = (self.venues(setup), self.lists());
        iproduct!(&venues, &lists).map(|(venue, list)| venue.pairing(list)).collect()
    }

    fn pairings_at_most(&self) -> usize {
        let steps = self.player.steps.len();
        let lists = |method: &Method| match method {
            Method::Shapley if steps > EXACT_SHAPLEY => self.orders() * steps,
            Method::Shapley => 1 << steps,
            Method::Interaction => steps * (steps + 1) / 2 + 1,
            Method::Variant => self.variants.len() + 1,
            Method::LeaveOneOut | Method::AddOne | Method::BuildUp | Method::Order => steps + 1,
        };
        let lists = self.methods.iter().map(lists).sum::<usize>() + steps * self.by.len();
        lists * self.venue_count()
    }

    fn probes(&self, setup: &Setup, pairs: u64) -> Vec<Probe> {
        let (contrasts, mut probes) = (self.contrasts(), Vec::new());
        for venue in self.venues(setup) {
            probes.extend(contrasts.iter().map(|contrast| venue.probe(pairs, &contrast.probed)));
            probes.extend(self.by.iter().map(|situation| self.frequency(situation, &venue, pairs)));
        }
        probes.extend(self.branch_probe(setup, pairs));
        probes
    }

    fn effects_tested(&self) -> usize {
        self.contrasts().len() * self.venue_count()
    }

    fn finding(&self, _: &str, results: &Results, _: &Json) -> Option<Box<dyn StudyReport>> {
        Some(Box::new(self.effects(results)))
    }
}
