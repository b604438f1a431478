//! The tactics inside a bot, and figures that would mean nothing. These tests need `python3`.

use crate::scratch::{CONFIG, Scratch, assert_says, files, find};

const MINE: &str = "[players.mine]\ncommand = ['python3', 'tactics_bot.py']\ntimeout_ms = 60_000\n\
    tactics = ['win', 'highest', 'doubles']\nparams = { tiles = 4 }\n";
const BUILT_IN: &str = "[tactics.doubles]\nparams = { tiles = 4 }\nwhen = 'my_tiles > tiles'\n\
    keep = 'is_double'\n[players.list]\ntactics = ['win', 'highest', 'doubles']\n";

fn with(config: &str) -> Scratch {
    let scratch = Scratch::nested(config);
    scratch.write("tactics_bot.py", include_str!("../../examples/bots/tactics_bot.py"));
    scratch
}

/// The player `bot`, which answers each request `r` with a Python expression.
fn answering(answer: &str, config: &str) -> Scratch {
    let scratch = with(&format!(
        "games = 60\n[players.bot]\ncommand = ['python3', 'bot.py']\ntimeout_ms = 60_000\n{config}"
    ));
    let script = format!(
        "import json, os, sys\nopen(f'{{os.getpid()}}.pid', 'w')\n\
         for line in sys.stdin:\n r = json.loads(line)\n print(json.dumps({answer}), flush=True)"
    );
    scratch.write("bot.py", script);
    scratch
}

#[test]
#[ignore = "slow"]
fn a_bot_s_list_gives_the_figures_of_the_same_built_in_list_to_the_digit() {
    let studies = |player, vary| {
        format!(
            "[[ablation]]\nname = '{player}'\nplayer = '{player}'\nbase = []\n\
             methods = ['leave-one-out', 'shapley', 'add-one', 'build-up', 'order']\n\
             [[sweep]]\nname = 'of {player}'\nplayer = '{player}'\nvary = '{vary}'\nvalues = [0, 4, 7.5]\n"
        )
    };
    let both = studies("mine", "tiles") + &studies("list", "doubles.tiles");
    let scratch = with(&format!("games = 40\n{MINE}{BUILT_IN}{both}"));
    scratch.run_config().ends_with(0);
    assert_eq!(scratch.figures("ablation.csv", "mine"), scratch.figures("ablation.csv", "list"));
    assert_eq!(scratch.figures("sweep.csv", "of mine"), scratch.figures("sweep.csv", "of list"));

    let steps = scratch.table("tactics.csv");
    let [own, built_in] =
        ["mine", "list"].map(|it| find(&steps, &[("player", it), ("tactic", "highest")]));
    assert_eq!((&*own["consulted"], &own["turns_changed"]), ("", &built_in["turns_changed"]));
    assert_says(
        &scratch.read("../out/design.html"),
        &["1. win", "2. highest", "3. doubles", "tiles = 4"],
    );
    let tables = scratch.tables("../out");
    scratch.ok("report out");
    assert_eq!(scratch.tables("../out"), tables);
}

#[test]
#[ignore = "slow"]
fn a_search_stays_inside_the_program_and_starts_from_its_list() {
    let mine =
        MINE.replace("'win', 'highest', 'doubles'", "'doubles', 'highest'").replace("= 4", "= 0");
    let scratch = with(&format!("games = 100\n{mine}[[optimise]]\nplayer = 'mine'\nbudget = 3000"));
    scratch.run_config().ends_with(0);
    assert!(scratch.table("optimise.csv")[0]["tactics"].starts_with("highest"));
}

#[test]
fn one_process_serves_every_variant_and_hears_only_the_keys_that_the_config_gives() {
    let answer = "r['legal'][len(r['tactics']) % 2] if 'params' not in r else None";
    let config =
        "tactics = ['a', 'b c', 'd', 'e']\n[[ablation]]\nplayer = 'bot'\nmethods = ['shapley']";
    let scratch = answering(answer, config);
    scratch.ok(&format!("run {CONFIG} --out out --threads 1 --games 4"));
    assert_eq!(scratch.table("ablation.csv")[1]["tactic"], "b");
    // One plays, two show what it remembers, and three give samples.
    assert_eq!(files(&scratch.path(""), ".pid").len(), 6);
}

#[test]
fn a_bot_that_keeps_moves_narrows_like_a_tactic() {
    let keep = "{'keep': [m for m in r['legal'] if m['tile'][0] == m['tile'][1]]}";
    let config = "[tactics.double]\nkeep = 'is_double'\n[players.helped]\ntactics = ['win', { player = 'bot' }, 'highest']";
    let scratch = answering(keep, config);
    scratch.assert_alike("helped", "win,double,highest", 60);
    scratch.assert_alike("bot", "double", 60);
    for (answer, cause) in [
        ("{'keep': [{'tile': [7, 7], 'end': 'L'}]}", "keeps what is not a legal move"),
        ("{'keep': 3}", "not a move"),
    ] {
        let scratch = answering(answer, "");
        scratch.run(&format!("check {CONFIG}")).ends_with(2).says(&[cause]);
    }
}

#[test]
fn the_ablation_of_an_opaque_program_says_what_it_compared() {
    let scratch = answering("r['legal'][0]", "[[ablation]]\nplayer = 'bot'");
    scratch.ok(&format!("check {CONFIG}")).says(&["can't see its tactics", "tactics = ["]);
    let said = scratch.run_config().ends_with(0).stdout;
    assert_says(
        &said,
        &["How does the whole program bot compare with random play?", "not a tactic"],
    );
    assert_eq!(scratch.table("ablation.csv")[0]["verdict"], "whole-program");
}

#[test]
fn a_program_that_takes_over_is_no_tactic_and_the_steps_after_it_are_flagged() {
    let verdicts = |tactics: &str| {
        let config =
            format!("[players.helped]\ntactics = {tactics}\n[[ablation]]\nplayer = 'helped'");
        let scratch = answering("r['legal'][0]", &config);
        let is_flagged =
            scratch.run_config().ends_with(0).stdout.contains("helped never reached highest");
        assert_eq!(scratch.read("../out/design.md").contains("never reached"), is_flagged);
        (find(&scratch.table("ablation.csv"), &[("tactic", "bot")])["verdict"].clone(), is_flagged)
    };
    assert_eq!(verdicts("[{ player = 'bot' }, 'highest']"), ("whole-program".into(), true));
    assert_eq!(verdicts("['highest', { player = 'bot' }]"), ("not-significant".into(), false));
}

#[test]
fn a_bot_that_ignores_its_tactics_is_flagged() {
    let scratch = answering("r['legal'][0]", "tactics = ['a', 'b']\n[[ablation]]\nplayer = 'bot'");
    assert_says(&scratch.run_config().ends_with(0).stdout, &["may be ignoring its list"]);
}

const NEEDS_FALLBACK: &str = "r['legal'][-('last' in r['tactics'])] if 'fallback' in r['tactics'] \
    or r['seed'] % r['params']['rarity'] else 1 / 0";

fn needing_fallback(rarity: u32, study: &str) -> Scratch {
    let keys = format!("tactics = ['last', 'fallback']\nparams = {{ rarity = {rarity} }}\n{study}");
    answering(NEEDS_FALLBACK, &keys)
}

#[test]
#[ignore = "slow"]
fn a_variant_that_forfeits_is_failing_and_not_an_effect() {
    // The first fails its trial, and the second only in the whole run.
    for (rarity, warning) in [(1, "ZeroDivisionError"), (300, "Faults decided")] {
        let scratch = needing_fallback(
            rarity,
            "[[ablation]]\nplayer = 'bot'\nmethods = ['leave-one-out', 'shapley']",
        );
        let said = scratch.run_config().ends_with(0).stdout;
        assert_says(
            &said,
            &["fallback can't be measured", "bot-without-fallback forfeited", warning],
        );
        let effects = scratch.table("ablation.csv");
        let failing: Vec<_> = effects.iter().filter(|row| row["verdict"] == "failing").collect();
        assert!(failing.iter().all(|row| row["effect"].is_empty()));
        find(
            &effects,
            &[("method", "leave-one-out"), ("tactic", "fallback"), ("verdict", "failing")],
        );
        assert!(
            !find(&effects, &[("method", "leave-one-out"), ("tactic", "last")])["effect"]
                .is_empty()
        );
    }
}

#[test]
#[ignore = "slow"]
fn failing_variants_are_the_same_from_shards_a_redraw_and_a_second_run() {
    let scratch = needing_fallback(
        1,
        "[[ablation]]\nplayer = 'bot'\nmethods = ['build-up', 'leave-one-out']",
    );
    scratch.run_config().ends_with(0);
    let tables = scratch.tables("../out");
    for shard in 1..=2 {
        scratch.ok(&format!("run {CONFIG} --shard {shard}/2 --out {shard} --threads 1"));
    }
    for command in ["report out", &format!("run {CONFIG} --out out"), "merge 1 2 --out joined"] {
        scratch.ok(command);
    }
    assert_eq!([scratch.tables("../out"), scratch.tables("../joined")], [tables.clone(), tables]);
}

#[test]
#[ignore = "slow"]
fn a_sweep_and_a_search_go_on_without_what_fails() {
    let study = "params = { n = 1 }\n[[sweep]]\nplayer = 'bot'\nvary = 'n'\nvalues = [0, 1, 2]";
    let scratch = answering("r['legal'][1 // r['params']['n']]", study);
    assert_says(&scratch.run_config().ends_with(0).stdout, &["It fails at 0"]);
    let rows = scratch.table("sweep.csv");
    let has = |column: &str| rows.iter().map(|row| !row[column].is_empty()).collect::<Vec<_>>();
    assert_eq!(
        (has("win_rate"), has("effect")),
        (vec![true, true, false], vec![false, true, false])
    );

    let scratch = needing_fallback(1, "[[optimise]]\nplayer = 'bot'\nbudget = 400");
    assert_says(&scratch.run_config().ends_with(0).stdout, &["kept forfeiting"]);
    assert!(scratch.table("optimise.csv")[0]["tactics"].contains("fallback"));
}

#[test]
fn a_study_may_name_only_what_is_inside_the_program() {
    for (study, cause) in [
        (
            "[[ablation]]\nplayer = 'mine'\nbase = ['block-win']",
            "not one of the tactics inside `mine`",
        ),
        ("[[optimise]]\nplayer = 'mine'\npool = ['win', 'hihgest']", "did you mean `highest`?"),
        ("[[sweep]]\nplayer = 'mine'\nvary = 'tile'\nvalues = [1]", "did you mean `tiles`?"),
        ("[[sweep]]\nplayer = 'mine'\nvary = 'tiles'\nvalues = [true]", "`tiles` must be a number"),
    ] {
        with(&format!("{MINE}{study}")).run_config().ends_with(2).says(&[cause]);
    }
}
