//! Reviews: of players, programs and record files. The tests of bots need `python3`.

use serde_json::{Value, json};

use crate::scratch::{CONFIG, Scratch, assert_says, find, number};

fn loss(review: &Value) -> f64 {
    review["loss_per_game"].as_f64().unwrap()
}

fn sum(parts: &Value) -> f64 {
    parts.as_object().unwrap().values().map(|loss| loss.as_f64().unwrap()).sum()
}

#[test]
#[ignore = "slow"]
fn better_players_lose_less() {
    let players = ["random", "greedy", "win,block-win,highest", "skilled", "win,learned"];
    let review =
        |player| Scratch::new().json(&format!("review {player} --games 100 --edit-games 0 --json"));
    let losses = players.map(|player| loss(&review(player)));
    assert!(losses.is_sorted_by(|worse, better| worse > better), "{losses:?}");
}

#[test]
fn a_review_is_the_same_on_any_threads_and_its_parts_add_up() {
    let scratch = Scratch::new();
    let review = |threads| {
        scratch.json(&format!(
            "review win,highest --games 19 --edit-games 400 --threads {threads} --json"
        ))
    };
    let one = review(1);
    assert_eq!(one, review(3));
    assert_eq!(one["games"], 19);
    assert!((sum(&one["by_tactic"]) - loss(&one)).abs() < 1e-9);
    assert!((sum(&one["by_phase"]) - loss(&one)).abs() < 1e-9);
    let worst = one["mistakes"].as_array().unwrap().iter().map(|it| it["loss"].as_f64().unwrap());
    assert!(worst.is_sorted_by(|a, b| a >= b));
}

#[test]
fn the_first_suggestion_for_greedy_gains_20_points() {
    let review = Scratch::new().json("review greedy --games 24 --json");
    assert!(review["edits"][0]["ci"][0].as_f64().unwrap() > 0.2, "{}", review["edits"]);
}

#[test]
fn perfect_play_loses_nothing_and_gets_no_advice() {
    for game in ["trains", "tic-tac-toe"] {
        let review = Scratch::new()
            .json(&format!("review perfect --against random --game {game} --games 40 --json"));
        assert_eq!(
            (loss(&review), &review["mistakes"], &review["edits"]),
            (0.0, &json!([]), &json!([]))
        );
    }
}

/// With an exact judge, the losses of a game add up to how far its result falls short of the best.
#[test]
fn exact_losses_add_up_to_the_games_that_were_lost() {
    let scratch = Scratch::new();
    let flags = "--game tic-tac-toe --games 100 --json";
    let review = scratch.json(&format!("review random --against perfect {flags}"));
    let rate = scratch.json(&format!("match random perfect {flags}"))["win_rate"].as_f64().unwrap();
    assert!(rate < 0.3 && (loss(&review) - (0.5 - rate)).abs() < 1e-9);
}

#[test]
fn recorded_games_lose_what_the_same_games_do_in_play() {
    let scratch = Scratch::new();
    for flags in ["--rules hand_size=7", "--game trains", "--game tic-tac-toe"] {
        scratch.ok(&format!("match greedy random --games 6 --record games.jsonl {flags}"));
        let played = scratch.json(&format!(
            "review greedy --against random --games 6 --edit-games 0 --json {flags}"
        ));
        let recorded = scratch.json("review --record games.jsonl --json");
        for key in ["player", "opponent", "games", "loss_per_game", "ci", "by_phase"] {
            assert_eq!(recorded[key], played[key], "{key} with {flags}");
        }
        assert_eq!(recorded["by_tactic"], json!({}));
        assert_eq!(scratch.json("review random --record games.jsonl --json")["opponent"], "greedy");
    }
    assert_says(
        &scratch.refused("review gredy --record games.jsonl"),
        &["plays no game", "greedy"],
    );
    scratch.ok("match greedy random --games 1 --record more.jsonl");
    scratch.write("both.jsonl", scratch.read("games.jsonl") + &scratch.read("more.jsonl"));
    assert_says(&scratch.refused("review --record both.jsonl"), &["game 7 is of fives-and-threes"]);
}

#[test]
fn a_study_writes_its_tables_and_tiles_and_is_stored() {
    let scratch = Scratch::nested(
        "[[review]]\nplayer = 'greedy'\nagainst = ['greedy', 'random']\ngames = 10\nedit_games = 600",
    );
    scratch.run_config().ends_with(0);
    let whole =
        find(&scratch.table("review.csv"), &[("opponent", "greedy"), ("by", "all")]).clone();
    let alone = scratch.json("review greedy --games 10 --edit-games 0 --json");
    assert!((number(&whole, "loss_per_game") - loss(&alone)).abs() < 1e-6);
    assert_eq!(scratch.table("mistakes.csv")[0]["played"], alone["mistakes"][0]["played"]);
    assert_says(
        &scratch.read("../out/report.md"),
        &[
            "an estimated",
            "if both sides play equally well",
            "Better is",
            "What to try next, against random",
            "study-1-review-2-mistake-1.png",
        ],
    );
    let tables = scratch.tables("../out");
    scratch.run_config().ends_with(0);
    assert_eq!(scratch.played("../out"), 0);
    scratch.ok("report out");
    assert_eq!(scratch.tables("../out"), tables);
}

#[cfg(unix)]
#[test]
fn a_bot_loses_what_the_same_list_does_and_its_own_tactics_are_named() {
    let scratch = Scratch::nested(
        "[players.mine]\ncommand = ['python3', 'tactics_bot.py']\ntimeout_ms = 60_000\ntactics = ['doubles', 'highest']\nparams = { tiles = 0 }\n\
         [tactics.doubles]\nkeep = 'is_double'",
    );
    scratch.write("tactics_bot.py", include_str!("../../examples/bots/tactics_bot.py"));
    let [bot, list] = ["mine", "doubles,highest"].map(|player| {
        scratch
            .json(&format!("review {player} --config {CONFIG} --games 8 --edit-games 200 --json"))
    });
    assert_eq!(loss(&bot), loss(&list));
    assert!(bot["by_tactic"]["doubles"].as_f64().unwrap() > 0.0);
    assert_says(&bot["edits"].to_string(), &["before mine"]);
}

#[cfg(unix)]
#[test]
#[ignore = "slow"]
fn forfeits_are_counted_and_explained() {
    let scratch =
        Scratch::nested("[players.shaky]\ncommand = ['python3', 'bot.py']\ntimeout_ms = 60_000");
    let bot = "import json, sys\nfor line in sys.stdin:\n r = json.loads(line)\n \
        assert r['seed'] % 40, 'out of ideas'\n print(json.dumps(r['legal'][0]), flush=True)";
    scratch.write("bot.py", bot);
    let said =
        scratch.ok(&format!("review shaky --config {CONFIG} --games 8 --edit-games 0")).stdout;
    let played = scratch.json(&format!(
        "match shaky greedy --config {CONFIG} --games 8 --record games.jsonl --json"
    ));
    assert_says(&said, &[&format!("It forfeited {} game", played["faults"][0]), "out of ideas"]);
    assert_eq!(scratch.json("review --record games.jsonl --json")["faults"], played["faults"]);

    let study = "\n[[review]]\nplayer = 'shaky'\ngames = 8\nedit_games = 0";
    scratch.write("config.toml", scratch.read("config.toml") + study);
    // The second run takes the games from the store.
    for _ in 0..2 {
        scratch.run_config().ends_with(0);
        let faults = scratch.table("faults.csv");
        let row = find(&faults, &[("player", "shaky"), ("kind", "crash")]);
        assert_eq!(row["count"], played["faults"][0].to_string());
        assert_says(&scratch.read("../out/faults/1-shaky-1.txt"), &["out of ideas"]);
    }
}

#[test]
fn names_that_a_config_had_first_hide_those_of_expert() {
    let scratch = Scratch::nested(
        "[tactics.expert]\nparams = { need_after = 1 }\nmaximise = 'raw_score * need_after'\n\
         [players.weigh-up]\ntactics = ['highest']",
    );
    scratch.assert_alike("expert", "greedy", 20);
    scratch.assert_alike("win,weigh-up", "win,highest", 20);
}

#[test]
fn expert_beats_greedy_and_skilled() {
    for (opponent, least) in [("greedy", 0.84), ("skilled", 0.56)] {
        let played =
            Scratch::new().json(&format!("match expert {opponent} --games 20000 --seed 7 --json"));
        assert!(played["ci"][0].as_f64().unwrap() > least, "{played}");
    }
}

#[test]
fn a_record_is_read_only_as_far_as_the_games_that_are_wanted() {
    let scratch = Scratch::new();
    scratch.ok("match greedy random --game tic-tac-toe --games 4 --record r.jsonl");
    scratch.write("r.jsonl", scratch.read("r.jsonl") + "not a record\n");
    assert_eq!(scratch.json("review --record r.jsonl --games 3 --json")["games"], 3);
    scratch.run("review --record r.jsonl").ends_with(2).says(&["line 5"]);
}

#[test]
fn a_caption_s_chances_give_its_loss_and_its_reasons_favour_the_better_move() {
    let (scratch, mut reasons) = (Scratch::new(), 0);
    let numbers = |text: &str| -> Vec<f64> {
        text.split([' ', '%']).filter_map(|word| word.parse().ok()).collect()
    };
    for seed in 1..=12 {
        let command = format!("review skilled --games 4 --edit-games 0 --seed {seed}");
        for mistake in scratch.json(&format!("{command} --json"))["mistakes"].as_array().unwrap() {
            let [played, best, loss] =
                ["chance_played", "chance_best", "loss"].map(|key| mistake[key].as_f64().unwrap());
            assert!((best - played - loss).abs() < 1e-9 && loss > 0.0 && best <= 1.0, "{mistake}");
            let Some([worse, better]) = mistake["reasons"].as_array().and_then(|it| it.as_array())
            else {
                continue;
            };
            let risk = |reason: &Value| {
                numbers(
                    reason.as_str().unwrap().split_once(" chances in 100").map_or("0", |it| it.0),
                )[0]
            };
            assert!(
                risk(better) <= risk(worse) && best <= 1.05 - risk(better) / 100.0,
                "{mistake}"
            );
            reasons += 1;
        }
        let said = scratch.ok(&command).stdout;
        let titles = said.lines().filter_map(|line| line.split_once(" loses about "));
        let chances = said.lines().filter_map(|line| line.split_once("chance of winning at "));
        assert_eq!(chances.clone().count(), 3);
        for ((_, title), (_, chances)) in titles.zip(chances) {
            let (loss, chances) = (numbers(title)[0], numbers(chances));
            assert!((chances[0] - chances[1] - loss).abs() < 1e-6, "{said}");
        }
    }
    assert!(reasons > 50);
}

#[cfg(unix)]
#[test]
fn advice_for_a_program_leads_with_its_own_code() {
    let scratch = Scratch::with(
        "[players.mine]\ncommand = ['python3', 'bot.py']\ntimeout_ms = 60_000\nin_flight = 64\n\
         tactics = ['doubles', 'highest']\nparams = { tiles = 0 }",
    );
    scratch.write("bot.py", include_str!("../../examples/bots/tactics_bot.py"));
    let command = "review mine --config c.toml --games 12 --edit-games 400";
    let edits = &scratch.json(&format!("{command} --json"))["edits"];
    assert_eq!(
        (&edits[0]["edit"], &edits[0]["turns_left"]),
        (&json!("swap doubles and highest"), &Value::Null)
    );
    assert!(
        edits
            .as_array()
            .unwrap()
            .iter()
            .any(|it| it["turns_left"].as_f64().is_some_and(|left| left < 0.5))
    );
    let said = scratch.ok(command).stdout;
    assert_says(
        &said,
        &[
            "The edit to try is to swap doubles and highest",
            "To mend that:",
            "read-opponent keeps the highest score",
        ],
    );
    assert!(!said.contains("costliest"));
}

#[test]
fn with_no_edit_that_gains_none_is_offered() {
    let scratch = Scratch::with("[[review]]\nplayer = 'expert'\ngames = 20\nedit_games = 200");
    scratch.ok("run c.toml --out out");
    let report = scratch.read("out/report.md");
    assert!(report.contains("there is no edit to try") && !report.contains("What to try next"));
}
