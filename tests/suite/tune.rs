//! Tuning parameters. The test of a bot needs `python3`.

use crate::scratch::{CONFIG, Scratch, assert_says, find, number};

/// It starts by looking for big replies, and by throwing away its best tiles.
const MINE: &str = "[tactics.score]\nparams = { weight = -1.0, wasteful = true }\n\
    maximise = 'if(wasteful, -points, points) - weight * expected_reply'\n\
    [players.mine]\ntactics = ['win', { use = 'majority', at_least = 1, when = 'not first_drop' }, 'score']\n";

fn tuning(keys: &str) -> Scratch {
    Scratch::nested(&format!("{MINE}[[tune]]\nplayer = 'mine'\n{keys}"))
}

#[test]
fn whole_real_and_true_or_false_are_tuned_together_and_the_player_can_be_pasted() {
    let scratch = tuning(
        "budget = 100_000\nvary = { 'score.weight' = [-1.0, 2.0], score.wasteful = [false, true], 'majority.at_least' = [1, 7] }",
    );
    let said = scratch.run_config().ends_with(0).stdout;
    let rows = scratch.table("tune.csv");
    let value = |parameter| find(&rows, &[("parameter", parameter)])["value"].clone();
    assert_eq!(value("score.wasteful"), "false");
    assert!(["6", "7"].contains(&value("majority.at_least").as_str()));
    assert!((0.6..1.6).contains(&value("score.weight").parse::<f64>().unwrap()));
    assert!(number(&rows[0], "ci_low") > 0.5 && scratch.played("../out") <= 100_000);
    let effects = scratch.table("tune_effects.csv");
    let wasteful = find(&effects, &[("parameter", "score.wasteful"), ("set_to", "start")]);
    assert!(number(wasteful, "ci_high") < -0.3);

    let pasted = &said[said.find("[players.mine-tuned]").unwrap()..said.find("\n]\n").unwrap() + 2];
    scratch.write("pasted.toml", format!("{MINE}{pasted}"));
    let games = &rows[0]["games"];
    let again = scratch.json(&format!(
        "match mine-tuned greedy --config 'my work/pasted.toml' --games {games} --json"
    ));
    assert!((again["win_rate"].as_f64().unwrap() - number(&rows[0], "win_rate")).abs() < 1e-6);
}

#[test]
fn it_is_the_same_on_any_threads_and_is_resumed_and_redrawn() {
    let scratch = tuning(
        "budget = 8000\nagainst = ['greedy', 'random']\nvary = { 'score.weight' = [-1, 2] }",
    );
    scratch.run_config().ends_with(0);
    let tables = scratch.tables("../out");
    scratch.ok(&format!("run {CONFIG} --out five --threads 5"));
    assert_eq!(scratch.tables("../five"), tables);
    scratch.run_config().ends_with(0);
    assert_eq!(scratch.played("../out"), 0);
    scratch.ok("report out");
    assert_eq!(scratch.tables("../out"), tables);
}

#[test]
fn the_least_budget_is_enough_and_is_kept_to() {
    let scratch = tuning("budget = 200\nvary = { 'score.weight' = [-1.0, 2.0] }");
    scratch.run_config().ends_with(0);
    assert!(scratch.played("../out") <= 200 + 2000);
    assert_eq!(scratch.table("tune_rounds.csv").len(), 3);
}

#[test]
fn mistakes_name_their_cause() {
    for (keys, cause) in [
        ("vary = { 'score.wieght' = [0, 1] }", "did you mean `score.weight`"),
        ("vary = { 'score.weight' = [1, 0] }", "can't range from"),
        ("vary = { 'score.weight' = [0, 1, 2] }", "needs two values"),
        ("vary = { 'majority.at_least' = [0, 9] }", "`at_least` must be"),
        ("vary = 'score.weight'", "must be a table"),
        ("vary = { 'score.weight' = [0, 1] }\nbudget = 10", "200"),
    ] {
        assert_says(&tuning(keys).refused(&format!("check {CONFIG}")), &[cause]);
    }
}

#[cfg(unix)]
#[test]
#[ignore = "slow"]
fn a_bot_is_tuned_and_settings_that_fail_are_left_out() {
    let config = "[players.bot]\ncommand = ['python3', 'bot.py']\ntimeout_ms = 60_000\nparams = { weight = 0.0 }\n\
        [[tune]]\nplayer = 'bot'\nbudget = 600\nvary = { weight = [-1, 1] }";
    let scratch = Scratch::nested(config);
    let bot = include_str!("../../examples/bots/tactics_bot.py").replace(
        r#"in asked["tactics"]:"#,
        "in ['highest'] * (asked['params']['weight'] > 0) + ['crash'] * (asked['params']['weight'] < 0):",
    );
    scratch.write("bot.py", bot);
    let said = scratch.run_config().ends_with(0).stdout;
    assert_says(
        &said,
        &["kept forfeiting", "[players.bot-tuned]", "command = [", "params = { weight = 1"],
    );
    let tuned = &scratch.table("tune.csv")[0];
    assert!(number(tuned, "value") > 0.0 && number(tuned, "ci_low") > 0.0);

    scratch.write("config.toml", config.replace("weight = 0.0", "weight = -1.0"));
    let said = scratch.run_config().ends_with(0).stdout;
    assert_says(&said, &["with its own values", "KeyError", "[players.bot-tuned]"]);
    assert_eq!(scratch.table("tune.csv")[0]["effect"], "");
}
