//! What is each of a player's tactics worth?

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::study::{Design, Outline};
use super::{Excluded, limits, some_staying, staying, stays};
use crate::engine::Settings;
use crate::player::{Player, Step};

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
    /// Whether those put every tactic in every position. They don't in folders of format 1.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_balanced: bool,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub by: Vec<Situation>,
    /// None stands for just the config's own.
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
    /// Whether a row needs to say its opponent or its rules.
    pub fn has_venues(&self) -> bool {
        self.against.len() > 1 || !self.under.is_empty()
    }

    /// How many orders are sampled: in a balanced sample, as many for each position.
    pub fn orders(&self) -> usize {
        let positions = if self.is_balanced { self.player.steps.len() } else { 1 };
        self.samples.next_multiple_of(positions.max(1))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Method {
    LeaveOneOut,
    AddOne,
    BuildUp,
    Shapley,
    Order,
    /// Every two tactics. It gives no effect of any one.
    Interaction,
    /// Whole players against a baseline.
    Variant,
}

impl Method {
    /// Those that a config's `methods` can name.
    pub const OF_TACTICS: [Self; 6] = [
        Self::LeaveOneOut,
        Self::AddOne,
        Self::BuildUp,
        Self::Shapley,
        Self::Order,
        Self::Interaction,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::LeaveOneOut => "leave-one-out",
            Self::AddOne => "add-one",
            Self::BuildUp => "build-up",
            Self::Shapley => "shapley",
            Self::Order => "order",
            Self::Interaction => "interaction",
            Self::Variant => "variant",
        }
    }
}

impl Outline for Ablation {
    fn subjects(&self) -> Vec<&Arc<Player>> {
        [&self.player].into_iter().chain(&self.variants).collect()
    }

    fn opponents(&self) -> &[Arc<Player>] {
        &self.against
    }

    fn extra_tactics(&self) -> &[Arc<Step>] {
        if self.methods.contains(&Method::AddOne) { &self.base } else { &[] }
    }

    fn lists_made(&self) -> Vec<&Arc<Player>> {
        self.by.iter().flat_map(|situation| &situation.lists).collect()
    }

    fn under_other_rules(&self) -> Vec<(&Arc<Player>, &Settings)> {
        let everyone = || self.subjects().into_iter().chain(&self.against);
        self.under.iter().flat_map(|set| everyone().map(|it| (it, &*set.rules))).collect()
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
        lists * self.against.len() * self.under.len().max(1)
    }

    fn is_whole(&self) -> bool {
        limits::SHAPLEY_SAMPLES.contains(&(self.samples as u64))
            && self.by.iter().all(|situation| situation.lists.len() == self.player.steps.len())
    }

    fn without(&self, excluded: &Excluded) -> Option<Design> {
        let (against, variants) =
            (some_staying(&self.against, excluded)?, staying(&self.variants, excluded));
        let has_subject = !variants.is_empty() || self.methods != [Method::Variant];
        (stays(&self.player, excluded) && has_subject)
            .then(|| Design::Ablation(Self { against, variants, ..self.clone() }))
    }
}
