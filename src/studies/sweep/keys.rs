//! `[[sweep]]`: a player or the rules at each of some values.

use std::sync::Arc;

use itertools::Itertools;

use super::{Sweep, SweepPoint};
use crate::base::diagnostic::Mistake;
use crate::base::{limits, names};
use crate::config::{Definitions, Fields, Node, rules};
use crate::engine::{Range, Settings, Value};
use crate::player::{ParamRef, Player};
use crate::studies::common::{Study, measure};

/// What `vary` names.
enum Target {
    Rule(String, Range),
    Parameter(ParamRef),
}

pub const KEYS: &[&str] = &["player", "vary", "values", "against", "measure", "better"];

pub fn read(definitions: &Definitions, fields: &Fields<'_>) -> Option<Box<dyn Study>> {
    let against = definitions.read_against(fields);
    let player = fields.require("player").and_then(|player| definitions.read_one(player));
    let (vary, values) = (fields.require("vary"), fields.require("values"));
    let metric = measure::read(definitions, fields);
    let player = player?;
    let (vary, target) = find_target(definitions, &player, vary?)?;
    let are_alike =
        |a: &SweepPoint, b: &SweepPoint| a.player.id() == b.player.id() && a.rules == b.rules;
    let mut points: Vec<SweepPoint> = Vec::new();
    for node in values?.some_elements(limits::SWEEP_VALUES) {
        match point(definitions, &player, &against, &target, node) {
            Ok(point) if points.iter().any(|other| are_alike(other, &point)) => {
                node.mistake(format!("the value {} is given twice", point.value));
            }
            Ok(point) => points.push(point),
            Err(mistake) => node.note(mistake),
        }
    }
    Some(Box::new(Sweep { player, vary, points, against, metric }))
}

/// The target, and its name as we spell it.
fn find_target(
    definitions: &Definitions,
    player: &Player,
    vary: &Node<'_>,
) -> Option<(String, Target)> {
    let params = definitions.recipes.params(player).into_iter();
    let mut targets: Vec<_> = params.map(|it| (it.name.clone(), Target::Parameter(it))).collect();
    let (text, game) = (vary.text()?, definitions.game.index());
    // A referee's rules aren't listed, so one is taken as it is written.
    let keys = game.rules.iter().map(|rule| rule.name).chain(text.strip_prefix("rules."));
    let found = keys.unique().filter_map(|key| rules::find(game, key));
    targets.extend(
        found.map(|(name, range)| (format!("rules.{name}"), Target::Rule(name.into(), range))),
    );
    let index = targets.iter().position(|(name, _)| names::same(name, text));
    if index.is_none() {
        let hint = names::hint(text, targets.iter().map(|(name, _)| name.as_str()));
        let name = &player.name;
        let message = format!(
            "`{text}` is neither a rule nor a parameter of {name} or of one of its tactics"
        );
        vary.mistake_with_help(message, hint);
    }
    Some(targets.swap_remove(index?))
}

fn point(
    definitions: &Definitions,
    player: &Player,
    against: &[Arc<Player>],
    target: &Target,
    node: &Node<'_>,
) -> Result<SweepPoint, Mistake> {
    let mistake = |message| Mistake::new(node.span.clone(), message);
    let mut rules = Settings::clone(&definitions.rules);
    let (name, changed) = match target {
        Target::Rule(name, range) => {
            let value = node.value().and_then(|value| range.admit(value));
            rules.set(name, value.ok_or_else(|| mistake(format!("`{name}` must be {range}")))?);
            definitions.game.check_rules(&rules).map_err(mistake)?;
            (&name[..], None)
        }
        Target::Parameter(param) => {
            (&param.name[..], Some((param, definitions.admit(player, param, node)?)))
        }
    };
    let admitted = changed.as_ref().map(|(_, value)| value).or(rules.get(name));
    let whole = admitted.filter(|value| matches!(value, Value::Int(_)));
    let value = whole.or(node.value()).cloned().unwrap_or(Value::Int(0));
    let name = format!("{}-with-{name}={value}", player.name);
    let params = changed.iter().map(|(param, to)| (*param, to));
    let player = definitions.recipes.with_params(player, name, params);
    for recipe in against.iter().chain([&player]).flat_map(|it| definitions.recipes.within(it)) {
        definitions.check(&recipe, &rules).map_err(mistake)?;
    }
    Ok(SweepPoint { value, rules: Arc::new(rules), player })
}
