//! What a config says is inside a program: its own tactics, and its parameters.

use std::sync::Arc;

use super::document::{Item, Node};
use super::fields::Fields;
use super::tactics::read_params;
use crate::base::{limits, names};
use crate::engine::{Settings, Value};
use crate::player::{Kind, Player, PlayerKind, Recipe, Recipes, Step};
use crate::programs::{self, Program, Variant};

pub struct Inside {
    tactics: Option<Vec<OwnTactic>>,
    params: Settings,
}

struct OwnTactic {
    name: String,
    code: String,
    description: String,
}

impl Inside {
    pub fn read(fields: &Fields<'_>) -> Self {
        Self::read_naming(fields, programs::first_word)
    }

    /// A tactic that the config gives no name is called by the part of its code that `name_in` gives.
    pub fn read_naming(fields: &Fields<'_>, name_in: fn(&str) -> &str) -> Self {
        let params = fields.get("params").map(|table| read_params(table, read_value));
        let params = params.unwrap_or_default();
        let mut codes: Vec<_> =
            ["function", "combine"].iter().filter_map(|key| fields.get(key)).collect();
        let tactics = fields.get("tactics").map(|list| {
            let (nodes, tactics): (Vec<_>, _) =
                entries(list).iter().filter_map(|entry| read_tactic(entry, name_in)).unzip();
            codes.extend(nodes);
            tactics
        });
        // Without either key, braces in a `function` are Haskell's alone.
        if fields.get("haskell").is_some() && (tactics.is_some() || fields.get("params").is_some())
        {
            check_holes(&codes, fields.get("params"), &params);
        }
        Self { tactics, params }
    }

    /// Tactics that are known only by name.
    pub fn of_names(names: &[&str]) -> Self {
        let tactic = |&name: &&str| OwnTactic {
            name: name.into(),
            code: name.into(),
            description: String::new(),
        };
        Self { tactics: Some(names.iter().map(tactic).collect()), params: Settings::default() }
    }

    pub fn whole(&self) -> Variant {
        let codes = |all: &Vec<OwnTactic>| all.iter().map(|tactic| tactic.code.clone()).collect();
        Variant { tactics: self.tactics.as_ref().map(codes), params: self.params.clone(), off: 0 }
    }

    /// The player that a program with this inside is.
    pub fn player(&self, name: &str, program: Program, recipes: &Recipes) -> Player {
        let program = Arc::new(program);
        let whole = Recipe::new(name, Kind::Program(program.clone()), self.params.clone());
        let whole = recipes.step(name.into(), whole);
        let own = |OwnTactic { name, code, description }: &OwnTactic| {
            let given = Some(description.clone()).filter(|words| !words.is_empty());
            let description = given.or_else(|| program.describe_tactic(code)).unwrap_or_default();
            let kind = Kind::Own { program: program.clone(), code: code.clone(), description };
            Recipe::new(name, kind, Settings::default())
        };
        let branches =
            program.branches().iter().enumerate().filter(|(_, branch)| !branch.is_needed);
        let branches = branches.map(|(index, branch)| {
            Recipe::new(&branch.name, Kind::Branch(program.clone(), index), Settings::default())
        });
        let steps = recipes.steps(self.tactics.iter().flatten().map(own).chain(branches).collect());
        if steps.is_empty() && self.tactics.is_none() {
            return Player { kind: PlayerKind::Program, ..Player::new(name, vec![whole]) };
        }
        Player { kind: PlayerKind::Hosted(whole), ..Player::new(name, steps) }
    }
}

/// A value for a parameter of a program, if it is of the default's kind. A whole number's may be a
/// fraction, since `weight = 1` needn't mean that it can't.
pub fn admit(default: &Value, node: &Node<'_>) -> Result<Value, &'static str> {
    match (default, node.value()) {
        (Value::Number(_), Some(Value::Int(int))) => Ok(Value::Number(*int as f64)),
        // NumPy gives whole numbers as 3.0, which a program that counts with them would refuse.
        (Value::Int(_), Some(&Value::Number(whole))) if whole == whole as i64 as f64 => {
            Ok(Value::Int(whole as i64))
        }
        (Value::Int(_) | Value::Number(_), Some(Value::Number(number))) if number.is_finite() => {
            Ok(Value::Number(*number))
        }
        (Value::Int(_), Some(value @ Value::Int(_)))
        | (Value::Flag(_), Some(value @ Value::Flag(_)))
        | (Value::Text(_), Some(value @ Value::Text(_))) => Ok(value.clone()),
        (Value::Int(_) | Value::Number(_), _) => Err("a number"),
        (Value::Flag(_), _) => Err("true or false"),
        (Value::Text(_) | Value::Nested(_) | Value::File { .. }, _) => Err("text in quotes"),
    }
}

/// Those of a program's own tactics that a list names.
pub fn pick(player: &Player, list: &Node<'_>) -> Vec<Arc<Step>> {
    let find = |node: &Node<'_>| {
        let (name, steps) = (node.text()?, || player.steps.iter());
        let exact = steps().find(|step| step.label == name);
        let found = exact.or_else(|| steps().find(|step| names::same(&step.label, name)));
        // A branch that is needed is in every list anyway.
        if found.is_none() && !player.branches().iter().any(|it| names::same(&it.name, name)) {
            node.mistake_with_help(
                format!("`{name}` is not one of the tactics inside `{}`", player.name),
                names::hint(name, steps().map(|step| step.label.as_str())),
            );
        }
        found.cloned()
    };
    list.elements(limits::TACTICS).iter().filter_map(find).collect()
}

fn entries<'a>(list: &'a Node<'a>) -> &'a [Node<'a>] {
    if matches!(list.value(), Some(Value::Text(_))) {
        list.mistake_with_help(
            "a program's `tactics` must be a list",
            r#"write each in its own quotes: ["win", "highest"]"#,
        );
        return &[];
    }
    list.elements(limits::TACTICS)
}

/// The tactic, and the node that holds its code.
fn read_tactic<'a>(
    entry: &'a Node<'a>,
    name_in: fn(&str) -> &str,
) -> Option<(&'a Node<'a>, OwnTactic)> {
    let (node, name, description) = match entry.item {
        Item::Table(_) => {
            let fields = entry.fields(&["use", "name", "description"])?;
            (fields.require("use")?, fields.text("name"), fields.text("description"))
        }
        _ => (entry, String::new(), String::new()),
    };
    let code = node.text()?.trim();
    let name = if name.trim().is_empty() { name_in(code) } else { name.trim() };
    if code.is_empty() || name.contains(char::is_control) {
        entry.mistake("a tactic can't be empty, and its name must be on one line");
    }
    Some((node, OwnTactic { name: name.into(), code: code.into(), description }))
}

fn read_value(node: &Node<'_>) -> Value {
    let value = node.value().and_then(|value| admit(value, node).ok());
    value.unwrap_or_else(|| {
        node.mistake(format!("`{}` must be a number, true or false, or text", node.key));
        Value::Int(0)
    })
}

/// Each `{name}` must be a parameter, and each parameter be used, or a sweep of it would mislead.
fn check_holes(codes: &[&Node<'_>], table: Option<&Node<'_>>, params: &Settings) {
    let mut used = Vec::new();
    for (node, code) in codes.iter().filter_map(|node| Some((node, node.text()?))) {
        for (_, name) in programs::holes(code) {
            if params.get(name).is_none() {
                let help = match table {
                    Some(_) => names::hint(name, params.iter().map(|(name, _)| name)),
                    None => format!("give it a value: params = {{ {name} = 0.5 }}"),
                };
                node.mistake_with_help(format!("`params` has no `{name}`"), help);
            }
            used.push(name);
        }
    }
    let Some(Node { item: Item::Table(declared), .. }) = table else { return };
    for param @ Node { key, .. } in declared {
        if !used.contains(&key.as_str()) && !param.follows_mistakes() {
            let help = format!(
                "write {{{key}}} where its value goes, in `tactics`, `combine` or `function`"
            );
            param.key_mistake(format!("the parameter `{key}` is never used"), help);
        }
    }
}
