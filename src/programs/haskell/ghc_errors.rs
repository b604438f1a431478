//! What GHC's complaints mean for the user.

use std::path::Path;

use itertools::Itertools;

use crate::base::escape::printable;

const LINES_SHOWN: usize = 30;
const NO_PLAYER: &str = "the player, or what `combine` gives, has another type than \
    `Hand -> Board -> Player -> Scores -> (Domino, End)`, or `Hand -> [Domino] -> (Domino, End)` \
    where the board is a list";
/// A line with one of these is about our code, which the user has never seen.
const ADAPTER_NAMES: [&str; 6] = ["pegout'", "pick'", "asker", "‘reply’", "IsMove", "ghc-prim"];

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
    log.lines().any(is_located) && missing_module(log).is_none() && machine_failure(log).is_none()
}

/// The line which shows that the machine failed, or one of the tools that GHC calls. GHC lays those
/// at the first line of a file, as if they were errors in it.
pub fn machine_failure(log: &str) -> Option<&str> {
    const SHORTAGES: [&str; 9] = [
        "No space left",
        "quota exceeded",
        "resource exhausted",
        "out of memory",
        "Cannot allocate memory",
        "Input/output error",
        "Too many open files",
        "temporarily unavailable",
        "File too large",
    ];
    // A line with a bar in its margin quotes the user's own code.
    let is_quoted = |line: &&str| {
        line.trim_start_matches(|it: char| it.is_ascii_digit() || it == ' ').starts_with('|')
    };
    let lines = || log.lines().filter(|line| !is_quoted(line) && !line.contains('"'));
    let is_of_tool = |line: &&str| {
        ["phase `Assembler'", "phase `Linker'", "phase `C Compiler'"]
            .iter()
            .any(|it| line.contains(it))
    };
    let shortage = lines().find(|line| SHORTAGES.iter().any(|sign| line.contains(sign)));
    shortage.or_else(|| lines().find(is_of_tool).filter(|_| !log.contains("undefined reference")))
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
    if is_in("pegout's adapter") && missing_module(log).is_none() {
        return format!("{} compiles, but {NO_PLAYER}{}", file.display(), mismatch(log));
    }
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
        None => String::new(),
    };
    let headline = match ["tactics", "combine"].into_iter().find(|key| is_in(key)) {
        Some(key) => format!("the config's `{key}` doesn't fit {}", file.display()),
        None => format!("{} doesn't compile{advice}", file.display()),
    };
    let log = printable(log);
    let more = log.trim().lines().nth(LINES_SHOWN).map(|_| "…");
    let own = log.trim().lines().filter(|line| !ADAPTER_NAMES.iter().any(|it| line.contains(it)));
    format!("{headline}\n{}", own.take(LINES_SHOWN).chain(more).join("\n"))
}

/// GHC's words on the types that differ, without those on where in the adapter it met them.
fn mismatch(log: &str) -> String {
    let log = printable(log);
    let is_of_types =
        |line: &&str| !line.contains("• In ") && !ADAPTER_NAMES.iter().any(|it| line.contains(it));
    let lines = log.trim().lines().skip(1).take_while(is_of_types).take(LINES_SHOWN);
    lines.map(|line| format!("\n{line}")).collect()
}
