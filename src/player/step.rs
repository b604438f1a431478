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
    /// Where the steps are a program's own tactics: that program, which is told them and combines
    /// them in its own way.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub host: Option<Arc<Step>>,
    /// For one that a search makes by turning a program's parameters: the step that the program is in
    /// the plan, whose edition its games belong to.
    #[serde(skip)]
    pub origin: Option<Id>,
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
    #[serde(default, skip_serializing_if = "StepKind::is_tactic")]
    pub nature: StepKind,
}

/// How much we know of what a step does.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum StepKind {
    #[default]
    Tactic,
    /// A whole program, among the steps of another player.
    Program,
    /// A tactic inside a program, as the config writes it. `keeps` is then the user's description.
    Own(String),
}

impl StepKind {
    fn is_tactic(&self) -> bool {
        *self == Self::Tactic
    }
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
            host: None,
            origin: None,
        }
    }

    /// A version of this player that a study makes.
    pub fn variant(&self, name: String, steps: Vec<Arc<Step>>) -> Arc<Self> {
        let excludable = self.excludable
            && self.steps.iter().all(|own| steps.iter().any(|step| step.id == own.id));
        let owner = excludable.then(|| (self.name.clone(), self.id()));
        Arc::new(Self { excludable, owner, ..self.with_steps(name, steps) })
    }

    /// Another list of the same kind: inside the same program, if this one is.
    pub fn with_steps(&self, name: impl Into<String>, steps: Vec<Arc<Step>>) -> Self {
        Self { host: self.host.clone(), ..Self::new(name, steps) }
    }

    /// The steps that pegout itself asks in turn, and counts.
    pub fn asked(&self) -> &[Arc<Step>] {
        self.host.as_ref().map_or(&self.steps, std::slice::from_ref)
    }

    /// Whether it is one program, with no tactics that we know of.
    pub fn is_opaque(&self) -> bool {
        match &self.steps[..] {
            [only] => self.host.is_none() && (self.is_outside || only.nature == StepKind::Program),
            _ => false,
        }
    }

    /// The same for any two players that are defined alike, whatever they are called.
    pub fn id(&self) -> Id {
        let steps = self.host.iter().chain(&self.steps);
        Id::of_bytes(&steps.flat_map(|step| step.id.as_bytes()).copied().collect::<Vec<_>>())
    }

    /// The steps' labels as the command line writes a list.
    pub fn list(&self) -> String {
        let labels: Vec<_> = self.steps.iter().map(|step| step.label.as_str()).collect();
        if labels.is_empty() { self.empty_list().into() } else { labels.join(",") }
    }

    /// What to call it when it has no steps. A program need not play at random then.
    pub fn empty_list(&self) -> &'static str {
        if self.host.is_some() { "nothing" } else { "random" }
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
