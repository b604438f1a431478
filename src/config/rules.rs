//! `[rules]`, and what overrides it: `--rules`.

use itertools::Itertools;

use super::document::{Item, Node};
use super::entries::parse_value;
use crate::base::error::{Error, Result};
use crate::base::names;
use crate::engine::{AnyCatalogue, Index, Param, Range, Settings, Value};

/// `overrides` is as `hand_size=7,chip_out_point=true`, or empty.
pub fn read(
    game: &dyn AnyCatalogue,
    table: Option<&Node<'_>>,
    overrides: &str,
) -> Result<Settings> {
    let params = game.index().rules;
    let mut rules = Settings::defaults(params);
    table.inspect(|table| _ = set_from(table, game.index(), &mut rules));
    let refuse = |cause| Error::Input(format!("--rules: {cause}"));
    apply(overrides, game, &mut rules).map_err(refuse)?;
    match (game.check_rules(&rules), table) {
        (Ok(()), _) => Ok(rules),
        (Err(cause), _) if !overrides.is_empty() => Err(refuse(cause)),
        (Err(cause), table) => {
            table.inspect(|table| table.mistake(cause));
            Ok(Settings::defaults(params))
        }
    }
}

/// Gives each rule that it sets as `--rules` is written.
pub fn set_from(table: &Node<'_>, game: &Index, rules: &mut Settings) -> Vec<String> {
    if game.is_refereed {
        // The order in which they are written must not make other games of them.
        let entries = table.entries().unwrap_or_default().iter().sorted_by_key(|node| &node.key);
        return entries.filter_map(|node| Some(set(rules, &node.key, any_value(node)?))).collect();
    }
    let params = game.rules;
    let keys: Vec<_> = params.iter().map(|param| param.name).collect();
    let Some(fields) = table.fields(&keys) else { return Vec::new() };
    let set_given = |Param { name, range, .. }: &Param| {
        Some(set(rules, name, fields.get(name)?.within(range)?))
    };
    params.iter().filter_map(set_given).collect()
}

fn set(rules: &mut Settings, name: &str, value: Value) -> String {
    let written = format!("{name}={value}");
    rules.set(name, value);
    written
}

fn any_value(node: &Node<'_>) -> Option<Value> {
    fn json(node: &Node<'_>) -> Option<serde_json::Value> {
        match &node.item {
            Item::List(nodes) => nodes.iter().map(json).collect(),
            Item::Table(nodes) => {
                nodes.iter().map(|it| Some((it.key.clone(), json(it)?))).collect()
            }
            _ => serde_json::to_value(node.within(&Range::Any)?).ok(),
        }
    }
    if node.value().is_some() { node.within(&Range::Any) } else { json(node).map(Value::Nested) }
}

/// A rule's name as the game spells it, and what it may be set to.
pub fn find<'a>(game: &Index, key: &'a str) -> Option<(&'a str, Range)> {
    let known = game.rules.iter().find(|rule| names::same(rule.name, key));
    let any = (game.is_refereed && !key.is_empty()).then_some((key, Range::Any));
    known.map(|rule| (rule.name, rule.range.clone())).or(any)
}

/// These rules, with some changed as by `--rules`.
pub fn changed(
    game: &dyn AnyCatalogue,
    rules: &Settings,
    overrides: &str,
) -> Result<Settings, String> {
    let mut rules = rules.clone();
    apply(overrides, game, &mut rules).map(|()| rules)
}

fn apply(overrides: &str, game: &dyn AnyCatalogue, rules: &mut Settings) -> Result<(), String> {
    let (game, mut given) = (game.index(), Vec::new());
    for part in overrides.split(',').map(str::trim).filter(|part| !part.is_empty()) {
        let (key, value) = part.split_once('=').unwrap_or((part, ""));
        let key = key.trim();
        let Some((name, range)) = find(game, key) else {
            let hint = names::hint(key, game.rules.iter().map(|rule| rule.name));
            return Err(format!("{} has no rule `{}`; {hint}", game.name, key.escape_debug()));
        };
        if given.contains(&name) {
            return Err(format!("`{name}` is given twice"));
        }
        let value = Some(value.trim()).filter(|it| !it.is_empty());
        let value = value.and_then(|it| range.admit(&parse_value(it))).ok_or_else(|| {
            format!("`{name}` must be {range}, as in {name}={}", range.default_value())
        })?;
        rules.set(name, value);
        given.push(name);
    }
    Ok(())
}
