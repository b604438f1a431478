//! `[rules]`, and what overrides it: `--rules`, and a study's `under`.

use std::sync::Arc;

use super::definitions::Definitions;
use super::document::Node;
use super::entries::parse_value;
use crate::base::error::{Error, Result};
use crate::base::names;
use crate::engine::{AnyCatalogue, Param, Settings};
use crate::plan::{RuleSet, limits};
use crate::player::Player;

/// `overrides` is as `hand_size=7,chip_out_point=true`, or empty.
pub fn read(
    game: &dyn AnyCatalogue,
    table: Option<&Node<'_>>,
    overrides: &str,
) -> Result<Settings> {
    let params = game.index().rules;
    let mut rules = Settings::defaults(params);
    table.inspect(|table| _ = set_from(table, params, &mut rules));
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

/// An ablation's `under`. Each table changes the config's own rules.
pub fn read_sets(
    definitions: &Definitions,
    list: &Node<'_>,
    players: &[&Arc<Player>],
) -> Vec<RuleSet> {
    let mut sets: Vec<RuleSet> = Vec::new();
    for table in list.some_elements(limits::RULE_SETS) {
        let mut rules = Settings::clone(&definitions.rules);
        let given = set_from(table, definitions.game.index().rules, &mut rules);
        let mut recipes = players.iter().flat_map(|player| definitions.recipes.within(player));
        let checked = definitions.game.check_rules(&rules).and_then(|()| {
            recipes.try_for_each(|recipe| definitions.check(&recipe, &rules).map(drop))
        });
        checked.unwrap_or_else(|cause| table.mistake(cause));
        // With `--rules`, two that were written differently may come to the same.
        if sets.iter().any(|set| *set.rules == rules) {
            continue;
        }
        let label = if rules == *definitions.rules { String::new() } else { given.join(",") };
        sets.push(RuleSet { label, rules: Arc::new(rules) });
    }
    sets
}

/// Gives each rule that it sets as `--rules` is written.
fn set_from(table: &Node<'_>, params: &[Param], rules: &mut Settings) -> Vec<String> {
    let keys: Vec<_> = params.iter().map(|param| param.name).collect();
    let Some(fields) = table.fields(&keys) else { return Vec::new() };
    let set = |Param { name, range, .. }: &Param| {
        let value = fields.get(name)?.within(range)?;
        let written = format!("{name}={value}");
        rules.set(name, value);
        Some(written)
    };
    params.iter().filter_map(set).collect()
}

fn apply(overrides: &str, game: &dyn AnyCatalogue, rules: &mut Settings) -> Result<(), String> {
    let (game, mut given) = (game.index(), Vec::new());
    for part in overrides.split(',').map(str::trim).filter(|part| !part.is_empty()) {
        let (key, value) = part.split_once('=').unwrap_or((part, ""));
        let key = key.trim();
        let Some(Param { name, range, .. }) =
            game.rules.iter().find(|rule| names::same(rule.name, key))
        else {
            let hint = names::hint(key, game.rules.iter().map(|rule| rule.name));
            return Err(format!("{} has no rule `{}`; {hint}", game.name, key.escape_debug()));
        };
        if given.contains(name) {
            return Err(format!("`{name}` is given twice"));
        }
        let value = range.admit(&parse_value(value.trim())).ok_or_else(|| {
            format!("`{name}` must be {range}, as in {name}={}", range.default_value())
        })?;
        rules.set(name, value);
        given.push(name);
    }
    Ok(())
}
