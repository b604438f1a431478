//! Games that are a Python class, played move by move. `tests/python` has the referee's own tests.

use crate::scratch::{CONFIG, Scratch, assert_says, find, number};

/// Each seat picks one of 200 numbers, three times over. The higher total wins.
const PICK: &str = r#"
import random

class Pick:
    def __init__(self, seed, top=200):
        self.dice, self.top = random.Random(seed), top
        self.turn, self.picked = 0, []
    def moves(self):
        return [] if len(self.picked) == 6 else range(self.top)
    def play(self, move):
        self.picked.append(move + self.dice.randrange(50))
        self.turn = 1 - self.turn
    def scores(self):
        return [sum(self.picked[0::2]), sum(self.picked[1::2])]
    def measures(self):
        return {"picks": [3, 3]}
    def __str__(self):
        return f"<picked> {self.picked}"

def high(view, moves):
    """Keeps the upper half."""
    return moves[len(moves) // 2:]

def even(view, moves):
    return [move for move in moves if move % 2 == 0]

def choose(view, moves):
    if not view.picked:  # Open at the top.
        return moves[-1]
    if view.picked[0] % 2:
        return moves[len(moves) // 2]
    return moves[0]
"#;

fn with_game(code: &str, players: &str) -> Scratch {
    let game = r#"game = { python = "pick.py", class = "Pick" }"#;
    let scratch = Scratch::nested(&format!("{game}\ngames = 400\n{players}"));
    scratch.write("pick.py", code);
    scratch
}

const ABLATION: &str = "[players.mine]\ntactics = ['high', 'even']\n\
                        [[ablation]]\nplayer = 'mine'\nmethods = ['leave-one-out', 'shapley']\n";

#[test]
fn init_writes_a_game_that_is_ready_to_run_and_overwrites_nothing() {
    let scratch = Scratch::new();
    scratch.ok("init --own-game");
    scratch.ok("check pegout.toml");
    scratch.ok("run pegout.toml --games 1000");
    let rows = scratch.rows("results/pegout/ablation.csv");
    assert_eq!(find(&rows, &[("tactic", "finish")])["verdict"], "helps");
    assert_says(
        &scratch.ok("tactics --config pegout.toml").stdout,
        &["finish  Holds when that wins"],
    );
    assert_says(&scratch.refused("ablate pig.py"), &["a game of its own"]);
    scratch.write("pig.py", "mine");
    assert_says(&scratch.refused("init other.toml --own-game"), &["pig.py", "exists already"]);
    assert_eq!(
        (scratch.read("pig.py"), scratch.path("other.toml").exists()),
        ("mine".into(), false)
    );
}

#[test]
fn tactics_have_docstrings_turns_changed_and_positions_and_sharing_changes_no_figure() {
    let scratch = with_game(PICK, ABLATION);
    scratch.run_config().ends_with(0);
    scratch.run_config_apart().ends_with(0);
    assert_eq!(scratch.tables("../out"), scratch.tables("../apart"));
    let rows = scratch.table("ablation.csv");
    let high = find(&rows, &[("method", "leave-one-out"), ("tactic", "high")]);
    assert!(number(high, "effect") > 0.25 && number(high, "turns_changed") > 0.0, "{high:?}");
    assert_says(&scratch.read("../out/report.md"), &["Keeps the upper half.", "<picked> ["]);
    assert_says(&scratch.read("../out/report.html"), &["&lt;picked&gt; ["]);
}

#[test]
fn a_function_has_its_branches_as_tactics_and_one_that_it_fails_without_stays_on() {
    let players =
        "[players.mine]\nfunction = 'choose'\n[[ablation]]\nplayer = 'mine'\nmeasure = 'score'";
    let scratch = with_game(PICK, players);
    scratch.run_config().ends_with(0);
    let branches = scratch.table("branches.csv");
    let opening = find(&branches, &[("condition", "not view.picked")]);
    assert_eq!((&*opening["needed"], &*opening["description"]), ("true", "Open at the top."));
    assert_eq!(6.0 * number(opening, "taken"), number(opening, "turns_sampled"));
    let [row] = &scratch.table("ablation.csv")[..] else { panic!("one branch can be left out") };
    // It adds 100 on about half of the two and a half turns that a game has after the opening.
    assert!((number(row, "effect") - 125.0).abs() < 20.0, "{row:?}");
}

#[test]
fn a_player_may_have_a_file_of_its_own_and_is_played_again_once_that_is_edited() {
    let players = "[players.mine]\npython = 'own/mine.py'\ntactics = ['top']\n\
                   [tournament]\nplayers = ['mine', 'high', 'random']";
    let scratch = with_game(PICK, players);
    for (index, played) in [("-1", 1200), ("-1", 0), ("0", 1200)] {
        scratch.write("own/mine.py", format!("def top(view, moves):\n    return moves[{index}]\n"));
        scratch.run_config().ends_with(0);
        let is_first = scratch.table("standings.csv")[0]["player"] == "mine";
        assert_eq!((scratch.played("../out"), is_first), (played, index == "-1"));
    }
}

#[test]
fn a_tactics_exception_is_its_players_fault_with_the_users_own_traceback() {
    let code = format!(
        "{PICK}\ndef shaky(view, moves):\n    return moves[-1 // (sum(view.picked) % 20 - 19) * 0]\n"
    );
    let scratch = with_game(&code, "");
    let ran = scratch.ok(&format!("match shaky high --config {CONFIG} --json"));
    let result: serde_json::Value = serde_json::from_str(&ran.stdout).unwrap();
    assert!(result["faults"][0].as_u64() > Some(10) && result["faults"][1] == 0, "{result}");
    let ran = ran.says(&["ZeroDivisionError", "pick.py", "in shaky"]);
    assert!(!ran.stderr.contains("<pegout"), "{}", ran.stderr);
}

#[test]
fn check_names_what_is_wrong_with_a_game() {
    for (old, new, words) in [
        ("len(self.picked) == 6", "False", "never"),
        ("random.Random(seed)", "random.Random()", "doesn't repeat from a seed"),
        ("[1::2])]", "[1::2]), 0]", "scores"),
        ("sum(self.picked[0::2])", "float('inf')", "finite"),
        ("    return moves[len(moves) // 2:]", "    view.dice.random()", "`high` changes the game"),
        ("self.turn = 1 - self.turn", "self.turn = 1 - self.trun", "in play"),
        ("class Pick:", "class Pock:", "Pock"),
    ] {
        assert_eq!(PICK.matches(old).count(), 1, "{old}");
        let scratch = with_game(&PICK.replace(old, new), ABLATION);
        assert_says(&scratch.refused(&format!("check {CONFIG}")), &[words]);
    }
}

#[test]
fn a_run_refuses_a_tactic_that_changes_the_game() {
    let code = PICK.replace("    return moves[len(moves) // 2:]", "    view.dice.random()");
    let said = with_game(&code, ABLATION).refused(&format!("run {CONFIG}"));
    assert_says(&said, &["`high` changes the game"]);
}

#[test]
fn a_library_that_is_missing_is_named_with_what_to_install() {
    for (game, extra) in
        [("openspiel = 'hex'", "openspiel"), ("pettingzoo = 'classic/go_v5'", "pettingzoo")]
    {
        let scratch = Scratch::with(&format!("game = {{ {game}, interpreter = './bare' }}"));
        scratch.write("bare", "#!/bin/sh\nexec python3 -S \"$@\"\n");
        assert!(scratch.program("chmod").args(["+x", "bare"]).status().unwrap().success());
        assert_says(&scratch.refused("check c.toml"), &[&format!("pegout[{extra}]")]);
    }
}

#[test]
fn what_a_player_prints_is_shown_even_after_its_needed_branches_are_found() {
    let code =
        PICK.replace("def choose(view, moves):", "def choose(view, moves):\n    print('thinking')");
    let scratch =
        with_game(&code, "[players.mine]\nfunction = 'choose'\n[[ablation]]\nplayer = 'mine'");
    let said = scratch.ok(&format!("check {CONFIG} --games 20 --bot-logs")).stderr;
    let quiet = scratch.ok(&format!("check {CONFIG} --games 20")).stderr;
    assert!(said.contains("[Pick] thinking") && !quiet.contains("thinking"), "{said}");
}
