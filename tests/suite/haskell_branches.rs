//! The guards and ifs of Haskell players, and `pegout ablate` on their files.

use itertools::Itertools;

use crate::branches::assert_like_edited_copies;
use crate::scratch::{CONFIG, Scratch, assert_says, find, number};

/// A folder with the types, and `Mine.hs` with this code after its header.
fn with(code: &str) -> Scratch {
    let scratch = Scratch::nested("");
    scratch.copy("tests/fixtures/branches", ".");
    scratch.write("Mine.hs", format!("module Mine where\nimport Types\n{code}"));
    scratch
}

const ABLATE: &str = "ablate 'my work/Mine.hs' --out out --games 100";

#[test]
#[ignore = "needs ghc"]
fn each_branch_has_the_figure_of_a_copy_in_which_it_is_false() {
    let scratch = with("");
    let players = [
        "guards",
        "equations",
        "local",
        "ifs",
        "cases",
        "multiWay",
        "handed",
        "maybes",
        "constant",
        "chosen",
        "halves",
        "tight",
    ];
    let keys = |folder: &str, player: &str| {
        format!("haskell = '{folder}/Shapes.hs'\nfunction = '{player}'\ninclude = ['.']")
    };
    assert_like_edited_copies(&scratch, &["Shapes.hs"], &players, keys);
    // There is one for the studies, and one for each of three plain copies.
    assert_eq!(scratch.compiled().len(), 4);
    let branches = scratch.table("branches.csv");
    let described = |name| find(&branches, &[("branch", name)])["description"].clone();
    assert_eq!(
        ["line-13-outs", "line-15-every"].map(described),
        ["Goes out.", "Keeps clear of going bust."]
    );
    assert_eq!(branches.iter().find(|it| it["player"] == "constant").unwrap()["reached"], "");
    assert!(number(find(&branches, &[("player", "chosen")]), "taken") > 0.0);
}

#[test]
#[ignore = "needs ghc"]
fn ablate_takes_the_strongest_player_and_compiles_once() {
    let scratch = with(
        "weak, greedy :: DomsPlayer\nweak hand board _ _ = worst (rated hand board)\n\
         greedy hand board me scores\n  | InitBoard <- board = (head hand, L)\n  \
         | Board _ _ _ <- board, not (null outs) = best outs\n  | length hand > 99 = loop\n  \
         | otherwise = let Board _ _ (_ : _) = board in history `seq` best every\n  \
         where every = rated hand board\n        outs = filter ((== wanting me scores) . snd) every\n        \
         loop = loop\n        Board _ _ history = board\n",
    );
    let ran = scratch.ok(ABLATE);
    assert_says(&ran.stderr, &["The player is my-greedy", "--function chooses another: weak"]);
    assert_says(&ran.stdout, &["line-6-InitBoard-board is needed", "line-7-outs", "never taken"]);
    let tables = scratch.tables("../out");
    assert_says(&scratch.ok("run out/study.toml").stderr, &["played 0 games"]);
    assert_eq!((scratch.tables("../out"), scratch.compiled().len()), (tables, 1));
}

#[test]
#[ignore = "needs ghc"]
fn ablate_finds_a_list_however_it_is_used_and_only_if_it_plays_as_the_player_does() {
    let tactics = "type Tactic = [(Move, Int)] -> [(Move, Int)]\n-- Scores.\nscoring :: Tactic\n\
                   scoring xs = [x | x <- xs, snd x > 0]\nover :: Int -> Tactic\nover n = filter ((> n) . snd)\n\
                   narrow xs tactic = if null (tactic xs) then xs else tactic xs\nsmart :: DomsPlayer\n";
    let chain = "chain :: [Tactic] -> DomsPlayer\nchain ts h b _ _ = fst (head (foldl narrow (rated h b) ts))\n";
    let by_level = format!(
        "smart h = chain (level 2) h\n{chain}level :: Int -> [Tactic]\nlevel n\n  | n == 1 = [over 1, over 2, over 3, scoring]\n  | n == 2 = [scoring, over 2, over 3]"
    );
    let inline = "smart h b _ _ = fst (head kept)\n  where kept = foldl narrow (rated h b) [scoring, over 2, over 3]";
    let two_lists = format!(
        "smart h InitBoard = chain [scoring, over 2] h InitBoard\nsmart h b = chain [scoring, over 3] h b\n{chain}"
    );
    let with_fallback = "smart h b _ _ = fst (head (concatMap ($ rated h b) ways))\nways = [scoring, over 2, over 3, over (-1)]";
    for code in [&by_level, inline, &two_lists, with_fallback] {
        let scratch = with(&format!("{tactics}{code}"));
        scratch.ok(ABLATE);
        let effects = scratch.table("ablation.csv");
        let names = effects.iter().map(|it| &it["tactic"]).sorted().collect_vec();
        assert_eq!(names, ["over-2", "over-3", "scoring"]);
        assert!(scratch.table("faults.csv").is_empty());
        assert_says(&scratch.read("../out/design.html"), &["Scores."]);
    }
}

#[test]
#[ignore = "needs ghc"]
fn a_player_with_no_branches_gets_its_strength_a_review_and_sweeps_that_work() {
    let scratch = with(
        "smart :: DomsPlayer\nsmart h b p s = weighing 1 (-0.5) h b p s\nweighing :: Double -> Double -> DomsPlayer\n\
         weighing gain pips h b _ _ = best [(m, round (gain * fromIntegral v * 10 + pips * fromIntegral (x + y))) | (m@((x, y), _), v) <- rated h b]",
    );
    let ran = scratch.ok(&ABLATE.replace("100", "4"));
    assert_says(
        &ran.stderr,
        &[
            "has no branches",
            r#"function = "weighing {gain} ({pips})""#,
            "params = { gain = 1, pips = -0.5 }",
        ],
    );
    assert!(!scratch.table("standings.csv").is_empty() && !scratch.table("review.csv").is_empty());
    let lines = ran
        .stderr
        .lines()
        .filter_map(|line| line.strip_prefix("    "))
        .collect::<Vec<_>>()
        .join("\n");
    scratch
        .write("config.toml", format!("games = 10\n[players.smart]\nhaskell = 'Mine.hs'\n{lines}"));
    scratch.run_config().ends_with(0);
    assert_eq!(scratch.table("sweep.csv").len(), 8);
}

#[test]
#[ignore = "needs ghc"]
fn errors_give_the_users_own_lines_and_none_of_our_code() {
    let scratch = with(
        "smart :: DomsPlayer\nsmart hand board _ _\n  | length hand = best (rated hand board)\n",
    );
    let said = scratch.refused(ABLATE);
    assert_says(&said, &["Mine.hs:5:5", "doesn't compile"]);
    assert!(!said.contains("Pegout") && !scratch.path("../out").exists(), "{said}");

    let scratch = with(
        "smart :: DomsPlayer\nsmart h b _ _ = if length h > 3 then best (rated h b) else error \"low\"\nwrong = 3 :: Int",
    );
    let table = "[players.mine]\nhaskell = 'Mine.hs'\n";
    for (keys, message) in [
        ("function = 'smart'", "Mine.hs:4:60"),
        ("combine = 'smart'\ntactics = ['wrong']", "`smart` is already a player"),
        ("function = 'wrong'", "Mine.hs compiles, but"),
    ] {
        scratch.write("config.toml", format!("{table}{keys}"));
        let said = scratch.refused(&format!("check {CONFIG}"));
        assert_says(&said, &[message]);
        assert!(!said.contains("asker") && !said.contains("pegout'"), "{said}");
    }
}

#[test]
#[ignore = "needs ghc"]
fn pips_may_be_integers_and_a_move_may_start_with_its_end() {
    let scratch = Scratch::nested(
        "players.first = { haskell = 'Game.hs', function = 'first' }\nplayers.plain = { haskell = 'Game.hs', function = 'plain' }",
    );
    scratch.write(
        "Game.hs",
        "module Game where\ntype Tile = (Integer, Integer)\ndata End = L | R\nplain :: [Tile] -> [Tile] -> (Tile, End)\n\
         plain hand line = head [(tile, end) | tile@(a, b) <- hand, (end, open) <- [(L, fst (head line)), (R, snd (last line))], null line || open `elem` [a, b]]\n\
         first :: [Tile] -> [Tile] -> (End, Tile)\nfirst line hand = let (tile, end) = plain hand line in (end, tile)\n",
    );
    scratch.assert_alike("first", "plain", 10);
    assert_says(
        &scratch.ok("ablate 'my work/Game.hs' --games 10 --function first").stderr,
        &["The player is first"],
    );
}
