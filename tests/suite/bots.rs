//! Outside programs. These tests need `python3`.

use std::collections::HashSet;
use std::fs;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use crate::scratch::{CONFIG, PEGOUT, Scratch, files, finish};
use serde_json::{Value, json};

/// A league of `greedy` and the player `bot`, which misbehaves on one turn in `rarity`.
fn unruly(misdeed: &str, rarity: u32, games: u32, limits: &str) -> Scratch {
    let scratch = Scratch::nested(&format!(
        "games = {games}\nseed = 1\n[tournament]\nplayers = ['bot', 'greedy']\n\
         [players.bot]\ncommand = ['python3', 'unruly.py', '{misdeed}', '{rarity}']\n{limits}"
    ));
    scratch.copy("tests/fixtures/bots", ".");
    scratch
}

/// Long enough that a busy machine causes no time-out.
const PATIENT: &str = "timeout_ms = 60_000";

#[track_caller]
fn assert_forfeits(misdeed: &str, limits: &str, kind: &str, words: &str) -> Scratch {
    let scratch = unruly(misdeed, 60, 8, limits);
    scratch.run_config().ends_with(0);
    let faults = scratch.table("faults.csv");
    let [fault] = &faults[..] else { panic!("{faults:?}") };
    assert_eq!((&*fault["player"], &*fault["kind"]), ("bot", kind));
    // It was restarted, and finished the other games.
    assert!((1..8).contains(&fault["count"].parse::<u32>().unwrap()), "{fault:?}");
    let saved = fs::read_to_string(&files(&scratch.path("../out/faults"), ".txt")[0]).unwrap();
    for part in [words, r#"{"game":"fives-and-threes""#, "about to misbehave"] {
        assert!(saved.contains(part), "`{part}` is not in:\n{saved}");
    }
    scratch
}

#[test]
#[ignore = "slow"]
fn a_crash_forfeits_a_game() {
    assert_forfeits("crash", PATIENT, "crash", "ZeroDivisionError");
    assert_forfeits("signal", PATIENT, "crash", "SIGKILL");
}

#[test]
#[ignore = "slow"]
fn a_crash_is_noticed_though_a_child_holds_the_pipes() {
    assert_all_gone(&assert_forfeits("orphan", PATIENT, "crash", "exited with status 3"));
}

#[test]
#[ignore = "slow"]
fn a_time_out_forfeits_a_game() {
    assert_forfeits("hang", "timeout_ms = 500", "timeout", "no answer within 500 ms");
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "slow"]
fn too_much_memory_forfeits_a_game() {
    for misdeed in ["hoard", "hoard-in-child"] {
        assert_forfeits(
            misdeed,
            &format!("{PATIENT}\nmemory_mb = 80"),
            "memory",
            "more than 80 MB",
        );
    }
}

#[test]
fn an_illegal_move_forfeits_a_game() {
    assert_forfeits("illegal", PATIENT, "illegal-move", "[7,7]");
}

#[test]
fn nonsense_forfeits_a_game() {
    assert_forfeits("nonsense", PATIENT, "nonsense", r"my move is \u{1b}[31m6-6");
    assert_forfeits("two-lines", PATIENT, "nonsense", "more than one line");
}

#[test]
fn an_endless_line_forfeits_a_game() {
    assert_forfeits("endless", PATIENT, "endless-output", "more than 1 MB");
}

#[test]
fn chatter_blank_lines_and_a_slow_start_are_no_faults() {
    for (misdeed, limits) in [("chatter", PATIENT), ("slow-start", "timeout_ms = 1000")] {
        let (summary, _) = unruly(misdeed, 1, 2, limits).play("bot", "greedy", 4);
        assert_eq!(summary["faults"], json!([0, 0]), "{misdeed}");
    }
}

#[test]
#[ignore = "slow"]
fn a_named_bot_that_cannot_start_or_keeps_failing_stops_the_run() {
    let scratch = unruly("crash", 1, 1_000_000, PATIENT);
    scratch.run_config().ends_with(1).says(&["bot keeps failing", "ZeroDivisionError"]);
    fs::remove_file(scratch.path("unruly.py")).unwrap();
    scratch.run_config().ends_with(1).says(&["bot can't start", "unruly.py"]);
}

#[test]
fn no_shell_sees_a_command() {
    let scratch = Scratch::nested(
        "[players.bot]\ncommand = ['python3', 'my $HOME; bot*.py', '> stolen']\ntimeout_ms = 60_000",
    );
    scratch.write("my $HOME; bot*.py", include_str!("../../examples/bots/my_bot.py"));
    assert_eq!(scratch.play("bot", "greedy", 2).0["faults"], json!([0, 0]));
    assert!(!scratch.path("stolen").exists());
}

#[test]
fn a_served_player_plays_the_same_games_in_each_game_and_under_any_rules() {
    for (setting, player) in [
        ("", "skilled"),
        ("", "random"),
        ("[rules]\nhand_size = 5\ntarget = 31\nchip_out_point = true", "skilled"),
        ("game = 'trains'\n[rules]\nmax_pip = 9", "greedy"),
        ("game = 'tic-tac-toe'\n[rules]\nsize = 4", "skilled"),
    ] {
        let served =
            format!("[players.served]\ncommand = [{PEGOUT:?}, 'bot', '{player}']\n{PATIENT}");
        Scratch::nested(&format!("{setting}\n{served}")).assert_alike("served", player, 200);
    }
}

#[test]
fn a_config_s_own_player_can_be_served_and_be_a_step() {
    let scratch = Scratch::nested(&format!(
        "[tactics.heavy]\nmaximise = 'pips'\n[players.helped]\ntactics = ['highest', {{ player = 'served' }}]\n\
         [players.served]\ncommand = [{PEGOUT:?}, 'bot', 'heavy', '--config', 'config.toml']\n{PATIENT}"
    ));
    scratch.assert_alike("helped", "highest,heavy", 200);
}

#[test]
#[ignore = "slow"]
fn a_bot_that_serves_itself_is_stopped() {
    let scratch = Scratch::nested(&format!(
        "[players.me]\ncommand = [{PEGOUT:?}, 'bot', 'me', '--config', 'config.toml']\n{PATIENT}\n\
         [tournament]\nplayers = ['me', 'greedy']"
    ));
    scratch.run_config().ends_with(1).says(&["does this one serve itself?"]);
}

const REQUEST: &str = r#"{"game":"tic-tac-toe","rules":{"size":3},"player":"P1","mark":"X","board":"XOX.O.OX.","legal":[{"square":[1,2]}],"seed":1}"#;

#[test]
fn a_served_player_refuses_what_is_no_request_and_names_the_line() {
    let serve = |player, input: String| {
        let scratch = Scratch::new();
        scratch.write("requests", input);
        let requests = fs::File::open(scratch.path("requests")).unwrap();
        finish(scratch.command(&format!("bot {player}")).stdin(requests))
    };
    let served = serve("greedy", format!("\u{feff}{REQUEST}\r\n\n{REQUEST}")).ends_with(0);
    assert_eq!(served.stdout, "{\"square\":[1,2]}\n".repeat(2));
    serve("greedy", format!("{REQUEST}\nhello\n")).ends_with(2).says(&["line 2"]);
    serve("greedy", REQUEST.replace("tic-tac", "tik-tac")).ends_with(2).says(&["`tic-tac-toe`"]);
    serve("greedy", "x".repeat(2 << 20)).ends_with(2).says(&["1 MB"]);
    serve("gredy", String::new()).ends_with(2).says(&["did you mean `greedy`?"]);
}

#[test]
fn no_request_holds_a_hidden_tile() {
    let scratch = unruly("record", 1, 2, PATIENT);
    let (_, games) = scratch.play("bot", "greedy", 20);
    let mut rounds: Vec<Value> = Vec::new();
    for game in games.lines() {
        rounds.extend(
            serde_json::from_str::<Value>(game).unwrap()["rounds"].as_array().unwrap().clone(),
        );
    }
    let logs =
        files(&scratch.path(""), ".jsonl").into_iter().map(|log| fs::read_to_string(log).unwrap());
    let logs: String = logs.collect();
    assert!(logs.lines().count() > 200);
    for line in logs.lines() {
        let request: Value = serde_json::from_str(line).unwrap();
        let keys: Vec<_> = request.as_object().unwrap().keys().collect();
        assert_eq!(keys, ["game", "rules", "player", "scores", "hand", "history", "legal", "seed"]);
        let (seat, laid) =
            (usize::from(request["player"] == "P2"), request["history"].as_array().unwrap().len());
        let is_known_in = |round: &Value| {
            let played = round["moves"].as_array().unwrap().iter().take(laid).flat_map(tiles);
            tiles(&request) == played.chain(tiles(&round["hands"][seat])).collect()
        };
        assert!(rounds.iter().any(is_known_in), "more than a hand and the board: {line}");
    }
}

/// Every tile anywhere in a value, high pip first.
fn tiles(value: &Value) -> HashSet<(u64, u64)> {
    match value {
        Value::Array(items) => match items.iter().map(Value::as_u64).collect::<Vec<_>>()[..] {
            [Some(a), Some(b)] => HashSet::from([(a.max(b), a.min(b))]),
            _ => items.iter().flat_map(tiles).collect(),
        },
        Value::Object(fields) => fields
            .iter()
            .filter(|(key, _)| *key != "scores")
            .flat_map(|(_, field)| tiles(field))
            .collect(),
        _ => HashSet::new(),
    }
}

/// The processes that have left a mark in the folder.
fn marked(scratch: &Scratch) -> Vec<String> {
    let marks = files(&scratch.path(""), ".pid");
    marks.iter().map(|mark| mark.file_stem().unwrap().to_string_lossy().into()).collect()
}

fn is_alive(process: &String) -> bool {
    // An orphan stays as a zombie where nothing reaps it, as in some containers.
    let state = fs::read_to_string(format!("/proc/{process}/stat"));
    state.is_ok_and(|state| !state.contains(") Z "))
}

#[track_caller]
fn eventually(mut holds: impl FnMut() -> bool) {
    let clock = Instant::now();
    while !holds() {
        assert!(clock.elapsed() < Duration::from_secs(30), "it never came about");
        std::thread::sleep(Duration::from_millis(10));
    }
}

#[track_caller]
fn assert_all_gone(scratch: &Scratch) {
    assert!(!marked(scratch).is_empty());
    eventually(|| !marked(scratch).iter().any(is_alive));
}

#[test]
#[cfg(target_os = "linux")]
fn no_bot_nor_its_child_outlives_the_run_however_that_ends() {
    for (signal, status) in [("INT", Some(130)), ("TERM", Some(130)), ("KILL", None)] {
        let scratch = unruly("hang-with-child", 1, 1000, "timeout_ms = 600_000");
        let mut run =
            scratch.command(&format!("run {CONFIG}")).stderr(Stdio::null()).spawn().unwrap();
        eventually(|| marked(&scratch).iter().filter(|process| is_alive(process)).count() >= 2);
        let kill = format!("kill -{signal} {}", run.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        assert_eq!(run.wait().unwrap().code(), status);
        assert_all_gone(&scratch);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_league_keeps_few_bots_alive() {
    let player = |number| {
        format!(
            "[players.p{number}]\ncommand = ['python3', 'unruly.py', 'mark', '1', '{number}']\n{PATIENT}\n"
        )
    };
    let scratch =
        Scratch::nested(&format!("games = 2\n{}", (0..8).map(player).collect::<String>()));
    scratch.copy("tests/fixtures/bots", ".");
    let mut command = scratch.command(&format!("run {CONFIG} --threads 2"));
    let mut run = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    let mut most = 0;
    while run.try_wait().unwrap().is_none() {
        most = most.max(marked(&scratch).iter().filter(|process| is_alive(process)).count());
        std::thread::sleep(Duration::from_millis(10));
    }
    assert!(run.wait().unwrap().success());
    assert!((2..=6).contains(&most), "{most} were alive at once");
    assert_all_gone(&scratch);
}

#[test]
#[ignore = "slow"]
fn a_roster_leaves_out_a_broken_bot_until_it_is_mended() {
    let scratch = Scratch::nested(include_str!("../../examples/bots/class.toml"));
    for name in ["doubles", "heavy", "unfinished"] {
        scratch.copy(&format!("examples/bots/class/{name}"), &format!("class/{name}"));
    }
    scratch.run_config().ends_with(0);
    assert_eq!(scratch.table("standings.csv").len(), 2);
    let excluded = &scratch.table("excluded.csv")[0];
    assert!(
        excluded["player"] == "unfinished" && excluded["reason"].contains("NotImplementedError")
    );

    scratch.write("class/unfinished/bot.py", include_str!("../../examples/bots/my_bot.py"));
    scratch.run_config().ends_with(0);
    assert_eq!(scratch.table("standings.csv").len(), 3);
}
