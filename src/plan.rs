//! An experiment with every name resolved and every default filled in.
//!
//! It is stored in the result folder, so that reports can be redrawn without the config. A change
//! to these types must still read what earlier releases wrote.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::engine::{Settings, Value};
use crate::player::{Player, Step};
use crate::setup::Setup;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Experiment {
    pub title: String,
    pub author: String,
    pub notes: Option<Notes>,
    pub setup: Setup,
    pub tournament: Option<Tournament>,
    pub studies: Vec<Study>,
    /// The players that were left out, by name, with the reason.
    pub excluded: BTreeMap<String, String>,
}

/// The user's own words, in Markdown.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Notes {
    /// As the config names it.
    pub file: String,
    pub text: String,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Tournament {
    pub players: Vec<Arc<Player>>,
    /// A fixed panel. Without one, the players meet each other.
    pub against: Option<Vec<Arc<Player>>>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Study {
    /// Unique within the experiment.
    pub name: String,
    pub description: String,
    pub notes: Option<Notes>,
    pub design: Design,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Design {
    Ablation(Ablation),
    Sweep(Sweep),
    Compare(Compare),
    Optimise(Optimise),
}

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
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Method {
    LeaveOneOut,
    AddOne,
    BuildUp,
    Shapley,
    Order,
    /// Whole players against a baseline.
    Variant,
}

impl Method {
    /// Those that a config's `methods` can name.
    pub const OF_TACTICS: [Self; 5] =
        [Self::LeaveOneOut, Self::AddOne, Self::BuildUp, Self::Shapley, Self::Order];

    pub fn name(self) -> &'static str {
        match self {
            Self::LeaveOneOut => "leave-one-out",
            Self::AddOne => "add-one",
            Self::BuildUp => "build-up",
            Self::Shapley => "shapley",
            Self::Order => "order",
            Self::Variant => "variant",
        }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Sweep {
    pub player: Arc<Player>,
    /// As `majority.at_least` or `rules.hand_size`.
    pub vary: String,
    pub points: Vec<SweepPoint>,
    pub against: Vec<Arc<Player>>,
}

/// The player and the rules at one value.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SweepPoint {
    pub value: Value,
    pub rules: Arc<Settings>,
    pub player: Arc<Player>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Compare {
    pub a: Arc<Player>,
    pub b: Arc<Player>,
    pub margin: f64,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Optimise {
    pub pool: Vec<Arc<Step>>,
    pub against: Vec<Arc<Player>>,
    /// Games, the confirmation included.
    pub budget: u64,
}

impl Design {
    /// The players that the study is about, and then their opponents.
    pub fn cast(&self) -> (Vec<&Arc<Player>>, &[Arc<Player>]) {
        match self {
            Self::Ablation(study) => {
                ([&study.player].into_iter().chain(&study.variants).collect(), &study.against)
            }
            Self::Sweep(study) => (vec![&study.player], &study.against),
            Self::Compare(study) => (vec![&study.a], std::slice::from_ref(&study.b)),
            Self::Optimise(study) => (Vec::new(), &study.against),
        }
    }

    /// The lists that it plays beside its cast, each with its own rules if it has any.
    pub fn variations(&self) -> Vec<(Arc<Player>, Option<&Arc<Settings>>)> {
        let list = |steps: &[Arc<Step>]| vec![(Arc::new(Player::new("", steps.to_vec())), None)];
        match self {
            Self::Ablation(study) => list(&study.base),
            Self::Optimise(study) => list(&study.pool),
            Self::Sweep(study) => {
                let players = |point: &SweepPoint| {
                    [std::slice::from_ref(&point.player), &study.against].concat()
                };
                let at = study.points.iter().map(|point| (players(point), &point.rules));
                at.flat_map(|(players, rules)| {
                    players.into_iter().map(move |player| (player, Some(rules)))
                })
                .collect()
            }
            Self::Compare(_) => Vec::new(),
        }
    }
}

impl Experiment {
    /// Each player that it names, once, in order of appearance.
    pub fn players(&self) -> Vec<&Arc<Player>> {
        let in_league =
            self.tournament.iter().flat_map(|t| t.players.iter().chain(t.against.iter().flatten()));
        let in_studies = self.studies.iter().flat_map(|study| {
            let (subjects, opponents) = study.design.cast();
            subjects.into_iter().chain(opponents)
        });
        let mut seen = HashSet::new();
        in_league.chain(in_studies).filter(|player| seen.insert(&player.name)).collect()
    }

    /// The notes of the whole and of each study.
    pub fn notes_mut(&mut self) -> impl Iterator<Item = &mut Notes> {
        self.notes.iter_mut().chain(self.studies.iter_mut().flat_map(|study| &mut study.notes))
    }

    /// Leaves a player out, with its games and any study that can't go on without it.
    pub fn exclude(&mut self, name: &str, reason: &str) {
        self.excluded.insert(name.into(), reason.into());
        let stays = |player: &Arc<Player>| player.name != name;
        let some_stay = |players: &mut Vec<Arc<Player>>| {
            players.retain(stays);
            !players.is_empty()
        };
        if let Some(tournament) = &mut self.tournament {
            tournament.players.retain(stays);
            tournament.against.iter_mut().for_each(|panel| panel.retain(stays));
        }
        self.studies.retain_mut(|study| match &mut study.design {
            Design::Ablation(study) => {
                let has_subject =
                    some_stay(&mut study.variants) || study.methods != [Method::Variant];
                some_stay(&mut study.against) && stays(&study.player) && has_subject
            }
            Design::Sweep(study) => some_stay(&mut study.against) && stays(&study.player),
            Design::Compare(study) => stays(&study.a) && stays(&study.b),
            Design::Optimise(study) => some_stay(&mut study.against),
        });
    }
}
