//! Studies and documents for games with one team, and with more than two. They need `python3`.

use crate::scratch::{Row, Scratch, assert_says, files, find, number};

const SERVE: &str = "
import json, sys
for line in sys.stdin:
    print(json.dumps(play(**json.loads(line))), flush=True)
";

/// Luck puts the four seats 0, 1, 2 and 3 behind, and each deal gives the player each of those once.
/// Against players with no tactics, a start of 1.5 therefore wins just half the games.
const RACE: &str = "
def play(seed, rules, seats):
    if rules.get('rain') and seed // 4 % 2:
        return {'scores': [0, 0, 0, 0]}
    starts = {'reach': 1.5, 'lunge': 1, 'idle': 0}
    start = lambda it: sum(starts[name] for name in it['tactics']) + it['params'].get('start', 0)
    return {'scores': [start(it) - (seat - seed) % 4 for seat, it in enumerate(seats)]}
";
const RACERS: &str = "game = { command = ['python3', 'referee.py'], seats = 4 }\ngames = 400\n\
    [players.plain]\ntactics = []\nparams = { start = 0.0 }\n\
    [players.reacher]\ntactics = ['reach']\n\
    [players.best]\ntactics = ['reach', 'lunge', 'idle']\n";

/// Whatever the deal, `signal` adds 2 to the team's score and `tidy` a quarter.
const RAFT: &str = "
def play(seed, rules, seats):
    worths = {'signal': 2, 'tidy': 0.25, 'idle': 0}
    def score(it):
        miss = (it['params'].get('depth', 3) - 3) ** 2
        return seed % 10 - 20 - miss + sum(worths[name] for name in it['tactics'])
    hints = [0.5 * len(it['tactics']) for it in seats]
    return {'scores': [rules.get('scale', 1) * score(it) for it in seats], 'measures': {'hints': hints}}
";
const CREWS: &str = "game = { command = ['python3', 'referee.py'], teams = [[0, 1, 2]] }\ngames = 400\n\
    [players.plain]\ntactics = []\nparams = { depth = 3 }\n\
    [players.tidy]\ntactics = ['tidy']\nparams = { depth = 3 }\n\
    [players.best]\ntactics = ['signal', 'tidy', 'idle']\nparams = { depth = 3 }\n";

fn game(referee: &str, config: &str) -> Scratch {
    let scratch = Scratch::with(config);
    scratch.write("referee.py", format!("{referee}{SERVE}"));
    scratch
}

/// Runs the config, and gives all the words that it printed, and put in documents and plots.
fn run(scratch: &Scratch) -> String {
    let mut words = scratch.ok("run c.toml --out out").stdout;
    words.extend(
        ["report.md", "design.md", "findings.json"].map(|it| scratch.read(&format!("out/{it}"))),
    );
    let plots = files(&scratch.path("out/plots"), ".svg");
    words.extend(plots.iter().map(|path| std::fs::read_to_string(path).unwrap()));
    words
}

#[track_caller]
fn assert_silent(words: &str, on: &[&str]) {
    for line in words.to_lowercase().lines() {
        assert!(!on.iter().any(|part| line.contains(part)), "{on:?} in: {line}");
    }
}

fn cells<const N: usize>(row: &Row, columns: [&str; N]) -> [String; N] {
    columns.map(|column| row[column].clone())
}

#[test]
fn with_four_seats_each_player_meets_each_other_both_ways_round() {
    let scratch = game(
        RACE,
        &format!("{RACERS}[players.twin]\ntactics = ['idle']\n[tournament]\nmeasures = true"),
    );
    let words = run(&scratch);
    let rows = scratch.rows("out/pairings.csv");
    let met = |player, opponent| find(&rows, &[("player", player), ("opponent", opponent)]);
    assert_eq!(rows.len(), 12);
    for (player, opponent, rate) in [
        ("plain", "twin", 0.25),
        ("twin", "plain", 0.25),
        ("reacher", "plain", 0.5),
        ("plain", "reacher", 0.0),
        ("best", "plain", 0.75),
        ("best", "reacher", 0.375),
        ("reacher", "best", 0.125),
    ] {
        assert_eq!(number(met(player, opponent), "win_rate"), rate, "{player} v {opponent}");
    }
    assert_eq!(
        cells(met("best", "plain"), ["games", "match_of_three", "mean_score"]),
        ["400", "", "1.000000"]
    );

    let standings = scratch.rows("out/standings.csv");
    let ranks: Vec<_> =
        standings.iter().map(|row| cells(row, ["rank", "player"]).join(" ")).collect();
    assert_eq!(ranks, ["1 best", "2 reacher", "3 plain", "3 twin"]);
    assert_eq!(cells(&standings[0], ["games", "win_rate"]), ["1200", "0.625000"]);
    let measures = scratch.rows("out/measures.csv");
    let measure =
        |name| find(&measures, &[("player", "best"), ("opponent", "plain"), ("measure", name)]);
    assert_eq!(number(measure("margin"), "mean"), 1.25);
    assert_eq!(measure("win_rate_as_p1")["games"], "100");
    assert!((number(measure("win_rate_as_p1"), "mean") - 0.75).abs() < 0.15);

    assert_says(
        &words,
        &[
            "an even share of the wins is 25%",
            "once in each seat",
            "theirs against it was 12.5%",
            "It played 2,400 games",
        ],
    );
    assert_silent(&words, &["best of 3", "64%", "cycle", "nan%", "a game took"]);
}

#[test]
fn with_four_seats_effects_are_exact_and_nothing_is_said_of_unseen_moves() {
    let studies = "[[ablation]]\nplayer = 'best'\nagainst = ['plain']\nmethods = ['leave-one-out', 'shapley']\n\
        [[ablation]]\nbaseline = 'plain'\nvariants = ['best']\nagainst = ['plain']\nmeasure = 'score'\n\
        [[optimise]]\nplayer = 'best'\nagainst = ['plain']\nbudget = 4000\n";
    let scratch = game(RACE, &format!("{RACERS}{studies}"));
    let words = run(&scratch);
    let rows = scratch.rows("out/ablation.csv");
    let row = |method, tactic| find(&rows, &[("method", method), ("tactic", tactic)]);
    for (method, tactic, effect) in [
        ("leave-one-out", "reach", 0.375),
        ("leave-one-out", "lunge", 0.25),
        ("shapley", "reach", 0.3125),
        ("shapley", "lunge", 0.1875),
        ("variant", "best", 2.5),
    ] {
        assert_eq!(number(row(method, tactic), "effect"), effect, "{tactic} by {method}");
    }
    let idle = cells(row("leave-one-out", "idle"), ["verdict", "turns_sampled", "turns_changed"]);
    assert_eq!(idle, ["not-significant", "", ""]);
    assert_eq!(scratch.rows("out/best_lists.csv")[0]["games"], "400");
    let found = &scratch.rows("out/optimise.csv")[0];
    assert_eq!(cells(found, ["games", "win_rate"]), ["400", "0.750000"]);
    assert!(number(found, "search_games") <= 3600.0);
    assert_says(&words, &["`idle` made no difference to the win rate against `plain`"]);
    assert_silent(
        &words,
        &["turns", "sampled", "changed a move", "at random", "program", "request"],
    );
}

#[test]
fn a_comparison_is_not_fooled_by_draws_that_lift_equal_players_above_an_even_share() {
    let compare = |a, b| format!("[[compare]]\nname = '{a} v {b}'\na = '{a}'\nb = '{b}'\n");
    let studies =
        [("twin", "plain"), ("reacher", "plain"), ("reacher", "best")].map(|(a, b)| compare(a, b));
    let config = format!(
        "{RACERS}[players.twin]\ntactics = ['idle']\n[rules]\nrain = true\n{}",
        studies.concat()
    );
    let scratch = game(RACE, &config.replace("games = 400", "games = 4000"));
    run(&scratch);
    let rows = scratch.rows("out/compare.csv");
    let decisions: Vec<_> = rows.iter().map(|row| &row["decision"]).collect();
    assert_eq!(decisions, ["not-stronger", "stronger", "not-stronger"]);
    assert!(number(&rows[0], "ci_low") > 0.3 && number(&rows[0], "effect") == 0.0);
    assert_eq!(rows[0]["win_rate"], rows[0]["win_rate_of_b"]);
}

#[test]
fn a_co_operative_game_is_judged_by_its_score_in_every_study() {
    let studies = "[tournament]\nmeasures = true\n\
        [[ablation]]\nname = 'parts'\nplayer = 'best'\n\
        methods = ['leave-one-out', 'add-one', 'build-up', 'shapley', 'order', 'interaction']\n\
        [[ablation]]\nname = 'scaled'\nplayer = 'best'\nunder = [{}, { scale = 2 }]\n\
        [[ablation]]\nname = 'hints'\nplayer = 'best'\nmeasure = 'hints'\n\
        [[ablation]]\nname = 'edits'\nbaseline = 'plain'\nvariants = ['best']\nmethods = ['variant', 'changes']\n\
        [[sweep]]\nplayer = 'best'\nvary = 'depth'\nvalues = [1, 3, 4]\n\
        [[compare]]\na = 'tidy'\nb = 'plain'\n[[compare]]\na = 'tidy'\nb = 'best'\nmargin = 0.5\n\
        [[optimise]]\nplayer = 'best'\nbudget = 3000\n\
        [[tune]]\nplayer = 'best'\nvary = { depth = [0, 6] }\nbudget = 3000\n";
    let scratch = game(RAFT, &format!("{CREWS}{studies}"));
    let words = run(&scratch).replace("against itself", "").replace("leader against every", "");
    assert_silent(
        &words,
        &[
            "win rate",
            "elo ",
            "against",
            "opponents",
            "round robin",
            "percentage",
            "nan%",
            "draw ",
            " `` ",
        ],
    );
    assert_says(
        &words,
        &[
            "`best` came first of the 3 players",
            "raises the mean score by 2.0",
            "3 seats are one team",
            "unlikely to have moved any estimate",
        ],
    );

    let standings = scratch.rows("out/standings.csv");
    let plain = number(&standings[2], "mean_score");
    assert!((-16.0..-15.0).contains(&plain));
    for (row, (player, gain)) in
        standings.iter().zip([("best", 2.25), ("tidy", 0.25), ("plain", 0.0)])
    {
        assert_eq!(
            cells(row, ["player", "games", "wins", "draws", "win_rate", "elo"]),
            [player, "400", "", "", "", ""]
        );
        assert!((number(row, "mean_score") - plain - gain).abs() < 1e-6);
        // Deals vary by 2.9, so 400 of them give an interval that is about 0.6 wide.
        assert!((0.4..0.8).contains(&(number(row, "score_high") - number(row, "score_low"))));
    }
    for table in ["pairings", "seeds"] {
        let rows = scratch.rows(&format!("out/{table}.csv"));
        let row = find(&rows, &[("player", "plain")]);
        assert_eq!(cells(row, ["opponent", "draws", "win_rate"]), ["", "", ""]);
        assert_eq!(number(row, "mean_score"), plain);
    }

    let rows = scratch.rows("out/ablation.csv");
    let effect = |study, method, tactic, rules| {
        number(
            find(
                &rows,
                &[("study", study), ("method", method), ("tactic", tactic), ("rules", rules)],
            ),
            "effect",
        )
    };
    for method in ["leave-one-out", "add-one", "build-up", "shapley"] {
        assert_eq!(
            ["signal", "tidy", "idle"].map(|it| effect("parts", method, it, "")),
            [2.0, 0.25, 0.0]
        );
    }
    assert_eq!(effect("scaled", "leave-one-out", "signal", "scale=2"), 4.0);
    assert_eq!(effect("hints", "leave-one-out", "idle", ""), 0.5);
    assert_eq!(effect("edits", "changes", "add tidy", ""), 0.25);
    let swept = scratch.rows("out/sweep.csv");
    assert_eq!(cells(&swept[1], ["wins", "effect", "measure"]), ["", "4.000000", "score"]);
    let compared = scratch.rows("out/compare.csv");
    assert_eq!(
        cells(&compared[0], ["decision", "effect", "measure"]),
        ["stronger", "0.250000", "score"]
    );
    assert_eq!(
        cells(&compared[1], ["decision", "effect", "margin"]),
        ["not-stronger", "-2.000000", "0.500000"]
    );
    assert_eq!(scratch.rows("out/tune.csv")[0]["value"], "3");

    let tables = scratch.tables("out");
    scratch.ok("report out");
    assert_eq!(scratch.tables("out"), tables);
}

#[test]
fn scores_that_are_small_fractions_are_told_apart_as_well_as_large_ones() {
    let studies = "[rules]\nscale = 0.0001\n[[ablation]]\nplayer = 'best'\n[[compare]]\na = 'best'\nb = 'plain'\n";
    let scratch = game(RAFT, &format!("{CREWS}{studies}"));
    run(&scratch);
    let rows = scratch.rows("out/ablation.csv");
    assert_eq!(cells(&rows[0], ["tactic", "effect", "verdict"]), ["signal", "0.000200", "helps"]);
    assert_eq!(scratch.rows("out/compare.csv")[0]["decision"], "stronger");
}

#[test]
fn a_game_with_one_team_refuses_what_it_cannot_measure() {
    for (keys, cause) in [
        ("[[ablation]]\nplayer = 'best'\nmeasure = 'win_rate'", "there is no win rate"),
        ("[[ablation]]\nplayer = 'best'\nagainst = ['plain']", "there is no opponent"),
        ("[tournament]\nagainst = ['plain']", "ranked by their mean score"),
        ("[tournament]\nanchor = 'plain'", "ranked by their mean score"),
        ("[players.whole]\n[[ablation]]\nplayer = 'whole'", "too few tactics"),
    ] {
        assert_says(&game(RAFT, &format!("{CREWS}{keys}")).refused("check c.toml"), &[cause]);
    }
    assert_silent(&game(RAFT, CREWS).ok("check c.toml").stdout, &["win rate"]);
}

#[test]
fn a_diff_follows_the_score_or_each_way_round() {
    let changes = |referee, config: &str, edit: [&str; 2]| {
        let scratch = game(referee, config);
        scratch.ok("run c.toml --out old");
        scratch.write("c.toml", config.replace(edit[0], edit[1]));
        scratch.ok("run c.toml --out new");
        let json = scratch.json("diff old new --json");
        let rows = json["pairings"].as_array().unwrap().iter().filter(|it| it["change"] != 0.0);
        let rows = rows.map(|it| {
            format!("{} {} {}", it["player"], it["opponent"], it["change"]).replace('"', "")
        });
        assert_eq!(json["edited"].as_array().unwrap().len(), 1);
        (scratch.ok("diff old new").stdout, rows.collect::<Vec<_>>())
    };
    let (said, rows) = changes(RAFT, CREWS, ["['tidy']", "['signal']"]);
    assert_eq!(rows, ["tidy  1.75"]);
    assert_says(&said, &["tidy has changed: its mean score moved by +1.7"]);
    assert_silent(&said, &["against", "win rate", "%  "]);

    let (said, rows) = changes(RACE, RACERS, ["['reach']", "['lunge']"]);
    let moved = [
        "plain reacher 0.125",
        "reacher plain -0.125",
        "reacher best -0.125",
        "best reacher 0.125",
    ];
    assert_eq!(rows, moved);
    assert_eq!(
        said.lines().filter(|line| line.ends_with("better") || line.ends_with("worse")).count(),
        4
    );
}
