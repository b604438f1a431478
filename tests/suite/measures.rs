//! How the games went, against what their records show.

use std::collections::HashMap;

use serde_json::Value;

use crate::scratch::{CONFIG, Scratch, assert_says, find, number};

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

#[test]
fn an_effect_on_each_is_that_of_two_separate_matches_records() {
    let names = ["margin", "knocks", "busts", "rounds", "moves", "win_rate_as_p1"];
    let study = |name| {
        format!(
            "[[ablation]]\nname = '{name}'\nplayer = 'win,force-knock,highest'\nmethods = ['leave-one-out', 'shapley']\nmeasure = '{name}'\n"
        )
    };
    let scratch =
        Scratch::nested(&format!("games = 600\nrandom_moves = 3\n{}", names.map(study).concat()));
    let said = scratch.run_config().ends_with(0).stdout;
    let [with, without, neither] = ["win,force-knock,highest", "win,highest", "random"]
        .map(|list| counted(&scratch.play(list, "greedy", 600).1));
    let rows = scratch.table("ablation.csv");
    for name in names {
        let games = if name == "win_rate_as_p1" { 300.0 } else { 600.0 };
        let row = find(
            &rows,
            &[("measure", name), ("method", "leave-one-out"), ("tactic", "force-knock")],
        );
        assert_eq!((number(row, "rate_with") * games).round(), with[name] as f64, "{row:?}");
        assert_eq!(
            (number(row, "effect") * games).round(),
            (with[name] - without[name]) as f64,
            "{row:?}"
        );
        let shares = rows.iter().filter(|row| row["measure"] == name && row["method"] == "shapley");
        let sum: f64 = shares.map(|row| number(row, "effect")).sum();
        assert_eq!((sum * games).round(), (with[name] - neither[name]) as f64, "{name}");
    }
    let verdict = |name, tactic| {
        let row = find(&rows, &[("measure", name), ("method", "shapley"), ("tactic", tactic)]);
        (&*row["verdict"], number(row, "effect") > 0.0)
    };
    assert_eq!(verdict("margin", "highest"), ("helps", true));
    assert_eq!(verdict("busts", "highest"), ("hurts", true));
    assert_eq!(verdict("moves", "highest"), ("lowers", false));
    assert!(
        number(
            find(&rows, &[("measure", "margin"), ("method", "shapley"), ("tactic", "highest")]),
            "ci_low"
        ) > 10.0
    );
    assert_says(&said, &["Effects are on the mean margin, in game points."]);
    assert_says(
        &scratch.read("../out/report.md"),
        &["lowers the mean number of moves by", "Neither more nor less is better"],
    );

    scratch.run_config_apart().ends_with(0);
    assert_eq!(scratch.tables("../apart"), scratch.tables("../out"));
}

#[test]
fn each_seed_has_its_own_mean() {
    let scratch = Scratch::with(
        "games = 20\nseeds = [4, 9]\n[[ablation]]\nplayer = 'greedy'\nmeasure = 'margin'",
    );
    scratch.ok("run c.toml --out both");
    scratch.ok("run c.toml --out one --seed 9");
    let both = scratch.rows("both/ablation_seeds.csv");
    assert_eq!(
        find(&both, &[("seed", "9")])["effect"],
        scratch.rows("one/ablation.csv")[0]["effect"]
    );
    assert_ne!(both[0]["effect"], both[1]["effect"]);
}

#[test]
fn a_sweep_and_the_searches_go_towards_the_better_side() {
    let config = |keys: &str| {
        format!(
            "games = 1000\ntactics.keen = {{ maximise = 'pips + w * points', params = {{ w = 0.0 }} }}\n\
             [[sweep]]\nplayer = 'keen'\nvary = 'keen.w'\nvalues = [-5, 5]\n{keys}\n\
             [[tune]]\nplayer = 'keen'\nvary = {{ 'keen.w' = [-5, 5] }}\nbudget = 6000\n{keys}\n\
             [[optimise]]\npool = ['highest', 'first-legal']\nbudget = 6000\n{keys}"
        )
    };
    for (side, sign, best) in [("", 1.0, "5"), ("better = 'less'", -1.0, "-5")] {
        let scratch = Scratch::with(&config(&format!("measure = 'margin'\n{side}")));
        scratch.ok("run c.toml --out out");
        let (swept, tuned) = (&scratch.rows("out/sweep.csv")[1], &scratch.rows("out/tune.csv")[0]);
        assert!(swept["measure"] == "margin" && number(swept, "effect_low") > 10.0, "{swept:?}");
        assert!(
            sign * number(tuned, "value") > 0.0 && sign * number(tuned, "effect") > 5.0,
            "{tuned:?}"
        );
        let found = &scratch.rows("out/optimise.csv")[0];
        assert_eq!(found["tactics"].starts_with("highest"), sign > 0.0, "{found:?}");
        assert_says(
            &scratch.read("out/report.md").replace('`', ""),
            &[&format!("against greedy is {best},")],
        );
    }
    let refusal = |keys| Scratch::with(&config(keys)).refused("run c.toml");
    assert_says(
        &refusal("measure = 'moves'"),
        &["neither more nor less of `moves`", r#"better = "more""#],
    );
    assert_says(&refusal("measure = 'margn'"), &["margin"]);
    assert_says(&refusal("better = 'less'"), &["for a study with a `measure`"]);
}
