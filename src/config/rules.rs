//! `[rules]`, and what overrides it: `--rules`.

use super::document::Node;
use super::entries::parse_value;
use crate::base::error::{Error, Result};
use crate::base::names;
use crate::engine::{AnyCatalogue, Param, Settings};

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

/// Gives each rule that it sets as `--rules` is written.
pub fn set_from(table: &Node<'_>, params: &[Param], rules: &mut Settings) -> Vec<String> {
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
        let rule = game.rules.iter().find(|rule| names::same(rule.name, key));
        let Some(Param { name, range, .. }) = rule else {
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
