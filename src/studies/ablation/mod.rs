//! What is each of a player's tactics worth?

mod best;
mod changes;
mod contrasts;
mod found;
mod interactions;
mod keys;
mod method;
mod page;
mod play;
mod shapley;
mod situations;
mod tables;
mod venue;

use std::sync::Arc;

use itertools::iproduct;
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use self::changes::Changes;
use self::method::Method;
use self::shapley::Shapley;
use super::common::{Participants, Results, Study, StudyKind, load, measure, some_stay, stays};
use crate::base::caution::Caution;
use crate::base::error::Result;
use crate::base::limits;
use crate::engine::{Seating, Settings, Setup};
use crate::player::{Excluded, Player, Recipes, Step};
use crate::report::StudyReport;
use crate::runner::{Pairing, Probe, Runner};
use crate::stats::Metric;

pub use self::tables::EffectRow;

pub const KIND: StudyKind = StudyKind {
    table: "ablation",
    keys: keys::KEYS,
    read: keys::read,
    load: load::<Ablation>,
    sheets: tables::SHEETS,
};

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
    /// Whether `order` moves each tactic to every place. In earlier folders it only swaps neighbours.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub moves_anywhere: bool,
    /// For the method `changes`, the edits that lead to each variant.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub changes: Vec<Changes>,
    #[serde(default, skip_serializing_if = "Metric::is_win_rate")]
    pub metric: Metric,
    #[serde(default, skip_serializing_if = "Seating::is_usual")]
    pub seating: Seating,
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
        let (base, variants, is_balanced, by, under, moves_anywhere, changes, metric, seating) =
            Default::default();
        let (methods, samples) = (vec![Method::LeaveOneOut], keys::DEFAULT_SAMPLES as usize);
        Self {
            player,
            against,
            methods,
            base,
            variants,
            samples,
            is_balanced,
            by,
            under,
            moves_anywhere,
            changes,
            metric,
            seating,
        }
    }

    /// Whether it compares whole players with a baseline.
    pub fn is_of_variants(&self) -> bool {
        self.methods.iter().all(|method| Method::OF_VARIANTS.contains(method))
    }

    /// Whether a row needs to say its opponent or its rules.
    pub fn has_venues(&self) -> bool {
        self.against.len() > 1 || !self.under.is_empty()
    }

    /// The head of a column of venues, given its usual one.
    pub fn venue_heading(&self, usual: &'static str) -> &'static str {
        if self.seating.has_opponent() { usual } else { "Rules" }
    }

    fn branch_probe(&self, setup: &Setup, pairs: u64) -> Option<Probe> {
        let is_tested = self.player.has_branches() && !self.is_of_variants();
        is_tested.then(|| Probe::of_branches(setup, pairs, &self.player, &self.against[0]))
    }

    pub fn venue_count(&self) -> usize {
        self.against.len() * self.under.len().max(1)
    }

    /// How the Shapley values of the player's tactics are worked out.
    pub fn shapley(&self) -> Shapley {
        Shapley::new(self.player.steps.len(), self.samples, self.is_balanced)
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
            lists_made: self
                .by
                .iter()
                .flat_map(|situation| &situation.lists)
                .chain(self.changes.iter().flat_map(|it| it.lists.values()))
                .collect(),
            under_other_rules: iproduct!(everyone, other_rules).collect(),
            most_taken_out: self.methods.iter().map(|it| it.most_taken_out()).max().unwrap_or(0),
            ..usual
        }
    }

    fn leave_out(&mut self, excluded: &Excluded) -> bool {
        self.changes.retain(|it| !excluded.contains_key(&it.variant));
        let has_subject = some_stay(&mut self.variants, excluded) || !self.is_of_variants();
        has_subject && stays(&self.player, excluded) && some_stay(&mut self.against, excluded)
    }

    fn keys(&self, recipes: &Recipes) -> Json {
        measure::with_keys(keys::resolved(self, recipes), &self.metric)
    }

    fn cautions(&self, recipes: &Recipes) -> Vec<Caution> {
        let is_opaque = self.player.is_opaque() && !self.is_of_variants();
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
            && self.changes.iter().all(|it| it.is_whole(self.samples))
    }

    fn pairings(&self, setup: &Setup) -> Vec<Pairing> {
        let (venues, lists) = (self.venues(setup), self.lists());
        iproduct!(&venues, &lists).map(|(venue, list)| venue.pairing(list)).collect()
    }

    fn pairings_at_most(&self) -> usize {
        let steps = self.player.steps.len();
        let lists = |method: &Method| match method {
            Method::Shapley => self.shapley().most_subsets(),
            Method::Changes => self.changes.iter().map(|it| it.lists.len()).sum(),
            Method::Order if self.moves_anywhere => steps.saturating_sub(1).pow(2) + 1,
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

    fn follow_up(&self, results: &mut Results, runner: &mut Runner) -> Result<()> {
        let pairings = self.to_measure_again(results);
        results.play_again(runner, &pairings)
    }

    fn effects_tested(&self) -> usize {
        self.contrasts().len() * self.venue_count()
    }

    fn finding(&self, _: &str, results: &Results, _: &Json) -> Option<Box<dyn StudyReport>> {
        Some(Box::new(self.effects(results)))
    }
}
