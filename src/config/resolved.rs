//! A plan written back in the config's own keys, with every default filled in.

use std::sync::Arc;

use serde_json::{Map, Value, json};

use super::studies;
use crate::plan::{Notes, Plan};
use crate::player::{Kind, Player, Recipes, Step, goal_words};

pub fn resolved(plan: &Plan, recipes: &Recipes) -> Value {
    let Plan { title, author, setup, tournament, .. } = plan;
    let file = |notes: &Option<Notes>| notes.as_ref().map(|notes| notes.file.clone());
    let players = plan
        .players()
        .into_iter()
        .map(|player| (player.name.clone(), whole_player(player, recipes)));
    let mut config = json!({
        "title": title,
        "author": author,
        "notes": file(&plan.notes),
        "conclusion": file(&plan.conclusion),
        "design_notes": file(&plan.design_notes),
        "report": plan.layout,
        "game": setup.game,
        "games": setup.games,
        "seeds": setup.seeds,
        "paired": setup.paired,
        "rules": setup.rules.to_json(),
        "players": players.collect::<Map<_, _>>(),
        "tournament": tournament.as_ref().map(|tournament| json!({
            "players": names(&tournament.players),
            "against": tournament.against.as_deref().map(names),
            "anchor": tournament.anchor,
            "measures": !tournament.measures.is_empty(),
        })),
    });
    let studies: Vec<_> =
        plan.studies.iter().map(|study| studies::resolved(study, recipes)).collect();
    for kind in studies::KINDS.map(|syntax| syntax.table) {
        config[kind] =
            studies.iter().filter(|(of, _)| *of == kind).map(|(_, study)| study.clone()).collect();
    }
    config
}

pub(super) fn names(players: &[Arc<Player>]) -> Vec<&str> {
    players.iter().map(|player| player.name.as_str()).collect()
}

fn whole_player(player: &Player, recipes: &Recipes) -> Value {
    let on_broken = if player.excludable { "exclude" } else { "stop" };
    let mut whole = json!({ "description": player.description, "tactics": list(&player.steps, recipes), "on_broken": on_broken });
    if player.is_hosted() {
        whole["inside"] = list(player.asked(), recipes).remove(0);
    }
    whole
}

pub(super) fn list(steps: &[Arc<Step>], recipes: &Recipes) -> Vec<Value> {
    let entries = steps.iter().map(|step| recipes.of(step)).map(|recipe| {
        let mut entry = match &recipe.kind {
            Kind::Listed(info) => json!({ "use": info.name }),
            Kind::Written { goal, when, .. } => {
                let (key, text) = goal_words(goal);
                json!({ "use": recipe.name, "definition": { "when": when.as_ref().map(|when| when.text()), key: text } })
            }
            Kind::Program(program) => json!({ "program": program.describe() }),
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
