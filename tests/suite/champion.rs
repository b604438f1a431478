//! The champion, `pegout learn` and `pegout advise`, as a user runs them.

use serde_json::json;

use crate::scratch::{Scratch, finish};

const HAND: &str = "6-6 5-4 5-0 4-1 3-1 2-2 2-0 1-0";
const BOARD: &str = "6-3 3-3 3-5";

#[test]
fn the_network_and_the_search_are_strong() {
    let scratch = Scratch::new();
    let rate = |line: &str| scratch.json(&format!("{line} --json"))["win_rate"].as_f64().unwrap();
    assert!(rate("match win,learned greedy --games 1500") > 0.86);
    assert!(rate("match look-ahead(samples=60,budget=15) greedy --games 150") > 0.84);
    let gain =
        rate("match win,endgame(samples=20,tiles_near_target=12),highest greedy --games 2000")
            - rate("match win,highest greedy --games 2000");
    assert!(gain > 0.02, "{gain}");
}

#[test]
#[ignore = "slow"]
fn the_smallest_search_is_no_worse_than_none() {
    let scratch = Scratch::new();
    let rate = |player: &str| {
        let line = format!("match win,{player} win,block-win,expected-gain --games 2000 --json");
        scratch.json(&line)["win_rate"].as_f64().unwrap()
    };
    let (searching, network) = (rate("look-ahead(samples=100,budget=1)"), rate("learned"));
    assert!(searching > network, "{searching} against {network}");
}

#[test]
fn threads_and_vector_instructions_change_no_byte() {
    let scratch = Scratch::new();
    for line in ["learn --games 100 --out", "match champion win,learned --games 2 --record"] {
        scratch.run(&format!("{line} fast --threads 1")).ends_with(0);
        let mut portable = scratch.command(&format!("{line} portable --threads 3"));
        finish(portable.env("PEGOUT_PORTABLE", "1")).ends_with(0);
        let read = |name| std::fs::read(scratch.path(name)).unwrap();
        assert!(read("fast") == read("portable"), "{line}");
        scratch.write("fast", "");
        scratch.write("portable", "");
    }
}

#[test]
fn weights_know_their_rules() {
    let scratch = Scratch::new();
    scratch.write("pub.toml", "[rules]\nhand_size = 7\n");
    let warning = |line: &str| scratch.ok(&format!("match {line} greedy --games 2")).stderr;
    assert!(warning("learned --config pub.toml").contains("other rules (chip_out_point = true)"));
    assert!(!warning("learned --rules hand_size=7,chip_out_point=true").contains("warning"));
    scratch.ok("learn --config pub.toml --games 50 --out pub.weights");
    assert!(!warning("learned(weights=pub.weights) --config pub.toml").contains("warning"));
    assert!(warning("learned(weights=pub.weights)").contains("other rules (hand_size = 7)"));
    let refusal = scratch.refused("match learned(weights=pub.toml) greedy");
    assert!(refusal.contains("not one of weights"), "{refusal}");
}

#[test]
fn learn_checks_where_it_will_write_before_it_starts() {
    let scratch = Scratch::new();
    scratch.write("notes.txt", "mine");
    for path in ["missing/new.weights", ".", "notes.txt"] {
        assert!(scratch.refused(&format!("learn --out {path}")).contains("cannot write"));
    }
    assert_eq!(scratch.read("notes.txt"), "mine");
}

#[test]
fn advice_shows_what_each_tactic_kept() {
    let line = format!("advise win,highest,majority --json --hand \"{HAND}\" --board \"{BOARD}\"");
    let advice = Scratch::new().json(&line);
    let best = json!({"tile": [5, 0], "end": "R"});
    assert_eq!((&advice["move"], &advice["points"]), (&best, &json!(2)));
    assert_eq!(advice["legal"].as_array().unwrap().len(), 3);
    assert_eq!(advice["steps"][0]["kept"], advice["legal"]);
    assert_eq!(advice["steps"][2]["tactic"], "majority");
}

#[test]
fn the_champion_plays_the_move_with_its_best_chance() {
    let (scratch, start) = (Scratch::new(), format!("advise champion --json --hand \"{HAND}\""));
    let advice = scratch.json(&format!("{start} --board \"{BOARD}\" --order \"3-3 6-3 5-3\""));
    assert_eq!(advice["chances"].as_array().unwrap().len(), 3);
    assert_eq!(advice["chances"][0]["move"], advice["move"]);
    for board in ["[6|3][3|3][3|5]", "(3,6), (3,3), (5,3)"] {
        assert_eq!(
            scratch.json(&format!("{start} --board \"{board}\" --order 3-3,6-3,5-3")),
            advice
        );
    }
}

#[test]
fn a_level_position_is_level_between_equals_and_good_for_the_champion() {
    for (hand, rules) in [
        ("6-6 5-4 5-0 4-1 3-3 3-1 2-2 2-0 1-0", "hand_size=9"),
        ("5-4 5-0 4-1 3-1 2-2 2-0 1-0", "hand_size=7,chip_out_point=true"),
    ] {
        let line = format!("advise champion --json --hand \"{hand}\" --rules {rules}");
        let best = &Scratch::new().json(&line)["chances"][0];
        let chance = |key: &str| best[key].as_f64().unwrap();
        assert!((0.42..0.58).contains(&chance("chance_between_equals")), "{best}");
        assert!(chance("win_chance") > 0.55, "{best}");
    }
}

#[test]
fn chances_under_other_rules_come_with_the_judges_doubt() {
    let line = "advise greedy --chances --hand \"6-6 5-4 5-0\" --rules hand_size=3";
    let said = Scratch::new().ok(line).stderr;
    assert!(said.contains("the judge was trained for other rules (hand_size = 7"), "{said}");
    assert!(!said.contains("pegout learn"), "{said}");
}

#[test]
fn with_no_tile_that_fits_the_advice_is_to_knock() {
    let line = "advise champion --hand \"5-5 5-4 5-0 4-1 3-1 2-2 2-0 1-0 0-0\" --board 6-6";
    assert!(Scratch::new().ok(line).stdout.ends_with("champion knocks\n"));
}

#[test]
fn an_impossible_position_names_its_cause() {
    let scratch = Scratch::new();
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
        let message = scratch.refused(&format!("advise greedy --hand \"{HAND}\" {flags}"));
        assert!(message.contains(cause), "{flags}: {message}");
    }
}
