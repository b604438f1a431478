//! Classes as they are handed in. Only the tests that play, or that lack signatures, need GHC.

use itertools::Itertools;

use crate::scratch::{CONFIG, Scratch, assert_says, find};

const TYPES: &str = include_str!("../../examples/bots/haskell/DomsMatch.hs");
const IMPORT: &str = "import DomsMatch\n";
const FITS: &str = "
fits :: Hand -> Board -> [(Domino, End)]
fits hand InitState = [(t, L) | t <- hand]
fits hand (State (l, _) (_, r) _) = [(t, e) | t@(a, b) <- hand, (e, pip) <- [(L, l), (R, r)], a == pip || b == pip]
";
const BUILT: &str = "built :: Int -> DomsPlayer\nbuilt n h b _ _ = cycle (fits h b) !! n\n";

fn player(name: &str) -> String {
    format!("{name} :: DomsPlayer\n{name} h b _ _ = head (fits h b)\n")
}

/// In a file called DomsMatch, the text follows the types.
fn class(pattern: &str, files: &[(&str, &str)]) -> Scratch {
    let scratch = Scratch::nested(&format!(
        "games = 4\nrules = {{ hand_size = 7, chip_out_point = true }}\n\
         [[roster]]\nhaskell = '{pattern}'\n[tournament]\nagainst = ['greedy']\n"
    ));
    for (path, text) in files {
        let start =
            if path.ends_with("DomsMatch.hs") { [TYPES, FITS].concat() } else { String::new() };
        scratch.write(&format!("class/{path}"), start + text);
    }
    scratch
}

/// Who played, who was left out, and the warnings.
fn league(scratch: &Scratch) -> (Vec<String>, Vec<String>, String) {
    let warnings = scratch.run_config().ends_with(0).stderr;
    let names = |table| {
        let mut names: Vec<_> =
            scratch.table(table).iter().map(|row| row["player"].clone()).collect();
        names.retain(|name| name != "greedy");
        names.sort();
        names
    };
    assert_eq!(scratch.table("faults.csv").len(), 0);
    (names("standings.csv"), names("excluded.csv"), warnings)
}

#[test]
#[ignore = "needs ghc"]
fn submissions_that_are_just_the_same_all_enter_but_not_with_an_example_that_they_build_on() {
    let (mine, example) = (player("mine"), player("example"));
    let (entry, trials) = ([IMPORT, &mine].concat(), [IMPORT, "board = InitState"].concat());
    let scratch = class(
        "class/*/*.hs",
        &[
            ("s1/DomsMatch.hs", &mine),
            ("s1/Lab1.hs", "twice :: Int -> Int\ntwice n = n + n"),
            ("s2/DomsMatch.hs", &mine),
            ("s2/Trials.hs", &trials),
            ("s3/DomsMatch.hs", &example),
            ("s3/Entry.hs", &entry),
            ("s4/DomsMatch.hs", &example),
            ("s4/Entry.hs", &entry),
        ],
    );
    let (played, left_out, warnings) = league(&scratch);
    assert_eq!((played.join(" "), left_out.len()), ("s1 s2 s3 s4".into(), 0));
    assert_says(&warnings, &["Trials.hs has no player", "the same in 1 other submission"]);
    assert_eq!(warnings.matches("warning").count(), 2, "{warnings}");
}

#[test]
#[ignore = "needs ghc"]
fn a_player_that_takes_arguments_is_named_with_a_line_that_enters_it() {
    let entry = [IMPORT, &player("baseline"), BUILT].concat();
    let only_built = [IMPORT, BUILT].concat();
    let scratch = class(
        "class/*/*.hs",
        &[
            ("s1/DomsMatch.hs", ""),
            ("s1/Entry.hs", &entry),
            ("s2/DomsMatch.hs", ""),
            ("s2/Entry.hs", &only_built),
        ],
    );
    let (played, left_out, warnings) = league(&scratch);
    assert_eq!((played, left_out), (vec!["s1".to_owned()], vec!["s2".to_owned()]));
    assert_says(&warnings, &["`built :: Int -> DomsPlayer` in Entry.hs is not entered"]);
    assert_says(&scratch.read("../out/report.md"), &["Passed over", "s1-built"]);
    let line = warnings.lines().find(|line| line.contains("s1-built")).unwrap();
    let config = format!("{}[players]\n{}", scratch.read("config.toml"), line.replace(" _", " 1"));
    scratch.write("config.toml", config);
    assert_eq!(league(&scratch).0, ["s1", "s1-built"]);
}

#[test]
#[ignore = "needs ghc"]
fn so_is_one_whose_argument_comes_last_or_that_may_give_no_move() {
    let others = "late :: Hand -> Board -> Player -> Scores -> Int -> (Domino, End)\n\
        late h b _ _ n = cycle (fits h b) !! n\n\
        shy :: Hand -> Board -> Player -> Scores -> Maybe (Domino, End)\nshy _ _ _ _ = Nothing\n\
        main = return ()";
    let entry = [IMPORT, &player("baseline"), others].concat();
    let scratch = class("class/*/*.hs", &[("s1/DomsMatch.hs", ""), ("s1/Entry.hs", &entry)]);
    let warnings = league(&scratch).2;
    let lines: Vec<_> = warnings.lines().filter(|line| line.contains("\"s1-")).collect();
    let lines = lines.join("\n").replace(" _", " 1");
    scratch.write("config.toml", format!("{}[players]\n{lines}", scratch.read("config.toml")));
    assert_eq!(league(&scratch).0, ["s1", "s1-late", "s1-shy"]);
}

#[test]
#[ignore = "needs ghc"]
fn players_are_found_by_type_and_their_helpers_are_not_entered() {
    let helped = "type Step = Hand -> Board -> Player -> Scores -> (Domino, End)\n\
        double :: Step\ndouble h b _ _ = head [m | m@((x, y), _) <- fits h b, x == y]\n\
        steps :: [Step]\nsteps = [double]\n\
        whole :: DomsPlayer\nwhole h b p s = if null steps then double h b p s else head (fits h b)";
    let unsigned = "first h b _ _ = head (fits h b)\neager h b p s = return (first h b p s)\n\
        nth n h b _ _ = cycle (fits h b) !! n\nsize = 7";
    let line = "data End = L | R\ntype Dom = (Int, Int)\ntype Board = [Dom]\n\
        simple :: Board -> [Dom] -> (Dom, End)\nsimple [] h = (head h, L)\n\
        simple l h = head [(t, e) | t@(a, b) <- h, (e, p) <- [(L, fst (head l)), (R, snd (last l))], a == p || b == p]";
    let scratch = class(
        "class/*/*.hs",
        &[("s1/DomsMatch.hs", helped), ("s2/DomsMatch.hs", unsigned), ("s3/Round.hs", line)],
    );
    let (played, left_out, warnings) = league(&scratch);
    assert_eq!((played.join(" "), left_out.len()), ("s1 s2 s3".into(), 0));
    assert_says(
        &warnings,
        &["`double :: Step` in DomsMatch.hs is not entered", "`first ::", "\"nth _\""],
    );
}

#[test]
#[ignore = "needs ghc"]
fn all_below_a_folder_is_one_submission_and_a_folder_without_haskell_is_listed() {
    let (mine, main) = (player("mine"), "main :: IO ()\nmain = pure ()");
    let entry = [IMPORT, &mine].concat();
    for pattern in ["class/*/**/*.hs", "class/**/*.hs"] {
        let scratch = class(
            pattern,
            &[
                ("s1/src/DomsMatch.hs", &mine),
                ("s1/app/Main.hs", main),
                ("s1/Setup.hs", main),
                ("s2/lib/DomsMatch.hs", ""),
                ("s2/players/Entry.hs", &entry),
                ("s3/work/report.pdf", ""),
            ],
        );
        let (played, left_out, _) = league(&scratch);
        assert_eq!((played.join(" "), left_out.join(" ")), ("s1 s2".into(), "s3".into()));
    }
}

#[test]
fn a_run_in_which_nobody_played_fails_and_still_says_why() {
    let scratch = class("class/*/*.hs", &[("s1/DomsMatch.hs", "")]);
    scratch.run(&format!("run {CONFIG} --out out")).ends_with(1).says(&["nobody played"]);
    assert_says(&scratch.table("excluded.csv")[0]["reason"], &["has a player's type"]);
}

#[test]
#[ignore = "needs ghc"]
fn examples_are_what_many_share_and_nobody_is_ranked_on_one() {
    let (example, own) = (player("eager"), player("eager") + &player("finisher"));
    let scratch = class(
        "class/*/*.hs",
        &[
            ("s1/DomsMatch.hs", &own),
            ("s1/Trials.hs", &[IMPORT, &player("draft")].concat()),
            ("s2/DomsMatch.hs", &example),
            ("s2/Mine.hs", "import Toolbox\nattempt :: DomsPlayer\nattempt = fancy"),
            ("s3/DomsMatch.hs", &example),
        ],
    );
    let (played, left_out, _) = league(&scratch);
    assert_eq!(
        (played.join(" "), left_out.join(" ")),
        ("s1-draft s1-finisher".into(), "s2 s3".into())
    );
    let excluded = scratch.table("excluded.csv");
    assert_says(&excluded[0]["reason"], &["the module Toolbox"]);
    assert_says(&excluded[1]["reason"], &["no player but the examples"]);
}

#[test]
#[ignore = "needs ghc"]
fn a_player_gets_its_file_s_only_list_and_lines_for_two_namesakes_can_both_be_pasted() {
    let listed = "type Idea = [(Domino, End)] -> [(Domino, End)]\nideas :: [Idea]\nideas = [reverse]\nsizes :: [Int]\nsizes = []\n\
        thinker :: [Idea] -> DomsPlayer\nthinker list h b _ _ = head (foldr ($) (fits h b) list)";
    let file = |name: &str| format!("module {name} where\n{IMPORT}{BUILT}");
    let scratch = class(
        "class/*/*.hs",
        &[
            ("s1/DomsMatch.hs", listed),
            ("s2/DomsMatch.hs", ""),
            ("s2/New.hs", &file("New")),
            ("s2/Old.hs", &file("Old")),
        ],
    );
    let (played, _, warnings) = league(&scratch);
    assert_eq!(played, ["s1"]);
    assert_says(&warnings, &["DomsPlayer` in New.hs", "DomsPlayer` in Old.hs"]);
    let lines =
        warnings.lines().filter(|line| line.starts_with("    ")).join("\n").replace(" _", " 1");
    scratch.write("config.toml", scratch.read("config.toml") + &lines);
    assert_eq!(league(&scratch).0, ["s1", "s2-New-built", "s2-Old-built"]);
    assert_eq!(find(&scratch.table("submissions.csv"), &[("submission", "s2")])["players"], "2");
}

#[test]
#[ignore = "needs ghc"]
fn in_a_flat_download_each_is_compiled_with_its_own_module() {
    let entry = [IMPORT, "mine :: DomsPlayer\nmine h b _ _ = pick h b"].concat();
    let scratch = class(
        "class/*.hs",
        &[
            (
                "abbot_21_701_DomsMatch.hs",
                "pick :: Hand -> Board -> (Domino, End)\npick _ _ = ((7, 7), L)",
            ),
            ("abbot_21_702_Players.hs", &entry),
            (
                "baker_22_703_DomsMatch.hs",
                "pick :: Hand -> Board -> (Domino, End)\npick h b = head (fits h b)",
            ),
            ("baker_22_704_Players.hs", &entry),
        ],
    );
    let (played, left_out, _) = league(&scratch);
    assert_eq!((played, left_out), (vec!["baker".to_owned()], vec!["abbot".to_owned()]));
    assert_says(&scratch.table("excluded.csv")[0]["reason"], &["that tile is not in its hand"]);
}

#[test]
#[ignore = "needs ghc"]
fn a_mixed_class_plays_the_rules_of_most_and_each_meets_the_panel_under_its_own() {
    let scratch = class(
        "class/*/*.hs",
        &[("s1/DomsMatch.hs", &player("a")), ("s2/DomsMatch.hs", &player("b"))],
    );
    let older = [TYPES, FITS, &player("c")].concat().replace("InitState", "InitBoard");
    let older = older.replace("| State", "| Board").replace("(State", "(Board");
    scratch.write("class/s3/DomsMatch.hs", older);
    let config = scratch.read("config.toml").replace("games = 4", "games = 60\nseed = 1");
    scratch
        .write("config.toml", config.lines().filter(|line| !line.starts_with("rules")).join("\n"));
    let run = |flags: &str| {
        let said = scratch.ok(&format!("run {CONFIG} --out out {flags}")).stderr;
        assert_eq!(said.matches("warning").count(), 1, "{said}");
        assert_says(&said, &["the class is mixed: `s1` and `s2` wrote for 7", "but `s3` for 9"]);
        scratch.table("submissions.csv")
    };
    let (most, nine) = (run(""), run("--rules hand_size=9"));
    assert!(
        most[2]["played_under"].starts_with("hand_size=7")
            && most[2]["written_for"].starts_with("hand_size=9")
    );
    assert_eq!(
        [&most[2]["own_rules_win_rate"], &nine[0]["own_rules_win_rate"]],
        [&nine[2]["win_rate"], &most[0]["win_rate"]]
    );
}
