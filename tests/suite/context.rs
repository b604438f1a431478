//! Interactions, situations and other rules, each against separate matches on the same seed.

use crate::scratch::{CONFIG, Row, Scratch, assert_says, find, number};

const GAMES: &str = "games = 2000\nseed = 3\n";

fn ran(config: &str) -> Scratch {
    let scratch = Scratch::nested(config);
    scratch.run_config().ends_with(0);
    scratch
}

fn rate(scratch: &Scratch, player: &str, flags: &str) -> f64 {
    let played = scratch.json(&format!("match '{player}' greedy --config {CONFIG} --json {flags}"));
    played["win_rate"].as_f64().unwrap()
}

#[track_caller]
fn assert_effect(row: &Row, expected: f64) {
    assert!((number(row, "effect") - expected).abs() < 1e-6, "{expected} in {row:?}");
}

#[test]
fn an_interaction_is_made_of_four_matches_in_every_game() {
    for (game, tactics) in [
        ("fives-and-threes", ["win", "expected-gain", "highest"]),
        ("trains", ["doubles-first", "keep-options", "first-fit"]),
        ("tic-tac-toe", ["win", "block", "centre"]),
    ] {
        let whole = tactics.join(",");
        let scratch = ran(&format!(
            "game = '{game}'\n{GAMES}[[ablation]]\nplayer = '{whole}'\nmethods = ['interaction']\nby = true"
        ));
        let rows = scratch.table("interactions.csv");
        assert_eq!((rows.len(), scratch.table("ablation.csv").len()), (3, 0));
        for row in &rows {
            let (a, b) = (&row["tactic_a"][..], &row["tactic_b"][..]);
            let without = |gone: &[&str]| {
                let kept: Vec<_> = tactics.into_iter().filter(|it| !gone.contains(it)).collect();
                rate(&scratch, &kept.join(","), "")
            };
            assert_effect(row, without(&[]) - without(&[a]) - without(&[b]) + without(&[a, b]));
        }
        let lists = scratch.table("lists.csv");
        assert_eq!(lists.len(), 7 + scratch.table("situations.csv").len());
        assert_eq!(
            number(find(&lists, &[("tactics", &whole)]), "win_rate"),
            rate(&scratch, &whole, "")
        );
        assert!(scratch.path("../out/plots/study-1-ablation-interactions.svg").exists());
    }
}

#[test]
fn two_copies_of_a_tactic_cover_for_each_other_exactly() {
    let scratch =
        ran(&format!("{GAMES}[[ablation]]\nplayer = 'highest,highest'\nmethods = ['interaction']"));
    let alone = rate(&scratch, "highest", "") - rate(&scratch, "random", "");
    assert_effect(&scratch.table("interactions.csv")[0], -alone);
    assert_says(&scratch.read("../out/report.md"), &["cover for each other against"]);
}

#[test]
fn a_situation_is_a_match_with_the_tactic_switched_off_there() {
    let scratch = ran(&format!(
        "{GAMES}players.mine.tactics = ['win', {{ use = 'force-knock', when = 'my_tiles > 2 or first_drop' }}, 'highest']\n\
         players.off.tactics = ['win', {{ use = 'force-knock', when = 'my_tiles > 2 and my_need <= 9' }}, 'highest']\n\
         [[ablation]]\nplayer = 'mine'\nby = {{ far = 'my_need > 9', always = 'true', near = 'my_need <= 9' }}"
    ));
    let rows = scratch.table("situations.csv");
    let row = |tactic, situation| find(&rows, &[("tactic", tactic), ("situation", situation)]);
    assert_effect(
        row("force-knock", "far"),
        rate(&scratch, "mine", "") - rate(&scratch, "off", ""),
    );
    assert_eq!(row("win", "far")["effect"], "0.000000");
    let whole = scratch.table("ablation.csv");
    assert_effect(
        row("highest", "always"),
        number(find(&whole, &[("tactic", "highest")]), "effect"),
    );
    let [far, near, always] =
        ["far", "near", "always"].map(|it| number(row("win", it), "share_of_turns"));
    assert!(always == 1.0 && (far + near - 1.0).abs() < 1e-5 && far > 0.8, "{far} {near}");
}

#[test]
#[cfg(unix)]
fn a_program_s_own_tactics_give_the_figures_of_the_same_built_in_ones() {
    let study = |name: &str| {
        format!(
            "[[ablation]]\nname = '{name}'\nplayer = '{name}'\nmethods = ['leave-one-out', 'interaction']\n\
             by = {{ late = 'my_need < 20' }}\nunder = [{{}}, {{ target = 31 }}]\n"
        )
    };
    let scratch = Scratch::nested(&format!(
        "games = 40\nplayers.plain.tactics = ['doubles', 'heavy']\n\
         tactics = {{ doubles.keep = 'is_double', heavy.maximise = 'pips' }}\n\
         [players.bot]\ncommand = ['python3', 'bot.py']\ntactics = ['doubles', 'heavy']\ntimeout_ms = 60_000\n{}{}",
        study("plain"),
        study("bot"),
    ));
    scratch.write(
        "bot.py",
        "import json, sys\nWORTH = {'doubles': lambda t: t[0] == t[1], 'heavy': sum}\n\
         for line in sys.stdin:\n r = json.loads(line)\n moves = r['legal']\n for name in r['tactics']:\n  \
         best = max(WORTH[name](m['tile']) for m in moves)\n  \
         moves = [m for m in moves if WORTH[name](m['tile']) == best]\n print(json.dumps({'keep': moves}), flush=True)\n",
    );
    scratch.run_config().ends_with(0);
    for table in ["ablation.csv", "interactions.csv", "situations.csv", "differences.csv"] {
        assert_eq!(scratch.figures(table, "bot"), scratch.figures(table, "plain"), "{table}");
    }
}

#[test]
fn other_rules_give_their_own_matches_and_a_test_of_what_differs() {
    let config = format!(
        "{GAMES}[[ablation]]\nplayer = 'win,highest'\nunder = [{{}}, {{ target = 7, hand_size = 7 }}]"
    );
    let scratch = ran(&config);
    let effects = scratch.table("ablation.csv");
    let effect = |rules| find(&effects, &[("tactic", "win"), ("rules", rules)]);
    let other = "hand_size=7,target=7";
    let flag = format!("--rules {other}");
    assert_effect(
        effect(other),
        rate(&scratch, "win,highest", &flag) - rate(&scratch, "highest", &flag),
    );
    let gaps = scratch.table("differences.csv");
    let gap = find(&gaps, &[("tactic", "win"), ("rules", other), ("other_rules", "")]);
    assert_effect(gap, number(effect(other), "effect") - number(effect(""), "effect"));
    assert_says(
        &scratch.read("../out/report.md"),
        &["holds under all the rules tried", "is worth"],
    );

    for shard in 1..=2 {
        scratch.ok(&format!("run {CONFIG} --shard {shard}/2 --out {shard}"));
    }
    scratch.ok("merge 1 2 --out merged");
    assert_eq!(scratch.tables("../merged"), scratch.tables("../out"));
}

#[test]
fn methods_that_disagree_are_pointed_out() {
    let scratch = ran(
        "games = 4000\n[[ablation]]\nplayer = 'highest,keep-options'\nmethods = ['leave-one-out', 'add-one']",
    );
    assert_says(
        &scratch.read("../out/report.md"),
        &["The methods disagree on", "depends on its company"],
    );
}

#[test]
fn mistakes_in_the_new_keys_are_named() {
    for (keys, words) in [
        ("by = { a = 'points > 1' }", "points"),
        ("by = 'my_need < 3'", "a table of conditions"),
        ("under = [{ hand_sise = 7 }]", "hand_size"),
        ("by = { ' ' = 'first_drop' }", "can't be empty"),
        ("under = []", "must not be empty"),
        (
            "[tournament]\nplayers = ['skilled', 'random']\nanchor = 'greedy'",
            "not in the tournament",
        ),
    ] {
        let scratch = Scratch::with(&format!("[[ablation]]\nplayer = 'skilled'\n{keys}"));
        assert_says(&scratch.refused("check c.toml"), &[words]);
    }
}

#[test]
fn check_says_how_small_an_effect_could_be_found() {
    // (1.96 + 0.84) × √(0.3 / 10,000) is 1.5 points.
    let said = Scratch::with("[[ablation]]\nplayer = 'highest'").ok("check c.toml").stdout;
    assert_says(&said, &["1.0 points either way", "or of 1.5 points, if 30% of games"]);
    let few =
        Scratch::with("games = 100\n[[ablation]]\nplayer = 'highest'").ok("check c.toml").stdout;
    assert!(few.contains("if 30%") && !few.contains("if 2%"), "{few}");
}

#[test]
fn an_anchor_keeps_the_scale_when_a_player_joins() {
    let rating = |players: &str| {
        let scratch = ran(&format!(
            "{GAMES}[tournament]\nplayers = [{players}]\nagainst = ['greedy']\nanchor = 'greedy'"
        ));
        let standings = scratch.table("standings.csv");
        let [anchor, skilled] = ["greedy", "skilled"].map(|it| find(&standings, &[("player", it)]));
        assert_eq!(["elo", "elo_low", "elo_high"].map(|it| number(anchor, it)), [0.0; 3]);
        number(skilled, "elo")
    };
    let (alone, joined) = (rating("'skilled'"), rating("'skilled', 'random'"));
    assert!(alone > 200.0 && (alone - joined).abs() < 0.5, "{alone} {joined}");
}
