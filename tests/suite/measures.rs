//! How the games went, against what their records show.

use std::collections::HashMap;

use serde_json::Value;

use crate::scratch::{CONFIG, Scratch, find, number};

const LEAGUE: &str = "[tournament]\nplayers = ['skilled', 'greedy']\n";

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

/// What the ends of the line score after each move, from the tiles alone.
fn raw_scores(moves: &[Value]) -> Vec<i64> {
    let (mut ends, mut scores) = ([(0, false); 2], Vec::new());
    for (place, drop) in moves.iter().enumerate() {
        let [a, b] = [0, 1].map(|half| drop["tile"][half].as_i64().unwrap());
        let end = usize::from(drop["end"] == "R");
        match place {
            0 => ends = [(a, a == b), (b, a == b)],
            _ => ends[end] = (a + b - ends[end].0, a == b),
        }
        let pips = if place == 0 {
            a + b
        } else {
            ends.map(|(pip, twice)| pip << i64::from(twice)).iter().sum()
        };
        scores.push([3, 5].map(|by| if pips % by == 0 { pips / by } else { 0 }).iter().sum());
    }
    scores
}

/// The sum of each measure for the player who is P1 in the even games.
fn counted(records: &str) -> HashMap<&'static str, i64> {
    let mut sums = HashMap::new();
    for (game, line) in records.lines().enumerate() {
        let (record, seat): (Value, _) = (serde_json::from_str(line).unwrap(), game % 2);
        let mut add = |name, amount: i64| *sums.entry(name).or_default() += amount;
        let is_own = |drop: &Value| drop["player"] == ["P1", "P2"][seat];
        let mut scores = [0, 0];
        add("win_rate_as_p1", i64::from(seat == 0 && record["winner"] == "P1"));
        for round in list(&record["rounds"]) {
            let (moves, mut held) = (list(&round["moves"]), list(&round["hands"][seat]).len());
            add("rounds", 1);
            for (place, (drop, raw)) in moves.iter().zip(raw_scores(moves)).enumerate() {
                add("moves", 1);
                add("busts", i64::from(is_own(drop) && scores[seat] + raw > 61));
                add(
                    "knocks",
                    i64::from(place > 0 && !is_own(drop) && !is_own(&moves[place - 1]) && held > 0),
                );
                held -= usize::from(is_own(drop));
                scores = [0, 1].map(|seat| drop["scores"][seat].as_i64().unwrap());
            }
        }
        add("margin", scores[seat] - scores[1 - seat]);
    }
    sums
}

#[test]
fn they_are_those_of_the_records() {
    let scratch = Scratch::nested(&format!("games = 300\n{LEAGUE}measures = true"));
    scratch.run_config().ends_with(0);
    let rows = scratch.table("measures.csv");
    assert_eq!(rows.len(), 12);
    for (player, opponent) in [("skilled", "greedy"), ("greedy", "skilled")] {
        for (measure, sum) in counted(&scratch.play(player, opponent, 300).1) {
            let row = find(&rows, &[("player", player), ("measure", measure)]);
            let [games, mean, low, high] =
                ["games", "mean", "ci_low", "ci_high"].map(|it| number(row, it));
            assert_eq!((mean * games).round(), sum as f64, "{row:?}");
            assert!(sum != 0 && low < mean && mean < high, "{row:?}");
        }
    }
}

#[test]
fn stored_games_are_played_again_only_for_measures_that_they_lack() {
    let scratch = Scratch::nested("");
    let played = ["", "measures = true", "measures = true", ""].map(|key| {
        let study = "[[ablation]]\nplayer = 'skilled'";
        scratch.write("config.toml", format!("games = 100\n{LEAGUE}{key}\n{study}"));
        scratch.run_config().ends_with(0);
        scratch.played("../out")
    });
    assert_eq!(played, [600, 100, 0, 0]);
}

#[test]
fn they_are_the_same_on_any_threads_or_shards_in_every_game() {
    for game in ["fives-and-threes", "trains", "tic-tac-toe"] {
        let scratch = Scratch::nested(&format!(
            "game = '{game}'\ngames = 14\nseeds = '1..9'\n{LEAGUE}measures = true"
        ));
        scratch.ok(&format!("run {CONFIG} --out out --threads 1"));
        for shard in 1..=2 {
            scratch.ok(&format!("run {CONFIG} --shard {shard}/2 --out {shard} --threads 3"));
        }
        scratch.ok("merge 1 2 --out merged");
        assert_eq!(scratch.tables("../merged"), scratch.tables("../out"));
        // Short seeds fill all the groups, so the rate in seat P1 has a real interval.
        let rows = scratch.table("measures.csv");
        let row = find(&rows, &[("player", "skilled"), ("measure", "win_rate_as_p1")]);
        assert!(
            row["games"] == "63" && number(row, "ci_high") - number(row, "ci_low") < 0.35,
            "{row:?}"
        );
    }
}
