//! What the machine does is never stored as a player's doing, and loses no work.

use std::os::unix::fs::PermissionsExt;
use std::process::{Command, Stdio};
use std::time::Duration;

use serde_json::json;

use crate::scratch::{CONFIG, PEGOUT, Ran, Scratch, assert_says, finish};

const SERVE: &str =
    "for line in sys.stdin: print(json.dumps(json.loads(line)['legal'][0]), flush=True)";

/// The player `bot`, which is a shell script. `bot.py` runs `start` and then plays the first move.
fn with(script: &str, start: &str, keys: &str) -> Scratch {
    let scratch = Scratch::nested(&format!(
        "game = 'tic-tac-toe'\ngames = 10\ntournament.against = ['random']\n[players.bot]\ncommand = ['./run.sh']\n{keys}"
    ));
    scratch.write("run.sh", script);
    std::fs::set_permissions(scratch.path("run.sh"), PermissionsExt::from_mode(0o755)).unwrap();
    scratch.write("bot.py", format!("import json, os, sys, time\n{start}\n{SERVE}"));
    scratch
}

const PLAIN: &str = "#!/bin/sh\nexec python3 bot.py";

/// Runs a shell script in which `$0` is pegout.
fn shell(scratch: &Scratch, script: &str) -> Ran {
    finish(scratch.program("bash").args(["-c", script, PEGOUT]))
}

fn signal(name: &str, processes: &str) {
    assert!(
        Command::new("sh")
            .args(["-c", &format!("kill -{name} {processes}")])
            .status()
            .unwrap()
            .success()
    );
}

fn wait_for(scratch: &Scratch, file: &str) {
    let is_there = |_| {
        std::thread::sleep(Duration::from_millis(10));
        scratch.path(file).exists()
    };
    assert!((0..3000).any(is_there), "{file} never came");
}

#[test]
fn running_out_of_files_stops_the_run_and_stores_no_forfeit() {
    let scratch = with(PLAIN, "", "on_broken = 'exclude'\ntimeout_ms = 60_000");
    let run = format!("\"$0\" run {CONFIG} --out out --threads 4 --games 400");
    shell(&scratch, &format!("ulimit -n 10; {run}")).ends_with(1).says(&["run out of open files"]);
    shell(&scratch, &format!("ulimit -n 20; {run}")).ends_with(1).says(&["run out of open files"]);
    // A soft limit is raised.
    shell(&scratch, &format!("ulimit -Sn 20; {run}")).ends_with(0);
    assert_eq!((scratch.table("faults.csv").len(), scratch.table("excluded.csv").len()), (0, 0));
}

#[test]
fn a_pause_of_the_whole_run_is_no_time_out() {
    // On its second request it waits, and is paused as it does.
    let start = "print(json.dumps(json.loads(input())['legal'][0]), flush=True)\nline = input()\n\
        open('part', 'w').write(str(os.getpid())); os.rename('part', 'pid')\n\
        while not os.path.exists('go'): time.sleep(0.01)\n\
        time.sleep(0.1); print(json.dumps(json.loads(line)['legal'][0]), flush=True)";
    let scratch = with(PLAIN, start, "timeout_ms = 1500");
    let mut command =
        scratch.command(&format!("match bot random --config {CONFIG} --threads 1 --json"));
    let run = command.stdout(Stdio::piped()).spawn().unwrap();
    wait_for(&scratch, "pid");
    let both = format!("{} {}", run.id(), scratch.read("pid"));
    signal("STOP", &both);
    scratch.write("go", "");
    std::thread::sleep(Duration::from_secs(2));
    signal("CONT", &both);
    assert_says(
        &String::from_utf8(run.wait_with_output().unwrap().stdout).unwrap(),
        &[r#""faults":[0,0]"#],
    );
}

#[test]
fn pages_that_forks_share_count_once() {
    let start = "held = b'x' * (60 << 20)\nfor _ in range(4):\n if os.fork() == 0: time.sleep(60); os._exit(0)";
    let scratch = with(PLAIN, start, "memory_mb = 200\ntimeout_ms = 60_000");
    assert_eq!(scratch.play("bot", "random", 4).0["faults"], json!([0, 0]));
}

#[test]
fn a_slow_start_is_not_timed_though_a_pipe_reads_early() {
    let scratch = with("#!/bin/sh\ntee /dev/null | python3 bot.py", "time.sleep(1.5)", "");
    assert_eq!(scratch.play("bot", "random", 4).0["faults"], json!([0, 0]));
}

#[test]
fn a_script_that_names_no_interpreter_is_told_so() {
    for (script, cause) in [
        ("python3 bot.py", "add a first line such as `#!/bin/sh`"),
        ("\u{feff}#!/bin/sh\n", "byte-order mark"),
    ] {
        with(script, "", "").run_config().ends_with(1).says(&[cause]);
    }
}

#[test]
fn a_hang_up_is_ignored_under_nohup() {
    let start = "open('started', 'w')\nwhile not os.path.exists('go'): time.sleep(0.01)";
    let scratch = with(PLAIN, start, "");
    let mut nohup = scratch.program("nohup");
    nohup
        .arg(PEGOUT)
        .args(["run", "my work/config.toml"])
        .stdout(Stdio::null())
        .stderr(Stdio::null());
    let mut run = nohup.spawn().unwrap();
    wait_for(&scratch, "started");
    signal("HUP", &run.id().to_string());
    scratch.write("go", "");
    assert_eq!(run.wait().unwrap().code(), Some(0));
}

#[test]
fn a_failed_write_leaves_the_earlier_weights() {
    let scratch = Scratch::new();
    scratch.ok("learn --out w --games 10");
    let before = scratch.read_bytes("w");
    shell(&scratch, "trap '' XFSZ; ulimit -f 1; \"$0\" learn --out w --games 20").ends_with(1);
    assert!(scratch.read_bytes("w") == before);
    assert_eq!(scratch.path("").read_dir().unwrap().count(), 1);
}

fn run_without_flushes_or_locks(scratch: &Scratch, script: &str) {
    scratch.write("../refusing.c", include_str!("../fixtures/refusing.c"));
    let preload =
        "cc -shared -fPIC -o refusing.so refusing.c && export LD_PRELOAD=$PWD/refusing.so";
    shell(scratch, &format!("set -e; {preload}; {script}")).ends_with(0);
    assert_eq!(scratch.table("pairings.csv").len(), 2);
}

#[test]
fn a_file_system_that_cannot_flush_still_gets_results() {
    let scratch = Scratch::nested("games = 10\ntournament.players = ['greedy', 'random']");
    run_without_flushes_or_locks(&scratch, &format!("\"$0\" run {CONFIG} --out out"));
}

#[test]
#[ignore = "needs ghc"]
fn runs_share_the_haskell_cache_without_locks() {
    let scratch = Scratch::nested(
        "games = 4\ntournament.against = ['greedy']\n[players.mine]\nhaskell = 'MyPlayers.hs'\nfunction = 'smartPlayer'",
    );
    scratch.copy("examples/bots/haskell", ".");
    let run = format!("\"$0\" run {CONFIG} --out");
    run_without_flushes_or_locks(&scratch, &format!("{run} other & {run} out; wait $!"));
}

#[test]
fn a_record_file_is_checked_in_less_memory_than_it_takes() {
    let scratch = Scratch::new();
    scratch.ok("match greedy random --games 1 --record game.jsonl");
    let line = scratch.read("game.jsonl").replace('\n', &(" ".repeat(100_000) + "\n"));
    scratch.write("games.jsonl", line.repeat(400));
    let checked =
        shell(&scratch, "ulimit -d 30000; \"$0\" replay --check games.jsonl").ends_with(0);
    assert_says(&checked.stdout, &["all 400 games"]);
}
