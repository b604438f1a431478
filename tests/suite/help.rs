//! What guides a newcomer: the help, the flags that commands share, and a run's closing lines.

use crate::scratch::{Scratch, assert_says};

const LEAGUE: &str = "games = 20\ntournament.players = ['greedy', 'random']";

/// The long flags in a command's help.
pub fn flags_of(command: &str) -> Vec<String> {
    let help = Scratch::new().ok(&format!("{command} -h")).stdout;
    let starts = help.lines().filter_map(|line| line.strip_prefix("      --"));
    starts.map(|rest| format!("--{}", rest.split(' ').next().unwrap())).collect()
}

/// The commands in the program's help, in its order.
pub fn commands() -> Vec<String> {
    let help = Scratch::new().ok("--help").stdout;
    let lines = help.lines().filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
    lines.filter(|word| word.starts_with(char::is_alphabetic)).map(String::from).collect()
}

#[test]
fn the_help_groups_the_commands_and_each_has_an_example() {
    let (scratch, commands) = (Scratch::new(), commands());
    let help = scratch.ok("--help").stdout;
    assert_says(&help, &["Start here:\n  ablate ", "\n\nWork with results:\n  report "]);
    assert_eq!(commands[..3], ["ablate", "run", "check"]);
    assert!(commands.len() > 22);
    for line in help.lines().filter(|line| line.starts_with("  ")) {
        assert!(line.len() <= 80, "too wide for a terminal: {line}");
    }
    for command in commands {
        let example = format!("Example:\n  pegout {command} ");
        assert_says(&scratch.ok(&format!("{command} --help")).stdout, &[&example]);
    }
}

#[test]
fn check_takes_every_flag_of_run_and_writes_nothing() {
    let (of_run, of_check) = (flags_of("run"), flags_of("check"));
    assert!(of_run.len() > 10);
    assert!(of_run.iter().all(|flag| of_check.contains(flag)), "{of_check:?}");

    let scratch = Scratch::with(LEAGUE);
    scratch.ok("run c.toml --out out");
    let before = scratch.tables("out");
    let flags = "--games 40 --seeds 1..2 --rules hand_size=7 --threads 1 --fresh --redo greedy";
    for more in ["--out out --pdf --bot-logs", "--out new --shard 1/2"] {
        assert_says(&scratch.ok(&format!("check c.toml {flags} {more}")).stdout, &["is valid"]);
    }
    assert!(scratch.tables("out") == before && !scratch.path("new").exists());
}

#[test]
fn check_forecasts_and_refuses_as_run_would() {
    let scratch = Scratch::with(LEAGUE);
    let flags = "--games 40 --seeds 1..3 --threads 3 --json";
    let forecast = scratch.json(&format!("check c.toml {flags}"));
    assert_eq!((&forecast["games"], &forecast["threads"]), (&120.into(), &3.into()));
    assert_eq!(forecast["games"], scratch.json(&format!("run c.toml {flags}"))["games"]);
    assert_says(&scratch.refused("check c.toml --redo skilled"), &["takes no part"]);
    assert_says(&scratch.ok("check --games 2").stdout, &["the built-in config is valid"]);
}

#[test]
fn ablate_plays_again_as_run_does() {
    let scratch = Scratch::new();
    let played = |flags: &str| {
        let found =
            scratch.json(&format!("ablate win,highest --games 20 --out out --json {flags}"));
        found["games_played"].as_u64().unwrap()
    };
    assert_eq!([played(""), played(""), played("--fresh")], [60, 0, 60]);
    assert_eq!(played("--redo greedy"), 60);
    assert_eq!(scratch.json("run out/study.toml --json")["games_played"], 0);
}

#[test]
fn merge_prints_json_as_report_does() {
    let scratch = Scratch::with(LEAGUE);
    scratch.ok("run c.toml --shard 1/1 --out shard");
    let merged = scratch.json("merge shard --out out --json");
    assert_eq!((&merged["games"], &merged), (&20.into(), &scratch.json("report out --json")));
}

#[test]
fn a_review_shows_a_bots_logs_only_if_asked() {
    let scratch = Scratch::with("players.mine.python = 'mine.py'");
    scratch
        .write("mine.py", "def choose(request, moves):\n    print('hmm')\n    return moves[0]\n");
    let review = "review mine --config c.toml --games 1 --edit-games 0";
    assert!(!scratch.ok(review).stderr.contains("hmm"));
    assert_says(&scratch.ok(&format!("{review} --bot-logs")).stderr, &["hmm"]);
}

#[test]
fn a_run_ends_by_naming_the_tables_that_hold_its_answers() {
    let studies = "games = 20\n[[ablation]]\nplayer = 'win,highest'\n\
                   [[sweep]]\nplayer = 'greedy'\nvary = 'rules.target'\nvalues = [31, 61]";
    for (config, expected) in
        [(LEAGUE, ["standings.csv", "pairings.csv"]), (studies, ["ablation.csv", "sweep.csv"])]
    {
        let scratch = Scratch::with(config);
        for command in ["run c.toml --out out", "report out"] {
            let said = scratch.ok(command).stdout;
            let (_, end) = said.split_once("report.html\n").unwrap();
            let named = end.split_whitespace().filter(|word| word.ends_with(".csv"));
            assert_eq!(named.collect::<Vec<_>>(), expected, "{said}");
        }
    }
}
