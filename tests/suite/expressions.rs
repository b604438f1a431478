//! Tactics that a config writes as expressions.

use crate::scratch::Scratch;

const TACTICS: &str = r#"
[tactics.gain]
params = { weight = 1 }
maximise = "points - weight * expected_reply"

[tactics.finish]
keep = "wins"

[tactics.deny]
when = "opponent_need <= 9"
minimise = "opponent_win_chance"

[players.blind]
tactics = [{ use = "gain", weight = 0 }]

[tactics.most]
maximise = "points"

[players.never]
tactics = [{ use = "win", when = "my_score < 0" }, "highest"]
"#;

#[test]
fn expressions_play_the_same_games_as_the_tactics_that_they_spell_out() {
    let scratch = Scratch::nested(TACTICS);
    scratch.assert_alike("gain", "expected-gain", 2000);
    scratch.assert_alike("finish,deny,gain", "win,block-win,expected-gain", 2000);
    scratch.assert_alike("blind", "most", 200);
    scratch.assert_alike("never", "highest", 200);
}

#[test]
fn the_other_games_have_expressions_too() {
    for (game, goal, tactic) in [
        ("tic-tac-toe", "keep = 'blocks'", "block"),
        ("trains", "maximise = 'chain'", "longest-chain"),
    ] {
        Scratch::nested(&format!("game = '{game}'\n[tactics.mine]\n{goal}"))
            .assert_alike("mine", tactic, 100);
    }
}

#[test]
fn a_sweep_varies_a_parameter() {
    let scratch = Scratch::nested(&format!(
        "games = 2000\n{TACTICS}\n[[sweep]]\nplayer = 'blind'\nvary = 'gain.weight'\n\
         values = [-5, 1]\nagainst = ['greedy']"
    ));
    scratch.run_config().ends_with(0);
    let rate = |row: &crate::scratch::Row| row["win_rate"].parse::<f64>().unwrap();
    let rates: Vec<_> = scratch.table("sweep.csv").iter().map(rate).collect();
    assert!(matches!(rates[..], [helping, minding] if helping < 0.2 && minding > 0.6), "{rates:?}");
}

#[test]
fn a_mistake_is_shown_at_its_place_in_the_config() {
    let scratch = Scratch::nested("[tactics.mine]\nmaximise = \"points - expected_replay\"");
    scratch.run_config().ends_with(2).says(&["config.toml:2:22", "did you mean `expected_reply`?"]);
}
