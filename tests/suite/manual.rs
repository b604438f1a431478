//! The manual's commands and configs work, and its links lead somewhere.

use std::path::{Path, PathBuf};

use crate::help;
use crate::scratch::{Scratch, assert_says};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

fn pages_in(folder: &str) -> impl Iterator<Item = PathBuf> {
    let paths = Path::new(ROOT).join(folder).read_dir().unwrap().map(|it| it.unwrap().path());
    paths.filter(|path| path.extension().is_some_and(|it| it == "md"))
}

fn users_pages() -> impl Iterator<Item = PathBuf> {
    pages_in("docs").chain([Path::new(ROOT).join("README.md")])
}

fn pages() -> impl Iterator<Item = PathBuf> {
    users_pages().chain(pages_in("docs/dev"))
}

fn read(page: &Path) -> String {
    std::fs::read_to_string(page).unwrap()
}

/// Each fenced block's language and text, and the prose before it.
fn blocks(page: &str) -> Vec<(&str, &str, &str)> {
    let parts: Vec<_> = page.split("\n```").collect();
    let pairs = parts.chunks_exact(2).map(|pair| (pair[0], pair[1].split_once('\n').unwrap()));
    pairs.map(|(prose, (language, text))| (language, text, prose)).collect()
}

#[cfg(unix)]
mod examples {
    use super::*;
    use crate::pdf;
    use crate::scratch::{PEGOUT, finish};

    fn needs_ghc(page: &Path) -> bool {
        let plays = |language| ["sh", "toml"].contains(&language);
        blocks(&read(page))
            .iter()
            .any(|(language, text, _)| plays(*language) && text.contains(".hs"))
    }

    /// Runs a page from top to bottom, as `docs/dev/checks.md` describes. Gives the folder, and all
    /// that each command printed.
    fn follow(page: &Path) -> (Scratch, Vec<String>) {
        let (scratch, mut printed) = (pdf::with_browser(pdf::PRINTS), Vec::new());
        scratch.copy("configs", "configs");
        scratch.copy("examples", "examples");
        let run = |line: &str| {
            let script = format!("pegout() {{ \"$PEGOUT\" \"$@\"; }}\n{line}");
            let mut shell = scratch.program("sh");
            shell.env("PEGOUT", PEGOUT).env("PEGOUT_BROWSER", "./my browser");
            let ran = finish(shell.args(["-c", &script]));
            assert_eq!(ran.status, 0, "{}: {line}\n{}", page.display(), ran.stderr);
            ran.stdout
        };
        let (text, mut last_language) = (read(page), "");
        for (language, block, _) in blocks(&text) {
            let name = block.lines().next().and_then(|line| line.strip_prefix("# "));
            match (language, name) {
                ("python", Some(name)) => scratch.write(name, block),
                ("toml", _) => {
                    let name = name.filter(|name| name.ends_with(".toml")).unwrap_or("block.toml");
                    scratch.write(name, block);
                    scratch.ok(&format!("players --config {name}"));
                }
                ("sh", _) => printed.extend(block.replace("\\\n", "").lines().map(run)),
                ("text", _) if last_language == "sh" => {
                    assert_says(printed.last().unwrap(), &[block]);
                }
                _ => {}
            }
            last_language = language;
        }
        (scratch, printed)
    }

    #[test]
    #[ignore = "slow"]
    fn every_command_and_config_in_the_manual_works() {
        let without_ghc = pages().filter(|page| !needs_ghc(page));
        assert!(without_ghc.map(|page| follow(&page).1.len()).sum::<usize>() > 30);
    }

    #[test]
    #[ignore = "needs ghc"]
    fn the_pages_with_haskell_lead_to_both_documents() {
        let mut checked = 0;
        for page in pages().filter(|page| needs_ghc(page)) {
            let (scratch, _) = follow(&page);
            if page.ends_with("your-player.md") {
                assert_says(&scratch.read("results/mine/report.md"), &["Go out."]);
                assert_says(&scratch.read("results/mine/design.pdf"), &["%PDF"]);
                let study = scratch.read("results/mine/study.toml");
                let text = read(&page);
                let quoted = blocks(&text).into_iter().find(|(language, ..)| *language == "ini");
                assert_says(&study, &[quoted.unwrap().1]);
                checked += 1;
            }
            if page.ends_with("programs.md") {
                let report = scratch.read("results/inside/report.md");
                assert_says(
                    &report,
                    &["The tactics inside smart", "shedHeavy, inside smart", "Used by"],
                );
                assert!(!report.contains("\n> "), "it has a warning:\n{report}");
                let boxes =
                    ["1. win", "2. avoidBust", "3. highest", "4. shedHeavy", "changes the move in"];
                assert_says(&scratch.read("results/inside/design.html"), &boxes);
                checked += 1;
            }
        }
        assert_eq!(checked, 2);
    }
}

/// A command that waits for a person, or takes too long, is only parsed.
#[test]
fn commands_that_are_not_run_have_real_flags_and_haskell_is_quoted_from_the_examples() {
    let (scratch, mut parsed) = (Scratch::new(), 0);
    let haskell = ["DomsMatch", "Guards", "MyPlayers"]
        .map(|name| read(&Path::new(ROOT).join(format!("examples/bots/haskell/{name}.hs"))));
    for page in pages() {
        for (language, block, _) in blocks(&read(&page)) {
            let is_quoted = haskell.iter().any(|file| file.contains(block));
            assert!(language != "haskell" || is_quoted, "{}: {block}", page.display());
            let commands = block.lines().filter_map(|line| line.strip_prefix("pegout "));
            for command in commands.filter(|_| language == "console") {
                scratch.ok(&format!("{} --help", command.split(" > ").next().unwrap()));
                parsed += 1;
            }
        }
    }
    assert!(parsed > 5);
}

#[test]
fn every_users_page_opens_with_an_example_that_is_tested() {
    let tested = ["sh", "toml", "console", "python", "haskell", "rust"];
    for page in users_pages() {
        let text = read(&page);
        let opening =
            blocks(&text).first().map(|&(language, _, prose)| (language, prose.lines().count()));
        let has_example =
            opening.is_some_and(|(language, lines)| tested.contains(&language) && lines < 8);
        assert!(has_example, "{}", page.display());
    }
}

#[test]
fn every_command_and_flag_is_in_the_reference() {
    let page = read(&Path::new(ROOT).join("docs/commands.md"));
    let is_there =
        |name: &str| ["`", " "].iter().any(|end| page.contains(&format!("`{name}{end}")));
    for command in help::commands() {
        for name in help::flags_of(&command).iter().chain([&command]) {
            assert!(is_there(name), "docs/commands.md lacks {name}");
        }
    }
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    for page in pages().chain([Path::new(ROOT).join("CHANGELOG.md")]) {
        let text = read(&page);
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
