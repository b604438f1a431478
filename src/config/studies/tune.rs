//! `[[tune]]`.

use serde_json::{Map, Value as Json, json};

use super::Syntax;
use crate::base::names;
use crate::config::definitions::Definitions;
use crate::config::document::{Item, Node};
use crate::config::fields::Fields;
use crate::engine::{Range, Value};
use crate::plan::{Design, Dial, Tune, limits};
use crate::player::{ParamRef, Player};

pub const SYNTAX: Syntax =
    Syntax { table: "tune", keys: &["player", "vary", "against", "budget"], read };
/// Beyond this a whole number has no exact `f64`.
const LARGEST_END: f64 = 1e15;
const HOW_TO_VARY: &str =
    r#"write each parameter with its least and its most: vary = { "majority.at_least" = [2, 6] }"#;

fn read(definitions: &Definitions, fields: &Fields<'_>) -> Option<Design> {
    let against = definitions.read_against(fields);
    let player = fields.require("player").and_then(|player| definitions.read_one(player));
    let vary = fields.require("vary")?;
    let player = player?;
    let dials = read_dials(definitions, &player, vary)?;
    // Less than this could not pay for three rounds and the confirmation.
    let least = (100 * (dials.len() + 1) * against.len()) as u64;
    let budget = definitions.read_budget(fields, least, definitions.is_slow(&player))?;
    let extremes = [0, 1].map(|end| {
        let values = dials.iter().map(|dial| (&dial.knob, &dial.ends[end]));
        definitions.recipes.with_params(&player, player.name.clone(), values)
    });
    for recipe in extremes.iter().flat_map(|player| definitions.recipes.within(player)) {
        definitions.check(&recipe, &definitions.rules).map_err(|cause| vary.mistake(cause)).ok()?;
    }
    let program_keys = definitions.program_keys.get(&player.name).cloned();
    Some(Design::Tune(Tune { player, dials, against, budget, extremes, program_keys }))
}

fn read_dials(definitions: &Definitions, player: &Player, vary: &Node<'_>) -> Option<Vec<Dial>> {
    let (params, entries) = (definitions.recipes.params(player), named_entries(vary));
    if !(1..=limits::DIALS).contains(&entries.len()) {
        let message = format!("`vary` must be a table of 1 to {} parameters", limits::DIALS);
        vary.mistake_with_help(message, HOW_TO_VARY);
        return None;
    }
    let mut dials: Vec<Dial> = Vec::new();
    for (name, node) in &entries {
        match params.iter().find(|knob| names::same(&knob.name, name)) {
            None if params.is_empty() => node.key_mistake(
                format!("`{}` has no parameters to tune", player.name),
                "a tactic or a program declares its own in `params`; to tune a player that is a step of this one, make it the `player`",
            ),
            None => node.key_mistake(
                format!("`{name}` is not a parameter of {} or of one of its tactics", player.name),
                names::hint(name, params.iter().map(|knob| knob.name.as_str())),
            ),
            Some(knob) if dials.iter().any(|dial| dial.knob.name == knob.name) => {
                node.key_mistake(
                    format!("`{name}` is given twice"),
                    "give each parameter one range",
                );
            }
            Some(knob) => dials.extend(read_dial(definitions, player, knob, node)),
        }
    }
    (dials.len() == entries.len()).then_some(dials)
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

fn read_dial(
    definitions: &Definitions,
    player: &Player,
    knob: &ParamRef,
    node: &Node<'_>,
) -> Option<Dial> {
    let (name, recipe) = (&knob.name, definitions.recipes.recipe_with(player, knob));
    let refuse = |message: String, help: &str| {
        node.mistake_with_help(message, help);
        None
    };
    let start = recipe.settings.get(&knob.param)?.clone();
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
    let admit = |end| definitions.admit(player, knob, end).map_err(|it| node.note(it)).ok();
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
    let (_, range) = recipe.ranges().into_iter().find(|(param, _)| *param == knob.param)?;
    let is_whole =
        !matches!(range, Range::Number { .. }) || is_written_whole && start_number.fract() == 0.0;
    let beyond = match range {
        Range::Int { .. } => [least - 1.0, most + 1.0].map(|it| Value::Int(it as i64)),
        _ => [least.next_down(), most.next_up()].map(Value::Number),
    };
    let could_reach_further = beyond.map(|value| range.admit(&value).is_some());
    Some(Dial { knob: knob.clone(), start, ends, is_whole, could_reach_further })
}

fn two_ends<'a>(node: &'a Node<'a>) -> Option<&'a [Node<'a>; 2]> {
    let Item::List(ends) = &node.item else { return None };
    ends.as_array()
}

pub fn resolved(Tune { player, dials, against, budget, .. }: &Tune) -> Json {
    let range = |dial: &Dial| {
        let ends = dial.ends.each_ref().map(|end| match (end, end.number()) {
            (Value::Number(_), Some(number)) if dial.is_whole => json!(number as i64),
            (Value::Int(_), number) if !dial.is_whole => json!(number),
            _ => json!(end),
        });
        (dial.knob.name.clone(), json!(ends))
    };
    let vary: Map<_, _> = dials.iter().map(range).collect();
    json!({ "player": player.name, "vary": vary, "against": crate::config::resolved::names(against), "budget": budget })
}
