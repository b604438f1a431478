//! Players that use no luck, in a game that has none.

use std::collections::HashSet;

use serde_json::{Value, json};

use crate::scratch::{Scratch, assert_says, find, number};

const PLAYERS: &str = "game = 'tic-tac-toe'\ngames = 200\n\
    tactics.first = { maximise = 'side * (3 * row + column)', params = { side = -1 } }\n\
    players.low.tactics = ['win', 'first']\nplayers.high.tactics = ['block', 'first(side=1)']\n";
const STUDIES: &str = "[tournament]\nplayers = ['low', 'high', 'random']\n\
    [[ablation]]\nplayer = 'low'\nagainst = ['high']\nmethods = ['leave-one-out', 'shapley', 'order', 'interaction']\nby = true\n\
    [[sweep]]\nplayer = 'low'\nagainst = ['high']\nvary = 'first.side'\nvalues = [-1, 1]\n\
    [[compare]]\na = 'high'\nb = 'low'\n\
    [[tune]]\nplayer = 'low'\nagainst = ['high']\nvary = { 'first.side' = [-2, 2] }\nbudget = 2000\n\
    [[optimise]]\nplayer = 'low'\nagainst = ['high']\nbudget = 2000\n";

#[test]
fn repeats_give_no_interval_or_verdict() {
    let scratch = Scratch::with(&format!("{PLAYERS}{STUDIES}"));
    let said = scratch.ok("run c.toml --out out").stdout;
    assert_says(&said, &["played only 2 different games in their 200 games", "random_moves = 2"]);
    let pairings = scratch.rows("out/pairings.csv");
    let cells = |opponent| {
        let row = find(&pairings, &[("player", "low"), ("opponent", opponent)]);
        (row["different_games"].clone(), row["ci_low"].is_empty())
    };
    assert_eq!([cells("high"), cells("random")], [("2".into(), true), (String::new(), false)]);
    let standings = scratch.rows("out/standings.csv");
    for (player, is_blank) in [("low", true), ("random", false)] {
        let row = find(&standings, &[("player", player)]);
        assert_eq!(["ci_low", "elo_low"].map(|it| row[it].is_empty()), [is_blank; 2]);
    }
    for row in scratch.rows("out/ablation.csv") {
        assert_eq!(
            ["verdict", "ci_low", "p_value"].map(|it| &*row[it]),
            ["repeated-games", "", ""]
        );
    }
    assert_eq!(scratch.rows("out/compare.csv")[0]["decision"], "undecided");
    assert_eq!(scratch.rows("out/sweep.csv")[1]["p_adjusted"], "");
    for text in [said, scratch.read("out/report.md")] {
        assert!(
            !text.contains("inf ") && !text.contains("inf)") && !text.contains("NaN"),
            "{text}"
        );
    }

    let tables = scratch.tables("out");
    scratch.ok("report out");
    (1..=2)
        .for_each(|shard| drop(scratch.ok(&format!("run c.toml --shard {shard}/2 --out {shard}"))));
    scratch.ok("merge 1 2 --out merged");
    assert!(scratch.tables("out") == tables && scratch.tables("merged") == tables);
}

#[test]
fn random_moves_open_both_games_of_a_pair_and_bring_the_intervals_back() {
    let scratch = Scratch::with(&format!("{PLAYERS}{STUDIES}"));
    let repeated = scratch.json("match low high --config c.toml --json");
    assert_eq!((&repeated["ci"], &repeated["different_games"]), (&json!([null, null]), &json!(2)));
    assert_says(
        &scratch.ok("match low low --config c.toml").stdout,
        &["only 1 game", "--random-moves 2"],
    );

    let opened =
        scratch.json("match low high --config c.toml --json --random-moves 2 --record games.jsonl");
    let opening = |line: &str| {
        let record: Value = serde_json::from_str(line).unwrap();
        json!(record["moves"].as_array().unwrap()[..2]).to_string()
    };
    let openings: Vec<_> = scratch.read("games.jsonl").lines().map(opening).collect();
    assert!(openings.chunks(2).all(|pair| pair[0] == pair[1]));
    assert!(HashSet::<_>::from_iter(&openings).len() > 40);
    scratch.ok("replay games.jsonl");

    // The games without the opening are in the folder, and must not be used.
    scratch.ok("run c.toml --out out");
    scratch.write("c.toml", format!("random_moves = 2\n{PLAYERS}{STUDIES}"));
    assert!(!scratch.ok("run c.toml --out out").stdout.contains("repeats"));
    let pairings = scratch.rows("out/pairings.csv");
    let row = find(&pairings, &[("player", "low"), ("opponent", "high")]);
    assert_eq!(row["wins"], opened["wins"][0].to_string());
    assert!(number(row, "ci_high") - number(row, "ci_low") > 0.03);
}

#[test]
fn games_that_vary_are_evidence_though_all_end_alike() {
    let scratch = Scratch::with(
        "game = 'tic-tac-toe'\ngames = 4\n[tournament]\nplayers = ['perfect']\nagainst = ['search(depth=9)']",
    );
    scratch.ok("run c.toml --out out");
    let row = &scratch.rows("out/pairings.csv")[0];
    assert!(row["draws"] == "4" && row["different_games"].is_empty() && !row["ci_low"].is_empty());
}

#[test]
fn a_review_rests_on_no_repeats_and_blames_nobody_for_a_random_opening() {
    let scratch = Scratch::with(PLAYERS);
    scratch.ok("match low high --config c.toml --games 20 --record same.jsonl");
    for review in ["low --against high --config c.toml", "--record same.jsonl"] {
        assert_eq!(scratch.json(&format!("review {review} --json"))["ci"], json!([null, null]));
        assert_says(&scratch.ok(&format!("review {review}")).stdout, &["only 2 different games"]);
    }
    scratch.ok(
        "match perfect random --game tic-tac-toe --random-moves 3 --games 20 --record opened.jsonl",
    );
    assert_eq!(scratch.json("review --record opened.jsonl --json")["loss_per_game"], 0.0);
    scratch.ok("match greedy random --random-moves 3 --games 2 --record fives.jsonl");
    scratch.ok("replay fives.jsonl --check");
}
