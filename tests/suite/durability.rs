//! However the work is cut, stopped or shared, the tables are the same and nothing is lost.

use std::process::{Child, Stdio};
use std::time::{Duration, Instant};

use crate::scratch::{Scratch, assert_says, finish};

/// Every kind of study.
const WHOLE: &str = "games = 600\nseeds = [1, 2, 3]\n\
    players.a.tactics = ['win', 'majority', 'highest']\ntournament.players = ['a', 'skilled', 'greedy', 'random']\n\
    [[ablation]]\nplayer = 'a'\nmethods = ['leave-one-out', 'shapley']\n\
    [[sweep]]\nplayer = 'a'\nvary = 'rules.target'\nvalues = [31, 61]\n\
    [[compare]]\na = 'a'\nb = 'greedy'\n[[optimise]]\npool = ['win', 'highest']\nbudget = 4000\n";
const SMALL: &str = "games = 1000\ntournament.players = ['greedy', 'random']\n";

fn start(scratch: &Scratch, args: &str) -> Child {
    scratch.command(args).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap()
}

/// Starts a run that would take days, and waits until it has stored a batch.
fn start_endless(scratch: &Scratch) -> Child {
    let child = start(scratch, "run c.toml --out out --games 100000000000 --threads 1");
    let started = Instant::now();
    while !std::fs::read_to_string(scratch.path("out/store/tallies.log"))
        .is_ok_and(|log| log.lines().count() > 1)
    {
        assert!(started.elapsed() < Duration::from_secs(60), "no batch was stored");
        std::thread::sleep(Duration::from_millis(20));
    }
    child
}

#[test]
fn threads_shards_and_redrawing_give_the_same_bytes() {
    let scratch = Scratch::with(WHOLE);
    for threads in [1, 2, 7] {
        scratch.ok(&format!("run c.toml --out t{threads} --threads {threads}"));
    }
    for shard in 1..=3 {
        scratch.ok(&format!("run c.toml --out s{shard} --shard {shard}/3"));
    }
    scratch.ok("merge s3 s1 s2 --out merged");
    // Shards play no game twice, but they measure more lists again than a whole run needs to.
    let in_shards: u64 = (1..=3).map(|shard| scratch.played(&format!("s{shard}"))).sum();
    assert!((scratch.played("t1")..scratch.played("t1") * 11 / 10).contains(&in_shards));
    let (expected, document) = (scratch.tables("t1"), scratch.read("t1/report.html"));
    std::fs::remove_file(scratch.path("c.toml")).unwrap();
    std::fs::remove_file(scratch.path("t1/ablation.csv")).unwrap();
    scratch.ok("report t1");
    for folder in ["t1", "t2", "t7", "merged"] {
        assert_eq!(scratch.tables(folder), expected, "{folder}");
        assert_eq!(scratch.read(&format!("{folder}/report.html")), document, "{folder}");
    }
}

#[test]
fn merge_names_each_shard_that_is_missing_doubled_or_foreign() {
    let scratch = Scratch::with(SMALL);
    for (out, flags) in
        [("a", "1/4"), ("b", "2/4"), ("twin", "2/4"), ("foreign", "3/4 --seed 9"), ("half", "1/2")]
    {
        scratch.ok(&format!("run c.toml --out {out} --shard {flags}"));
    }
    let message = scratch.refused("merge foreign a b twin half nowhere --out merged");
    assert_says(
        &message,
        &[
            "2/4 is doubled",
            "foreign (shard 3/4) is from another config",
            "4/4 is missing",
            "half is shard 1/2",
            "nowhere",
        ],
    );
    assert!(!scratch.path("merged").exists());
    assert_says(&scratch.refused("report a"), &["only shard 1/4"]);
    assert_says(&scratch.refused("run c.toml --out a --shard 2/4"), &["another shard"]);
}

#[test]
fn a_changed_config_plays_only_what_the_store_lacks() {
    let scratch = Scratch::new();
    let steps = [
        ("players.a.tactics = ['win']\ntournament.players = ['a', 'greedy']", "", 1000),
        ("players.a.tactics = ['win']\ntournament.players = ['a', 'greedy']", "", 0),
        ("players.renamed.tactics = ['win']\ntournament.players = ['highest', 'renamed']", "", 0),
        ("tournament.players = ['win', 'greedy', 'random']", "", 2000),
        ("tournament.players = ['win', 'greedy']", "--seeds 1..2", 1000),
        ("tournament.players = ['win', 'greedy']", "--games 1500", 500),
        ("[[ablation]]\nplayer = 'win,highest'", "", 2000),
        ("tournament.players = ['win', 'greedy']\nrules.target = 31", "", 1000),
        ("tournament.players = ['win', 'greedy']\npaired = false", "", 1000),
        ("tournament.players = ['win', 'greedy']", "--games 1500", 0),
        ("tournament.players = ['win', 'greedy']", "--fresh", 1000),
    ];
    for (config, flags, played) in steps {
        scratch.write("c.toml", format!("games = 1000\n{config}"));
        let ran = scratch.ok(&format!("run c.toml --out out {flags}"));
        assert_eq!(scratch.played("out"), played, "{config} {flags}");
        assert!(played > 0 || ran.stderr.contains("resuming"));
    }
    scratch.ok("run c.toml --out out --games 300");
    scratch.ok("run c.toml --out new --games 300");
    assert_eq!(scratch.tables("out"), scratch.tables("new"));
}

#[test]
fn fifty_kills_and_a_torn_record_change_nothing() {
    let (scratch, started) = (Scratch::with(WHOLE), Instant::now());
    scratch.ok("run c.toml --out calm");
    let (whole, mut moments) = (started.elapsed(), pegout::Deals::new(9, 0).round(0));
    for kill in 0..50 {
        let mut child = start(&scratch, "run c.toml --out out");
        // Most kills come early, so that play is cut many times; the last few reach the writing of files.
        std::thread::sleep(whole.mul_f64(moments.fraction() * if kill < 44 { 0.04 } else { 1.0 }));
        child.kill().unwrap();
        child.wait().unwrap();
    }
    scratch.ok("run c.toml --out out");
    assert_eq!(scratch.tables("out"), scratch.tables("calm"));

    let log = scratch.read("out/store/tallies.log");
    scratch
        .write("out/store/tallies.log", &log.replacen("[[", "[[1", 1).as_bytes()[..log.len() - 20]);
    assert_says(&scratch.ok("run c.toml --out out").stderr, &["1 damaged"]);
    assert_eq!(scratch.tables("out"), scratch.tables("calm"));
}

#[cfg(unix)]
#[test]
fn a_disk_that_fills_fails_the_run_and_loses_nothing() {
    let scratch = Scratch::with(WHOLE);
    scratch.ok("run c.toml --out calm");
    for blocks in ["3", "40"] {
        let script = "trap '' XFSZ; ulimit -f \"$1\"; exec \"$0\" run c.toml --out out";
        let ran = finish(scratch.program("sh").args([
            "-c",
            script,
            env!("CARGO_BIN_EXE_pegout"),
            blocks,
        ]));
        assert_eq!(ran.status, 1);
        assert_says(&ran.stderr, &["cannot write"]);
    }
    assert_says(&scratch.ok("run c.toml --out out").stderr, &["resuming"]);
    assert_eq!(scratch.tables("out"), scratch.tables("calm"));
}

#[cfg(unix)]
#[test]
fn a_second_run_is_refused_and_ctrl_c_keeps_the_games() {
    let scratch = Scratch::with(SMALL);
    let mut first = start_endless(&scratch);
    let second = scratch.run("run c.toml --out out --fresh");
    finish(scratch.program("sh").args(["-c", "kill -INT \"$0\"", &first.id().to_string()]));
    assert_eq!((first.wait().unwrap().code(), second.status), (Some(130), 2));
    assert_says(&second.stderr, &["another pegout"]);
    let last: serde_json::Value = serde_json::from_str(
        scratch.read("out/store/tallies.log").lines().last().unwrap().split_once(' ').unwrap().1,
    )
    .unwrap();
    let stored = 2 * last["batch"]["pairs"]["end"].as_u64().unwrap();
    scratch.ok(&format!("run c.toml --out out --games {}", stored + 10));
    assert_eq!(scratch.played("out"), 10);
}

#[test]
fn the_users_files_are_never_overwritten_or_removed() {
    let scratch = Scratch::with(SMALL);
    scratch.write("theirs/report.md", "my essay");
    assert_says(&scratch.refused("run c.toml --out theirs --fresh"), &["report.md"]);
    assert_eq!(scratch.read("theirs/report.md"), "my essay");

    scratch.ok("run c.toml --out out");
    scratch.write("out/plots/mine.png", "my picture");
    scratch.ok("run c.toml --out out --fresh");
    scratch.write("out/standings.csv", "edited");
    for args in ["run c.toml --out out", "run c.toml --out out --fresh", "report out"] {
        assert_says(&scratch.refused(args), &["standings.csv"]);
    }
    assert_eq!(
        [scratch.read("out/standings.csv"), scratch.read("out/plots/mine.png")],
        ["edited", "my picture"]
    );
    std::fs::remove_file(scratch.path("out/standings.csv")).unwrap();
    scratch.ok("run c.toml --out out");
    assert_eq!(scratch.played("out"), 0);
}

#[test]
fn redrawing_takes_newer_notes_but_only_its_own_and_never_hides_an_old_draft() {
    let scratch = Scratch::new();
    for (project, notes) in [("mine", "First thoughts"), ("other", "Other thoughts")] {
        scratch.write(
            &format!("{project}/c.toml"),
            format!("title = '{project}'\nnotes = 'notes.md'\n{SMALL}"),
        );
        scratch.write(&format!("{project}/notes.md"), notes);
    }
    let rename = |from, to| std::fs::rename(scratch.path(from), scratch.path(to)).unwrap();
    scratch.ok("run mine/c.toml --out mine/out");
    rename("mine", "moved");
    scratch.write("moved/notes.md", "Second thoughts");
    scratch.ok("report moved/out");
    scratch.write("moved/notes.md", b"Third, in Latin-1: caf\xe9");
    assert_says(&scratch.refused("report moved/out"), &["notes.md", "not UTF-8"]);
    rename("moved/out", "other/out");
    scratch.ok("report other/out").says(&["the notes are as the run stored them"]);
    assert_says(&scratch.read("other/out/report.md"), &["Second thoughts"]);
}

#[test]
fn a_checkout_with_windows_line_ends_is_not_an_edit() {
    let scratch = Scratch::with(SMALL);
    scratch.ok("run c.toml --out out");
    let tables = scratch.tables("out");
    for folder in ["out", "out/store", "out/plots"] {
        for file in crate::scratch::files(&scratch.path(folder), "") {
            if let Ok(text) = std::fs::read_to_string(&file) {
                std::fs::write(file, text.replace('\n', "\r\n")).unwrap();
            }
        }
    }
    scratch.ok("run c.toml --out out");
    assert_eq!((scratch.played("out"), scratch.tables("out")), (0, tables));
}

#[test]
fn a_store_from_a_later_release_is_left_alone() {
    let scratch = Scratch::with(SMALL);
    scratch.write("out/store/tallies.log", "pegout store 999\nsomething new\n");
    assert_says(&scratch.refused("run c.toml --out out"), &["later pegout"]);
    assert_eq!(scratch.read("out/store/tallies.log"), "pegout store 999\nsomething new\n");
}
