//! `[[tune]]`.

use itertools::Itertools;
use serde_json::{Map, Value as Json, json};

use super::Tune;
use super::range::ParamRange;
use crate::base::{limits, names};
use crate::config::{Definitions, Fields, Item, Node, resolved};
use crate::engine::{FeatureInfo, Range, Value};
use crate::player::{Kind, ParamRef, Player, Recipe, goal_words};
use crate::studies::common::{Study, measure};

/// Beyond this a whole number has no exact `f64`.
const LARGEST_END: f64 = 1e15;
const HOW_TO_VARY: &str =
    r#"write each parameter with its least and its most: vary = { "majority.at_least" = [2, 6] }"#;

pub const KEYS: &[&str] = &["player", "vary", "against", "budget", "measure", "better"];

pub fn read(definitions: &Definitions, fields: &Fields<'_>) -> Option<Box<dyn Study>> {
    let against = definitions.read_against(fields);
    let player = fields.require("player").and_then(|player| definitions.read_one(player));
    let metric = measure::read_goal(definitions, fields);
    let vary = fields.require("vary")?;
    let player = player?;
    let ranges = read_ranges(definitions, &player, vary)?;
    // Less than this could not pay for three rounds and the confirmation.
    let least = (50 * (ranges.len() + 1) * against.len()) as u64 * definitions.seating().teams;
    let budget = definitions.read_budget(fields, least, definitions.is_slow(&player))?;
    let extremes = [0, 1].map(|end| {
        let values = ranges.iter().map(|range| (&range.target, &range.ends[end]));
        definitions.recipes.with_params(&player, player.name.clone(), values)
    });
    for recipe in extremes.iter().flat_map(|player| definitions.recipes.within(player)) {
        definitions.check(&recipe, &definitions.rules).map_err(|cause| vary.mistake(cause)).ok()?;
    }
    let program_keys = definitions.program_keys.get(&player.name).cloned();
    Some(Box::new(Tune { player, ranges, against, budget, extremes, program_keys, metric }))
}

fn read_ranges(
    definitions: &Definitions,
    player: &Player,
    vary: &Node<'_>,
) -> Option<Vec<ParamRange>> {
    let (params, entries) = (definitions.recipes.params(player), named_entries(vary));
    if !(1..=limits::TUNED_PARAMS).contains(&entries.len()) {
        let message = format!("`vary` must be a table of 1 to {} parameters", limits::TUNED_PARAMS);
        vary.mistake_with_help(message, HOW_TO_VARY);
        return None;
    }
    let mut ranges: Vec<ParamRange> = Vec::new();
    for (name, node) in &entries {
        match params.iter().find(|target| names::same(&target.name, name)) {
            None if params.is_empty() => node.key_mistake(
                format!("`{}` has no parameters to tune", player.name),
                "a tactic or a program declares its own in `params`; to tune a player that is a step of this one, make it the `player`",
            ),
            None => node.key_mistake(
                format!("`{name}` is not a parameter of {} or of one of its tactics", player.name),
                names::hint(name, params.iter().map(|target| target.name.as_str())),
            ),
            Some(target) if ranges.iter().any(|range| range.target.name == target.name) => {
                let message = format!("`{name}` is given twice");
                node.key_mistake(message, "give each parameter one range");
            }
            Some(target) => ranges.extend(read_range(definitions, player, target, node)),
        }
    }
    (ranges.len() == entries.len()).then_some(ranges)
}

/// Without its quotes, the key `majority.at_least` is a table within the table.
fn named_entries<'a>(table: &'a Node<'a>) -> Vec<(String, &'a Node<'a>)> {
    let Item::Table(entries) = &table.item else { return Vec::new() };
    let named = |node: &'a Node<'a>| match node.item {
        Item::Table(_) => {
            let within = named_entries(node).into_iter();
            within.map(|(name, inner)| (format!("{}.{name}", node.key), inner)).collect()
        }
        _ => vec![(node.key.clone(), node)],
    };
    entries.iter().flat_map(named).collect()
}

fn read_range(
    definitions: &Definitions,
    player: &Player,
    target: &ParamRef,
    node: &Node<'_>,
) -> Option<ParamRange> {
    let (name, recipe) = (&target.name, definitions.recipes.recipe_with(player, target));
    let refuse = |message: String, help: &str| {
        node.mistake_with_help(message, help);
        None
    };
    let start = recipe.settings.get(&target.param)?.clone();
    let Some(start_number) = start.number() else {
        return refuse(
            format!("`{name}` is not a number, nor true or false"),
            "a [[sweep]] can try each of some values",
        );
    };
    let Some(written) = two_ends(node) else {
        return refuse(
            format!("`{name}` needs two values, its least and its most"),
            "as [0.0, 2.0], [2, 6] or [false, true]",
        );
    };
    let admit = |end| definitions.admit(player, target, end).map_err(|it| node.note(it)).ok();
    let mut ends = [admit(&written[0])?, admit(&written[1])?];
    if ends[0] == Value::Flag(true) {
        ends.reverse();
    }
    let [least, most] = [ends[0].number()?, ends[1].number()?];
    if least >= most || least < -LARGEST_END || most > LARGEST_END {
        return refuse(
            format!("`{name}` can't range from {} to {}", ends[0], ends[1]),
            "give the least and then a larger most, both within ±1e15",
        );
    }
    let is_written_whole = written.iter().all(|end| matches!(end.value(), Some(Value::Int(_))));
    let (_, allowed) = recipe.ranges().into_iter().find(|(param, _)| *param == target.param)?;
    let is_whole =
        !matches!(allowed, Range::Number { .. }) || is_written_whole && start_number.fract() == 0.0;
    let beyond = match allowed {
        Range::Int { .. } => [least - 1.0, most + 1.0].map(|it| Value::Int(it as i64)),
        _ => [least.next_down(), most.next_up()].map(Value::Number),
    };
    let could_reach_further = beyond.map(|value| allowed.admit(&value).is_some());
    let meaning = meaning(&recipe, &target.param, &definitions.game.index().features);
    Some(ParamRange { target: target.clone(), start, ends, is_whole, could_reach_further, meaning })
}

/// A built-in parameter's description or, in an expression, that of each feature in its term.
fn meaning(recipe: &Recipe, param: &str, features: &[FeatureInfo]) -> String {
    let expression = match &recipe.kind {
        Kind::Listed(info) => {
            return info.params.iter().filter(|it| it.name == param).map(|it| it.about).collect();
        }
        Kind::Written { goal, .. } => goal_words(goal).1,
        _ => return String::new(),
    };
    let mut depth = 0;
    let terms = expression.split(|letter| {
        depth += i32::from(letter == '(') - i32::from(letter == ')');
        depth == 0 && matches!(letter, '+' | '-')
    });
    let terms =
        terms.map(|term| term.split(|it: char| !it.is_alphanumeric() && it != '_').collect_vec());
    let words = terms.filter(|words| words.contains(&param)).concat();
    let weighed = features.iter().filter(|it| it.name != param && words.contains(&it.name));
    weighed.map(|it| format!("{}: {}", it.name, it.about)).join("; ")
}

fn two_ends<'a>(node: &'a Node<'a>) -> Option<&'a [Node<'a>; 2]> {
    let Item::List(ends) = &node.item else { return None };
    ends.as_array()
}

pub fn resolved(Tune { player, ranges, against, budget, .. }: &Tune) -> Json {
    let entry = |range: &ParamRange| {
        let ends = range.ends.each_ref().map(|end| match (end, end.number()) {
            (Value::Number(_), Some(number)) if range.is_whole => json!(number as i64),
            (Value::Int(_), number) if !range.is_whole => json!(number),
            _ => json!(end),
        });
        (range.target.name.clone(), json!(ends))
    };
    let vary: Map<_, _> = ranges.iter().map(entry).collect();
    json!({ "player": player.name, "vary": vary, "against": resolved::names(against), "budget": budget })
}
