//! What a step is made from, free of any game's types.

use itertools::Itertools;
use std::sync::Arc;

use serde_json::json;

use super::expression::{Expression, Goal};
use super::{Player, Step, StepKind};
use crate::base::id::Id;
use crate::engine::{Range, Settings, TacticInfo, Value};
use crate::programs::Program;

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
    /// Its settings are the program's parameters.
    Program(Arc<Program>),
    /// A tactic inside a program.
    Own {
        program: Arc<Program>,
        code: String,
        description: String,
    },
    /// One of a program's branches, by its index.
    Branch(Arc<Program>, usize),
    Player(Arc<Player>),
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

    /// Whether it is a program or a search, which takes far longer than a rule of thumb.
    pub fn is_slow(&self) -> bool {
        match &self.kind {
            Kind::Listed(info) => info.is_slow,
            Kind::Program(_) => true,
            Kind::Written { .. } | Kind::Own { .. } | Kind::Branch(..) | Kind::Player(_) => false,
        }
    }

    /// What a plan knows of it.
    pub fn describe(&self, label: String) -> Step {
        let given =
            self.settings.key().into_iter().filter(|(_, value)| !value.to_string().is_empty());
        let parameters: Vec<_> = given.map(|(name, value)| format!("{name} = {value}")).collect();
        let is_plain = label.split('#').next() == self.name.split('#').next();
        Step {
            when: self
                .when
                .as_ref()
                .filter(|_| is_plain)
                .map(|when| when.text().split_whitespace().join(" ")),
            label,
            parameters: parameters.join(", "),
            keeps: self.keeps(),
            situation: self.situation(),
            id: self.id(),
            kind: match &self.kind {
                Kind::Own { code, .. } => StepKind::Own(code.clone()),
                Kind::Player(player) if player.is_program() => StepKind::Program,
                Kind::Branch(program, index) => StepKind::Own(program.branches()[*index].code()),
                _ => StepKind::Tactic,
            },
            branches: match &self.kind {
                Kind::Program(program) => program.branches().into(),
                _ => Vec::new(),
            },
        }
    }

    fn id(&self) -> Id {
        let text = |when: &Option<Expression>| when.as_ref().map(|when| when.text().to_owned());
        let kind = match &self.kind {
            Kind::Listed(info) => json!(["listed", info.name, info.revision]),
            Kind::Written { goal, when, .. } => json!(["written", goal_words(goal), text(when)]),
            // A referee may make a player from its name alone.
            Kind::Program(program) if program.name_in_referee().is_some() => {
                json!([
                    "seated",
                    program.fingerprint(),
                    program.whole().tactics,
                    program.name_in_referee()
                ])
            }
            Kind::Program(program) => match &program.whole().tactics {
                // Its edition is found with this list, so a host is shared with no other.
                Some(tactics) => json!(["host", program.fingerprint(), tactics]),
                None => json!(["program", program.fingerprint()]),
            },
            Kind::Own { program, code, .. } => json!(["own", program.fingerprint(), code]),
            Kind::Branch(program, index) => {
                json!([
                    "branch",
                    program.fingerprint(),
                    program.branches()[*index].numbers().collect_vec()
                ])
            }
            Kind::Player(player) => json!(["player", player.id()]),
        };
        let settings = self.settings.key().into_iter().map(|(name, value)| match value {
            Value::File { bytes, .. } => json!([name, Id::of_bytes(bytes)]),
            value => json!([name, value]),
        });
        Id::of(&(kind, settings.collect::<Vec<_>>(), text(&self.when)))
    }

    fn keeps(&self) -> String {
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
            Kind::Own { description, .. } => description.clone(),
            Kind::Branch(program, index) => program.branches()[*index].description.clone(),
            Kind::Player(player) => format!("the choice of the player {}", player.name),
        }
    }

    fn situation(&self) -> String {
        let own = match &self.kind {
            Kind::Listed(info) => Some(info.situation).filter(|words| !words.is_empty()),
            Kind::Written { when, .. } => when.as_ref().map(Expression::text),
            Kind::Program(_) | Kind::Own { .. } | Kind::Branch(..) | Kind::Player(_) => None,
        };
        self.when.iter().map(Expression::text).chain(own).join(", and ")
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
