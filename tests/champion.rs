//! The champion, `pegout learn` and `pegout advise`, as a user runs them.

use std::fs;

use assert_cmd::Command;
use serde_json::{Value, json};
use tempfile::TempDir;

const HAND: &str = "6-6 5-4 5-0 4-1 3-1 2-2 2-0 1-0";
const BOARD: &str = "6-3 3-3 3-5";

/// A scratch folder in which to run the program.
struct Desk(TempDir);

impl Desk {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// Words in double quotes stay together.
    fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_pegout"));
        command.current_dir(&self.0).env_remove("PEGOUT_PORTABLE");
        for (index, part) in line.split('"').enumerate() {
            if index % 2 == 1 {
                command.arg(part)
            } else {
                command.args(part.split_whitespace())
            };
        }
        command
    }

    /// Standard output and standard error, once the exit status is checked.
    fn run(&self, line: &str, status: i32) -> [String; 2] {
        let output = self.command(line).assert().code(status).get_output().clone();
        [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap())
    }

    fn json(&self, line: &str) -> Value {
        serde_json::from_str(&self.run(&format!("{line} --json"), 0)[0]).unwrap()
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.0.path().join(name), text).unwrap();
    }
}

#[test]
fn the_network_and_the_search_are_strong() {
    let desk = Desk::new();
    let rate = |line: &str| desk.json(line)["win_rate"].as_f64().unwrap();
    assert!(rate("match win,learned greedy --games 1500") > 0.86);
    assert!(rate("match look-ahead(samples=60,budget=15) greedy --games 150") > 0.84);
    let gain =
        rate("match win,endgame(samples=20,tiles_near_target=12),highest greedy --games 2000")
            - rate("match win,highest greedy --games 2000");
    assert!(gain > 0.02, "{gain}");
}

#[test]
fn the_smallest_search_is_no_worse_than_none() {
    let desk = Desk::new();
    let rate = |player: &str| {
        let line = format!("match win,{player} win,block-win,expected-gain --games 2000");
        desk.json(&line)["win_rate"].as_f64().unwrap()
    };
    let (searching, network) = (rate("look-ahead(samples=100,budget=1)"), rate("learned"));
    assert!(searching > network, "{searching} against {network}");
}

#[test]
fn threads_and_vector_instructions_change_no_byte() {
    let desk = Desk::new();
    for line in ["learn --games 100 --out", "match champion win,learned --games 2 --record"] {
        desk.run(&format!("{line} fast --threads 1"), 0);
        let mut portable = desk.command(&format!("{line} portable --threads 3"));
        portable.env("PEGOUT_PORTABLE", "1").assert().success();
        assert!(desk.read("fast") == desk.read("portable"), "{line}");
        desk.write("fast", "");
        desk.write("portable", "");
    }
}

#[test]
fn weights_know_their_rules() {
    let desk = Desk::new();
    desk.write("pub.toml", "[rules]\nhand_size = 7\n");
    let warning = |line: &str| desk.run(&format!("match {line} greedy --games 2"), 0)[1].clone();
    assert!(warning("learned --config pub.toml").contains("other rules (hand_size = 9)"));
    desk.run("learn --config pub.toml --games 50 --out pub.weights", 0);
    assert!(!warning("learned(weights=pub.weights) --config pub.toml").contains("warning"));
    assert!(warning("learned(weights=pub.weights)").contains("other rules (hand_size = 7)"));
    let [_, refusal] = desk.run("match learned(weights=pub.toml) greedy", 2);
    assert!(refusal.contains("not one of weights"), "{refusal}");
}

#[test]
fn learn_checks_where_it_will_write_before_it_starts() {
    let desk = Desk::new();
    desk.write("notes.txt", "mine");
    for path in ["missing/new.weights", ".", "notes.txt"] {
        assert!(desk.run(&format!("learn --out {path}"), 2)[1].contains("cannot write"));
    }
    assert_eq!(desk.read("notes.txt"), b"mine");
}

#[test]
fn advice_shows_what_each_tactic_kept() {
    let line = format!("advise win,highest,majority --hand \"{HAND}\" --board \"{BOARD}\"");
    let advice = Desk::new().json(&line);
    let best = json!({"tile": [5, 0], "end": "R"});
    assert_eq!((&advice["move"], &advice["points"]), (&best, &json!(2)));
    assert_eq!(advice["legal"].as_array().unwrap().len(), 3);
    assert_eq!(advice["steps"][0]["kept"], advice["legal"]);
    assert_eq!(advice["steps"][2]["tactic"], "majority");
}

#[test]
fn the_champion_plays_the_move_with_its_best_chance() {
    let (desk, start) = (Desk::new(), format!("advise champion --hand \"{HAND}\""));
    let advice = desk.json(&format!("{start} --board \"{BOARD}\" --order \"3-3 6-3 5-3\""));
    assert_eq!(advice["chances"].as_array().unwrap().len(), 3);
    assert_eq!(advice["chances"][0]["move"], advice["move"]);
    for board in ["[6|3][3|3][3|5]", "(3,6), (3,3), (5,3)"] {
        assert_eq!(desk.json(&format!("{start} --board \"{board}\" --order 3-3,6-3,5-3")), advice);
    }
}

#[test]
fn with_no_tile_that_fits_the_advice_is_to_knock() {
    let line = "advise champion --hand \"5-5 5-4 5-0 4-1 3-1 2-2 2-0 1-0 0-0\" --board 6-6";
    assert!(Desk::new().run(line, 0)[0].ends_with("champion knocks\n"));
}

#[test]
fn an_impossible_position_names_its_cause() {
    let desk = Desk::new();
    for (flags, cause) in [
        ("--board 6-3,3-3,3-7", "3-7 is not a tile of the double-six set"),
        ("--board 6-3,3-3,3-6", "6-3 appears twice in the board"),
        ("--board 6-3,3-1", "3-1 is both in the hand and on the board"),
        ("--board 6-3,5-5", "5-5 doesn't join the 3 of 6-3"),
        ("", "so you have played 1, but the board has 0"),
        ("--board 6-3,3-3 --scores 61,0", "under the target of 61"),
        ("--board 6-3,3-3 --scores 61", "give your score and then the opponent's"),
        ("--board 6-3,3-3 --knocked 4", "no 4 is on the board"),
        ("--board 6-3,3-3,3-5 --order 6-3,3-3", "the order leaves out 5-3"),
        ("--board 6-3,3-3,3-5 --order 6-3,3-5,3-3", "order of play is impossible"),
        ("--board 6-3,3-3,3-5,5-5 --order 6-3,3-3,3-5,5-5", "somebody has knocked"),
        ("--board 6-3,3-3,3-5 --order 6-3,3-3,3-5 --mine 6-3", "but has knocked on its suit"),
    ] {
        let [_, message] = desk.run(&format!("advise greedy --hand \"{HAND}\" {flags}"), 2);
        assert!(message.contains(cause), "{flags}: {message}");
    }
}
