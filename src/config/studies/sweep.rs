//! `[[sweep]]`: a player or the rules at each of some values.

use std::sync::Arc;

use serde_json::{Value as Json, json};

use super::Syntax;
use crate::base::diagnostic::Mistake;
use crate::base::names;
use crate::config::definitions::Definitions;
use crate::config::document::Node;
use crate::config::entries::Given;
use crate::config::fields::Fields;
use crate::config::inside;
use crate::engine::{Param, Settings, Value};
use crate::plan::limits;
use crate::plan::{Design, Sweep, SweepPoint};
use crate::player::{Player, Recipe};

pub const SYNTAX: Syntax =
    Syntax { table: "sweep", keys: &["player", "vary", "values", "against"], read };

/// What `vary` names.
enum Target<'a> {
    Rule(&'a Param),
    /// A place in the player's list, and a parameter of the tactic there.
    Parameter(usize, String),
    /// A parameter of the program that the player is.
    Own(String),
}

fn read(definitions: &Definitions, fields: &Fields<'_>) -> Option<Design> {
    let against = definitions.read_against(fields);
    let player = fields.require("player").and_then(|player| definitions.read_one(player));
    let (vary, values) = (fields.require("vary"), fields.require("values"));
    let player = player?;
    let (vary, target) = find_target(definitions, &player, vary?)?;
    let mut points: Vec<SweepPoint> = Vec::new();
    for node in values?.some_elements(limits::SWEEP_VALUES) {
        match point(definitions, &player, &against, &target, node) {
            Ok(point)
                if points.iter().any(|other| {
                    other.player.id() == point.player.id() && other.rules == point.rules
                }) =>
            {
                node.mistake(format!("the value {} is given twice", point.value));
            }
            Ok(point) => points.push(point),
            Err(mistake) => node.note(mistake),
        }
    }
    Some(Design::Sweep(Sweep { player, vary, points, against }))
}

/// The target, and its name as we spell it.
fn find_target<'a>(
    definitions: &'a Definitions,
    player: &Player,
    vary: &Node<'_>,
) -> Option<(String, Target<'a>)> {
    let mut targets = Vec::new();
    for (place, step) in player.asked().iter().enumerate() {
        for (param, _) in definitions.recipes.of(step).ranges() {
            targets.push(match player.is_outside {
                true => (param.into(), Target::Own(param.into())),
                false => {
                    (format!("{}.{param}", step.label), Target::Parameter(place, param.into()))
                }
            });
        }
    }
    let rules = definitions.game.index().rules.iter();
    targets.extend(rules.map(|rule| (format!("rules.{}", rule.name), Target::Rule(rule))));
    let text = vary.text()?;
    let place = targets.iter().position(|(name, _)| names::same(name, text));
    if place.is_none() {
        let hint = names::hint(text, targets.iter().map(|(name, _)| name.as_str()));
        vary.mistake_with_help(
            format!(
                "`{text}` is neither a rule nor a parameter of {} or of one of its tactics",
                player.name
            ),
            hint,
        );
    }
    Some(targets.swap_remove(place?))
}

fn point(
    definitions: &Definitions,
    player: &Player,
    against: &[Arc<Player>],
    target: &Target<'_>,
    node: &Node<'_>,
) -> Result<SweepPoint, Mistake> {
    let mistake = |message| Mistake::new(node.span.clone(), message);
    let (mut rules, mut steps) = (Settings::clone(&definitions.rules), player.asked().to_vec());
    let name = match target {
        Target::Rule(Param { name, range, .. }) => {
            let value = node.value().and_then(|value| range.admit(value));
            rules.set(name, value.ok_or_else(|| mistake(format!("`{name}` must be {range}")))?);
            definitions.game.check_rules(&rules).map_err(mistake)?;
            name.to_string()
        }
        Target::Parameter(place, name) => {
            let mut recipe = Recipe::clone(&definitions.recipes.of(&steps[*place]));
            let given =
                Given { name: name.clone(), value: node.value().cloned(), span: node.span.clone() };
            definitions.set(&mut recipe, &given)?;
            steps[*place] = definitions.recipes.step(steps[*place].label.clone(), recipe);
            format!("{}.{name}", steps[*place].label)
        }
        Target::Own(name) => {
            let mut recipe = Recipe::clone(&definitions.recipes.of(&steps[0]));
            let value = inside::admit(recipe.settings.get(name).expect("it was found there"), node);
            recipe
                .settings
                .set(name, value.map_err(|kind| mistake(format!("`{name}` must be {kind}")))?);
            steps[0] = definitions.recipes.step(steps[0].label.clone(), recipe);
            name.clone()
        }
    };
    let value = node.value().cloned().unwrap_or(Value::Int(0));
    let name = format!("{}-with-{name}={value}", player.name);
    let player = match player.host {
        Some(_) => {
            Arc::new(Player { host: steps.pop(), ..Player::new(name, player.steps.clone()) })
        }
        None => player.variant(name, steps),
    };
    for recipe in
        against.iter().chain([&player]).flat_map(|player| definitions.recipes.within(player))
    {
        definitions.check(&recipe, &rules).map_err(mistake)?;
    }
    Ok(SweepPoint { value, rules: Arc::new(rules), player })
}

pub fn resolved(Sweep { player, vary, points, against }: &Sweep) -> Json {
    let values: Vec<_> = points.iter().map(|point| &point.value).collect();
    json!({ "player": player.name, "vary": vary, "values": values, "against": crate::config::resolved::names(against) })
}
