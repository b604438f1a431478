//! What GHC's complaints mean for the user.

use std::path::Path;

use itertools::Itertools;

use crate::base::escape::printable;

const LINES_SHOWN: usize = 30;

/// Modules that players often import: the start of the name, the package, and Debian's name for it.
const PACKAGES: [(&str, &str, &str); 7] = [
    ("System.Random.Shuffle", "random-shuffle", "random-shuffle"),
    ("System.Random", "random", "random"),
    ("Control.Monad.Random", "MonadRandom", "monadrandom"),
    ("Data.List.Split", "split", "split"),
    ("Data.Vector", "vector", "vector"),
    ("Test.QuickCheck", "QuickCheck", "quickcheck2"),
    ("Test.HUnit", "HUnit", "hunit"),
];

/// Whether only an edit can cure the errors, and not, say, a package or more disk space.
pub fn is_in_the_code(log: &str) -> bool {
    let is_located = |line: &str| {
        line.split_once(": error").is_some_and(|(location, _)| {
            location.ends_with(|last: char| last.is_ascii_digit() || last == ')')
        })
    };
    log.lines().any(is_located) && missing_module(log).is_none()
}

/// The installed packages that an import needs but that GHC's environment hides, as the one written
/// by `cabal install --lib` hides most of those that come with GHC.
pub fn hidden_packages(log: &str) -> impl Iterator<Item = &str> {
    log.split("member of the hidden package ").skip(1).filter_map(first_name)
}

fn missing_module(log: &str) -> Option<&str> {
    let signs = ["Could not find module ", "Could not load module "];
    first_name(signs.into_iter().find_map(|sign| log.split_once(sign))?.1)
}

/// The first word of a text, without the quotes that GHC puts around a name.
fn first_name(text: &str) -> Option<&str> {
    Some(text.split_whitespace().next()?.trim_matches(|letter: char| !letter.is_alphanumeric()))
}

pub fn explain(file: &Path, log: &str) -> String {
    let is_in = |location: &str| log.trim_start().starts_with(&format!("{location}:"));
    let advice = match missing_module(log) {
        Some(module) => match PACKAGES.iter().find(|(start, ..)| module.starts_with(start)) {
            Some((_, package, debian)) => format!(
                ": it needs the package `{package}`; install that with `cabal install --lib {package}`, \
                 or on Debian and Ubuntu with `apt install libghc-{debian}-dev`"
            ),
            None => format!(
                ": it needs the module {module}; put its file beside the player or in a folder \
                 that `include` names, or install its package with `cabal install --lib`"
            ),
        },
        None if is_in("tactics") => ": look at the config's `tactics`".into(),
        None if is_in("combine") => ": look at the config's `combine`".into(),
        None if is_in("pegout's adapter") => ": the type of a player, or of what `combine` gives, must be \
            `Hand -> Board -> Player -> Scores -> (Domino, End)`, or `Hand -> [Domino] -> (Domino, End)` \
            where the board is a list"
            .into(),
        None => String::new(),
    };
    let log = printable(log);
    let more = log.trim().lines().nth(LINES_SHOWN).map(|_| "…");
    let shown = log.trim().lines().take(LINES_SHOWN).chain(more).join("\n");
    format!("{} doesn't compile{advice}\n{shown}", file.display())
}
