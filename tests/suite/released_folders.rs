//! What users stored with an earlier release still opens, and still means the same.

use std::path::Path;

use serde_json::{Value, json};

use crate::scratch::{Scratch, assert_says, files};

/// The columns that come from the groups, which release 0.1 didn't fill with seeds of under 64 games.
const FROM_GROUPS: [&str; 12] = [
    "se",
    "ci_low",
    "ci_high",
    "effect_low",
    "effect_high",
    "elo_low",
    "elo_high",
    "p_value",
    "p_adjusted",
    "games_to_settle",
    "pairing_gain",
    "chance_sd",
];

/// Whether a figure differs only as a later release has mended it.
fn is_mended(table: &Path, column: &str, then: &str, now: &str) -> bool {
    let [then, now] = [then, now].map(|cell| cell.parse().unwrap_or(f64::NAN));
    match column {
        // Games that identical variants share used to be counted for each.
        "consulted" | "narrowed" | "decided" => table.ends_with("tactics.csv") && now < then,
        "ci_low" => table.ends_with("measures.csv") && then < 0.0 && now == 0.0,
        _ => false,
    }
}

/// Checks that each table of `then` is in `now`. A later release may add columns after the old ones.
#[track_caller]
fn assert_same_tables(scratch: &Scratch, then: &str, now: &str, except: &[&str]) {
    let records = |path| {
        let reader = csv::ReaderBuilder::new().has_headers(false).from_path(path).unwrap();
        reader.into_records().map(Result::unwrap).collect::<Vec<_>>()
    };
    let tables = files(&scratch.path(then), ".csv");
    assert!(tables.len() >= 9);
    for table in tables {
        let now = records(scratch.path(now).join(table.file_name().unwrap()));
        let then = records(table.clone());
        assert_eq!(now.len(), then.len(), "{}", table.display());
        for (column, name) in then[0].iter().enumerate() {
            let rows = if except.contains(&name) { 1 } else { then.len() };
            for (now, then) in now.iter().zip(&then).take(rows) {
                let (then, now) = (&then[column], &now[column]);
                let is_right = now == then || is_mended(&table, name, then, now);
                assert!(is_right, "{name} in {} is {now}, and was {then}", table.display());
            }
        }
    }
}

#[test]
fn a_folder_of_format_1_redraws_and_resumes() {
    for commands in [["report out", "report out"], ["run config.toml --out out", "report out"]] {
        let scratch = Scratch::new();
        scratch.copy("tests/fixtures/format-1", ".");
        scratch.copy("tests/fixtures/format-1/out", "then");
        for command in commands {
            let tables = files(&scratch.path("out"), ".csv");
            tables.iter().for_each(|table| std::fs::remove_file(table).unwrap());
            assert!(!scratch.ok(command).stderr.contains("damaged"));
            if command.starts_with("run") {
                // It plays only what is new: the other moves of `order`, and the start of the search.
                assert_eq!(scratch.played("out"), 520);
                let (then, now) =
                    (scratch.rows("then/ablation.csv"), scratch.rows("out/ablation.csv"));
                assert!(
                    then.iter().zip(&now).all(|(then, now)| ["tactic", "effect"]
                        .iter()
                        .all(|&it| then[it] == now[it]))
                );
                for table in ["ablation", "ablation_seeds", "tactics"] {
                    std::fs::remove_file(scratch.path(&format!("then/{table}.csv"))).unwrap();
                }
            }
            assert_same_tables(&scratch, "then", "out", &FROM_GROUPS);
        }
        scratch.ok("replay --check games.jsonl");
    }
}

#[test]
fn unpaired_shards_of_format_1_merge_resume_and_are_dealt_alike_today() {
    let scratch = Scratch::new();
    scratch.copy("tests/fixtures/format-1-shards", ".");
    scratch.ok("merge shard-1 shard-2 --out merged");
    assert_same_tables(&scratch, "tables", "merged", &[]);
    scratch.ok("run config.toml --out merged");
    // It plays only what is new: the best lists again, and the start of the search.
    assert_eq!(scratch.played("merged"), 4542);
    scratch.ok("run config.toml --out afresh");
    assert_same_tables(&scratch, "tables", "afresh", &[]);
}

#[test]
fn format_1_keeps_its_sampled_orders_and_the_games_of_its_bots() {
    let scratch = Scratch::new();
    scratch.copy("tests/fixtures/format-1-bot", ".");
    scratch.copy("tests/fixtures/format-1-bot/out", "then");
    scratch.ok("report out");
    assert_same_tables(&scratch, "then", "out", &[]);
    let config = scratch.read("config.toml");
    scratch.write("config.toml", config.split("[[ablation]]").next().unwrap());
    scratch.ok("run config.toml --out out").says(&["an earlier release stored", "--redo"]);
    assert_eq!(scratch.played("out"), 0);
}

#[test]
fn weights_of_format_1_are_read_with_their_rules() {
    let scratch = Scratch::new();
    scratch.copy("tests/fixtures/format-1-shards", ".");
    let said = scratch.ok("match learned(weights=seven.weights) greedy --games 2").stderr;
    assert_says(&said, &["other rules (hand_size = 7, chip_out_point = true)"]);
}

/// A later release may search or sample otherwise, and so ask for games that this one never played.
#[test]
fn a_redrawing_takes_searches_and_sample_sizes_from_the_folder() {
    let scratch = Scratch::with(
        "games = 4000\n[[compare]]\na = 'greedy'\nb = 'random'\n\
         [[optimise]]\npool = ['win', 'highest']\nbudget = 4000",
    );
    scratch.ok("run c.toml --out out");
    let tables = scratch.tables("out");
    let log = scratch.read("out/store/tallies.log");
    let no_games: String =
        log.split_inclusive('\n').filter(|line| !line.contains(r#"{"batch""#)).collect();
    assert!(no_games.len() < log.len() / 2);
    scratch.write("out/store/tallies.log", no_games);

    // By today's rule, twice the games would have had samples of twice the size.
    let mut stored: Value =
        serde_json::from_str(&scratch.read("out/store/experiment.json")).unwrap();
    stored["run"]["plan"]["setup"]["games"] = json!(8000);
    scratch.write("out/store/experiment.json", stored.to_string());
    scratch.ok("report out");
    let mut redrawn = scratch.tables("out");
    redrawn
        .entry("compare.csv".into())
        .and_modify(|table| *table = table.replace(",8000,", ",4000,"));
    assert_eq!(redrawn, tables);
}

#[test]
fn a_folder_of_format_2_redraws_resumes_and_is_played_alike_today() {
    let scratch = Scratch::new();
    scratch.copy("tests/fixtures/format-2", ".");
    scratch.copy("tests/fixtures/format-2/out", "then");
    assert!(
        scratch.tables("then").iter().filter(|(_, table)| table.lines().count() > 1).count() > 18
    );
    for command in ["report out", "run config.toml --out out", "run config.toml --out afresh"] {
        files(&scratch.path("out"), ".csv").iter().for_each(|it| std::fs::remove_file(it).unwrap());
        scratch.ok(command);
        if command.starts_with("run") {
            // The worst moves are now judged again, so only a redrawing gives the old figures.
            std::fs::remove_file(scratch.path("then/mistakes.csv")).ok();
        }
        assert_same_tables(&scratch, "then", command.rsplit(' ').next().unwrap(), &[]);
    }
    // It plays only what is new: the best lists again, the start of the search, and the judged games.
    assert_eq!(scratch.played("out"), 300);
}
