//! A bot's stored games are used only while it is the same bot. These tests need `python3`.

use std::sync::{Arc, Mutex};

use pegout::{Error, Event, Pegout, Run, Stop};

use crate::scratch::{CONFIG, Scratch, assert_says, files};

/// The player `bot` against `random`, beside a pairing of built-in players. `start` is Python that
/// sets `pick`, and `each` runs on every request `r`.
fn with(start: &str, each: &str, keys: &str) -> Scratch {
    let scratch = Scratch::nested(&format!(
        "game = 'tic-tac-toe'\ngames = 40\n[tournament]\nplayers = ['bot', 'greedy']\nagainst = ['random']\n\
         [players.bot]\ncommand = ['python3', 'bot.py', 'given.txt']\ntimeout_ms = 60_000\n{keys}"
    ));
    scratch.write("bot.py", script(start, each));
    scratch
}

fn script(start: &str, each: &str) -> String {
    format!(
        "import json, os, random, sys\n{start}\nfor line in sys.stdin:\n r = json.loads(line)\n {each}\n \
         print(json.dumps(r['legal'][pick]), flush=True)\n"
    )
}

/// The games played, and standard error.
fn run(scratch: &Scratch, flags: &str) -> (u64, String) {
    let said = scratch.ok(&format!("run {CONFIG} --out out --threads 1 {flags}")).stderr;
    (scratch.played("../out"), said)
}

const FROM_FILE: &str = "pick = int(open(sys.argv[1]).read())";

#[test]
#[ignore = "slow"]
fn a_change_that_no_list_of_files_would_show_has_the_games_played_again_and_loses_none() {
    for (start, file) in [
        ("pick = int(open('params.toml').read())", "params.toml"),
        ("pick = int(open('book.jsonl').read())", "book.jsonl"),
        ("pick = int(open('w.json').read())\nif not sys.argv: open('w.json', 'w')", "w.json"),
        ("pick = int(open('da' + 'ta/n').read())", "data/n"),
        (FROM_FILE, "given.txt"),
    ] {
        let scratch = with(start, "pass", "");
        scratch.write(file, "0");
        assert_eq!(run(&scratch, "").0, 80);
        let first = scratch.tables("../out");
        let (played, said) = run(&scratch, "");
        assert_eq!(played, 0);
        assert_says(&said, &["reusing the stored games of bot", "--redo"]);

        scratch.write(file, "-1");
        let (played, said) = run(&scratch, "");
        assert!(played == 40 && scratch.tables("../out") != first, "{file}");
        assert_says(&said, &["the answers of bot have changed"]);
        scratch.write(file, "0");
        assert_eq!((run(&scratch, "").0, scratch.tables("../out")), (0, first));
    }
}

#[test]
fn a_change_that_no_sample_would_show_has_the_games_played_again() {
    // One draws on luck of its own, and the other reads its file on hardly any turn.
    for each in ["pick = random.randrange(2) * weight", "pick = weight * (r['seed'] == 1)"] {
        let scratch = with("weight = int(open('weights').read())", each, "");
        let played = ["1", "1", "-1"].map(|weight| {
            scratch.write("weights", weight);
            run(&scratch, "").0
        });
        assert_eq!(played, [80, 0, 40], "{each}");
    }
}

#[test]
fn results_configs_and_notes_are_no_part_of_a_bot() {
    for keys in ["", "files = ['.']"] {
        let scratch = with("pick = 0", "pass", keys);
        let config = format!("conclusion = 'end.md'\n{}", scratch.read("config.toml"));
        let played = ["First thoughts.", "![A plot](mine.svg)"].map(|words| {
            scratch.write("config.toml", format!("{config}\n# {words}"));
            scratch.write("other.toml", format!("{config}\n# {words}"));
            scratch.write("end.md", words);
            if words.contains("svg") {
                scratch.write("mine.svg", "<svg xmlns='http://www.w3.org/2000/svg'/>");
            }
            scratch.ok(&format!("run {CONFIG} --out 'my work/results'"));
            scratch.played("results")
        });
        assert_eq!(played, [80, 0], "{keys}");
    }
}

#[test]
fn a_change_in_a_tactic_that_another_hides_is_seen() {
    let each = "pick = hidden if r['tactics'][:1] == ['b'] else 0";
    let scratch = with("hidden = int(open(sys.argv[1]).read())", each, "tactics = ['a', 'b']");
    for value in ["0", "-1"] {
        scratch.write("given.txt", value);
        assert!(run(&scratch, "").0 > 0);
    }
}

#[test]
#[ignore = "slow"]
fn a_change_in_only_one_of_a_study_s_variants_is_seen() {
    for (variant, study) in [
        ("r['params']['k'] == 2", "[[sweep]]\nvary = 'k'\nvalues = [1, 2]"),
        ("r['params']['k'] == 2", "tactics = ['a']\n[[sweep]]\nvary = 'k'\nvalues = [1, 2]"),
        ("r['rules']['size'] == 4", "[[sweep]]\nvary = 'rules.size'\nvalues = [3, 4]"),
        ("r['tactics'] == []", "tactics = ['a', 'b']\n[[ablation]]\nmethods = ['shapley']"),
    ] {
        let scratch = with(
            "hidden = int(open(sys.argv[1]).read())",
            &format!("pick = hidden if {variant} else 0"),
            &format!("params.k = 1\n{study}\nplayer = 'bot'"),
        );
        let played = ["0", "-1", "0"].map(|value| {
            scratch.write("given.txt", value);
            run(&scratch, "").0 > 0
        });
        assert_eq!(played, [true, true, false], "{variant}");
    }
}

#[test]
fn a_bot_s_own_log_costs_neither_its_games_nor_its_shards() {
    let start =
        "pick = 0\nNAME = 'moves.txt'\nlogs = [open(it, 'a') for it in (NAME, sys.argv[1])]";
    let scratch = with(start, "[print(line, file=log, flush=True) for log in logs]", "");
    for shard in 1..=2 {
        scratch.ok(&format!("run {CONFIG} --shard {shard}/2 --out {shard}"));
    }
    scratch.ok("merge 1 2 --out out");
    assert_eq!(run(&scratch, "").0, 0);
    scratch.ok(&format!("check {CONFIG}")).says(&["(watching bot.py)"]);
}

#[test]
fn shards_of_different_editions_are_not_merged() {
    let scratch = with(FROM_FILE, "pass", "");
    for (shard, pick) in [(1, "0"), (2, "-1")] {
        scratch.write("given.txt", pick);
        scratch.ok(&format!("run {CONFIG} --shard {shard}/2 --out {shard}"));
    }
    assert_says(&scratch.refused("merge 1 2 --out out"), &["a bot gave other answers"]);
}

#[test]
fn a_bot_that_does_not_repeat_itself_is_said_to_be_unchecked() {
    let scratch = with("", "pick = random.randrange(2)", "");
    run(&scratch, "");
    let (played, said) = run(&scratch, "");
    assert_eq!(played, 0);
    assert_says(&said, &["bot can't be checked", "doesn't repeat itself"]);
}

#[test]
fn its_randomness_is_not_taken_for_the_work_of_its_tactics() {
    let study = "tactics = ['a', 'b']\n[[ablation]]\nplayer = 'bot'";
    let scratch = with("", "pick = random.randrange(2)", study);
    run(&scratch, "");
    scratch.ok("report out");
    assert_says(&scratch.read("../out/report.md"), &["gave other answers to the same requests"]);
    assert_eq!(scratch.table("ablation.csv")[0]["turns_sampled"], "0");
}

#[test]
#[ignore = "slow"]
fn time_outs_are_played_again_and_redo_is_offered_for_other_old_forfeits() {
    // The file stands for a passing trouble, outside the bot's folder. No request of the sample meets it.
    let troubled = |trouble: &str| {
        let each = format!("if os.path.exists('../busy') and r['seed'] == SEED: {trouble}");
        let scratch = with("pick = 0", &each, "");
        scratch.write("config.toml", scratch.read("config.toml").replace("60_000", "300"));
        scratch.write("bot.py", script("pick = 0", "print(r['seed'], file=sys.stderr)"));
        let flags = format!("--config {CONFIG} --games 2 --bot-logs");
        let said = scratch.ok(&format!("match bot random {flags}")).stderr;
        let seed = said.lines().rfind(|it| it.starts_with("[bot] ")).unwrap().replace("[bot] ", "");
        scratch.write("bot.py", script(&format!("pick, SEED = 0, {seed}"), &each));
        scratch.write("../busy", "");
        run(&scratch, "");
        assert_eq!(scratch.table("faults.csv").len(), 1);
        std::fs::remove_file(scratch.path("../busy")).unwrap();
        scratch
    };
    let scratch = troubled("__import__('time').sleep(60)");
    assert!(run(&scratch, "").0 > 0 && scratch.table("faults.csv").is_empty());
    assert_eq!(run(&scratch, "").0, 0);

    let scratch = troubled("sys.exit(3)");
    let (played, said) = run(&scratch, "");
    assert_eq!((played, scratch.table("faults.csv").len()), (0, 1));
    assert_says(&said, &["of bot came from an earlier run", "`--redo bot`"]);
    assert_eq!((run(&scratch, "--redo bot").0, scratch.table("faults.csv").len()), (40, 0));
    assert_eq!((run(&scratch, "").0, scratch.table("faults.csv").len()), (0, 0));
    assert_eq!((run(&scratch, "--redo greedy").0, run(&scratch, "").0), (40, 0));
    assert_says(&scratch.refused(&format!("run {CONFIG} --redo perfect")), &["takes no part"]);
}

#[test]
#[ignore = "slow"]
fn a_sample_ends_early_if_a_bot_often_stalls_and_then_recovers() {
    let each = "if r['seed'] % 4 == 0 and not os.path.exists(f\"{r['seed']}.stall\"): \
                open(f\"{r['seed']}.stall\", 'w'); __import__('time').sleep(60)";
    let scratch = with("pick = 0", each, "");
    scratch.write("config.toml", scratch.read("config.toml").replace("60_000", "300"));
    run(&scratch, "--games 2");
    // Of the sample's 100 requests, a quarter would stall.
    assert!(files(&scratch.path(""), ".stall").len() < 20);
}

#[test]
fn games_after_an_edit_during_the_run_are_not_stored_as_the_old_version_s() {
    // It saves the edit itself, in the fifth process: the first four are for checks.
    let start = |file: &str| {
        format!(
            "open(f'{{os.getpid()}}.pid', 'w')\nif os.path.exists('edit') and sum(it.endswith('.pid') for it in os.listdir()) == 5:\n \
             text = open('{file}').read(); open('{file}', 'w').write(text.replace('0', '-1'))\n\
             pick = int(open('{file}').read().split('=')[-1])"
        )
    };
    for file in ["helper.py", "data.txt"] {
        let [calm, edited] = [(); 2].map(|()| with(&start(file), "pass", ""));
        calm.write(file, "pick = 0");
        run(&calm, "");
        edited.write(file, "pick = 0");
        edited.write("edit", "");
        edited
            .run(&format!("run {CONFIG} --out out --threads 1"))
            .ends_with(1)
            .says(&["changed during the run"]);
        edited.write(file, "pick = 0");
        assert!(run(&edited, "").0 >= 40);
        assert_eq!(edited.tables("../out"), calm.tables("../out"), "{file}");
    }
}

#[test]
fn an_edit_that_is_undone_after_an_interruption_leaves_none_of_its_games() {
    let scratch = with("", "pick = int(open(sys.argv[1]).read())", "");
    scratch.write("given.txt", "0");
    let (stop, file) = (Stop::default(), scratch.path("given.txt"));
    let (switch, warned) = (stop.clone(), Arc::new(Mutex::new(String::new())));
    let warnings = warned.clone();
    let observer = move |event: Event| match event {
        Event::Progress { done: 200.., .. } if !switch.is_requested() => {
            std::fs::write(file.with_extension("new"), "-1").unwrap();
            std::fs::rename(file.with_extension("new"), &file).unwrap();
            switch.request();
        }
        Event::Warning(words) => *warnings.lock().unwrap() += &words,
        _ => {}
    };
    let long = Run::file(scratch.path("config.toml")).games(10_000_000).threads(1);
    let ended =
        Pegout::new().execute(&long.out(scratch.path("../out")).stop(stop).observer(observer));
    assert!(matches!(ended, Err(Error::Interrupted)));
    // On a busy machine the check may run out of time, and must then say so.
    let warned = warned.lock().unwrap();
    if !warned.contains("no time to check") {
        assert_says(&warned, &["bot changed during the run"]);
        assert!(!scratch.read("../out/store/tallies.log").contains("batch"));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_bot_that_leaks_is_not_called_random() {
    let scratch = with("pick, kept = 0, []", "kept.append(b'x' * 400_000)", "memory_mb = 50");
    let said = run(&scratch, "").1;
    assert_eq!(scratch.table("faults.csv")[0]["kind"], "memory");
    assert!(!said.contains("randomness") && !said.contains("other answers"), "{said}");
}

#[test]
fn a_long_log_keeps_its_start_and_its_end() {
    let start = "pick = 0\nprint('first', file=sys.stderr)\n__import__('atexit').register(print, 'last', file=sys.stderr)";
    let scratch = with(start, "print(('x' * 999 + '\\n') * 20, file=sys.stderr)", "");
    run(&scratch, "--bot-logs");
    let log = scratch.read("../out/logs/1-bot.log");
    assert!(log.len() <= 4 << 20 && log.starts_with("first\n") && log.ends_with("last\n"));
    assert_eq!(log.matches("left out the middle").count(), 1);
}

#[test]
fn a_bot_s_notes_can_be_kept_or_shown() {
    let scratch = with("pick = 0", "print('thinking \\x1b[2J', file=sys.stderr)", "");
    assert!(!run(&scratch, "--bot-logs").1.contains("thinking"));
    assert!(scratch.read("../out/logs/1-bot.log").lines().count() > 100);
    for command in
        [format!("check {CONFIG}"), format!("match bot random --games 2 --config {CONFIG}")]
    {
        assert!(!scratch.ok(&command).stderr.contains("thinking"));
        scratch.ok(&format!("{command} --bot-logs")).says(&[r"[bot] thinking \u{1b}[2J"]);
    }
}

#[test]
fn each_submission_can_run_in_its_own_folder_and_is_told_so_when_it_must() {
    let roster = "games = 10\ntournament.against = ['random']\n[[roster]]\neach = 'class/*/src/bot.py'\ncommand = ['python3', '{}']\n";
    let scratch = Scratch::nested(roster);
    for (name, pick) in [("s1", "0"), ("s2", "-1")] {
        scratch.write(
            &format!("class/{name}/src/bot.py"),
            script("pick = int(open('settings').read())", "pass"),
        );
        scratch.write(&format!("class/{name}/src/settings"), pick);
    }
    scratch.run_config().ends_with(1).says(&[r#"dir = "{}""#]);
    scratch.write("config.toml", format!("{roster}dir = '{{}}'"));
    assert_eq!((run(&scratch, "").0, scratch.table("excluded.csv").len()), (20, 0));

    scratch.write(
        "config.toml",
        "[players.one]\ncommand = ['python3', 'bot.py']\ndir = 'class/s2/src'",
    );
    assert_eq!(scratch.play("one", "random", 2).0["faults"], serde_json::json!([0, 0]));
    scratch.write("config.toml", "[players.one]\ncommand = ['python3', 'bot.py']\ndir = 'nowhere'");
    scratch.run_config().ends_with(2).says(&["`dir` is nowhere"]);
}

#[test]
#[ignore = "needs ghc"]
fn haskell_is_played_again_for_a_file_that_it_reads_but_not_for_a_comment() {
    let scratch = Scratch::nested(
        "games = 10\ntournament.against = ['greedy']\n[players.mine]\nhaskell = 'Mine.hs'\nfunction = 'mine'",
    );
    scratch.copy("examples/bots/haskell", ".");
    let code = "import MyPlayers\nmine h b p s = do\n  n <- readFile \"n\"\n  return (mkPlayer (take (read n) [highest]) h b p s)\n";
    let played = |comment: &str, n: &str| {
        scratch.write("Mine.hs", [comment, code].concat());
        scratch.write("n", n);
        run(&scratch, "").0
    };
    assert_eq!(
        [played("", "0"), played("-- Tidied.\n\n", "0"), played("-- Tidied.\n\n", "1")],
        [10, 0, 10]
    );
}
