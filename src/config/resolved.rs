//! Players written back in the config's own keys, with every default filled in.

use std::sync::Arc;

use serde_json::{Value, json};

use crate::player::{Kind, Player, Recipes, Step, goal_words};

pub fn names(players: &[Arc<Player>]) -> Vec<&str> {
    players.iter().map(|player| player.name.as_str()).collect()
}

pub fn whole_player(player: &Player, recipes: &Recipes) -> Value {
    let on_broken = if player.excludable { "exclude" } else { "stop" };
    let mut whole = json!({ "description": player.description, "tactics": list(&player.steps, recipes), "on_broken": on_broken });
    if player.is_hosted() {
        whole["inside"] = list(player.asked(), recipes).remove(0);
    }
    whole
}

pub fn list(steps: &[Arc<Step>], recipes: &Recipes) -> Vec<Value> {
    let entries = steps.iter().map(|step| recipes.of(step)).map(|recipe| {
        let mut entry = match &recipe.kind {
            Kind::Listed(info) => json!({ "use": info.name }),
            Kind::Written { goal, when, .. } => {
                let (key, text) = goal_words(goal);
                json!({ "use": recipe.name, "definition": { "when": when.as_ref().map(|when| when.text()), key: text } })
            }
            Kind::Program(program) => json!({ "program": program.describe() }),
            Kind::Branch(program, index) => {
                let lines: Vec<_> = program.branches()[*index].conditions.iter().map(|it| it.line).collect();
                json!({ "lines": lines, "name": recipe.name })
            }
            Kind::Own { code, .. } => json!({ "use": code, "name": recipe.name }),
            Kind::Player(player) => json!({ "player": player.name, "definition": whole_player(player, recipes) }),
        };
        match (&recipe.kind, recipe.settings.to_json()) {
            (Kind::Program(_), params) if !params.is_empty() => entry["params"] = params.into(),
            (_, params) => params.into_iter().for_each(|(name, value)| entry[name] = value),
        }
        entry["when"] = json!(recipe.when.as_ref().map(|when| when.text()));
        entry
    });
    entries.collect()
}
