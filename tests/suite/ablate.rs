//! `pegout ablate`, on built-in tactics and on Python.

use crate::scratch::{Scratch, assert_says, find};

const TACTICS: &str = "def most(request, moves):\n    return max(moves, key=lambda move: move['points'])\n\n\
                       def doubles(request, moves):\n    return [move for move in moves if move['tile'][0] == move['tile'][1]]\n";

fn tactics(scratch: &Scratch, folder: &str) -> Vec<String> {
    scratch
        .rows(&format!("{folder}/ablation.csv"))
        .iter()
        .map(|row| row["tactic"].clone())
        .collect()
}

#[test]
fn a_list_of_built_in_tactics_gives_what_its_config_does() {
    let scratch = Scratch::with(
        "games = 200\nseed = 5\nrules.target = 31\n[[ablation]]\nplayer = 'win,highest'\nagainst = ['skilled']",
    );
    let found = scratch
        .json("ablate win,highest --against skilled --games 200 --seed 5 --rules target=31 --json");
    scratch.ok("run c.toml --out spelt");
    assert_eq!(scratch.tables(found["folder"].as_str().unwrap()), scratch.tables("spelt"));
}

#[test]
fn its_seeds_are_those_that_run_would_take() {
    let scratch = Scratch::with("[[ablation]]\nplayer = 'win,highest'\nagainst = ['greedy']");
    for seeds in ["--seeds 2..4", "--seeds 9,3", "--seed 18446744073709551615"] {
        scratch.ok(&format!("ablate win,highest --games 20 {seeds} --out short"));
        scratch.ok(&format!("run c.toml --games 20 {seeds} --out spelt"));
        assert_eq!(scratch.tables("short"), scratch.tables("spelt"), "{seeds}");
    }
}

#[test]
#[ignore = "slow"]
fn a_python_file_needs_no_config_and_an_edited_study_is_never_lost() {
    let scratch = Scratch::new();
    let player = "def choose(request, moves):\n    if len(request['hand']) > int(open('size.txt').read()):\n        return doubles(request, moves)\n    return most(request, moves)\n";
    scratch.write("my work/mine.py", format!("{TACTICS}\n{player}"));
    scratch.write("my work/size.txt", "7");
    let command = "ablate 'my work/mine.py' --games 20";
    assert_says(
        &scratch.ok(command).stderr,
        &["The player is choose", "pegout run results/mine/study.toml"],
    );
    assert_eq!(tactics(&scratch, "results/mine"), ["line-8-doubles"]);
    let edited =
        scratch.read("results/mine/study.toml").replace("[\"leave-one-out\"]", "['add-one']");
    scratch.write("results/mine/study.toml", &edited);
    scratch.ok("run results/mine/study.toml");
    assert_eq!(scratch.rows("results/mine/ablation.csv")[0]["method"], "add-one");
    assert_says(&scratch.ok(command).stderr, &["study-1.toml", "played 0 games"]);
    assert_eq!(scratch.read("results/mine/study-1.toml"), edited);
}

#[test]
fn what_cannot_be_studied_is_refused_and_nothing_is_written() {
    let scratch = Scratch::with("");
    scratch.write("broken.py", "def choose(request, moves:\n");
    scratch.write("empty.py", "def helper(x):\n    return x\n");
    scratch.write("fine.py", TACTICS);
    let cases = [
        ("broken.py", "SyntaxError"),
        ("empty.py", "nothing in empty.py is a player"),
        ("missing.hs", "no such file"),
        ("fine.py --function mots", "did you mean `most`"),
        ("fine.py --against gredy", "did you mean `greedy`"),
        ("fine.py --rules target=0", "--rules"),
        ("c.toml", "`pegout run`"),
        ("win,hihgest", "did you mean `highest`"),
        ("random", "no tactics"),
    ];
    for (arguments, message) in cases {
        assert_says(&scratch.refused(&format!("ablate {arguments}")), &[message]);
    }
    assert!(!scratch.path("results").exists());
}

#[test]
fn a_list_may_be_of_another_game_but_a_file_may_not() {
    let scratch = Scratch::new();
    scratch.ok("ablate win,centre --game tic-tac-toe --games 200 --out out");
    assert_says(&scratch.read("out/study.toml"), &["game = \"tic-tac-toe\""]);
    assert_eq!(find(&scratch.rows("out/ablation.csv"), &[("tactic", "win")])["verdict"], "helps");
    scratch.write("mine.py", "def choose(request, moves):\n    return moves[0]\n");
    assert_says(&scratch.refused("ablate mine.py --game trains"), &["name it in a config"]);
}
