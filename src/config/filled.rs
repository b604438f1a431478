//! An experiment written back in the config's own keys, with every default filled in.

use std::sync::Arc;

use serde_json::{Map, Value, json};

use crate::plan::{Design, Experiment, Method, Study};
use crate::player::{Kind, Player, Step};

pub fn filled(experiment: &Experiment) -> Value {
    let Experiment { title, author, notes, setup, tournament, .. } = experiment;
    let players =
        experiment.players().into_iter().map(|player| (player.name.clone(), whole_player(player)));
    let mut config = json!({
        "title": title,
        "author": author,
        "notes": notes.as_ref().map(|notes| &notes.file),
        "game": setup.game,
        "games": setup.games,
        "seeds": setup.seeds,
        "paired": setup.paired,
        "rules": setup.rules.to_json(),
        "players": players.collect::<Map<_, _>>(),
        "tournament": tournament.as_ref().map(|tournament| json!({
            "players": names(&tournament.players),
            "against": tournament.against.as_deref().map(names),
        })),
    });
    let studies: Vec<_> = experiment.studies.iter().map(study).collect();
    for kind in ["ablation", "sweep", "compare", "optimise"] {
        config[kind] =
            studies.iter().filter(|(of, _)| *of == kind).map(|(_, study)| study.clone()).collect();
    }
    config
}

fn names(players: &[Arc<Player>]) -> Vec<&str> {
    players.iter().map(|player| player.name.as_str()).collect()
}

fn whole_player(player: &Player) -> Value {
    let on_broken = if player.excludable { "exclude" } else { "stop" };
    json!({ "description": player.description, "tactics": list(&player.steps), "on_broken": on_broken })
}

fn list(steps: &[Arc<Step>]) -> Vec<Value> {
    let entries = steps.iter().filter_map(|step| step.recipe.as_ref()).map(|recipe| {
        let mut entry = match &recipe.kind {
            Kind::Listed(info) => json!({ "use": info.name }),
            Kind::Written { goal, when, .. } => {
                let (key, text) = crate::player::goal_words(goal);
                json!({ "use": recipe.name, "definition": { "when": when.as_ref().map(|when| when.text()), key: text } })
            }
            Kind::Program(program) => json!({ "program": program.describe() }),
            Kind::Player(player) => json!({ "player": player.name, "definition": whole_player(player) }),
        };
        recipe.settings.to_json().into_iter().for_each(|(name, value)| entry[name] = value);
        entry["when"] = json!(recipe.when.as_ref().map(|when| when.text()));
        entry
    });
    entries.collect()
}

fn study(study: &Study) -> (&'static str, Value) {
    let (kind, mut keys) = match &study.design {
        Design::Ablation(it) if it.methods == [Method::Variant] => (
            "ablation",
            json!({ "baseline": it.player.name, "variants": names(&it.variants), "against": names(&it.against) }),
        ),
        Design::Ablation(it) => (
            "ablation",
            json!({
                "player": it.player.name,
                "against": names(&it.against),
                "methods": it.methods,
                "base": list(&it.base),
                "samples": it.samples,
            }),
        ),
        Design::Sweep(it) => {
            let values: Vec<_> = it.points.iter().map(|point| &point.value).collect();
            (
                "sweep",
                json!({ "player": it.player.name, "vary": it.vary, "values": values, "against": names(&it.against) }),
            )
        }
        Design::Compare(it) => {
            ("compare", json!({ "a": it.a.name, "b": it.b.name, "margin": it.margin }))
        }
        Design::Optimise(it) => (
            "optimise",
            json!({ "pool": list(&it.pool), "against": names(&it.against), "budget": it.budget }),
        ),
    };
    keys["name"] = json!(study.name);
    keys["description"] = json!(study.description);
    keys["notes"] = json!(study.notes.as_ref().map(|notes| &notes.file));
    (kind, keys)
}
