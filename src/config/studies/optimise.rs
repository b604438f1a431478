//! `[[optimise]]`.

use serde_json::{Value as Json, json};

use super::Syntax;
use crate::config::definitions::Definitions;
use crate::config::fields::Fields;
use crate::config::resolved::{list, names};
use crate::plan::{Design, Optimise, limits};
use crate::player::Recipes;

pub const SYNTAX: Syntax = Syntax { table: "optimise", keys: &["pool", "against", "budget"], read };
const DEFAULT_BUDGET: u64 = 2_000_000;

fn read(definitions: &Definitions, fields: &Fields<'_>) -> Option<Design> {
    let against = definitions.read_against(fields);
    let list = fields.require("pool")?;
    list.some_elements(limits::TACTICS);
    let pool = definitions.read_list(list);
    if let Some(twice) = pool
        .iter()
        .enumerate()
        .find(|(place, step)| pool[..*place].iter().any(|other| other.id == step.id))
    {
        list.mistake(format!(
            "the pool has `{}` twice",
            twice.1.label.split('#').next().unwrap_or_default()
        ));
    }
    // Less than this could not pay for the search's first few rounds.
    let least = (100 * pool.len() * pool.len().min(10) * against.len()) as u64;
    let budget = fields.get("budget").map_or(Some(DEFAULT_BUDGET.max(least)), |budget| {
        budget.int(least..=*limits::GAMES.end())
    })?;
    Some(Design::Optimise(Optimise { pool, against, budget }))
}

pub fn resolved(Optimise { pool, against, budget }: &Optimise, recipes: &Recipes) -> Json {
    json!({ "pool": list(pool, recipes), "against": names(against), "budget": budget })
}
