//! Bad input gets a clear message and status 2, and input that is merely untidy works.

use crate::scratch::{Scratch, assert_says};

const TWO: &str = "\n[tournament]\nplayers = ['greedy', 'random']";

#[track_caller]
fn assert_refused(config: &str, parts: &[&str]) {
    let scratch = Scratch::with(config);
    let message = scratch.refused("run c.toml");
    assert_says(&message, parts);
    assert_eq!(message.matches("error:").count(), 1, "{message}");
    assert!(!scratch.path("results").exists());
}

#[test]
fn each_mistake_gets_one_message_that_points_at_it() {
    let player = |tactics: &str| format!("[players.a]\ntactics = [{tactics}]\n");
    assert_refused(
        &player("'blok-win'"),
        &["c.toml:2:12", "no tactic `blok-win`", "did you mean `block-win`?"],
    );
    assert_refused(&player("{ use = 'majority', at_lest = 3 }"), &["did you mean `at_least`?"]);
    assert_refused(&player("'majority(at_least=9)'"), &["from 1 to 7"]);
    assert_refused(&player("{ use = 'win', when = 'my_scor < 3' }"), &["c.toml:2:35", "my_score"]);
    assert_refused(&player("{ player = 'a' }"), &["circle"]);
    assert_refused(&player("3"), &["a name in quotes"]);
    assert_refused(&format!("gmes = 5{TWO}"), &["unknown key `gmes`", "did you mean `games`?"]);
    assert_refused(&format!("games = 0{TWO}"), &["`games` must be a whole number from 1"]);
    assert_refused(&format!("rules.hand_size = 15{TWO}"), &["from 1 to 14"]);
    assert_refused(&format!("seed = 1\nseeds = [2]{TWO}"), &["can't be given with"]);
    assert_refused(&format!("seeds = [2, 2]{TWO}"), &["twice"]);
    assert_refused(&format!("notes = 'none.md'{TWO}"), &["none.md"]);
    assert_refused(&format!("game = 'tictactoe'{TWO}"), &["did you mean `tic-tac-toe`?"]);
    assert_refused("tournament.players = ['gredy']", &["did you mean `greedy`?"]);
    assert_refused("players.a.command = 'python3 bot.py'", &["list of arguments"]);
    assert_refused("[[ablation]]\nplayer = 'random'", &["too few tactics"]);
    assert_refused(
        "[[ablation]]\nplayer = 'greedy'\nmethods = ['shapely']",
        &["did you mean `shapley`?"],
    );
    assert_refused(
        "[[sweep]]\nplayer = 'greedy'\nvary = 'rules.target'\nvalues = [5, 0]",
        &["c.toml:4:14", "from 1 to 250"],
    );
    assert_refused(
        "[[sweep]]\nplayer = 'greedy'\nvary = 'stitch.at_most'\nvalues = [1]",
        &["greedy or of one of its tactics"],
    );
    assert_refused("[[compare]]\na = 'greedy'", &["needs the key `b`"]);
    assert_refused("[[optimise]]\npool = ['win', 'win']", &["`win` twice"]);
    assert_refused(&format!("games = '20'{TWO}"), &["remove the quotes"]);
    assert_refused("", &["nothing to play"]);
}

#[test]
fn what_toml_forbids_is_explained() {
    assert_refused("title = “Mine”", &["curly quotes"]);
    assert_refused("games\u{a0}= 5", &["non-breaking"]);
    assert_refused("games = 100,000", &["100_000"]);
    assert_refused("paired = False", &["lower case"]);
    assert_refused("notes = \"C:\\Users\\me.md\"", &["backslash"]);
}

#[test]
fn every_mistake_in_a_file_is_listed_at_once() {
    let scratch = Scratch::with(
        "games = -1\n[rules]\ntarget = 0\n[players.a]\ntactics = ['wn', 'hihgest']\n[[ablation]]\nplayer = 'b'",
    );
    let message = scratch.refused("check c.toml");
    assert_says(&message, &["c.toml:1:", "c.toml:3:", "`wn`", "`hihgest`", "c.toml:7:"]);
    assert_eq!(message.matches("error:").count(), 5);
}

#[test]
fn past_a_limit_it_refuses() {
    let players =
        |count| (0..count).map(|n| format!("players.p{n}.tactics = []\n")).collect::<String>();
    let nested: String =
        (0..8).map(|n| format!("players.p{}.tactics = [{{ player = 'p{n}' }}]\n", n + 1)).collect();
    assert_refused(&players(501), &["limit is 500"]);
    assert_refused(
        &format!("seeds = {{ count = 1000 }}\n{}", players(100)),
        &["pairings times 1000 seeds"],
    );
    assert_refused(&format!("seeds = {{ count = 100_001 }}{TWO}"), &["100000"]);
    assert_refused(&format!("games = 1e15{TWO}"), &["100000000000"]);
    assert_refused(&format!("{}{nested}", players(1)), &["players within players"]);
    assert_refused(&format!("title = {}", "[".repeat(100_000)), &["c.toml:1:"]);
    assert_refused(&"# padding\n".repeat(500_000), &["limit of 4 MB"]);
    assert_refused(
        &format!("[[sweep]]\nplayer = 'greedy'\nvary = 'rules.target'\nvalues = {:?}", [1; 1001]),
        &["limit is 1000"],
    );
}

#[test]
fn bad_flags_and_folders_are_refused_before_any_play() {
    let scratch = Scratch::with(TWO);
    for flag in
        ["--games 0", "--threads 0", "--seeds 5..1", "--shard 0/3", "--shard 4/3", "--seed -1"]
    {
        scratch.refused(&format!("run c.toml {flag}"));
    }
    assert_says(&scratch.refused("run missing.toml"), &["missing.toml"]);
    assert_says(
        &scratch.refused("run c.toml --out c.toml/inside"),
        &["cannot write to c.toml/inside"],
    );
    assert_says(&scratch.refused("match gredy random"), &["did you mean `greedy`?"]);
    assert_says(&scratch.refused("report ."), &["no finished run"]);
    assert_eq!(scratch.path("").read_dir().unwrap().count(), 1);
}

#[test]
fn a_player_of_ones_own_points_to_the_config_flag() {
    let scratch = Scratch::with("[players.mine]\ntactics = [\"highest\"]\n");
    assert_says(&scratch.refused("match mine greedy"), &["no player or tactic `mine`", "--config"]);
    assert!(!scratch.refused("match mien greedy --config c.toml").contains("--config"));
}

#[test]
fn a_config_works_as_people_save_and_spell_it() {
    let tidy = "games = 200\n[rules]\nhand_size = 7\n[players.a]\ntactics = ['block-win', 'highest']\n[tournament]\nplayers = ['a', 'greedy']\n";
    let untidy = tidy
        .replace("block-win", "Block Win")
        .replace("highest", "HIGHEST")
        .replace("hand_size", "Hand-Size")
        .replace("[rules]", "\n[Rules]")
        .replace("'greedy'", "'Greedy'");
    let scratch = Scratch::with(tidy);
    scratch.write(
        "windows.toml",
        format!("\u{feff}{}", untidy.replace('\n', "\r\n"))
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect::<Vec<_>>(),
    );
    scratch.ok("run c.toml");
    scratch.ok("run windows.toml");
    assert_eq!(scratch.tables("results/c"), scratch.tables("results/windows"));
}

#[test]
fn check_warns_of_formulas_and_idle_players() {
    let scratch = Scratch::with(
        "players.'=1+1'.tactics = []\nplayers.idle.tactics = []\ntournament.players = ['=1+1', 'greedy']",
    );
    assert_says(&scratch.ok("check c.toml").stderr, &["`=1+1` for a formula", "`idle` is defined"]);
}

#[test]
fn a_misspelt_goal_is_one_mistake() {
    let said =
        Scratch::with("[tactics.mine]\nmaximize = 'points'").refused("tactics --config c.toml");
    assert_says(&said, &["did you mean `maximise`?"]);
    assert_eq!(said.matches("error:").count(), 1, "{said}");
}
