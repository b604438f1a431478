//! A player as a config resolves it, free of any game's types.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::bots::Program;
use crate::engine::{Range, Settings, TacticInfo, Value};
use crate::expression::{Expression, Goal};
use crate::id::Id;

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
#[derive(Clone, Debug, Serialize, Deserialize)]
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
    /// Absent from a step that was read back from a result folder, which is never played.
    #[serde(skip)]
    pub recipe: Option<Recipe>,
}

/// What it takes to build a step.
#[derive(Clone, Debug)]
pub(crate) struct Recipe {
    pub name: String,
    pub kind: Kind,
    pub settings: Settings,
    /// The entry's own condition.
    pub when: Option<Expression>,
}

#[derive(Clone, Debug)]
pub(crate) enum Kind {
    /// A tactic of the game's catalogue.
    Listed(TacticInfo),
    /// A tactic that the config defines.
    Written {
        goal: Goal,
        when: Option<Expression>,
        description: String,
    },
    Program(Arc<Program>),
    Player(Arc<Player>),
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

    /// Every recipe in it, those of players that are its steps too.
    pub fn recipes(&self) -> Vec<&Recipe> {
        let mut recipes = Vec::new();
        for recipe in self.steps.iter().filter_map(|step| step.recipe.as_ref()) {
            recipes.push(recipe);
            if let Kind::Player(inner) = &recipe.kind {
                recipes.extend(inner.recipes());
            }
        }
        recipes
    }

    /// How deep players are steps of players in it; 1 where none is.
    pub fn depth(&self) -> usize {
        let inner = self.steps.iter().filter_map(|step| match &step.recipe.as_ref()?.kind {
            Kind::Player(inner) => Some(inner.depth()),
            _ => None,
        });
        1 + inner.max().unwrap_or(0)
    }

    /// Compiles or finds its outside programs, or says why one of them can't start.
    pub fn prepare(&self) -> Result<(), String> {
        self.programs().try_for_each(|program| program.prepare())
    }

    /// The outside programs that it runs.
    pub fn programs(&self) -> impl Iterator<Item = &Arc<Program>> {
        self.recipes().into_iter().filter_map(|recipe| match &recipe.kind {
            Kind::Program(program) => Some(program),
            _ => None,
        })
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

    /// Steps in order, with `#2` and so on after a name that the list repeats.
    pub fn list(recipes: impl IntoIterator<Item = Recipe>) -> Vec<Arc<Self>> {
        let mut steps: Vec<Arc<Self>> = Vec::new();
        for recipe in recipes {
            let named_alike =
                |step: &&Arc<Self>| step.recipe.as_ref().is_some_and(|r| r.name == recipe.name);
            let label = match steps.iter().filter(named_alike).count() {
                0 => recipe.name.clone(),
                earlier => format!("{}#{}", recipe.name, earlier + 1),
            };
            steps.push(Arc::new(Self::new(label, recipe)));
        }
        steps
    }

    pub fn new(label: String, recipe: Recipe) -> Self {
        let given = recipe.settings.iter().filter(|(_, value)| !value.to_string().is_empty());
        let parameters: Vec<_> = given.map(|(name, value)| format!("{name} = {value}")).collect();
        Self {
            label,
            parameters: parameters.join(", "),
            keeps: recipe.keeps(),
            situation: recipe.situation(),
            id: recipe.id(),
            recipe: Some(recipe),
        }
    }
}

impl Recipe {
    pub fn new(name: impl Into<String>, kind: Kind, settings: Settings) -> Self {
        Self { name: name.into(), kind, settings, when: None }
    }

    /// The parameters that an entry or a sweep may set, with the values that each may take.
    pub fn ranges(&self) -> Vec<(&str, Range)> {
        if let Kind::Listed(info) = &self.kind {
            return info.params.iter().map(|param| (param.name, param.range.clone())).collect();
        }
        let range = |value: &Value| match value {
            Value::Flag(default) => Range::Flag { default: *default },
            _ => Range::Number { default: 0.0, allowed: f64::MIN..=f64::MAX },
        };
        self.settings.iter().map(|(name, value)| (name, range(value))).collect()
    }

    fn id(&self) -> Id {
        let text = |when: &Option<Expression>| when.as_ref().map(|when| when.text().to_owned());
        let kind = match &self.kind {
            Kind::Listed(info) => json!(["listed", info.name, info.revision]),
            Kind::Written { goal, when, .. } => json!(["written", goal_words(goal), text(when)]),
            Kind::Program(program) => json!(["program", program.fingerprint()]),
            Kind::Player(player) => json!(["player", player.id()]),
        };
        let settings = self.settings.iter().map(|(name, value)| match value {
            Value::File { bytes, .. } => json!([name, Id::of_bytes(bytes)]),
            value => json!([name, value]),
        });
        Id::of(&(kind, settings.collect::<Vec<_>>(), text(&self.when)))
    }

    pub fn keeps(&self) -> String {
        match &self.kind {
            Kind::Listed(info) => info.keeps.into(),
            Kind::Written { goal, description, .. } => {
                let (key, text) = goal_words(goal);
                let moves =
                    if key == "keep" { "moves for which" } else { &format!("moves that {key}") };
                let words = if description.is_empty() { "" } else { &format!(" ({description})") };
                format!("{moves} {text}{words}")
            }
            Kind::Program(program) => format!("the choice of the program {}", program.describe()),
            Kind::Player(player) => format!("the choice of the player {}", player.name),
        }
    }

    fn situation(&self) -> String {
        let own = match &self.kind {
            Kind::Listed(info) => Some(info.situation).filter(|words| !words.is_empty()),
            Kind::Written { when, .. } => when.as_ref().map(Expression::text),
            Kind::Program(_) | Kind::Player(_) => None,
        };
        let conditions: Vec<_> = self.when.iter().map(Expression::text).chain(own).collect();
        conditions.join(", and ")
    }
}

/// The config's key for a goal, and its expression.
pub fn goal_words(goal: &Goal) -> (&'static str, &str) {
    match goal {
        Goal::Maximise(expression) => ("maximise", expression.text()),
        Goal::Minimise(expression) => ("minimise", expression.text()),
        Goal::Keep(expression) => ("keep", expression.text()),
    }
}
