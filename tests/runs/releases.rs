//! What users stored with an earlier release still opens, and still means the same.

use crate::support::Scratch;

pub fn every_tactic() -> Vec<(&'static str, String)> {
    let of_game = |game| {
        let listing = Scratch::new().ok(&format!("tactics --game {game}")).stdout;
        let names = listing
            .lines()
            .filter_map(|line| line.split(' ').next())
            .filter(|name| !name.is_empty());
        names.map(|name| (game, name.to_owned())).collect::<Vec<_>>()
    };
    ["fives-and-threes", "trains", "tic-tac-toe"].into_iter().flat_map(of_game).collect()
}

/// Stored games are reused while a tactic's revision stays the same, so its play must too.
#[test]
fn every_tactic_plays_as_it_always_has() {
    let (scratch, known) = (Scratch::new(), include_str!("../fixtures/behaviour.txt"));
    let line = |(game, tactic): (&str, String)| {
        let games = if ["look-ahead", "endgame"].contains(&tactic.as_str()) { 2 } else { 100 };
        scratch
            .ok(&format!("match {tactic} random --game {game} --games {games} --record g.jsonl"));
        format!(
            "{game} {tactic} {}\n",
            &blake3::hash(scratch.read("g.jsonl").as_bytes()).to_hex()[..12]
        )
    };
    let changed: String =
        every_tactic().into_iter().map(line).filter(|line| !known.contains(line)).collect();
    assert!(
        changed.is_empty(),
        "raise the revision of any that is not new, and put these in behaviour.txt:\n{changed}"
    );
}

#[test]
fn a_folder_of_format_1_redraws_and_resumes() {
    let scratch = Scratch::new();
    scratch.copy("tests/fixtures/format-1", ".");
    let names = scratch.tables("out").into_keys();
    let stored: Vec<_> =
        names.map(|name| format!("out/{name}")).map(|path| (scratch.rows(&path), path)).collect();
    for command in ["report out", "run config.toml --out out"] {
        stored.iter().for_each(|(_, path)| std::fs::remove_file(scratch.path(path)).unwrap());
        scratch.ok(command);
        for (then, path) in &stored {
            // A later release may add columns.
            let mut now = scratch.rows(path);
            now.iter_mut().for_each(|row| row.retain(|column, _| then[0].contains_key(column)));
            assert_eq!(&now, then, "{path} after {command}");
        }
    }
    assert_eq!(scratch.played("out"), 0);
    scratch.ok("replay --check games.jsonl");
}
