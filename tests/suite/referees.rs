//! Games that a referee plays whole: by `command`, in any language, and by `match`.

use crate::scratch::{CONFIG, Scratch, assert_says, find, number};

/// From the first seat `sword` wins, and from the second `shield` draws. All else is lost to `base`.
const PERL: &str = r#"
use JSON::PP;
$| = 1;
while (my $line = <STDIN>) {
    my $seats = decode_json($line)->{seats};
    my $seat = $seats->[0]{player} eq "base" ? 1 : 0;
    my %has = map { $_ => 1 } @{ $seats->[$seat]{tactics} };
    my @scores = (1, 1);
    $scores[$seat] = $seat == 0 ? ($has{sword} ? 2.5 : 0) : ($has{shield} ? 1 : 0);
    my @blows = (0, 0);
    $blows[$seat] = $has{sword} ? 3 : 0;
    print encode_json({ scores => \@scores, measures => { blows => \@blows } }), "\n";
}
"#;

const PLAYERS: &str = r#"
games = 400
[players.mine]
tactics = ["sword", "shield", "hat"]
[players.base]
[[ablation]]
name = "all"
player = "mine"
against = ["base"]
methods = ["leave-one-out", "shapley"]
"#;
/// Eight lists, and the best and the shortest of them again.
const ALL_GAMES: u64 = 10 * 400;

/// The higher roll wins, and each tactic but `hat` adds to a seat's.
const DICE: &str = r#"
import random
def play(seed, seats, rules):
    dice = random.Random(seed)
    bonus = lambda seat: seat["params"].get("size", 1) * len(set(seat["tactics"]) - {"hat"})
    return [dice.randint(1, rules.get("sides", 6)) + bonus(seat) for seat in seats]
"#;

fn with_match(engine: &str, more: &str) -> Scratch {
    let game = r#"game = { python = "engine.py", match = "play" }"#;
    let scratch = Scratch::nested(&format!("{game}{PLAYERS}{more}"));
    scratch.write("engine.py", engine);
    scratch
}

/// A `command` that answers each `request` with this Python expression.
fn answering(answer: &str, keys: &str) -> Scratch {
    let game = format!(r#"game = {{ command = ["python3", "referee.py"]{keys} }}"#);
    let scratch = Scratch::nested(&format!("{game}{PLAYERS}"));
    let referee = format!(
        "import json, random, sys, time\nfor line in sys.stdin:\n    request = json.loads(line)\n    \
         print(line, end='', file=open('../requests', 'a'))\n    print(json.dumps({answer}), flush=True)\n"
    );
    scratch.write("referee.py", referee);
    scratch
}

fn effect(scratch: &Scratch, study: &str, method: &str, tactic: &str) -> f64 {
    let cells = [("study", study), ("method", method), ("tactic", tactic)];
    number(find(&scratch.table("ablation.csv"), &cells), "effect")
}

#[test]
fn a_referee_in_perl_gives_the_effects_that_are_known_exactly() {
    let by = |name| {
        format!(
            "[[ablation]]\nname = '{name}'\nplayer = 'mine'\nagainst = ['base']\nmeasure = '{name}'\n"
        )
    };
    let game = r#"game = { command = ["perl", "duel.pl"] }"#;
    let scratch = Scratch::nested(&format!("{game}{PLAYERS}{}{}", by("margin"), by("blows")));
    scratch.write("duel.pl", PERL);
    scratch.run_config().ends_with(0);
    for method in ["leave-one-out", "shapley"] {
        let effects = ["sword", "shield", "hat"].map(|it| effect(&scratch, "all", method, it));
        assert_eq!(effects, [0.5, 0.25, 0.0], "{method}");
    }
    let effects =
        |study| ["sword", "shield"].map(|it| effect(&scratch, study, "leave-one-out", it));
    assert_eq!((effects("margin"), effects("blows")), ([1.25, 0.5], [3.0, 0.0]));
    assert_says(&scratch.read("../out/report.md"), &["of duel"]);
}

#[test]
fn a_command_is_asked_just_as_the_manual_says() {
    let scratch = answering("{'scores': [request['seed'] % 2, 0.5]}", "");
    let rules = "[rules]\nwild = true\nboard = { size = [3, 4] }\nname = 'a \"b\"'\n";
    scratch.write("config.toml", scratch.read("config.toml") + rules);
    scratch.ok(&format!("match mine base --config {CONFIG} --games 4 --rules depth=2 --threads 1"));
    let parse = |line| serde_json::from_str::<serde_json::Value>(line).unwrap();
    let text = scratch.read("../requests");
    let requests: Vec<_> = text.lines().map(parse).collect();
    let mine = parse(r#"{"player":"mine","tactics":["sword","shield","hat"],"params":{}}"#);
    let base = parse(r#"{"player":"base","tactics":[],"params":{}}"#);
    let rules = parse(r#"{"board":{"size":[3,4]},"name":"a \"b\"","wild":true,"depth":2}"#);
    assert_eq!(requests.len(), 4);
    for pair in requests.chunks(2) {
        assert!(pair[0]["seed"].as_u64().unwrap() < 1 << 32 && pair[0]["seed"] == pair[1]["seed"]);
        assert_eq!((&pair[0]["rules"], pair[0].as_object().unwrap().len()), (&rules, 3));
        let first_seats = [&pair[0]["seats"][0], &pair[1]["seats"][0]];
        assert!(first_seats == [&mine, &base] || first_seats == [&base, &mine], "{text}");
        assert_eq!(pair[0]["seats"][0], pair[1]["seats"][1]);
    }
    assert_ne!(requests[0]["seed"], requests[2]["seed"]);
}

#[test]
fn a_run_resumes_is_sharded_and_is_played_again_after_an_edit() {
    let scratch = with_match(DICE, "");
    scratch.run_config().ends_with(0);
    assert_eq!(scratch.played("../out"), ALL_GAMES);
    let (whole, before) = (scratch.tables("../out"), effect(&scratch, "all", "shapley", "hat"));
    scratch.run_config().ends_with(0);
    assert_eq!((scratch.played("../out"), before), (0, 0.0));
    scratch.ok(&format!("run {CONFIG} --out out --games 500"));
    assert_eq!(scratch.played("../out"), ALL_GAMES / 4);

    for shard in 1..=2 {
        scratch.ok(&format!("run {CONFIG} --out part{shard} --shard {shard}/2 --threads 1"));
    }
    scratch.ok("merge part1 part2 --out merged");
    assert_eq!(scratch.tables("../merged"), whole);

    scratch.write("engine.py", DICE.replace(r#"{"hat"}"#, "set()"));
    scratch.run_config().ends_with(0);
    assert!(scratch.played("../out") >= 8 * 400);
    assert!(effect(&scratch, "all", "shapley", "hat") > 0.05);
    assert_says(&scratch.ok("diff merged out").stdout, &["mine"]);
}

#[test]
fn a_change_outside_the_referees_folder_is_found_by_its_scores() {
    let scratch = with_match(
        &DICE.replace(r#"rules.get("sides", 6)"#, r#"int(open("../sides").read())"#),
        "",
    );
    for (sides, played) in [("6", ALL_GAMES), ("6", 0), ("20", ALL_GAMES)] {
        scratch.write("../sides", sides);
        scratch.run_config().ends_with(0);
        assert_eq!(scratch.played("../out"), played, "{sides}");
    }
}

#[test]
fn every_study_that_needs_no_judge_plays() {
    let studies = r#"
[players.old]
tactics = ["sword"]
params = { size = 1 }
[players.new]
tactics = ["sword", "shield"]
params = { size = 2 }
[tournament]
[[ablation]]
name = "edits"
baseline = "old"
variants = ["new"]
against = ["base"]
methods = ["changes"]
[[ablation]]
name = "rules"
player = "mine"
against = ["sword"]
under = [{ sides = 2 }, { sides = 20 }]
[[sweep]]
name = "sides"
player = "old"
against = ["base"]
vary = "rules.sides"
values = [1, 100]
[[compare]]
a = "new"
b = "old"
[[optimise]]
player = "mine"
against = ["base"]
budget = 4000
[[tune]]
player = "old"
against = ["base"]
vary = { size = [0, 6] }
budget = 6000
"#;
    let scratch = with_match(DICE, studies);
    scratch.run_config().ends_with(0);
    assert_eq!(scratch.table("standings.csv")[0]["player"], "new");
    assert_eq!(number(find(&scratch.table("sweep.csv"), &[("value", "1")]), "win_rate"), 1.0);
    assert!(effect(&scratch, "edits", "changes", "change size from 1 to 2") > 0.1);
    for table in ["compare.csv", "optimise.csv", "tune.csv"] {
        assert!(!scratch.table(table).is_empty(), "{table}");
    }
}

#[test]
fn a_fault_forfeits_that_seats_game() {
    let answer = "{'fault': {'seat': 1, 'why': 'it led out of turn'}} \
                  if request['seats'][1]['player'] == 'mine' else {'scores': [1, 0]}";
    let scratch = answering(answer, "");
    let ran = scratch.ok(&format!("match mine base --config {CONFIG} --games 100 --json"));
    let result: serde_json::Value = serde_json::from_str(&ran.stdout).unwrap();
    assert_eq!((&result["wins"], &result["faults"]), (&[50, 50].into(), &[50, 0].into()));
    ran.says(&["mine forfeited 50 of 100", "it led out of turn", r#"the request was: {"seed":"#]);
}

#[test]
fn when_one_of_three_forfeits_the_other_two_still_play_for_the_win() {
    let answer = "{'fault': {'seat': 0}, 'scores': [9, 2, 1]}";
    let scratch = answering(answer, ", seats = 3");
    let result = scratch.json(&format!("match mine base --config {CONFIG} --games 30 --json"));
    assert_eq!((&result["wins"], &result["faults"]), (&[10, 20].into(), &[10, 20].into()));
}

#[test]
fn check_names_what_is_wrong_with_a_referee() {
    for (answer, keys, words) in [
        ("{'scores': [1, 0, 0]}", "", "wrong number of scores: 3, where the game's `seats` is 2"),
        ("{'scores': [1, 0]}", ", seats = 3", "wrong number of scores: 2"),
        ("{'scores': [float('nan'), 0]}", "", "each score must be a finite number"),
        ("{'scores': [1e300, 0]}", "", "too large to add up exactly"),
        ("{'scores': [random.random(), 0]}", "", "doesn't repeat from a seed"),
        (
            "time.sleep(99) if request['seed'] % 4 == 0 else {'scores': [1, 0]}",
            ", timeout_ms = 300",
            "didn't end its game",
        ),
        ("1 / 0", "", "ZeroDivisionError"),
        ("{'fault': {'seat': 2}}", "", "blamed seat 2"),
        ("{'scores': [1, 0], 'measures': {'tricks': [1]}}", "", "each of 2 seats in `tricks`"),
        ("{'scores': [1, 0], 'measures': {'margin': [1, 0]}}", "", "works out itself"),
    ] {
        let ran = answering(answer, keys).run(&format!("check {CONFIG}"));
        assert_ne!(ran.status, 0, "{answer}");
        ran.says(&[words]);
    }
}

#[test]
fn the_games_own_failure_stops_the_run_and_stores_no_loss() {
    let engine = DICE.replace("    dice =", "    if seed % 50 == 49 and __import__('os').path.exists('../bad'): raise KeyError('no such card')\n    dice =");
    let scratch = with_match(&engine, "");
    scratch.write("../bad", "");
    let ran = scratch.run_config().ends_with(1).says(&["engine.py\", line 4", "no such card"]);
    assert!(!ran.stderr.contains("<pegout"), "{}", ran.stderr);
    std::fs::remove_file(scratch.path("../bad")).unwrap();
    scratch.run_config().ends_with(0);
    scratch.ok(&format!("run {CONFIG} --out clean"));
    assert_eq!(scratch.tables("../out"), scratch.tables("../clean"));
    assert!(scratch.table("faults.csv").is_empty());
}

#[test]
fn what_needs_more_than_scores_says_so() {
    for (more, words) in [
        ("[[review]]\nplayer = 'mine'", "needs a judge"),
        ("[[roster]]\npython = '*.py'", "would share the referee's process"),
        ("[[ablation]]\nplayer = 'mine'\nby = true", "only a built-in game has"),
        ("[[ablation]]\nplayer = 'mine'\nmeasure = 'tricks'", "there is no measure `tricks`"),
        ("[[ablation]]\nplayer = 'mine'\nagainst = ['sowrd']", "`sword`"),
        ("[players.other]\nfunction = 'play'", "makes its own players"),
        ("[players.other]\ncommand = ['true']", "inside that game's process"),
    ] {
        assert_says(&with_match(DICE, more).refused(&format!("run {CONFIG}")), &[words]);
    }
    let scratch = with_match(DICE, "");
    let play = |flags| scratch.refused(&format!("match mine base --config {CONFIG} {flags}"));
    assert_says(&play("--record games.jsonl"), &["can't be recorded"]);
    assert_says(&play("--random-moves 2"), &["can't make its moves"]);
}

#[test]
fn a_mistake_in_the_games_table_is_shown_at_its_place() {
    for (keys, words) in [
        (r#"python = "lost.py""#, "cannot read lost.py"),
        (r#"python = "engine.py", openspiel = "go""#, "give just one of"),
        (r#"python = "engine.py", match = "play", class = "Game""#, "and not both"),
        (r#"command = "python3 engine.py""#, "must be a list of arguments"),
        (r#"command = ["true"], teams = [[0, 1], [1]]"#, "each seat from 0 to 2 once"),
        (r#"command = ["true"], teams = [0, 1]"#, "must be a list of seats"),
        (r#"command = ["true"], seats = 4, teams = [[0], [1]]"#, "each seat from 0 to 3 once"),
        (r#"command = ["true"], seats = 0"#, "from 1 to 100"),
    ] {
        let scratch = with_match(DICE, "");
        scratch.write("config.toml", format!("game = {{ {keys} }}{PLAYERS}"));
        assert_says(&scratch.refused(&format!("check {CONFIG}")), &[words, "config.toml:1"]);
    }
}
