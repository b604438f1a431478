//! `match`, `replay`, `init`, `check` and the listings.

use std::process::Stdio;

use serde_json::json;

use crate::scratch::{Scratch, assert_says};

#[test]
fn a_player_ties_with_itself_and_a_match_mirrors() {
    let scratch = Scratch::new();
    assert_eq!(
        scratch.json("match win,highest win,highest --games 2000 --json")["wins"],
        json!([1000, 1000])
    );
    assert_eq!(
        scratch.json("match random random --games 2000 --json")["wins"],
        json!([1000, 1000])
    );
    let wins = |args| scratch.json(&format!("match {args} --games 2000 --json"))["wins"].clone();
    let (one_way, other_way) =
        (wins("skilled greedy --threads 1"), wins("greedy skilled --threads 3"));
    assert_eq!(one_way, json!([other_way[1], other_way[0]]));
    assert_ne!(one_way, wins("skilled greedy --seed 2"));
}

/// The figures are those that three independent programs agree on.
#[test]
fn the_reference_win_rates_lie_within_reach() {
    let references = [
        ("highest random", 0.969),
        ("win,highest greedy", 0.587),
        ("win,block-win,highest greedy", 0.666),
        ("win,expected-gain greedy", 0.754),
        ("win,block-win,expected-gain greedy", 0.782),
    ];
    for (players, reference) in references {
        let rate =
            Scratch::new().json(&format!("match {players} --games 20000 --json"))["win_rate"]
                .as_f64()
                .unwrap();
        assert!((rate - reference).abs() < 0.008, "{players}: {rate}");
    }
}

#[test]
fn an_odd_match_has_exactly_its_games_with_the_first_player_in_p1() {
    let scratch = Scratch::new();
    for (a, b) in [("first-legal", "greedy"), ("greedy", "first-legal")] {
        let plain = scratch.json(&format!("match {a} {b} --games 101 --json"));
        assert_eq!(
            plain,
            scratch.json(&format!("match {a} {b} --games 101 --json --record g.jsonl"))
        );
        let games: Vec<serde_json::Value> = scratch
            .read("g.jsonl")
            .lines()
            .map(|line| serde_json::from_str(line).unwrap())
            .collect();
        let a_wins = games
            .iter()
            .zip(["P1", "P2"].iter().cycle())
            .filter(|(game, seat)| game["winner"] == **seat)
            .count();
        assert_eq!((games.len(), &plain["wins"]), (101, &json!([a_wins, 101 - a_wins])));
        assert_eq!(games[0]["rounds"][0]["hands"], games[1]["rounds"][0]["hands"]);
    }
}

#[test]
fn unpaired_games_never_share_a_deal() {
    let scratch = Scratch::with("paired = false");
    let mut deals = std::collections::HashSet::new();
    for opponent in ["random", "skilled"] {
        scratch.ok(&format!("match greedy {opponent} --games 50 --config c.toml --record g.jsonl"));
        let first_hands = |line| {
            serde_json::from_str::<serde_json::Value>(line).unwrap()["rounds"][0]["hands"]
                .to_string()
        };
        deals.extend(scratch.read("g.jsonl").lines().map(first_hands));
    }
    assert_eq!(deals.len(), 100);
}

#[test]
fn replay_shows_games_and_names_the_first_difference() {
    let scratch = Scratch::with("rules = { hand_size = 7, target = 31, chip_out_point = true }");
    scratch.ok("match greedy random --games 3 --config c.toml --record g.jsonl");
    assert_says(&scratch.ok("replay g.jsonl").stdout, &["game 3", "round 1", "P1 holds", " wins"]);
    let records = scratch.read("g.jsonl");
    let windows: Vec<u8> = format!("\u{feff}\r\n{}", records.replace('\n', "\r\n\r\n"))
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    scratch.write("windows.jsonl", windows);
    assert_says(&scratch.ok("replay --check windows.jsonl").stdout, &["all 3 games"]);

    let mut games: Vec<serde_json::Value> =
        records.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    games[1]["rounds"][0]["moves"][2]["scores"][0] = json!(30);
    scratch.write("bad.jsonl", games.iter().map(|game| format!("{game}\n")).collect::<String>());
    let ran = scratch.run("replay --check bad.jsonl");
    assert_eq!(ran.status, 1);
    assert_says(&ran.stderr, &["game 2, round 1, move 3"]);

    scratch.write("junk.jsonl", format!("{records}{{“winner”: 1}}"));
    assert_says(&scratch.refused("replay --check junk.jsonl"), &["line 4", "curly quotes"]);
}

#[test]
fn a_record_replaces_nothing_but_a_record() {
    let scratch = Scratch::with("title = 'mine'");
    assert_says(&scratch.refused("match greedy random --games 2 --record c.toml"), &["c.toml"]);
    assert_eq!(scratch.read("c.toml"), "title = 'mine'");
}

#[test]
#[ignore = "slow"]
fn the_starter_config_runs_with_every_line_uncommented_and_is_never_overwritten() {
    let scratch = Scratch::new();
    scratch.ok("init");
    assert_says(&scratch.ok("check pegout.toml").stdout, &["is valid", "games"]);
    assert_says(&scratch.refused("init"), &["exists"]);
    let uncomment = |line: &str| {
        line.strip_prefix("# ")
            .filter(|rest| rest.starts_with("[[") || rest.contains(" = "))
            .unwrap_or(line)
            .to_owned()
    };
    let whole = scratch.read("pegout.toml").lines().map(uncomment).collect::<Vec<_>>().join("\n");
    scratch.write("whole.toml", whole.replace("2_000_000", "5000"));
    ["introduction.md", "conclusion.md"].into_iter().for_each(|it| scratch.write(it, "Mine."));
    scratch.ok("run whole.toml --games 20");
    for table in ["ablation", "sweep", "compare", "optimise"] {
        assert!(!scratch.rows(&format!("results/whole/{table}.csv")).is_empty(), "{table}");
    }
}

#[test]
fn the_listings_cover_every_game_and_the_config() {
    let scratch =
        Scratch::with("[tactics.mine]\nmaximise = 'pips'\n[players.me]\ntactics = ['mine']");
    assert_says(
        &scratch.ok("tactics --config c.toml").stdout,
        &["block-win", "at_least = 4", "maximise pips"],
    );
    assert_says(&scratch.ok("players --config c.toml").stdout, &["greedy", "champion", "me "]);
    assert_says(&scratch.ok("features").stdout, &["expected_reply"]);
    assert_says(&scratch.ok("tactics --game trains").stdout, &["longest-chain"]);
    assert_says(&scratch.ok("rules --game Tic_Tac_Toe").stdout, &["size = 3"]);
    assert_says(&scratch.refused("players --game train"), &["did you mean `trains`?"]);
    assert_says(&scratch.ok("completions bash").stdout, &["--shard"]);
    assert_says(&scratch.ok("--version").stdout, &[env!("CARGO_PKG_VERSION")]);
}

#[test]
fn a_closed_pipe_is_no_panic() {
    let scratch = Scratch::new();
    scratch.ok("match greedy random --games 200 --record g.jsonl");
    let mut child = scratch
        .command("replay g.jsonl")
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
fn rules_on_the_command_line_are_as_those_in_a_config() {
    let scratch = Scratch::with("[rules]\nhand_size = 7\nchip_out_point = true");
    scratch.write("other.toml", "[rules]\nhand_size = 5\nchip_out_point = true");
    let flag = "--rules 'hand_size=7, Chip-Out-Point = true'";
    assert_says(&scratch.ok("check c.toml").stdout, &["is valid"]);
    for command in [
        "match skilled greedy --games 200",
        "rules",
        "advise highest --hand '6-6 5-4 5-0 4-1 3-1 2-2 2-0'",
    ] {
        let said = |rules: &str| scratch.ok(&format!("{command} {rules}")).stdout;
        assert_eq!(said(flag), said("--config c.toml"), "{command}");
        assert_eq!(said("--config other.toml --rules hand_size=7"), said(flag), "{command}");
        assert_ne!(scratch.run(command).stdout, said(flag), "{command}");
    }
    scratch.ok(&format!("run --games 2 --seed 1 --out out {flag}"));
    assert_says(&scratch.read("out/report.md"), &["hand_size = 7", "--rules"]);
    assert_eq!(
        scratch.ok("solve --rules size=2").stdout.lines().next(),
        scratch.ok("solve --size 2").stdout.lines().next()
    );
    for command in [
        "run",
        "check c.toml",
        "replay games.jsonl",
        "learn --out w",
        "serve",
        "play tic-tac-toe",
        "tactics",
    ] {
        assert_says(
            &scratch.refused(&format!("{command} --rules tiles=7")),
            &["--rules:", "no rule `tiles`"],
        );
    }
    for (rules, cause) in
        [("hand_size=99", "from 1 to 14"), ("target", "target=61"), ("target=1,target=2", "twice")]
    {
        assert_says(&scratch.refused(&format!("rules --rules {rules}")), &[cause]);
    }
}

#[test]
fn check_gives_up_timing_games_that_would_never_end() {
    let scratch =
        Scratch::with("rules.hand_size = 14\ntournament.players = ['endgame(tiles=28)', 'greedy']");
    assert_says(&scratch.ok("check c.toml").stdout, &["is valid", "too slow to time"]);
}

#[test]
fn check_lists_the_files_that_a_config_needs() {
    let scratch =
        Scratch::with("notes = 'words/n.md'\n[[roster]]\neach = 'class/*/bot'\ncommand = ['{}']");
    ["words/n.md", "class/a/bot"].iter().for_each(|file| scratch.write(file, ""));
    assert_eq!(scratch.json("check --files c.toml"), serde_json::json!(["class/a", "words/n.md"]));
    let bot =
        "command = ['./target/bot']\ndir = 'd'\nfiles = ['.f', 'e/g']\nparams.book = '../e/b'";
    scratch.write("c.toml", format!("[players.a]\n{bot}"));
    ["d/target/bot", ".f", "e/g", "e/b"].iter().for_each(|file| scratch.write(file, ""));
    assert_eq!(
        scratch.json("check --files c.toml"),
        serde_json::json!([".f", "d/../e/b", "d/target/bot", "e/g"])
    );
}

#[test]
fn no_escape_code_reaches_the_terminal() {
    let scratch = Scratch::with(
        "[players.a]\ntactics = []\ndescription = \"\\u001b[2J\"\n[tactics.b]\nkeep = 'is_double'\ndescription = \"\\u009b2J\"",
    );
    scratch.write("r.jsonl", r#"{"game":"\u001b[2J"}"#);
    for command in ["players --config c.toml", "tactics --config c.toml", "replay r.jsonl"] {
        let ran = scratch.run(command);
        let said = ran.stdout + &ran.stderr;
        assert!(said.contains(r"\u{") && !said.contains(['\u{1b}', '\u{9b}']), "{command}: {said}");
    }
}

#[test]
fn a_record_may_write_whole_numbers_with_a_point() {
    let scratch = Scratch::new();
    scratch.ok("match greedy random --games 1 --rules hand_size=7 --record r.jsonl");
    let record = scratch.read("r.jsonl");
    let with_ending = |ending: &str| {
        let pairs = record.chars().zip(record.chars().skip(1).chain([' ']));
        let ends_number = |letter: char, next| letter.is_ascii_digit() && ",]}".contains(next);
        let text: String = pairs
            .map(|(it, next)| format!("{it}{}", if ends_number(it, next) { ending } else { "" }))
            .collect();
        scratch.write("r.jsonl", text);
        scratch.run("replay --check r.jsonl")
    };
    with_ending(".0").ends_with(0);
    with_ending(".5").ends_with(2);
}

#[test]
fn run_report_and_check_print_json_and_take_a_config_on_standard_input() {
    let scratch = Scratch::with("games = 200\n[[ablation]]\nname = 'mine'\nplayer = 'win,highest'");
    let piped = |args: &str| {
        let config = std::fs::File::open(scratch.path("c.toml")).unwrap();
        let ran = crate::scratch::finish(scratch.command(args).stdin(config)).ends_with(0);
        serde_json::from_str::<serde_json::Value>(&ran.stdout).unwrap()
    };
    assert_eq!(piped("check - --json")["games"], 600);
    let mut found = piped("run - --json");
    assert_eq!((&found["games"], &found["games_played"]), (&600.into(), &600.into()));
    assert_eq!(found["findings"][0]["study"], "mine");
    assert_eq!(found["plots"], serde_json::json!(["plots/study-1-mine-leave-one-out.png"]));
    found["games_played"] = 0.into();
    assert_eq!(scratch.json("report results/experiment --json"), found);
    assert_eq!(scratch.json("run c.toml --shard 1/2 --json")["folder"], "results/c-shard-1-of-2");
}
