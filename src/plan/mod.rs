//! What an experiment asks, with every name resolved and every default filled in.
//!
//! A plan is stored in the result folder, so that reports can be redrawn without the config. A change
//! to these types must still read what earlier releases wrote.

mod ablation;

mod compare;
mod documents;
mod league;
pub(crate) mod limits;
mod optimise;

mod review;

mod study;
mod sweep;
mod tune;

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::base::caution::Caution;
use crate::engine::Setup;
use crate::player::{Player, Step};

pub(crate) use ablation::{Ablation, EXACT_SHAPLEY, Method, RuleSet, Situation};

pub(crate) use compare::Compare;
pub(crate) use documents::{Format, Layout, Notes, Paper, Picture, Section};
pub(crate) use league::Tournament;
pub(crate) use optimise::Optimise;

pub(crate) use review::Review;

pub(crate) use study::{Design, Outline, Study};
pub(crate) use sweep::{Sweep, SweepPoint};
pub(crate) use tune::{Dial, Tune};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Plan {
    pub title: String,
    pub author: String,
    /// The introduction.
    pub notes: Option<Notes>,
    #[serde(default)]
    pub conclusion: Option<Notes>,
    #[serde(default)]
    pub design_notes: Option<Notes>,
    #[serde(default)]
    pub layout: Layout,
    pub setup: Setup,
    pub tournament: Option<Tournament>,
    pub studies: Vec<Study>,
    /// What a reader of the results must know about the config.
    #[serde(default)]
    pub cautions: Vec<Caution>,
    /// What the rosters found and didn't enter.
    #[serde(default)]
    pub passed_over: Vec<Caution>,
}

/// The players that are left out, by name, with the reason.
pub type Excluded = BTreeMap<String, String>;

impl Plan {
    /// Each player that it names, once, in order of appearance.
    pub fn players(&self) -> Vec<&Arc<Player>> {
        let in_league = self.tournament.iter().flat_map(Tournament::field);
        let in_studies = self.studies.iter().flat_map(|study| {
            let outline = study.design.outline();
            outline.subjects().into_iter().chain(outline.opponents())
        });
        let mut seen = HashSet::new();
        in_league.chain(in_studies).filter(|player| seen.insert(&player.name)).collect()
    }

    /// Every step that may be asked in its games, some more than once.
    pub fn asked_steps(&self) -> Vec<&Arc<Step>> {
        let mut steps: Vec<_> =
            self.players().into_iter().flat_map(|player| player.asked()).collect();
        for study in self.studies.iter().map(|study| study.design.outline()) {
            steps.extend(study.extra_tactics());
            steps.extend(study.lists_made().into_iter().flat_map(|it| it.asked()));
            steps.extend(study.under_other_rules().into_iter().flat_map(|(it, _)| it.asked()));
        }
        steps
    }

    /// All the user's own words.
    pub fn all_notes(&self) -> impl Iterator<Item = &Notes> {
        let of_studies = self.studies.iter().map(|study| &study.notes);
        [&self.notes, &self.conclusion, &self.design_notes].into_iter().chain(of_studies).flatten()
    }

    pub fn notes_mut(&mut self) -> impl Iterator<Item = &mut Notes> {
        let Self { notes, conclusion, design_notes, studies, .. } = self;
        let of_studies = studies.iter_mut().map(|study| &mut study.notes);
        [notes, conclusion, design_notes].into_iter().chain(of_studies).flatten()
    }

    /// What is left without these players, their games and any study that needs them.
    pub fn without(&self, excluded: &Excluded) -> Self {
        let studies = self.studies.iter().filter_map(|study| {
            Some(Study { design: study.design.outline().without(excluded)?, ..study.clone() })
        });
        Self {
            tournament: self.tournament.as_ref().map(|tournament| tournament.without(excluded)),
            studies: studies.collect(),
            ..self.clone()
        }
    }
}

fn stays(player: &Player, excluded: &Excluded) -> bool {
    !excluded.contains_key(&player.name)
}

fn staying(players: &[Arc<Player>], excluded: &Excluded) -> Vec<Arc<Player>> {
    players.iter().filter(|player| stays(player, excluded)).cloned().collect()
}

/// None if all are left out.
fn some_staying(players: &[Arc<Player>], excluded: &Excluded) -> Option<Vec<Arc<Player>>> {
    Some(staying(players, excluded)).filter(|players| !players.is_empty())
}
