//! `manifest.json`: the one output that says where and how fast a run was made.

use std::time::Duration;

use serde_json::{Value, json};

use super::plan::Plan;
use crate::base::notes::Notes;
use crate::config::resolved::whole_player;
use crate::player::Recipes;
use crate::runner::{Runner, Shard};
use crate::store::FORMAT;
use crate::studies::Study;
use crate::studies::{KINDS, NamedStudy};

pub fn of_run(plan: &Plan, shard: Option<Shard>, runner: &Runner, elapsed: Duration) -> Value {
    json!({
        "format_version": FORMAT,
        "program_version": env!("CARGO_PKG_VERSION"),
        "config": config(plan, &runner.recipes),
        "shard": shard,
        "machine": {
            "os": std::env::consts::OS,
            "arch": std::env::consts::ARCH,
            "processor": processor(),
            "cores": std::thread::available_parallelism().ok(),
            "threads": runner.threads(),
        },
        "timings": {
            "seconds": elapsed.as_millis() as f64 / 1000.0,
            "games_played": runner.played,
            "games_reused": runner.reused,
            "games_per_second": (runner.played as f64 / elapsed.as_secs_f64()) as u64,
        },
    })
}

/// The plan in the config's own keys, with every default filled in.
fn config(plan: &Plan, recipes: &Recipes) -> Value {
    let Plan { documents, setup, tournament, studies } = plan;
    let file = |notes: &Option<Notes>| notes.as_ref().map(|notes| notes.file.clone());
    let players = plan.players().into_iter().map(|it| (it.name.clone(), whole_player(it, recipes)));
    let mut config = json!({
        "title": documents.title,
        "author": documents.author,
        "notes": file(&documents.notes),
        "conclusion": file(&documents.conclusion),
        "design_notes": file(&documents.design_notes),
        "report": documents.layout,
        "game": setup.game,
        "games": setup.games,
        "seeds": setup.seeds,
        "paired": setup.paired,
        "random_moves": setup.random_moves,
        "rules": setup.rules.to_json(),
        "players": players.collect::<Value>(),
        "tournament": tournament.as_ref().map(|tournament| tournament.keys(recipes)),
    });
    for kind in KINDS {
        let of_kind = studies.iter().filter(|named| named.kind.table == kind.table);
        let keys = |named: &NamedStudy| {
            let mut keys = named.study.keys(recipes);
            keys["name"] = json!(named.name);
            keys["description"] = json!(named.description);
            keys["notes"] = json!(file(&named.notes));
            keys
        };
        config[kind.table] = of_kind.map(keys).collect();
    }
    config
}

/// The first shard's manifest, with each shard's machine and timings listed, and the timings summed.
pub fn of_merge(shards: &[&Value]) -> Value {
    let sum =
        |key: &str| shards.iter().filter_map(|shard| shard["timings"][key].as_f64()).sum::<f64>();
    let each = shards.iter().map(
        |it| json!({ "shard": it["shard"], "machine": it["machine"], "timings": it["timings"] }),
    );
    json!({
        "format_version": FORMAT,
        "program_version": env!("CARGO_PKG_VERSION"),
        "config": shards[0]["config"],
        "shard": null,
        "machine": shards[0]["machine"],
        "timings": {
            "seconds": sum("seconds"),
            "games_played": sum("games_played") as u64,
            "games_reused": sum("games_reused") as u64,
            "games_per_second": (sum("games_played") / sum("seconds")) as u64,
        },
        "merged": each.collect::<Vec<_>>(),
    })
}

fn processor() -> Option<String> {
    let info = std::fs::read_to_string("/proc/cpuinfo").ok()?;
    let (_, name) = info.lines().find(|line| line.starts_with("model name"))?.split_once(':')?;
    Some(name.trim().into())
}
