//! The manual's commands and configs work, and its links lead somewhere.

use std::path::{Path, PathBuf};

use crate::scratch::{PEGOUT, Scratch, assert_says, finish};

const HASKELL_TUTORIAL: &str = "docs/haskell-tutorial.md";

fn pages() -> Vec<PathBuf> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let docs = root.join("docs").read_dir().unwrap().map(|entry| entry.unwrap().path());
    docs.filter(|path| path.extension().is_some_and(|it| it == "md"))
        .chain([root.join("README.md")])
        .collect()
}

/// Each fenced block's language and text.
fn blocks(page: &str) -> impl Iterator<Item = (&str, &str)> {
    page.split("\n```").skip(1).step_by(2).map(|block| block.split_once('\n').unwrap())
}

/// Runs a page from top to bottom. Gives the folder, and how many commands there were.
fn follow(page: &Path) -> (Scratch, usize) {
    let (scratch, text, mut commands) = (Scratch::new(), std::fs::read_to_string(page).unwrap(), 0);
    scratch.copy("configs", "configs");
    scratch.copy("examples", "examples");
    for (language, block) in blocks(&text) {
        let comment = if language == "python" { "# " } else { "-- " };
        if ["haskell", "python"].contains(&language)
            && let Some(name) = block.lines().next().and_then(|line| line.strip_prefix(comment))
        {
            scratch.write(name, block);
        }
        if language == "toml" {
            let named = block
                .lines()
                .next()
                .and_then(|line| line.strip_prefix("# "))
                .filter(|name| name.ends_with(".toml"));
            scratch.write(named.unwrap_or("block.toml"), block);
            scratch.ok(&format!("players --config {}", named.unwrap_or("block.toml")));
        }
        for line in block
            .replace("\\\n", "")
            .lines()
            .filter(|line| language == "sh" && line.starts_with("pegout "))
        {
            let script = format!("pegout() {{ \"$PEGOUT\" \"$@\"; }}\n{line}");
            let ran = finish(scratch.program("sh").env("PEGOUT", PEGOUT).args(["-c", &script]));
            assert_eq!(ran.status, 0, "{}: {line}\n{}", page.display(), ran.stderr);
            commands += 1;
        }
    }
    (scratch, commands)
}

#[cfg(unix)]
#[test]
#[ignore = "slow"]
fn every_command_and_config_in_the_manual_works() {
    let without_ghc = pages().into_iter().filter(|page| !page.ends_with(HASKELL_TUTORIAL));
    assert!(without_ghc.map(|page| follow(&page).1).sum::<usize>() > 30);
}

#[test]
#[ignore = "needs ghc"]
fn the_haskell_tutorial_leads_to_both_documents() {
    let (scratch, _) = follow(&Path::new(env!("CARGO_MANIFEST_DIR")).join(HASKELL_TUTORIAL));
    let report = scratch.read("results/mine/report.md");
    assert_says(&report, &["The tactics inside smart", "shedDoubles, inside smart", "Used by"]);
    assert!(!report.contains("\n> "), "it has a warning:\n{report}");
    let boxes = ["1. win", "2. avoidBust", "3. highest", "4. shedDoubles", "changes the move in"];
    assert_says(&scratch.read("results/mine/design.html"), &boxes);
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    for page in pages() {
        let text = std::fs::read_to_string(&page).unwrap();
        let targets = text.split("](").skip(1).map(|rest| rest.split_once(')').unwrap().0);
        for target in targets.filter(|target| !target.contains("://")) {
            let (file, anchor) = target.split_once('#').unwrap_or((target, ""));
            let path = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            assert!(path.exists(), "{}: {target}", page.display());
            let slug = |line: &str| {
                line.trim_start_matches(['#', ' '])
                    .to_lowercase()
                    .replace(' ', "-")
                    .replace([':', ',', '.', '?', '`', '\''], "")
            };
            let has_heading = || {
                std::fs::read_to_string(&path)
                    .unwrap()
                    .lines()
                    .any(|line| line.starts_with('#') && slug(line) == anchor)
            };
            assert!(anchor.is_empty() || has_heading(), "{}: {target}", page.display());
        }
    }
}

#[test]
fn every_example_config_is_valid() {
    let scratch = Scratch::new();
    scratch.copy("configs", "configs");
    for entry in scratch.path("configs").read_dir().unwrap() {
        let name = entry.unwrap().file_name().into_string().unwrap();
        if name.ends_with(".toml") {
            assert_says(
                &scratch.ok(&format!("players --config configs/{name}")).stdout,
                &["random"],
            );
        }
    }
}

fn every_tactic() -> Vec<(&'static str, String)> {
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

#[test]
fn every_tactic_is_on_its_games_page() {
    for (game, tactic) in every_tactic() {
        let page =
            std::fs::read_to_string(format!("{}/docs/{game}.md", env!("CARGO_MANIFEST_DIR")))
                .unwrap();
        assert!(page.contains(&format!("`{tactic}`")), "docs/{game}.md lacks `{tactic}`");
    }
}
