//! An ablation's `by`: the lists that do without a tactic wherever a condition holds.

use std::sync::Arc;

use super::Situation;
use crate::base::limits;
use crate::config::{Definitions, Item, Node};
use crate::engine::{Settings, Value};
use crate::player::expression::{Expression, Role};
use crate::player::{Kind, Player, Recipe};

pub fn read(definitions: &Definitions, node: &Node<'_>, player: &Arc<Player>) -> Vec<Situation> {
    let conditions = conditions(definitions, node);
    if player.is_opaque() && !conditions.is_empty() {
        let message = format!("`{}` is one program, with no tactics to switch off", player.name);
        node.key_mistake(message, "name its own `tactics`");
    }
    let situation = |(name, condition): (&str, &str)| {
        let list = |step| match player.is_hosted() {
            true => switched_inside(definitions, player, step, name, condition),
            false => switched(definitions, player, step, name, condition),
        };
        let lists = (0..player.steps.len()).map(list).collect::<Result<_, _>>();
        let lists = lists.map_err(|cause| node.mistake(format!("in `{name}`, {cause}"))).ok()?;
        Some(Situation { name: name.into(), condition: condition.into(), lists })
    };
    conditions.into_iter().filter_map(situation).collect()
}

/// Each name with its condition.
fn conditions<'a>(definitions: &Definitions, node: &'a Node<'_>) -> Vec<(&'a str, &'a str)> {
    let usual = &definitions.game.index().situations;
    let help = r#"name each: by = { late = "CONDITION" }"#;
    match &node.item {
        Item::Value(Value::Flag(false)) => {}
        _ if definitions.referee.is_some() => node.key_mistake(
            "`by` needs the features of a position, which only a built-in game has",
            "write the tactic as two, one for each situation",
        ),
        Item::Value(Value::Flag(true)) if usual.is_empty() => {
            node.mistake_with_help("this game has no situations of its own", help);
        }
        Item::Value(Value::Flag(true)) => return usual.clone(),
        Item::Table(entries) if entries.len() > limits::SITUATIONS => {
            node.mistake(format!("`by` may have at most {} situations", limits::SITUATIONS));
        }
        Item::Table(entries) => {
            let checked = |entry: &'a Node<'_>| {
                if entry.key.trim().is_empty() || entry.key.contains(char::is_control) {
                    let message = "a situation's name can't be empty, and must be on one line";
                    entry.key_mistake(message, help);
                }
                definitions.expression(entry, Role::When, &Settings::default())?;
                Some((&entry.key[..], entry.text()?))
            };
            return entries.iter().filter_map(checked).collect();
        }
        _ => node.mistake_with_help("`by` must be true, or a table of conditions", help),
    }
    Vec::new()
}

fn switched(
    definitions: &Definitions,
    player: &Player,
    step: usize,
    situation: &str,
    condition: &str,
) -> Result<Arc<Player>, String> {
    let (mut steps, label) = (player.steps.clone(), &player.steps[step].label);
    let recipe = Recipe::clone(&definitions.recipes.of(&steps[step]));
    let own = recipe.when.as_ref().map(|when| format!("({}) and ", when.text()));
    let recipe =
        asked_when(definitions, recipe, &format!("{}not ({condition})", own.unwrap_or_default()))?;
    steps[step] = definitions.recipes.step(format!("{label} unless {situation}"), recipe);
    Ok(Arc::new(Player::new(name(player, step, situation), steps)))
}

/// A program is given its whole list on some turns, and the list less one tactic on the others.
fn switched_inside(
    definitions: &Definitions,
    player: &Arc<Player>,
    step: usize,
    situation: &str,
    condition: &str,
) -> Result<Arc<Player>, String> {
    let mut rest = player.steps.clone();
    let without = format!("{}-without-{}", player.name, rest.remove(step).label);
    let without = Arc::new(player.with_steps(without, rest));
    let part = |variant: Arc<Player>, word: &str, condition: &str| {
        let label = format!("{} {word} {situation}", variant.name);
        let recipe = Recipe::new(&variant.name, Kind::Player(variant.clone()), Settings::default());
        asked_when(definitions, recipe, condition).map(|it| definitions.recipes.step(label, it))
    };
    let steps = vec![
        part(player.clone(), "unless", &format!("not ({condition})"))?,
        part(without, "when", condition)?,
    ];
    Ok(Arc::new(Player::new(name(player, step, situation), steps)))
}

fn asked_when(
    definitions: &Definitions,
    recipe: Recipe,
    condition: &str,
) -> Result<Recipe, String> {
    let params: Vec<_> = recipe.settings.iter().map(|(name, _)| name).collect();
    let when =
        Expression::parse(condition, Role::When, &definitions.game.index().features, &params);
    Ok(Recipe { when: Some(when.map_err(|mistake| mistake.message)?), ..recipe })
}

fn name(player: &Player, step: usize, situation: &str) -> String {
    format!("{}-without-{}-when-{situation}", player.name, player.steps[step].label)
}
