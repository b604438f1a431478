//! Starting our own referee. Its code is part of this program, so no package need be installed.

use serde_json::{Value as Json, json};

use super::PythonGame;
use crate::engine::IS_SHARING_OFF;
use crate::programs::Options;

/// Raise this when its luck or its play changes, so that stored results are played again.
pub const REVISION: u32 = 1;

macro_rules! source {
    ($name:literal) => {
        include_str!(concat!("../../../python/pegout/_referee/", $name, ".py"))
    };
}

macro_rules! modules {
    ($($name:literal),*) => { &[$(($name, source!($name))),*] };
}

pub const BOOT: &str = source!("boot");
const MODULES: &[(&str, &str)] = modules![
    "checking",
    "clock",
    "copying",
    "errors",
    "explaining",
    "games",
    "loading",
    "luck",
    "main",
    "match",
    "memory",
    "moves",
    "openspiel",
    "pettingzoo",
    "players",
    "reading",
    "referee",
    "sharing",
    "signatures",
    "switches",
    "table",
    "watching"
];

/// The modules are sent as input, since they are too long for a command line on Windows.
pub fn first_line(game: &PythonGame, Options { folder, timeout_ms, .. }: &Options) -> String {
    let whole = |file| folder.join::<&std::path::PathBuf>(file).to_string_lossy().into_owned();
    let game = match game {
        PythonGame::Class(file, name) => json!({ "python": whole(file), "class": name }),
        PythonGame::Match(file, name) => json!({ "python": whole(file), "match": name }),
        PythonGame::OpenSpiel(name) => json!({ "openspiel": name }),
        PythonGame::PettingZoo(name) => json!({ "pettingzoo": name }),
    };
    let (modules, shares) = (MODULES.iter().copied().collect::<Json>(), !*IS_SHARING_OFF);
    let line =
        json!({ "modules": modules, "timeout_ms": timeout_ms, "shares": shares, "game": game });
    format!("{line}\n")
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use crate::programs::files::{entries, stem};

    #[test]
    fn every_module_is_sent() {
        let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/python/pegout/_referee");
        let files: BTreeSet<_> = entries(folder.as_ref()).iter().map(|file| stem(file)).collect();
        let sent = super::MODULES.iter().map(|it| it.0).chain(["boot", "__init__"]);
        assert_eq!(files, sent.map(String::from).collect());
    }
}
