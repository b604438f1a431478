//! The crate keeps to the layers that `docs/dev/design.md` draws.

use std::path::{Path, PathBuf};

fn sources(folder: &Path) -> Vec<PathBuf> {
    let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let paths = paths.filter(|path| path.file_stem().is_none_or(|stem| stem != "tests"));
    let paths = paths.flat_map(|path| if path.is_dir() { sources(&path) } else { vec![path] });
    paths.filter(|path| path.extension().is_some_and(|it| it == "rs")).collect()
}

#[test]
fn each_part_uses_only_the_rows_below_it() {
    let drawing = include_str!("../../docs/dev/design.md").split("```text\n").nth(1).unwrap();
    let rows: Vec<Vec<_>> = drawing
        .lines()
        .take_while(|line| *line != "```")
        .map(|row| row.split_whitespace().map_while(|word| word.strip_suffix('/')).collect())
        .collect();
    let row_of = |part: &str| rows.iter().position(|row| row.contains(&part));
    let parts = Path::new(env!("CARGO_MANIFEST_DIR")).join("src").read_dir().unwrap();
    for folder in parts.map(|entry| entry.unwrap().path()).filter(|path| path.is_dir()) {
        let part = folder.file_name().unwrap().to_str().unwrap();
        let row = row_of(part).unwrap_or_else(|| panic!("the drawing lacks {part}"));
        for file in sources(&folder) {
            let text = std::fs::read_to_string(&file).unwrap();
            let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap().lines();
            let code = code.filter(|line| !line.trim_start().starts_with("//"));
            for path in code.flat_map(|line| line.split("crate::").skip(1)) {
                let used = path.split(|letter: char| !letter.is_alphabetic()).next().unwrap();
                assert!(used == part || row_of(used) > Some(row), "{} uses {used}", file.display());
                let may_know_games = ["ui", "run", "games"].contains(&part);
                assert!(used != "games" || may_know_games, "{} knows a game", file.display());
            }
        }
    }
}

/// So that a kind can be read, added or removed by itself.
#[test]
fn a_kind_of_study_uses_no_other() {
    let studies = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/studies");
    let folders = studies.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let folders: Vec<_> = folders.filter(|path| path.is_dir()).collect();
    let name = |folder: &Path| folder.file_name().unwrap().to_str().unwrap().to_owned();
    assert!(folders.len() > 7);
    for folder in &folders {
        for file in sources(folder) {
            let text = std::fs::read_to_string(&file).unwrap();
            for path in text.split("crate::studies::").skip(1) {
                let used = path.split(|letter: char| !letter.is_alphabetic()).next().unwrap();
                assert!(used == "common" || used == name(folder), "{} uses {used}", file.display());
            }
            let siblings = folders.iter().map(|it| name(it)).filter(|it| it != "common");
            let mut paths = siblings.map(|sibling| format!("super::{sibling}::"));
            assert!(!paths.any(|path| text.contains(&path)), "{}", file.display());
        }
    }
}
