//! `[[optimise]]`.

use std::sync::Arc;

use itertools::Itertools;

use super::Optimise;
use crate::base::limits;
use crate::config::{Definitions, Fields, Node};
use crate::player::{Player, Step};
use crate::studies::common::{Study, measure};

pub const KEYS: &[&str] = &["player", "pool", "against", "budget", "measure", "better"];

pub fn read(definitions: &Definitions, fields: &Fields<'_>) -> Option<Box<dyn Study>> {
    let against = definitions.read_against(fields);
    let metric = measure::read_goal(definitions, fields);
    let player =
        fields.get("player").map_or(Some(None), |node| definitions.read_one(node).map(Some))?;
    let mut pool = match &player {
        Some(player) if fields.get("pool").is_none() => own_pool(player, fields.get("player")?),
        player => read_pool(definitions, fields.require("pool")?, player.as_deref()),
    };
    if let Some(player) = player.as_ref().filter(|player| player.has_branches()) {
        pool.sort_by_key(|step| player.steps.iter().position(|own| own == step));
    }
    // The search may put the pool in any order.
    let twice = Player::new("", [&pool[..], &pool].concat());
    let checked = definitions.recipes.check_heeded(&twice);
    checked.unwrap_or_else(|cause| fields.table.mistake(format!("in this search, {cause}")));
    // Less than this could not pay for the search's first few rounds.
    let least =
        (50 * pool.len() * pool.len().min(10) * against.len()) as u64 * definitions.seating().teams;
    let is_inside = player.as_ref().is_some_and(|player| player.is_hosted());
    let budget = definitions.read_budget(fields, least, is_inside)?;
    Some(Box::new(Optimise { pool, against, budget, player, metric }))
}

fn own_pool(player: &Player, node: &Node<'_>) -> Vec<Arc<Step>> {
    if (player.steps.is_empty() || player.is_opaque()) && !node.follows_mistakes() {
        let message = format!("`{}` has no tactics to search among", player.name);
        node.mistake_with_help(message, "a program's own are listed in its `tactics`");
    }
    player.steps.iter().unique_by(|step| step.id).cloned().collect()
}

fn read_pool(
    definitions: &Definitions,
    list: &Node<'_>,
    player: Option<&Player>,
) -> Vec<Arc<Step>> {
    list.some_elements(limits::TACTICS);
    let pool = definitions.read_list(list, player);
    if let Some(twice) = pool.iter().duplicates_by(|step| step.id).next() {
        let name = twice.label.split('#').next().unwrap_or_default();
        list.mistake(format!("the pool has `{name}` twice"));
    }
    pool
}
