//! Copies of one player in a round robin.

use crate::scratch::{Row, Scratch, assert_says, find};

/// Two have greedy's own definition, and one only plays as it does. `near` seldom differs from it.
const PLAYERS: &str = "games = 300\nplayers.a.tactics = ['highest']\nplayers.b.tactics = ['highest']\n\
    players.c.tactics = ['highest', 'win']\nplayers.near.tactics = ['highest', 'open-5-4', 'stitch']\n";
const FIELD: &str = "'skilled', 'greedy', 'random', 'near'";

fn standings(scratch: &Scratch, top: &str, tournament: &str) -> Vec<Row> {
    scratch.write("c.toml", format!("{top}\n{PLAYERS}[tournament]\n{tournament}"));
    scratch.ok("run c.toml --out out");
    scratch.rows("out/standings.csv")
}

#[test]
fn three_copies_of_greedy_change_nobody_s_standing() {
    for (top, panel) in
        [("", ""), ("paired = false", ""), ("", "against = ['first-legal', 'expert']")]
    {
        let scratch = Scratch::new();
        let before = standings(&scratch, top, &format!("players = [{FIELD}]\n{panel}"));
        let mut after =
            standings(&scratch, top, &format!("players = [{FIELD}, 'a', 'b', 'c']\n{panel}"));
        let copies: Vec<_> = after.extract_if(.., |row| row["plays_like"] == "greedy").collect();
        assert_eq!(after, before, "{top}{panel}");
        let greedy = find(&before, &[("player", "greedy")]);
        for (copy, name) in copies.iter().zip(["a", "b", "c"]) {
            assert_eq!(
                [&copy["player"], &copy["rank"], &copy["elo"]],
                [name, &greedy["rank"], &greedy["elo"]]
            );
        }
        assert_says(
            &scratch.read("out/report.md").replace('`', ""),
            &["greedy, a, b and c play alike"],
        );

        let tables = scratch.tables("out");
        scratch.ok("report out");
        (1..=2).for_each(|shard| {
            drop(scratch.ok(&format!("run c.toml --shard {shard}/2 --out {shard}")))
        });
        scratch.ok("merge 1 2 --out merged");
        assert!(scratch.tables("out") == tables && scratch.tables("merged") == tables);
    }
}

#[test]
fn copies_on_the_panel_count_once_and_a_copy_can_be_the_anchor() {
    let scratch = Scratch::new();
    let before = standings(
        &scratch,
        "",
        "players = ['skilled']\nagainst = ['greedy', 'random']\nanchor = 'greedy'",
    );
    let mut after = standings(
        &scratch,
        "",
        "players = ['skilled']\nagainst = ['greedy', 'random', 'c']\nanchor = 'c'",
    );
    after.retain(|row| row["player"] != "c");
    assert_eq!(after, before);
}

#[test]
fn equal_results_alone_make_no_copies() {
    let scratch = Scratch::with(
        "game = 'tic-tac-toe'\ngames = 20\n[tournament]\nplayers = ['perfect', 'win,block,search,centre,corner']",
    );
    scratch.ok("run c.toml --out out");
    let rows = scratch.rows("out/standings.csv");
    assert!(
        rows.iter().all(|row| row["draws"] == "20" && row["plays_like"].is_empty()),
        "{rows:?}"
    );
}

#[test]
fn players_with_no_luck_are_not_copies_for_one_game_alike() {
    let scratch = Scratch::with(
        "game = 'tic-tac-toe'\ngames = 20\npaired = false\ntactics.first.minimise = '3 * row + column'\n\
         [tournament]\nplayers = ['first', 'win,first', 'first,win', 'random']",
    );
    scratch.ok("run c.toml --out out");
    let rows = scratch.rows("out/standings.csv");
    let original = |player| &*find(&rows, &[("player", player)])["plays_like"];
    assert_eq!([original("win,first"), original("first,win")], ["", "first"]);
}
