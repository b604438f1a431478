//! `pegout diff`, and the line that a run gives for an edited player.

use serde_json::{Value, json};

use crate::scratch::{Scratch, assert_says, find, number};

fn run(scratch: &Scratch, tactics: &str, flags: &str) -> String {
    let league = "tournament.players = ['mine', 'greedy', 'random']";
    scratch.write("c.toml", format!("games = 4000\nplayers.mine.tactics = [{tactics}]\n{league}"));
    scratch.ok(&format!("run c.toml {flags}")).stderr
}

/// The change of `mine` against `greedy`, and its interval.
fn change(diff: &Value) -> [f64; 3] {
    let mut pairings = diff["pairings"].as_array().unwrap().iter();
    let its = pairings.find(|it| it["player"] == "mine" && it["opponent"] == "greedy").unwrap();
    [&its["change"], &its["ci"][0], &its["ci"][1]].map(|figure| figure.as_f64().unwrap())
}

#[test]
fn on_shared_deals_a_change_is_the_effect_that_an_ablation_finds() {
    let scratch = Scratch::new();
    run(&scratch, "'highest'", "--out old");
    run(&scratch, "'win', 'highest'", "--out new");
    run(&scratch, "'win', 'highest'", "--out longer --games 12000");
    run(&scratch, "'win', 'highest'", "--out other --seed 2");
    let log = scratch.read("old/store/tallies.log") + "a torn line";
    scratch.write("old/store/tallies.log", &log);
    let diff = scratch.json("diff old new --json");
    assert_eq!(scratch.read("old/store/tallies.log"), log);
    assert_eq!((&diff["edited"], &diff["shared_deals"]), (&json!(["mine"]), &json!(true)));

    scratch.write("a.toml", "games = 4000\n[[ablation]]\nplayer = 'win,highest'");
    scratch.ok("run a.toml --out study");
    let effects = scratch.rows("study/ablation.csv");
    let expected =
        ["effect", "ci_low", "ci_high"].map(|it| number(find(&effects, &[("tactic", "win")]), it));
    assert!(change(&diff).iter().zip(expected).all(|(got, it)| (got - it).abs() < 1e-6), "{diff}");
    assert_says(
        &scratch.ok("diff old new").stdout,
        &["mine has changed", "better", "the same results"],
    );

    let longer = scratch.json("diff old longer --json");
    let rate = |folder| {
        number(
            find(&scratch.rows(folder), &[("player", "mine"), ("opponent", "greedy")]),
            "win_rate",
        )
    };
    assert!(
        (change(&longer)[0] - rate("longer/pairings.csv") + rate("old/pairings.csv")).abs() < 1e-5
    );
    let other = scratch.json("diff new other --json");
    let width = |diff| change(diff)[2] - change(diff)[1];
    assert!(other["shared_deals"] == false && width(&other) > 1.5 * width(&diff));
}

#[test]
fn a_run_gives_the_change_of_an_edited_player_once() {
    let scratch = Scratch::new();
    let said = ["'highest'", "'win', 'highest'", "'win', 'highest'"]
        .map(|it| run(&scratch, it, "--out out"));
    assert_eq!(said.each_ref().map(|it| it.contains("has changed")), [false, true, false]);
    assert_says(&said[1], &["against greedy and random, its win rate moved by +"]);
}

#[test]
fn what_cannot_be_compared_is_refused() {
    let scratch = Scratch::new();
    run(&scratch, "'highest'", "--out old --games 2");
    run(&scratch, "'highest'", "--out part --games 2 --shard 1/2");
    scratch
        .write("t.toml", "game = 'trains'\ngames = 2\ntournament.players = ['greedy', 'random']");
    scratch.ok("run t.toml --out trains");
    for (other, words) in
        [("part", "only shard 1/2"), ("trains", "is of trains"), ("nowhere", "nowhere")]
    {
        assert_says(&scratch.refused(&format!("diff old {other}")), &[words]);
    }
    assert!(!scratch.path("nowhere").exists());
}

#[test]
fn a_bot_is_not_called_edited_for_a_larger_run() {
    let scratch =
        Scratch::with("players.bot.python = 'bot.py'\n[tournament]\nagainst = ['random']");
    scratch.write("bot.py", "def choose(request, moves):\n    return moves[0]\n");
    scratch.ok("run c.toml --games 4 --out old");
    scratch.ok("run c.toml --games 6 --out new");
    assert_eq!(scratch.json("diff old new --json")["edited"], serde_json::json!([]));
}
