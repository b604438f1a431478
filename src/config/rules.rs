//! `[rules]`, and `--rules`, which overrides it.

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
    let keys: Vec<_> = params.iter().map(|param| param.name).collect();
    if let Some(fields) = table.and_then(|table| table.fields(&keys)) {
        for Param { name, range, .. } in params {
            if let Some(value) = fields.get(name).and_then(|value| value.within(range)) {
                rules.set(name, value);
            }
        }
    }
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
