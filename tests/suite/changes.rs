//! Each edit's share of the difference between two versions of a player.

use crate::scratch::{Scratch, assert_says, find, number};

const STUDY: &str = "[[ablation]]\nbaseline = 'old'\nvariants = ['new']\nmethods = ['changes']\n";

/// Runs the study of these players, checks that the shares sum to the difference of two matches, and gives the edits.
#[track_caller]
pub fn edits(scratch: &Scratch, games: u32, players: &str) -> Vec<String> {
    scratch.write("c.toml", format!("games = {games}\n{players}\n{STUDY}"));
    scratch.ok("run c.toml --out out");
    let rate = |name| {
        scratch.json(&format!("match {name} greedy --config c.toml --json"))["win_rate"]
            .as_f64()
            .unwrap()
    };
    let (rows, whole) = (scratch.rows("out/ablation.csv"), rate("new") - rate("old"));
    let sum: f64 = rows.iter().map(|row| number(row, "effect")).sum();
    assert!(whole != 0.0 && (sum - whole).abs() < 2e-5, "{sum} is not {whole}");
    let tables = scratch.tables("out");
    scratch.ok("report out");
    assert_eq!(scratch.tables("out"), tables);
    rows.iter().map(|row| row["tactic"].clone()).collect()
}

#[test]
fn every_kind_of_edit_gets_a_share() {
    let players = "players.old.tactics = ['force-knock', 'majority(at_least=3)', 'highest', 'keep-options', 'win']\n\
        players.new.tactics = ['win', 'block-win', 'majority(at_least=5)', 'highest', { use = 'keep-options', when = 'my_tiles > 3' }]";
    let scratch = Scratch::new();
    let expected = [
        "remove force-knock",
        "move win before block-win",
        "add block-win",
        "change majority.at_least from 3 to 5",
        "use keep-options when my_tiles > 3",
    ];
    assert_eq!(edits(&scratch, 1000, players), expected);
    let rows = scratch.rows("out/ablation.csv");
    assert_eq!(find(&rows, &[("tactic", expected[0])])["verdict"], "helps");
    assert_eq!(scratch.rows("out/lists.csv").len(), 32);
}

#[test]
fn of_a_repeated_tactic_the_copy_that_went_is_the_edit() {
    let players =
        "players.old.tactics = ['win', 'highest', 'win']\nplayers.new.tactics = ['highest', 'win']";
    assert_eq!(edits(&Scratch::new(), 200, players), ["remove win"]);
}

#[test]
fn tactics_that_are_only_added_get_their_shapley_values() {
    let scratch = Scratch::new();
    let players = "players.old.tactics = []\nplayers.new.tactics = ['win', 'highest', 'stitch']";
    edits(&scratch, 400, players);
    scratch.write(
        "c.toml",
        format!("games = 400\n{players}\n[[ablation]]\nplayer = 'new'\nmethods = ['shapley']"),
    );
    scratch.ok("run c.toml --out shapley");
    let figures = |folder| {
        let rows = scratch.rows(&format!("{folder}/ablation.csv"));
        rows.iter().map(|row| ["effect", "se"].map(|it| row[it].clone())).collect::<Vec<_>>()
    };
    assert_eq!(figures("out"), figures("shapley"));
}

#[test]
fn many_edits_are_sampled_and_still_add_up() {
    let added = (1..=11)
        .map(|least| format!("{{ use = 'highest', when = 'my_score >= {}' }}, ", 66 - 6 * least));
    let players = format!(
        "players.old.tactics = ['first-legal']\nplayers.new.tactics = [{}]",
        added.collect::<String>()
    );
    assert_eq!(edits(&Scratch::new(), 40, &players).len(), 12);
}

#[test]
fn a_program_s_tactics_and_parameters_are_edits_too() {
    let scratch = Scratch::new();
    scratch.write("bot.py", include_str!("../../examples/bots/tactics_bot.py"));
    let bot = "command = ['python3', 'bot.py']\ntimeout_ms = 60_000\nin_flight = 64";
    let players = format!(
        "[players.old]\n{bot}\ntactics = ['doubles', 'win']\nparams = {{ tiles = 0 }}\n\
         [players.new]\n{bot}\ntactics = ['doubles', 'highest']\nparams = {{ tiles = 6 }}\nfeatures = ['wins']"
    );
    assert_eq!(
        edits(&scratch, 40, &players),
        ["change tiles from 0 to 6", "remove win", "add highest"]
    );
}

#[test]
fn players_with_no_edits_to_see_are_refused() {
    let refusal = |players: &str| {
        let scratch = Scratch::with(&format!("players.old.tactics = ['highest']\n{players}"));
        scratch.refused("check c.toml")
    };
    assert_says(
        &refusal(&format!("players.new.tactics = ['highest']\n{STUDY}")),
        &["are the same"],
    );
    assert_says(
        &refusal(&format!("players.new.command = ['cat']\n{STUDY}")),
        &["one edit at a time", r#"["variant"]"#],
    );
    assert_says(
        &refusal("[[ablation]]\nplayer = 'old'\nmethods = ['changes']"),
        &["with a `baseline`"],
    );
}
