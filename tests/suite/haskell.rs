//! Haskell players. Those tests that need GHC are run by `.ci/checks/haskell.sh`.

use std::collections::BTreeMap;
use std::fs;

use crate::class;
use crate::scratch::{CONFIG, Scratch, files, finish};

/// The fixtures, with the player `mine` made of a function in one of them.
fn with_player(file: &str, function: &str) -> Scratch {
    let scratch = Scratch::nested(&format!(
        "games = 20\n[players.mine]\nhaskell = '{file}'\nfunction = '{function}'\ninclude = ['common']\n\
         [tournament]\nplayers = ['mine', 'greedy']"
    ));
    for generation in ["oldest", "middle", "newest"] {
        scratch
            .copy(&format!("tests/fixtures/haskell/{generation}"), &format!("{generation} café"));
    }
    scratch.copy("examples/bots/haskell", "common");
    scratch
}

#[test]
#[ignore = "needs ghc"]
fn each_generation_plays_as_the_same_tactics_do_and_its_folder_is_untouched() {
    for (folder, file, function, tactics) in [
        ("oldest café", "Coursework.hs", "firstPlayer", "first-legal"),
        ("middle café", "Players.hs", "firstPlayer", "first-legal"),
        ("newest café", "script.hs", "finisher", "win,first-legal"),
        ("common", "MyPlayers.hs", "mkPlayer [win, highest]", "win,highest,first-legal"),
    ] {
        let scratch = with_player(&format!("{folder}/{file}"), function);
        let contents = || {
            let paths =
                fs::read_dir(scratch.path(folder)).unwrap().map(|entry| entry.unwrap().path());
            paths.map(|path| (path.clone(), fs::read(path).unwrap())).collect::<BTreeMap<_, _>>()
        };
        let before = contents();
        scratch.assert_alike("mine", tactics, 100);
        assert!(before == contents(), "{folder} was changed");
    }
}

/// Students copy this player, so it must count the chip-out point that its rules give.
#[test]
#[ignore = "needs ghc"]
fn the_example_player_is_right_under_its_own_rules() {
    let scratch = with_player("common/MyPlayers.hs", "smartPlayer");
    let rules = "rules = { hand_size = 7, chip_out_point = true }\n";
    scratch.write("config.toml", rules.to_owned() + &scratch.read("config.toml"));
    scratch.assert_alike("mine", "win,avoid-bust,highest,first-legal", 2000);
}

#[test]
#[ignore = "needs ghc"]
fn files_from_windows_and_files_with_braces_compile() {
    let text = "-- café\r\nmodule Mine where {\r\nimport DomsMatch; import MyPlayers;\r\nmine = mkPlayer [] }";
    let latin_1: Vec<u8> = text.chars().map(|letter| letter as u8).collect();
    let utf_16 = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [latin_1, utf_16] {
        let scratch = with_player("Mine.hs", "mine");
        scratch.write("Mine.hs", bytes);
        scratch.assert_alike("mine", "first-legal", 10);
    }
}

#[test]
#[ignore = "needs ghc"]
fn a_compile_error_shows_ghc_s_words_at_the_user_s_own_line() {
    let scratch = with_player("Mine.hs", "mine");
    scratch.write("Mine.hs", "-- No header.\nimport MyPlayers\n\nmine = mkPlayer [wim]\n");
    // The second time, the cache answers.
    for _ in 0..2 {
        scratch.run_config().ends_with(2).says(&["Mine.hs:4:18", "not in scope", "wim"]);
    }
}

#[test]
#[ignore = "needs ghc"]
fn a_missing_package_is_named_with_how_to_install_it() {
    let scratch = with_player("Mine.hs", "mine");
    let hiding = "{-# LANGUAGE PackageImports #-}\nimport \"base\" System.Random\nimport DomsMatch";
    scratch.write("Mine.hs", hiding);
    scratch.run_config().ends_with(2).says(&["cabal install --lib random", "libghc-random-dev"]);
}

#[test]
#[ignore = "needs ghc"]
fn an_exception_forfeits_a_game_and_is_saved_with_its_line() {
    let scratch = with_player("newest café/script.hs", "faulty");
    scratch.run_config().ends_with(0);
    assert_eq!(scratch.table("faults.csv")[0]["kind"], "crash");
    let saved = fs::read_to_string(&files(&scratch.path("../out/faults"), ".txt")[0]).unwrap();
    assert!(saved.contains("five tiles") && saved.contains("script.hs:12"), "{saved}");
}

#[test]
#[ignore = "needs ghc"]
fn a_league_leaves_out_the_broken_and_recompiles_only_what_is_edited() {
    let scratch = class::class(14, 20);
    scratch.run_config().ends_with(0);
    assert_eq!(scratch.table("standings.csv").len(), 4);
    let excluded = scratch.table("excluded.csv");
    assert_eq!(excluded.len(), class::BROKEN.len());
    for (name, _, words) in class::BROKEN {
        let reason = &excluded.iter().find(|row| row["player"] == name).expect(name)["reason"];
        assert!(reason.contains(words), "{name}: {reason}");
    }

    let before = scratch.compiled();
    class::submit(&scratch, "entry 001", &class::sound(99));
    scratch.run_config().ends_with(0);
    assert_eq!(scratch.compiled().iter().filter(|program| !before.contains(program)).count(), 1);
}

const LINE: &str = "type Domino = (Int, Int)\n\
    fits hand [] = [(tile, L) | tile <- hand]\n\
    fits hand line = [(t, end) | t@(a, b) <- hand, (end, pip) <- [(L, fst (head line)), (R, snd (last line))], pip `elem` [a, b]]\n\
    handFirst :: [Domino] -> [Domino] -> (Domino, End)\nhandFirst hand line = head (fits hand line)\n\
    lineFirst line hand = return (handFirst hand line)\n";

#[test]
#[ignore = "needs ghc"]
fn a_board_may_be_a_list_and_come_first_and_a_move_be_in_io() {
    let renamed = LINE.replace("L)", "Lft)").replace("(L,", "(Lft,").replace("(R,", "(Rgt,");
    for (function, code) in [
        ("handFirst", format!("data End = L | R\n{LINE}")),
        ("lineFirst", format!("data End = Rgt | Lft\n{renamed}")),
        (
            "noisy",
            "import MyPlayers\nnoisy h b p s = print h >> return (mkPlayer [] h b p s)".into(),
        ),
    ] {
        let scratch = with_player("Mine.hs", function);
        scratch.write("Mine.hs", code);
        scratch.assert_alike("mine", "first-legal", 40);
    }
}

#[test]
#[ignore = "needs ghc"]
fn packages_that_come_with_ghc_are_seen_though_cabal_has_hidden_them() {
    let scratch = with_player("Mine.hs", "mine");
    scratch.write(
        "Mine.hs",
        "import Data.Map\nimport Data.Array\nimport MyPlayers\nmine = mkPlayer []",
    );
    let base = finish(scratch.program("ghc-pkg").args(["field", "base", "id", "--simple-output"]));
    let only_base = format!("clear-package-db\nglobal-package-db\npackage-id {}", base.stdout);
    scratch.write("environment", only_base);
    let mut check = scratch.command(&format!("check {CONFIG}"));
    finish(check.env("GHC_ENVIRONMENT", scratch.path("environment"))).ends_with(0);
}

#[test]
#[ignore = "needs ghc"]
fn rules_that_a_player_may_not_expect_are_warned_of_once() {
    let scratch = with_player("common/MyPlayers.hs", "smartPlayer");
    scratch.write("config.toml", "rules.hand_size = 9\n".to_owned() + &scratch.read("config.toml"));
    let warnings = |command: &str| {
        let ran = scratch.ok(&format!("{command} {CONFIG}"));
        (ran.stdout + &ran.stderr).matches("isn't told the rules").count()
    };
    assert_eq!((warnings("check"), warnings("run --out out")), (1, 1));
    scratch.ok("report out");
    assert_eq!(scratch.read("../out/report.md").matches("came with 7 tiles").count(), 1);
    assert_eq!(warnings("check --rules hand_size=7,chip_out_point=true"), 0);
    let shorter = format!("check {CONFIG} --rules hand_size=7,chip_out_point=true,target=31");
    scratch.ok(&shorter).says(&["may well assume 61"]);
    let study =
        "\n[[ablation]]\nbaseline = 'greedy'\nvariants = ['mine']\nunder = [{ target = 31 }]";
    scratch.write("config.toml", scratch.read("config.toml") + study);
    assert_eq!(warnings("check --rules hand_size=7,chip_out_point=true"), 1);
    let older = with_player("middle café/Players.hs", "firstPlayer");
    assert!(!older.run_config().ends_with(0).stderr.contains("warning"));
}

#[test]
fn a_missing_ghc_is_named_with_how_to_install_it() {
    let scratch = with_player("common/MyPlayers.hs", "smartPlayer");
    let ended = finish(scratch.command(&format!("run {CONFIG}")).env("PATH", scratch.path("")));
    ended.ends_with(2).says(&["`ghc`", "apt install ghc"]);
}

#[test]
fn a_missing_file_or_domsmatch_is_named() {
    with_player("Nowhere.hs", "mine")
        .run_config()
        .ends_with(2)
        .says(&["Nowhere.hs", "no such file"]);
    let scratch = with_player("middle café/Players.hs", "firstPlayer");
    for folder in ["middle café", "common"] {
        fs::remove_file(scratch.path(folder).join("DomsMatch.hs")).unwrap();
    }
    scratch.run_config().ends_with(2).says(&["cannot find the module DomsMatch", "`include`"]);
}

#[test]
#[ignore = "needs ghc"]
fn an_exception_or_a_stall_is_laid_to_its_own_game_among_many() {
    for mishap in ["error \"no\"", "length (show (product [1 ..])) `seq` undefined"] {
        let [one, many] = ["in_flight = 1", ""].map(|key| {
            let scratch = with_player("Mine.hs", "mine");
            let config = scratch.read("config.toml");
            scratch.write("config.toml", config.replace("include", &format!("{key}\ninclude")));
            let body = format!("if s == (0, 0) && (6, 6) == head h then {mishap} else mkPlayer []");
            scratch.write("Mine.hs", format!("import MyPlayers\nmine h b p s = ({body}) h b p s"));
            let played =
                scratch.json(&format!("match mine greedy --config {CONFIG} --games 100 --json"));
            ["faults", "wins", "ci"].map(|key| played[key].as_array().unwrap().clone())
        });
        assert_ne!(one[0][0], 0);
        assert_eq!(one, many);
    }
}

#[test]
#[ignore = "needs ghc"]
fn a_player_gets_the_rules_that_it_was_written_for_unless_any_are_set() {
    let scratch = with_player("common/MyPlayers.hs", "smartPlayer");
    let rules = |flags: &str| {
        let said = scratch.ok(&format!("run {CONFIG} --out out {flags}")).stderr;
        let manifest: serde_json::Value =
            serde_json::from_str(&scratch.read("../out/manifest.json")).unwrap();
        let rule = |name: &str| manifest["config"]["rules"][name].to_string();
        (said.contains("playing with 7 tiles"), rule("hand_size"), rule("chip_out_point"))
    };
    assert_eq!(rules(""), (true, "7".into(), "true".into()));
    assert_eq!(rules("--rules target=61"), (false, "9".into(), "false".into()));
}

#[test]
fn a_player_that_would_ignore_an_earlier_step_is_refused() {
    let scratch = with_player("common/MyPlayers.hs", "smartPlayer");
    let list = "\n[players.helped]\ntactics = ['highest', { player = 'mine' }]";
    scratch.write("config.toml", scratch.read("config.toml") + list);
    scratch.run_config().ends_with(2).says(&["`mine` can't come after `highest`"]);
}

#[test]
#[ignore = "needs ghc"]
fn a_full_disk_is_not_remembered_as_an_error_in_the_code() {
    use std::os::unix::fs::PermissionsExt;
    let scratch = with_player("common/MyPlayers.hs", "smartPlayer");
    let real = which::which("ghc").unwrap();
    let failure = "echo 'MyPlayers.hs:1:1: error:'; echo 'ld: final link failed: No space left on device'; exit 1";
    let script = format!(
        "#!/bin/sh\ncase \"$*\" in *-O*) {failure};; esac\nexec '{}' \"$@\"",
        real.display()
    );
    scratch.write("bin/ghc", script);
    fs::set_permissions(scratch.path("bin/ghc"), fs::Permissions::from_mode(0o755)).unwrap();
    let path = format!("{}:{}", scratch.path("bin").display(), std::env::var("PATH").unwrap());
    finish(scratch.command(&format!("run {CONFIG} --out out")).env("PATH", path))
        .ends_with(1)
        .says(&["no fault of its code", "No space left"]);
    scratch.run_config().ends_with(0);
}
