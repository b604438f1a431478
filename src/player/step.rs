//! A player as a plan describes it and a result folder stores it. [`Recipes`] knows how to build one.
//!
//! [`Recipes`]: super::Recipes

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::base::id::Id;

/// A named list of tactics.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Player {
    pub name: String,
    /// The user's own words, or ours for a built-in player.
    pub description: String,
    pub steps: Vec<Arc<Step>>,
    /// Whether it is left out when it proves broken, where another player would stop the run.
    pub excludable: bool,
    /// Whether it is nothing but an outside program.
    pub is_outside: bool,
    /// For a study's variant of an excludable player: that player, who is left out if this breaks.
    pub owner: Option<(String, Id)>,
}

/// One entry in a list of tactics.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Step {
    /// The tactic's name, made unique within its list.
    pub label: String,
    /// The values of its parameters, as `at_least = 4`; empty if it has none.
    pub parameters: String,
    /// Completes "It keeps …".
    pub keeps: String,
    /// Completes "When …"; empty if it always applies.
    pub situation: String,
    pub id: Id,
}

impl Player {
    pub fn new(name: impl Into<String>, steps: Vec<Arc<Step>>) -> Self {
        Self {
            name: name.into(),
            description: String::new(),
            steps,
            excludable: false,
            is_outside: false,
            owner: None,
        }
    }

    /// A version of this player that a study makes.
    pub fn variant(&self, name: String, steps: Vec<Arc<Step>>) -> Arc<Self> {
        let excludable = self.excludable
            && self.steps.iter().all(|own| steps.iter().any(|step| step.id == own.id));
        let owner = excludable.then(|| (self.name.clone(), self.id()));
        Arc::new(Self { excludable, owner, ..Self::new(name, steps) })
    }

    /// The same for any two players that are defined alike, whatever they are called.
    pub fn id(&self) -> Id {
        Id::of_bytes(
            &self.steps.iter().flat_map(|step| step.id.as_bytes()).copied().collect::<Vec<_>>(),
        )
    }

    /// The steps' labels as the command line writes a list; `random` for none.
    pub fn list(&self) -> String {
        let labels: Vec<_> = self.steps.iter().map(|step| step.label.as_str()).collect();
        if labels.is_empty() { "random".into() } else { labels.join(",") }
    }
}

impl Step {
    /// As the command line writes it: `majority(at_least=4)`.
    pub fn with_parameters(&self) -> String {
        match self.parameters.replace(" = ", "=").replace(", ", ",") {
            none if none.is_empty() => self.label.clone(),
            parameters => format!("{}({parameters})", self.label),
        }
    }
}
