//! A player as a plan describes it and a result folder stores it. [`Recipes`] knows how to build one.
//!
//! [`Recipes`]: super::Recipes

use itertools::Itertools;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Edit;
use crate::base::id::Id;
use crate::programs::Branch;

/// A named list of tactics.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(from = "StoredPlayer", into = "StoredPlayer")]
pub(crate) struct Player {
    pub name: String,
    /// The user's own words, or ours for a built-in player.
    pub description: String,
    pub steps: Vec<Arc<Step>>,
    /// Whether it is left out when it proves broken, where another player would stop the run.
    pub excludable: bool,
    pub kind: PlayerKind,
    /// For a study's variant of an excludable player: that player, who is left out if this breaks.
    pub owner: Option<(String, Id)>,
    /// For a player that a search makes by turning a program's parameters: the step that the program is in
    /// the plan, whose edition its games belong to.
    pub origin: Option<Id>,
    /// For a roster's player, its own id, which none of its variants has. Only dealing needs it, so it isn't stored.
    pub entrant: Option<Id>,
}

/// Who turns a player's steps into a move.
#[derive(Clone, Debug)]
pub(crate) enum PlayerKind {
    /// We ask the steps in turn.
    List,
    /// Its one step is an outside program, with no tactics that we know of.
    Program,
    /// The steps are this program's own tactics, or its branches. It is told them, and combines them in its own way.
    Hosted(Arc<Step>),
}

/// A player as result folders hold it.
#[derive(Serialize, Deserialize)]
struct StoredPlayer {
    name: String,
    description: String,
    steps: Vec<Arc<Step>>,
    excludable: bool,
    is_outside: bool,
    owner: Option<(String, Id)>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    host: Option<Arc<Step>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    origin: Option<Id>,
}

impl From<Player> for StoredPlayer {
    fn from(player: Player) -> Self {
        let (is_outside, host) = (player.is_program(), player.host().cloned());
        let Player { name, description, steps, excludable, owner, origin, .. } = player;
        Self { name, description, steps, excludable, is_outside, owner, host, origin }
    }
}

impl From<StoredPlayer> for Player {
    fn from(stored: StoredPlayer) -> Self {
        let StoredPlayer { name, description, steps, excludable, owner, origin, .. } = stored;
        let kind = match stored.host {
            Some(host) => PlayerKind::Hosted(host),
            None if stored.is_outside => PlayerKind::Program,
            None => PlayerKind::List,
        };
        Self { name, description, steps, excludable, kind, owner, origin, entrant: None }
    }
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
    /// The condition that its entry in the list gives it, unless its label says that already.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub when: Option<String>,
    pub id: Id,
    #[serde(default, rename = "nature", skip_serializing_if = "StepKind::is_tactic")]
    pub kind: StepKind,
    /// For a program: its branches, those that it can't do without too.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub branches: Vec<Branch>,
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
            kind: PlayerKind::List,
            owner: None,
            origin: None,
            entrant: None,
        }
    }

    /// Stands for the opponent in a game with one team. No real player has an empty name.
    pub fn nobody() -> Arc<Self> {
        Arc::new(Self::new("", Vec::new()))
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
        let kind = self.host().cloned().map_or(PlayerKind::List, PlayerKind::Hosted);
        Self { kind, ..Self::new(name, steps) }
    }

    /// The same list after one edit.
    pub fn edited(&self, name: impl Into<String>, edit: &Edit<Arc<Step>>) -> Arc<Self> {
        Arc::new(self.with_steps(name, edit.apply(&self.steps)))
    }

    pub fn is_entrant(&self) -> bool {
        self.entrant.is_some_and(|id| id == self.id())
    }

    /// Whether it is nothing but an outside program.
    pub fn is_program(&self) -> bool {
        !matches!(self.kind, PlayerKind::List)
    }

    /// Whether its steps are a program's own tactics.
    pub fn is_hosted(&self) -> bool {
        self.host().is_some()
    }

    fn host(&self) -> Option<&Arc<Step>> {
        let PlayerKind::Hosted(host) = &self.kind else { return None };
        Some(host)
    }

    /// The steps that a study can take out. A program's one step is not among them.
    pub fn tactics(&self) -> &[Arc<Step>] {
        if matches!(self.kind, PlayerKind::Program) { &[] } else { &self.steps }
    }

    /// The steps that pegout itself asks in turn, and counts.
    pub fn asked(&self) -> &[Arc<Step>] {
        self.host().map_or(&self.steps, std::slice::from_ref)
    }

    /// Whether it is one program, with no tactics that we know of.
    pub fn is_opaque(&self) -> bool {
        match (&self.kind, &self.steps[..]) {
            (PlayerKind::Program, _) => true,
            (PlayerKind::List, [only]) => only.kind == StepKind::Program,
            _ => false,
        }
    }

    /// The branches of the program that it is.
    pub fn branches(&self) -> &[Branch] {
        self.asked().first().filter(|_| self.is_program()).map_or(&[], |program| &program.branches)
    }

    /// Whether its steps are branches, whose order is fixed.
    pub fn has_branches(&self) -> bool {
        self.is_hosted() && !self.branches().is_empty()
    }

    /// Whether one of its program's branches is switched off.
    pub fn lacks(&self, branch: &Branch) -> bool {
        !branch.is_needed && self.steps.iter().all(|step| step.label != branch.name)
    }

    /// What its steps are called.
    pub fn noun(&self) -> &'static str {
        if self.has_branches() { "branch" } else { "tactic" }
    }

    /// The same for any two players that are defined alike, whatever they are called.
    pub fn id(&self) -> Id {
        let own = if self.has_branches() { &[] } else { &self.steps[..] };
        let steps = self.host().into_iter().chain(own).flat_map(|step| step.id.as_bytes()).copied();
        // With all its branches a player is just its program, and has that program's stored games.
        let off =
            self.branches().iter().filter(|it| self.lacks(it)).flat_map(Branch::numbers).sorted();
        Id::of_bytes(
            &steps.chain(off.flat_map(|number| (number as u32).to_le_bytes())).collect_vec(),
        )
    }

    /// The steps' labels with commas between them, each with any condition.
    pub fn list(&self) -> String {
        self.written(|step| step.label.clone())
    }

    /// The same with every parameter, those of its program too.
    pub fn list_in_full(&self) -> String {
        let of_program = self.host().filter(|host| !host.parameters.is_empty());
        self.written(Step::with_parameters)
            + &of_program.map(|host| format!(" with {}", host.parameters)).unwrap_or_default()
    }

    fn written(&self, name: fn(&Step) -> String) -> String {
        let mut labels = self.steps.iter().map(|step| step.with_condition(name(step)));
        if self.steps.is_empty() { self.empty_list().into() } else { labels.join(",") }
    }

    /// What to call it when it has no steps. A program need not play at random then.
    pub fn empty_list(&self) -> &'static str {
        if self.is_hosted() { "nothing" } else { "random" }
    }
}

impl Step {
    /// Some name for it, as `force-knock when first_drop`.
    pub fn with_condition(&self, name: String) -> String {
        self.when.iter().fold(name, |name, when| format!("{name} when {when}"))
    }

    /// As the command line writes it: `majority(at_least=4)`.
    pub fn with_parameters(&self) -> String {
        match self.parameters.replace(" = ", "=").replace(", ", ",") {
            none if none.is_empty() => self.label.clone(),
            parameters => format!("{}({parameters})", self.label),
        }
    }
}
