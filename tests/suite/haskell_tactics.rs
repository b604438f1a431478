//! The tactics inside a Haskell player.

use crate::scratch::{CONFIG, Scratch, assert_says, find, number};

const MINE: &str = "[players.mine]\nhaskell = 'Styles.hs'";

fn with(config: &str) -> Scratch {
    let scratch = Scratch::nested(config);
    scratch.copy("examples/bots/haskell", ".");
    scratch.copy("tests/fixtures/haskell/styles", ".");
    scratch
}

#[test]
#[ignore = "needs ghc"]
fn filters_give_the_figures_of_the_same_built_in_tactics_to_the_digit() {
    let ablation = |player| {
        format!(
            "[[ablation]]\nname = '{player}'\nplayer = '{player}'\nmethods = ['leave-one-out', 'shapley']"
        )
    };
    let scratch = with(&format!(
        "games = 200\nrules = {{ hand_size = 7, chip_out_point = true }}\n{MINE}\ncombine = 'narrowing'\ntactics = ['win', 'avoidBust', 'highest']\n{}\n{}",
        ablation("mine"),
        ablation("win,avoid-bust,highest"),
    ));
    scratch.run_config().ends_with(0);
    let figures = |study| scratch.figures("ablation.csv", study);
    assert_eq!(figures("mine"), figures("win,avoid-bust,highest"));
    assert_eq!(figures("mine")[2]["verdict"], "helps");
}

#[test]
#[ignore = "needs ghc"]
fn votes_give_the_figures_of_the_same_variants_spelt_out() {
    let spelt = ["none", "f", "s", "d", "fs", "fd", "sd", "fsd"];
    let players =
        spelt.map(|name| format!("{name} = {{ haskell = 'Styles.hs', function = '{name}' }}\n"));
    let scratch = with(&format!(
        "games = 200\n[players]\n{}\n{MINE}\ncombine = 'voting'\nparams = {{ weight = 1.5 }}\n\
         tactics = ['finish', 'scoring', 'doubles {{weight}}']\n[tournament]\nagainst = ['greedy']\n\
         [[ablation]]\nplayer = 'mine'\nmethods = ['leave-one-out', 'shapley']",
        players.concat()
    ));
    scratch.run_config().ends_with(0);
    let (pairings, effects) = (scratch.table("pairings.csv"), scratch.table("ablation.csv"));
    let rate = |list: &str| {
        let name = if list.is_empty() { "none" } else { list };
        number(find(&pairings, &[("player", name), ("opponent", "greedy")]), "win_rate")
    };
    for (tactic, letter) in [("finish", 'f'), ("scoring", 's'), ("doubles", 'd')] {
        let gain = |list: &str| rate(list) - rate(&list.replace(letter, ""));
        let with_it = spelt[1..].iter().filter(|list| list.contains(letter));
        let shapley: f64 =
            with_it.map(|list| gain(list) / if list.len() == 2 { 6.0 } else { 3.0 }).sum();
        for (method, expected) in [("leave-one-out", gain("fsd")), ("shapley", shapley)] {
            let found = &find(&effects, &[("method", method), ("tactic", tactic)])["effect"];
            assert_eq!(*found, format!("{:.6}", expected + 1e-12), "{method} of {tactic}");
        }
    }
}

#[test]
#[ignore = "needs ghc"]
fn every_subset_order_and_value_needs_one_compilation_between_them() {
    let config = |tactics: &str, least: u32| {
        format!(
            "games = 10\n{MINE}\ncombine = 'narrowing'\ntactics = [{tactics}, 'highest', 'heavy {{least}}', 'heavy 3', 'const id']\n\
             params = {{ least = {least} }}\n[[ablation]]\nplayer = 'mine'\nmethods = ['shapley', 'order']\n\
             [[sweep]]\nplayer = 'mine'\nvary = 'least'\nvalues = [-1, 2, 3, 4, 5, 6, 7, 8, 9, 10]"
        )
    };
    let scratch = with(&config("'win', 'avoidBust'", 6));
    scratch.run_config().ends_with(0);
    // Six tactics have six Shapley values, and moving one gives 25 other orders.
    assert_eq!((scratch.table("ablation.csv").len(), scratch.table("sweep.csv").len()), (31, 10));
    assert_eq!(scratch.table("faults.csv").len(), 0);
    scratch.write("config.toml", config("'avoidBust', 'win'", 7));
    scratch.run_config().ends_with(0);
    assert_eq!(scratch.compiled().len(), 1);
}

#[test]
#[ignore = "needs ghc"]
fn parameters_of_each_kind_reach_a_function() {
    let function = r#"if {on} && {word} == "é\"{x}" then voting [scoring, doubles {w}, doubles ({n} / 2)] else undefined"#;
    let scratch = with(&format!(
        "games = 20\n{MINE}\nfunction = '{function}'\nparams = {{ on = true, word = 'é\"{{x}}', w = 2.5, n = -2 }}\n\
         [players.spelt]\nhaskell = 'Styles.hs'\nfunction = 'sd'\n[[sweep]]\nplayer = 'mine'\nvary = 'n'\nvalues = [1, 1e-9]"
    ));
    scratch.assert_alike("mine", "spelt", 40);
    scratch.run_config().ends_with(0);
    assert_eq!(scratch.table("faults.csv").len(), 0);
}

#[test]
#[ignore = "needs ghc"]
fn a_fraction_for_an_int_fails_by_name() {
    let scratch = with(&format!(
        "games = 20\n{MINE}\nfunction = 'mkPlayer [heavy {{least}}]'\nparams = {{ least = 6 }}\n\
         [[sweep]]\nplayer = 'mine'\nvary = 'least'\nvalues = [5, 5.5]"
    ));
    let said = scratch.run_config().ends_with(0).stdout;
    assert_says(&said, &["It fails at 5.5", "least must be a whole number"]);
}

#[test]
#[ignore = "needs ghc"]
fn maybe_moves_fail_without_their_fallback_unless_combine_holds_it() {
    let verdicts = |combine: &str, tactics: &str| {
        let scratch = with(&format!(
            "games = 1000\n{MINE}\ncombine = '{combine}'\ntactics = {tactics}\n[[ablation]]\nplayer = 'mine'"
        ));
        scratch.run_config().ends_with(0);
        scratch.table("ablation.csv").iter().map(|row| row["verdict"].clone()).collect::<Vec<_>>()
    };
    assert_eq!(verdicts("firstOf", "['out', 'anyMove']"), ["helps", "failing"]);
    assert_eq!(verdicts(r"\rules -> firstOf (rules ++ [anyMove])", "['out']"), ["helps"]);
}

#[test]
#[ignore = "needs ghc"]
fn a_maybe_move_is_a_step_that_can_pass() {
    let scratch = with(&format!(
        "{MINE}\nfunction = '\\h b p s -> out (needed p s) (options h b)'\n\
         [players.helped]\ntactics = [{{ player = 'mine' }}, 'highest', 'first-legal']\n\
         [players.spelt]\nhaskell = 'MyPlayers.hs'\nfunction = 'mkPlayer [win, highest]'"
    ));
    scratch.assert_alike("helped", "spelt", 100);
}

#[test]
#[ignore = "needs ghc"]
fn an_opaque_player_s_ablation_shows_the_lines_that_its_file_suggests() {
    let scratch = with(
        "games = 20\n[players.mine]\nhaskell = 'MyPlayers.hs'\nfunction = 'smartPlayer'\n[[ablation]]\nplayer = 'mine'",
    );
    let lines = [r#"combine = "mkPlayer""#, r#"tactics = ["win", "avoidBust", "highest"]"#];
    scratch.ok(&format!("check {CONFIG}")).says(&lines);
    scratch.run_config().ends_with(0);
    assert_says(&scratch.read("../out/report.md"), &lines);
}

#[test]
#[ignore = "needs ghc"]
fn a_tactic_that_does_not_compile_is_traced_to_the_config() {
    let scratch = with(&format!("{MINE}\ncombine = 'narrowing'\ntactics = ['win', 'wim']"));
    scratch.run_config().ends_with(2).says(&["the config's `tactics`", "not in scope: wim"]);
}

#[test]
fn keys_that_disagree_are_refused() {
    for (keys, cause) in [
        ("function = 'f'\ntactics = ['win']", "need `combine`"),
        ("combine = 'voting'", "needs `tactics`"),
        ("function = 'f'\ncombine = 'voting'\ntactics = []", "`function` means nothing here"),
        ("combine = 'voting'\ntactics = 'finish, scoring'", "must be a list"),
        ("combine = 'voting'\ntactics = ['doubles {w}']", "`params` has no `w`"),
        ("function = 'f'\nparams = { w = 1 }", "`w` is never used"),
        ("function = 'f {w}'\nparams = { w = [1] }", "must be a number"),
        ("combine = 'voting'\ntactics = [{ use = 'finish', when = 'true' }]", "unknown key `when`"),
    ] {
        with(&format!("{MINE}\n{keys}")).run_config().ends_with(2).says(&[cause]);
    }
}

#[test]
#[ignore = "needs ghc"]
fn changes_plays_lists_that_neither_version_was_compiled_for() {
    let scratch = Scratch::new();
    scratch.copy("examples/bots/haskell", ".");
    scratch.copy("tests/fixtures/haskell/styles", ".");
    let player = "haskell = 'Styles.hs'\ncombine = 'voting'";
    let players = format!(
        "[players.old]\n{player}\ntactics = ['finish', 'doubles {{weight}}']\nparams.weight = 9\n\
         [players.new]\n{player}\ntactics = ['scoring', 'doubles {{weight}}']\nparams.weight = 0.5"
    );
    let edits = crate::changes::edits(&scratch, 200, &players);
    assert_eq!(edits, ["change weight from 9 to 0.5", "remove finish", "add scoring"]);
    assert!(scratch.rows("out/faults.csv").is_empty());
}
