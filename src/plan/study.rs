//! A study, of any kind.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Ablation, Compare, Excluded, Notes, Optimise, Review, Sweep, Tune};
use crate::engine::Settings;
use crate::player::{Player, Step};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Study {
    /// Unique within the plan.
    pub name: String,
    pub description: String,
    pub notes: Option<Notes>,
    pub design: Design,
}

/// Each kind has a file of its name in every layer. Add one here, and the compiler lists the rest.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Design {
    Ablation(Ablation),
    Sweep(Sweep),
    Compare(Compare),
    Optimise(Optimise),
    Review(Review),
    Tune(Tune),
}

impl Design {
    pub fn outline(&self) -> &dyn Outline {
        match self {
            Self::Ablation(ablation) => ablation,
            Self::Sweep(sweep) => sweep,
            Self::Compare(compare) => compare,
            Self::Optimise(optimise) => optimise,
            Self::Review(review) => review,
            Self::Tune(tune) => tune,
        }
    }
}

/// Who takes part in a study, and how large it is.
pub trait Outline {
    /// The players that it is about.
    fn subjects(&self) -> Vec<&Arc<Player>>;

    fn opponents(&self) -> &[Arc<Player>];

    /// The tactics that it brings beside its players' own.
    fn extra_tactics(&self) -> &[Arc<Step>];

    /// Those of its lists that have steps of their own.
    fn lists_made(&self) -> Vec<&Arc<Player>> {
        Vec::new()
    }

    /// Who plays under rules of the study's own.
    fn under_other_rules(&self) -> Vec<(&Arc<Player>, &Settings)> {
        Vec::new()
    }

    /// Those that are known before play. They are counted without being listed, which for too many
    /// would take the time that a limit saves.
    fn pairings_at_most(&self) -> usize;

    /// Whether it can be run. Only one from a damaged folder can't.
    fn is_whole(&self) -> bool;

    /// None if it can't go on without these players.
    fn without(&self, excluded: &Excluded) -> Option<Design>;
}
