//! `[tactics.NAME]`: tactics written as expressions.

use super::definitions::Definitions;
use super::document::Node;
use crate::base::{limits, names};
use crate::engine::{Formula, Index, Settings, Value};
use crate::player::expression::{Expression, Goal, Role};
use crate::player::{Kind, Player, Recipe};

const KEYS: &[&str] = &["description", "params", "when", "maximise", "minimise", "keep"];
/// The keys that an entry in a list of tactics has for itself.
const RESERVED: [&str; 3] = ["use", "player", "when"];

impl Definitions {
    pub fn read_tactics(&mut self, table: Option<&Node<'_>>) {
        let tactics = table.and_then(Node::entries).unwrap_or_default();
        for tactic in tactics.iter().take(limits::WRITTEN_OUT) {
            if self.own_tactics.iter().any(|other| names::same(&other.name, &tactic.key)) {
                tactic.key_mistake(
                    format!("the tactic `{}` is defined twice", tactic.key),
                    "letter case, `-` and `_` don't tell tactics apart",
                );
            } else if tactic.key.trim().is_empty() || tactic.key.contains([',', '(', ')']) {
                tactic.key_mistake(
                    "a tactic's name can't be empty, or hold a comma or a bracket",
                    "lists of tactics use those",
                );
            }
            let recipe = self.read_tactic(tactic);
            self.own_tactics.push(recipe);
        }
        if let Some(extra) = tactics.get(limits::WRITTEN_OUT) {
            extra.mistake(format!("a config may define at most {} tactics", limits::WRITTEN_OUT));
        }
    }

    fn read_tactic(&self, table: &Node<'_>) -> Recipe {
        let fields = table.fields(KEYS);
        let params = fields.as_ref().and_then(|fields| fields.get("params"));
        let params = params.map(|table| read_params(table, read_value)).unwrap_or_default();
        let kind = fields.and_then(|fields| {
            let expression = |node: &Node<'_>, role| self.expression(node, role, &params);
            let when = fields.get("when").and_then(|when| expression(when, Role::When));
            let goal = match fields.one_of(&["maximise", "minimise", "keep"])? {
                ("maximise", node) => Goal::Maximise(expression(node, Role::Score)?),
                ("minimise", node) => Goal::Minimise(expression(node, Role::Score)?),
                (_, node) => Goal::Keep(expression(node, Role::Keep)?),
            };
            Some(Kind::Written { goal, when, description: fields.text("description") })
        });
        // A tactic with a mistake keeps its name, so that each use of it isn't reported too.
        let stand_in = || Kind::Player(Player::new("", Vec::new()).into());
        Recipe::new(&table.key, kind.unwrap_or_else(stand_in), params)
    }
}

/// A tactic that a catalogue writes as an expression.
pub fn of_formula(Formula { name, about, maximise, params }: &Formula, index: &Index) -> Recipe {
    let mut settings = Settings::default();
    params.iter().for_each(|&(param, value)| settings.set(param, Value::Number(value)));
    let params: Vec<_> = params.iter().map(|&(param, _)| param).collect();
    let parsed = Expression::parse(maximise, Role::Score, &index.features, &params);
    let goal = Goal::Maximise(parsed.expect("a built-in expression is sound"));
    Recipe::new(*name, Kind::Written { goal, when: None, description: (*about).into() }, settings)
}

/// A table of parameters, each with the value that `read` makes of it.
pub fn read_params(table: &Node<'_>, read: fn(&Node<'_>) -> Value) -> Settings {
    let mut params = Settings::default();
    for param in table.entries().unwrap_or_default() {
        let name = &param.key;
        let is_word = name.starts_with(char::is_alphabetic)
            && name.chars().all(|c| c.is_alphanumeric() || c == '_');
        let is_taken = RESERVED.iter().any(|other| names::same(other, name))
            || params.iter().any(|(other, _)| names::same(other, name));
        if !is_word || is_taken {
            let help = "use letters, digits and `_`, and a name that is not `use`, `player`, `when` or another parameter's";
            param.key_mistake(format!("a parameter can't be called `{name}`"), help);
        }
        params.set(name, read(param));
    }
    params
}

fn read_value(param: &Node<'_>) -> Value {
    match param.value() {
        Some(flag @ Value::Flag(_)) => flag.clone(),
        _ => Value::Number(param.number(f64::MIN..=f64::MAX).unwrap_or_default()),
    }
}
