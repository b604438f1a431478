//! A player's guards and ifs as its tactics. What is the same in both languages is tested in Python.

use std::collections::BTreeMap;

use crate::scratch::{CONFIG, Row, Scratch, assert_says, find, number};

/// The code of a fixture in which each branch stands as `«N condition»`, with those of one number false.
fn unmarked(marked: &str, off: char, falsehood: &str) -> String {
    let (start, rest) = marked.split_once('«').unwrap_or((marked, ""));
    let parts =
        rest.split('«').filter_map(|part| part.split_once('»')).map(|(condition, after)| {
            // Blanks keep the layout of whatever follows on the condition's last line.
            let blanks = condition[2..].replace(|letter| letter != '\n', " ");
            match condition.starts_with(off) {
                true => {
                    let last = blanks.len() - 1;
                    format!(
                        "({falsehood}{}){after}",
                        &blanks[(falsehood.len() + 1).min(last)..last]
                    )
                }
                false => format!("{}{after}", &condition[2..]),
            }
        });
    start.to_owned() + &parts.collect::<String>()
}

/// Checks that these players' branches are just those that the fixtures mark, and that each one's
/// figure is that of a copy in which it is false. `keys` gives a player's table for a folder.
pub fn assert_like_edited_copies(
    scratch: &Scratch,
    files: &[&str],
    players: &[&str],
    keys: impl Fn(&str, &str) -> String,
) {
    let (mut marks, mut config) = (BTreeMap::new(), String::from("games = 60\n"));
    for (index, file) in files.iter().enumerate() {
        let marked = scratch.read(&format!("{file}.marked"));
        for (line, text) in (1..).zip(marked.lines()) {
            let prefix = if index == 0 { "" } else { file };
            marks.extend(
                text.split('«')
                    .skip(1)
                    .enumerate()
                    .map(|(nth, it)| ((prefix, line, nth), it.chars().next().unwrap())),
            );
        }
        "0123".chars().for_each(|off| {
            scratch.write(&format!("{off}/{file}"), unmarked(&marked, off, "False"))
        });
    }
    let most = *marks.values().max().unwrap();
    for player in players {
        config += &format!(
            "[[ablation]]\nplayer = '{player}'\n[players.{player}]\n{}\n",
            keys("0", player)
        );
        for off in '0'..=most {
            config += &format!(
                "[players.{player}-{off}]\nbranches = []\n{}\n",
                keys(&off.to_string(), player)
            );
        }
    }
    scratch.write("config.toml", config + "[tournament]\nagainst = ['greedy']");
    scratch.run_config().ends_with(0);
    let (pairings, effects) = (scratch.table("pairings.csv"), scratch.table("ablation.csv"));
    let (mut seen, mut shown) = (Vec::new(), 0);
    for branch in scratch.table("branches.csv") {
        let place = (branch["file"].clone(), branch["lines"].parse::<usize>().unwrap());
        let nth = seen.iter().filter(|it| **it == place).count();
        let off = marks
            .get(&(&*place.0, place.1, nth))
            .unwrap_or_else(|| panic!("{branch:?} is no branch"));
        let rate = |off| &find(&pairings, &[("player", &format!("{}-{off}", branch["player"]))])["win_rate"];
        let effect =
            find(&effects, &[("player", &branch["player"]), ("tactic", &branch["branch"])]);
        assert_eq!(
            [&effect["rate_with"], &effect["rate_without"]],
            [rate('0'), rate(*off)],
            "{branch:?}"
        );
        shown += usize::from(effect["rate_with"] != effect["rate_without"]);
        seen.push(place);
    }
    assert!(3 * shown > 2 * seen.len(), "too few branches have an effect to show anything");
    assert_eq!(seen.len(), marks.len(), "only these were found: {seen:?}");
}

#[test]
fn each_python_branch_has_the_figure_of_a_copy_in_which_it_is_false() {
    let scratch = Scratch::nested("");
    scratch.copy("tests/fixtures/branches", ".");
    let keys = |folder: &str, player: &str| {
        format!(
            "python = '{folder}/shapes.py'\nfunction = '{player}'\nfeatures = ['points']\nparams.limit = 20\nin_flight = 64"
        )
    };
    assert_like_edited_copies(
        &scratch,
        &["shapes.py", "helpers.py"],
        &["returns", "assigns", "handed", "cached"],
        keys,
    );
    let branches = scratch.table("branches.csv");
    let described = |name| find(&branches, &[("branch", name)])["description"].clone();
    assert_eq!(
        ["line-17-outs", "line-20-worst", "line-23-late"].map(described),
        ["Goes out.", "Keeps clear of going bust.", "Plays the last move."]
    );
    assert!(!scratch.path("0/__pycache__").exists());
}

const MINE: &str = r#"
def choose(request, moves):
    scoring = [move for move in moves if move["points"] > 0]
    if not request["history"]:  # There is no line to look at.
        return moves[0]
    if request["history"][0]["move"] > 99:  # This <never> holds.
        return moves[-1]
    if len(scoring) > 1:
        return max(scoring, key=lambda move: move["points"])
    if len(request["hand"]) > 5 and scoring:
        return scoring[0]
    return moves[-1]
"#;

fn with(more: &str) -> Scratch {
    let scratch = Scratch::nested(&format!(
        "games = 40\n[players.mine]\npython = 'mine.py'\nfeatures = ['points']\nin_flight = 64\n{more}"
    ));
    scratch.write("mine.py", MINE);
    scratch
}

fn column(rows: &[Row], name: &str) -> Vec<String> {
    rows.iter().map(|row| row[name].clone()).collect()
}

#[test]
#[ignore = "slow"]
fn a_needed_branch_stays_on_and_spoils_no_shapley_value() {
    let scratch = with(
        "[[ablation]]\nplayer = 'mine'\nmethods = ['shapley', 'order', 'add-one', 'interaction']\nby = true",
    );
    let ran = scratch.run_config().ends_with(0);
    assert_says(
        &ran.stdout,
        &[
            "line-4-not-request-history is needed",
            "line-6-request-history-0-move was reached but never taken",
        ],
    );
    assert_says(&ran.stderr, &["`order` doesn't apply"]);
    let (effects, lists) = (scratch.table("ablation.csv"), scratch.table("lists.csv"));
    let values: Vec<_> = effects
        .iter()
        .filter(|it| it["method"] == "shapley")
        .map(|it| number(it, "effect"))
        .collect();
    let rate = |player| number(find(&lists, &[("player", player)]), "win_rate");
    assert_eq!(values.len(), 3);
    assert!((values.iter().sum::<f64>() - (rate("mine") - rate("mine-with-nothing"))).abs() < 1e-5);
    assert!(scratch.table("faults.csv").is_empty() && !scratch.table("situations.csv").is_empty());

    let branches = scratch.table("branches.csv");
    assert_eq!(column(&branches, "needed"), ["true", "false", "false", "false"]);
    let [reached, taken] = ["reached", "taken"]
        .map(|it| branches.iter().map(|row| number(row, it)).collect::<Vec<_>>());
    assert_eq!(reached[0], number(&branches[0], "turns_sampled"));
    assert!(
        (1..4).all(|next| reached[next] == reached[next - 1] - taken[next - 1]),
        "{branches:?}"
    );
    for document in ["report.html", "design.html"] {
        assert_says(
            &scratch.read(&format!("../out/{document}")),
            &["This &lt;never&gt; holds.", "There is no line to look at."],
        );
    }

    scratch.run_config_apart().ends_with(0);
    assert_eq!(scratch.tables("../out"), scratch.tables("../apart"));
    scratch.ok("report apart");
    assert_eq!(scratch.tables("../out"), scratch.tables("../apart"));
}

#[test]
#[ignore = "slow"]
fn of_two_branches_that_cover_for_each_other_one_is_kept_only_where_both_would_go() {
    let code = "def choose(request, moves):\n    if moves:\n        return moves[0]\n    if moves:\n        return moves[-1]\n    raise ValueError";
    for (method, expected) in
        [("leave-one-out", ["false", "false"]), ("shapley", ["false", "true"])]
    {
        let scratch = with(&format!("[[ablation]]\nplayer = 'mine'\nmethods = ['{method}']"));
        scratch.write("mine.py", code);
        scratch.run_config().ends_with(0);
        assert_eq!(column(&scratch.table("branches.csv"), "needed"), expected);
        assert!(scratch.table("faults.csv").is_empty());
    }
}

#[test]
#[ignore = "slow"]
fn a_branch_that_is_needed_too_rarely_for_the_trial_is_found_in_the_study() {
    let scratch = with("[[ablation]]\nplayer = 'mine'\nmethods = ['shapley']");
    let code = "def choose(request, moves):\n    if request['seed'] % 4000 == 7:\n        return moves[0]\n    \
                assert request['seed'] % 4000 != 7\n    return moves[0] if len(moves) > 3 else moves[-1]";
    scratch.write("mine.py", code);
    let ran = scratch.ok(&format!("run {CONFIG} --out out --games 400"));
    assert_eq!(ran.stderr.matches("played").count(), 2, "the trial found it: {}", ran.stderr);
    assert_eq!(column(&scratch.table("branches.csv"), "needed"), ["true", "false"]);
    assert!(number(&scratch.table("ablation.csv")[0], "effect").is_finite());
}

#[test]
#[ignore = "slow"]
fn branches_can_be_chosen_grouped_and_named_and_bad_ones_are_refused() {
    let scratch = with(
        "branches = [{ lines = [10, 8], name = 'score', description = 'Mine.' }, 3]\n[[ablation]]\nplayer = 'mine'",
    );
    scratch.run_config().ends_with(0);
    let branches = scratch.table("branches.csv");
    assert_eq!(
        (&*branches[1]["branch"], &*branches[1]["lines"], &*branches[1]["description"]),
        ("score", "10 8", "Mine.")
    );
    assert_eq!(column(&scratch.table("ablation.csv"), "verdict"), ["helps", "helps"]);
    let cases = [
        (
            "branches = [5]",
            "line 5 of mine.py has no guard or `if`; the player's branches are on lines 4, 6, 8 and 10",
        ),
        ("branches = [8, { lines = [8] }]", "line 8 twice"),
        ("branches = [8]\ntactics = ['choose']", "take the place of its branches"),
        ("function = 'chose'", "did you mean `choose`"),
        (
            "[[ablation]]\nplayer = 'mine'\nmethods = ['order']",
            "the order of its branches is fixed",
        ),
    ];
    for (keys, message) in cases {
        assert_says(&with(keys).refused(&format!("check {CONFIG}")), &[message]);
    }
}

#[test]
#[ignore = "slow"]
fn searches_reviews_and_rosters_take_branches_and_never_reorder_them() {
    let scratch = Scratch::nested(
        "games = 20\nseed = 1\npaired = true\n[[roster]]\npython = 'class/*/bot.py'\nfeatures = ['points']\nin_flight = 64\n\
         [[optimise]]\nplayer = 'ada'\nbudget = 1600\n[[review]]\nplayer = 'ada'\ngames = 4\nedit_games = 0\n[tournament]",
    );
    scratch.write("class/ada/bot.py", MINE);
    scratch.write("class/bo/bot.py", "def choose(request, moves):\n    return moves[0] if True");
    scratch.run_config().ends_with(0);
    assert_says(
        &scratch.table("excluded.csv")[0]["reason"],
        &["Python can't read", "line 2", "SyntaxError"],
    );
    let best = &scratch.table("optimise.csv")[0]["tactics"];
    assert!(
        best.contains("line-8-")
            && best.find("line-10-").is_none_or(|it| Some(it) > best.find("line-8-")),
        "{best}"
    );
    assert_says(&scratch.read("../out/review.csv"), &["line-8-"]);
}

#[test]
fn python_tactics_need_no_package_and_a_move_that_they_write_on_is_still_that_move() {
    let scratch = with(
        "tactics = ['finish', 'most']\nparams.weight = 2\n[[ablation]]\nname = 'own'\nplayer = 'mine'\n\
                        [tactics.most]\nmaximise = 'points'\n[[ablation]]\nname = 'ours'\nplayer = 'win,most'",
    );
    let config = scratch.read("config.toml").replace("['points']", "['points', 'wins']");
    scratch.write("config.toml", config);
    scratch.write("json.py", "raise SystemExit('this is not the library')");
    scratch.write("mine.py", "\u{feff}from fractions import Fraction\r\nprint('loading')\r\n\r\n\
        def finish(request, moves):\r\n    '''Goes out.'''\r\n    return [dict(move, tile=tuple(move['tile'])) for move in moves if move['wins'] is True]\r\n\r\n\
        # Takes the most.\r\ndef most(request, moves, params):\r\n    for move in moves:\r\n        move['points'] = Fraction(move['points'], params['weight'])\r\n    \
        return [move for move in moves if move['points'] == max(it['points'] for it in moves)]\r\n");
    scratch.run_config().ends_with(0);
    assert_eq!(scratch.figures("ablation.csv", "own"), scratch.figures("ablation.csv", "ours"));
    assert_says(&scratch.read("../out/design.html"), &["Goes out.", "Takes the most."]);
}
