//! `manifest.json`: the one output that says where and how fast a run was made.

use std::time::Duration;

use serde_json::{Value, json};

use crate::runner::{Runner, Shard};
use crate::store::FORMAT;

pub fn of_run(config: Value, shard: Option<Shard>, runner: &Runner, elapsed: Duration) -> Value {
    json!({
        "format_version": FORMAT,
        "program_version": env!("CARGO_PKG_VERSION"),
        "config": config,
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
