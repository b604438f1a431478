//! Each kind of study, held to what must be true of it.

use crate::scratch::{Row, Scratch, find, number};

const CAREFUL: &str = "players.careful.tactics = ['win', 'block-win', 'expected-gain']\n";

fn run(config: &str) -> Scratch {
    let scratch = Scratch::with(config);
    scratch.ok("run c.toml --out out");
    scratch
}

fn rate(scratch: &Scratch, players: &str) -> f64 {
    scratch.json(&format!("match {players} --config c.toml --json"))["win_rate"].as_f64().unwrap()
}

#[track_caller]
fn assert_close(a: f64, b: f64) {
    assert!((a - b).abs() < 1e-5, "{a} is not {b}");
}

fn sum_of(rows: &[Row], method: &str) -> f64 {
    rows.iter().filter(|row| row["method"] == method).map(|row| number(row, "effect")).sum()
}

#[test]
fn each_method_compares_the_lists_that_it_says() {
    let scratch = run(
        "games = 2000\nplayers.a.tactics = ['win', 'keep-options', 'highest']\n[[ablation]]\nplayer = 'a'\n\
         methods = ['leave-one-out', 'add-one', 'build-up', 'shapley', 'order']\n\
         [[ablation]]\nbaseline = 'a'\nvariants = ['skilled']",
    );
    let rows = scratch.rows("out/ablation.csv");
    let compared = [
        ("leave-one-out", "keep-options", "a", "win,highest"),
        ("add-one", "keep-options", "keep-options,highest", "highest"),
        ("build-up", "keep-options", "win,keep-options", "win"),
        ("order", "keep-options before highest", "a", "win,highest,keep-options"),
        ("variant", "skilled", "skilled", "a"),
    ];
    for (method, tactic, with, without) in compared {
        let row = find(&rows, &[("method", method), ("tactic", tactic)]);
        assert_close(number(row, "rate_with"), rate(&scratch, &format!("{with} greedy")));
        assert_close(number(row, "rate_without"), rate(&scratch, &format!("{without} greedy")));
        assert_close(number(row, "effect"), number(row, "rate_with") - number(row, "rate_without"));
    }
    assert_eq!(find(&rows, &[("tactic", "keep-options before highest")])["verdict"], "hurts");
    assert_eq!(
        find(&rows, &[("method", "add-one"), ("tactic", "highest")])["verdict"],
        "never-changed-a-move"
    );
    let gain = rate(&scratch, "a greedy") - rate(&scratch, "random greedy");
    assert_close(sum_of(&rows, "shapley"), gain);
    assert_close(sum_of(&rows, "build-up"), gain);
    assert!(rows.iter().all(|row| number(row, "p_adjusted") >= number(row, "p_value")));
    find(&scratch.rows("out/pairings.csv"), &[("player", "a-without-win"), ("opponent", "greedy")]);
}

#[test]
fn shapley_credits_tactics_that_cover_for_each_other() {
    let scratch = run(
        "games = 1000\ntactics.best.maximise = 'raw_score'\nplayers.a.tactics = ['highest', 'best']\n\
         [[ablation]]\nplayer = 'a'\nmethods = ['leave-one-out', 'shapley']",
    );
    let rows = scratch.rows("out/ablation.csv");
    for tactic in ["highest", "best"] {
        assert_eq!(
            find(&rows, &[("method", "leave-one-out"), ("tactic", tactic)])["verdict"],
            "never-changed-a-move"
        );
        assert_close(
            number(find(&rows, &[("method", "shapley"), ("tactic", tactic)]), "effect"),
            sum_of(&rows, "shapley") / 2.0,
        );
    }
    assert!(sum_of(&rows, "shapley") > 0.4);
}

#[test]
fn sampled_shapley_values_state_their_error_and_still_sum_to_the_gain() {
    let scratch = run(
        "games = 100\n[players.a]\ntactics = 'win,block-win,reach-59,open-5-4,avoid-bust,highest,majority,stitch,avoid-danger,keep-options,first-legal'\n\
         [[ablation]]\nplayer = 'a'\nmethods = ['shapley']\nsamples = 12",
    );
    let rows = scratch.rows("out/ablation.csv");
    assert_close(
        sum_of(&rows, "shapley"),
        rate(&scratch, "a greedy") - rate(&scratch, "random greedy"),
    );
    let highest = find(&rows, &[("tactic", "highest")]);
    assert!(
        0.0 < number(highest, "sampling_se")
            && number(highest, "sampling_se") < number(highest, "se")
    );
}

#[test]
fn sharing_deals_narrows_an_effect_to_about_half() {
    let scratch =
        Scratch::with(&format!("games = 1000\n{CAREFUL}[[ablation]]\nplayer = 'careful'"));
    scratch.ok("run c.toml --out out --seeds 1..20");
    let (rows, by_seed) =
        (scratch.rows("out/ablation.csv"), scratch.rows("out/ablation_seeds.csv"));
    for tactic in ["win", "block-win"] {
        let row = find(&rows, &[("tactic", tactic)]);
        let variance: f64 = ["rate_with", "rate_without"]
            .map(|column| number(row, column))
            .iter()
            .map(|p| p * (1.0 - p))
            .sum();
        assert!(number(row, "se") < 0.62 * (variance / 20_000.0).sqrt(), "{row:?}");
        let seeds: Vec<_> = by_seed
            .iter()
            .filter(|row| row["tactic"] == tactic)
            .map(|row| number(row, "effect"))
            .collect();
        assert_close(seeds.iter().sum::<f64>() / 20.0, number(row, "effect"));
        assert!((0.5..2.0).contains(&(number(row, "seed_sd") / number(row, "chance_sd"))));
    }
}

#[test]
fn a_sweep_varies_a_parameter_or_a_rule() {
    let scratch = run("games = 500\nplayers.a.tactics = ['majority', 'highest']\n\
         [[sweep]]\nplayer = 'a'\nvary = 'majority.at_least'\nvalues = [2, 5]\n\
         [[sweep]]\nplayer = 'a'\nvary = 'rules.hand_size'\nvalues = [9, 1]");
    let rows = scratch.rows("out/sweep.csv");
    let at = |value| number(find(&rows, &[("value", value)]), "win_rate");
    assert_close(at("2"), rate(&scratch, "majority(at_least=2),highest greedy"));
    assert_close(at("5"), rate(&scratch, "majority(at_least=5),highest greedy"));
    assert_close(at("9"), rate(&scratch, "a greedy"));
    assert_close(number(find(&rows, &[("value", "5")]), "effect"), at("5") - at("2"));
    assert_ne!(at("1"), at("9"));
    find(&scratch.rows("out/pairings.csv"), &[("player", "a-with-majority.at_least=2")]);
    assert!(
        number(
            find(&scratch.rows("out/tactics.csv"), &[("player", "a"), ("tactic", "majority")]),
            "consulted"
        ) > 0.0
    );
}

#[test]
fn compare_stops_as_soon_as_it_knows() {
    let study = |name, a, b, margin| {
        format!("[[compare]]\nname = '{name}'\na = '{a}'\nb = '{b}'\nmargin = {margin}\n")
    };
    let studies = [
        study("yes", "careful", "greedy", 0.01),
        study("no", "greedy", "careful", 0.01),
        study("same", "greedy", "highest", 0.01),
        study("close", "highest,open-5-4", "greedy", 0.0001),
    ];
    let rows = run(&format!("games = 3000\n{CAREFUL}{}", studies.concat())).rows("out/compare.csv");
    for (study, decision) in [("yes", "stronger"), ("no", "not-stronger"), ("same", "not-stronger")]
    {
        let row = find(&rows, &[("study", study), ("decision", decision)]);
        assert!(number(row, "games") < 1500.0 && number(row, "games") % 256.0 == 0.0, "{row:?}");
    }
    find(&rows, &[("study", "close"), ("decision", "undecided"), ("games", "3000")]);
}

#[test]
fn optimise_finds_the_order_within_its_budget() {
    let scratch = run(
        "games = 4000\n[[optimise]]\npool = ['first-legal', 'highest', 'block-win', 'win']\nbudget = 120_000",
    );
    let rows = scratch.rows("out/optimise.csv");
    assert_eq!(rows[0]["tactics"], "win,block-win,highest");
    assert!(scratch.played("out") <= 120_000);
    assert_close(number(&rows[0], "win_rate"), rate(&scratch, "win,block-win,highest greedy"));
}

#[test]
fn a_panel_is_met_by_all_and_the_rest_do_not_meet() {
    let scratch = run(&format!(
        "games = 400\n{CAREFUL}[tournament]\nplayers = ['careful', 'random']\nagainst = ['greedy']"
    ));
    assert_eq!(scratch.rows("out/pairings.csv").len(), 4);
    let standings = scratch.rows("out/standings.csv");
    assert_eq!(
        standings.iter().map(|row| row["player"].as_str()).collect::<Vec<_>>(),
        ["careful", "greedy", "random"]
    );
    assert!(standings.iter().map(|row| number(row, "elo")).sum::<f64>().abs() < 0.2);
}

#[test]
fn edges_give_finite_and_honest_figures() {
    let twins = "players.a.tactics = ['highest']\nplayers.b.tactics = ['highest']\n";
    let always = "game = 'tic-tac-toe'\ngames = 200\nrules.size = 1\ntournament.players = ['perfect', 'random']";
    for config in [
        &format!("games = 1\n{twins}[[ablation]]\nplayer = 'a'\n[tournament]"),
        "players.a.tactics = []\nplayers.b.tactics = []",
        twins,
        always,
    ] {
        for (name, table) in run(config).tables("out") {
            assert!(!table.contains("NaN") && !table.contains("inf"), "{name} of {config}");
        }
    }
    let two_games =
        run("games = 2\ntournament.players = ['greedy', 'random']").rows("out/pairings.csv");
    assert_eq!([number(&two_games[0], "ci_low"), number(&two_games[0], "ci_high")], [0.0, 1.0]);
    let standings = run(twins).rows("out/standings.csv");
    assert!(standings.iter().all(|row| row["rank"] == "1"
        && number(row, "elo") == 0.0
        && number(row, "elo_high") > 0.0));
    let sweep = run("games = 20\ntournament.players = ['skilled', 'random']\nrules.target = 250")
        .rows("out/standings.csv");
    assert_eq!(number(&sweep[0], "win_rate"), 1.0);
    assert!(number(&sweep[0], "ci_low") < 0.9 && number(&sweep[0], "elo_high") < 1500.0);
}

#[test]
fn sampled_shapley_values_give_copies_of_a_tactic_their_equal_shares() {
    for (copies, samples) in [(11, 10), (60, 100)] {
        let list = vec!["highest"; copies].join(",");
        let scratch = run(&format!(
            "games = 200\n[[ablation]]\nplayer = '{list}'\nmethods = ['shapley']\nsamples = {samples}"
        ));
        let share = (0.5 - rate(&scratch, "random greedy --games 200")) / copies as f64;
        let effects = scratch.rows("out/ablation.csv");
        assert_eq!(effects.len(), copies);
        assert!(
            effects.iter().all(|row| (number(row, "effect") - share).abs() < 1e-6),
            "{effects:?}"
        );
    }
}

#[test]
fn many_short_seeds_are_as_good_as_one_long_one() {
    let width = |size: &str| {
        let scratch = run(&format!("{size}\n[[ablation]]\nplayer = 'greedy'"));
        let effect = &scratch.rows("out/ablation.csv")[0];
        number(effect, "ci_high") - number(effect, "ci_low")
    };
    let ratio = width("games = 2\nseeds = '1..2000'") / width("games = 4000");
    assert!((0.6..1.6).contains(&ratio), "{ratio}");
}
