//! Players that are outside programs.

use std::collections::BTreeSet;
use std::path::PathBuf;

use itertools::Itertools;

use super::branches;
use super::definitions::Definitions;
use super::document::{Item, Node};
use super::fields::Fields;
use super::inside::Inside;
use super::rosters::{Class, adopted};
use crate::base::{limits, names};
use crate::engine::Value;
use crate::player::Player;
use crate::programs::{self, Options, Program, Source};

pub const KEYS: &[&str] = &[
    "command",
    "haskell",
    "python",
    "interpreter",
    "branches",
    "features",
    "function",
    "combine",
    "params",
    "include",
    "dir",
    "timeout_ms",
    "memory_mb",
    "in_flight",
    "files",
    "on_broken",
];
pub const SOURCES: [&str; 3] = ["command", "haskell", "python"];
const DEFAULT_TIMEOUT_MS: u64 = 1000;
const MOST_IN_FLIGHT: u64 = 1024;
const ON_BROKEN: [(&str, bool); 2] = [("stop", false), ("exclude", true)];

impl Definitions {
    pub(super) fn read_program(
        &self,
        name: &str,
        fields: &Fields<'_>,
        classes: &[Class<'_>],
    ) -> Option<Player> {
        let inside = Inside::read(fields);
        let options = self.read_options(fields, &inside);
        let (node, source) = if let Some(command) = fields.get("command") {
            (command, Source::Command(read_command(command, fields)?))
        } else if let Some(file) = fields.get("python") {
            let (function, interpreter) = read_python(fields);
            (file, Source::Python { file: file.text()?.into(), function, interpreter })
        } else {
            let file = fields.get("haskell")?;
            let function = fields.require(function_key(fields)?)?.text()?.into();
            let include = paths(fields, "include");
            (file, Source::Haskell { file: file.text()?.into(), function, include })
        };
        self.check_speaks(node, fields);
        if fields.get("haskell").is_none() {
            fields.forbid(&["include"], "it is for `haskell`, or for a roster");
        }
        let adopted = adopted(classes, &source, &options);
        let excludable = read_on_broken(fields, adopted.is_some());
        let program = self
            .program(name, adopted.unwrap_or((source, options)))
            .map_err(|cause| node.mistake(cause))
            .ok()?;
        Some(Player { excludable, ..inside.player(name, program, &self.recipes) })
    }

    pub(super) fn program(
        &self,
        name: &str,
        (source, options): (Source, Options),
    ) -> Result<Program, String> {
        let needed = self.needed.get(name).cloned().unwrap_or_default();
        Program::new(source, Options { needed, ..options })
    }

    pub(super) fn read_options(&self, fields: &Fields<'_>, inside: &Inside) -> Options {
        self.note_paths(fields, inside);
        if fields.get("tactics").is_some() {
            fields.forbid(&["branches"], "the player's `tactics` take the place of its branches");
        }
        let usual_in_flight = if fields.get("command").is_some() { 1 } else { MOST_IN_FLIGHT };
        Options {
            folder: self.folder.clone(),
            home: None,
            timeout_ms: fields.int_or("timeout_ms", 1..=3_600_000, DEFAULT_TIMEOUT_MS),
            memory_mb: fields.get("memory_mb").and_then(|mb| mb.int(1..=1 << 20)),
            in_flight: fields.int_or("in_flight", 1..=MOST_IN_FLIGHT, usual_in_flight) as usize,
            is_in_flight_open: fields.get("in_flight").is_none(),
            ignored: self.ignored.clone(),
            files: paths(fields, "files"),
            whole: inside.whole(),
            dir: fields.get("dir").and_then(Node::text).map(PathBuf::from),
            // Without pairing the deals follow from a player's text, so any edit gives other games.
            ignores_comments: self.is_paired,
            features: fields.get("features").map_or(Vec::new(), |list| self.read_features(list)),
            branches: fields.get("branches").map(branches::read),
            needed: BTreeSet::new(),
        }
    }

    fn read_features(&self, list: &Node<'_>) -> Vec<&'static str> {
        let known = || self.game.index().features.iter().map(|feature| feature.name);
        let find = |node: &Node<'_>| {
            let name = node.text()?;
            let found = known().find(|known| names::same(known, name));
            if found.is_none() {
                node.mistake_with_help(
                    format!("there is no feature `{name}`"),
                    names::hint(name, known()),
                );
            }
            found
        };
        list.elements(limits::TACTICS).iter().filter_map(find).sorted().dedup().collect()
    }

    /// Notes the files that the config names for a program, and the folders of shared code.
    fn note_paths(&self, fields: &Fields<'_>, inside: &Inside) {
        let dir = PathBuf::from(fields.text("dir"));
        let values = inside.whole().params.to_json();
        let values = values.values().filter_map(|it| it.as_str()).filter(|it| !it.is_empty());
        let named = values
            .map(|text| dir.join(text))
            .chain(paths(fields, "files"))
            .chain(paths(fields, "include"));
        let is_there = |path: &PathBuf| path.iter().count() > 0 && self.folder.join(path).exists();
        named.filter(is_there).for_each(|path| self.note_path(path));
    }

    pub(super) fn check_speaks(&self, node: &Node<'_>, fields: &Fields<'_>) {
        let game = self.game.index();
        if !game.has_protocol {
            let name = game.name;
            node.mistake(format!("{name} has no bot protocol, so no outside program can play it"));
        } else if fields.get("haskell").is_some() && game.name != programs::HASKELL_GAME {
            node.mistake(format!("a Haskell `DomsPlayer` plays only {}", programs::HASKELL_GAME));
        }
    }
}

/// The key that holds a Haskell player's expression. None, with a mistake noted, if the keys disagree.
pub(super) fn function_key(fields: &Fields<'_>) -> Option<&'static str> {
    fields.forbid(&["interpreter"], "it is for `python`");
    fields.forbid(&["features"], "a `DomsPlayer` is given no request to hold them");
    match (fields.get("tactics"), fields.get("combine")) {
        (None, None) => return Some("function"),
        (Some(_), Some(_)) => {
            fields.forbid(&["function"], "the player is `combine` applied to its `tactics`");
            return Some("combine");
        }
        (Some(tactics), None) => tactics.key_mistake(
            "a Haskell player's `tactics` need `combine`",
            r#"in place of `function`, name what makes a player from a list of them: combine = "mkPlayer""#,
        ),
        (None, Some(combine)) => combine.key_mistake(
            "`combine` needs `tactics`",
            r#"list your own, as Haskell: tactics = ["win", "majority 4"]"#,
        ),
    }
    None
}

/// The function, which may be empty, and the interpreter.
pub(super) fn read_python(fields: &Fields<'_>) -> (String, String) {
    fields.forbid(&["combine"], "it is for `haskell`");
    if fields.get("tactics").is_some() {
        fields.forbid(&["function"], "the player is its `tactics`, which narrow the moves in turn");
    }
    let interpreter = fields.get("interpreter").and_then(Node::text);
    (
        fields.text("function").trim().into(),
        interpreter.unwrap_or(programs::USUAL_INTERPRETER).into(),
    )
}

pub(super) fn read_command(node: &Node<'_>, fields: &Fields<'_>) -> Option<Vec<String>> {
    fields.forbid(&["combine"], "it is for `haskell`");
    fields.forbid(&["function", "branches"], "it is for `haskell` or `python`");
    fields.forbid(&["interpreter"], "it is for `python`");
    read_words(node)
}

pub(super) fn read_words(node: &Node<'_>) -> Option<Vec<String>> {
    if let Item::Value(Value::Text(_)) = node.item {
        let help = "no shell splits it, so write each word by itself: [\"python3\", \"my_bot.py\"]";
        node.mistake_with_help("`command` must be a list of arguments", help);
        return None;
    }
    Some(node.texts())
}

pub(super) fn read_on_broken(fields: &Fields<'_>, excludable: bool) -> bool {
    let given = fields.get("on_broken");
    given.and_then(|node| node.choice("`on_broken` of", &ON_BROKEN)).unwrap_or(excludable)
}

pub(super) fn paths(fields: &Fields<'_>, key: &str) -> Vec<PathBuf> {
    fields.get(key).map(Node::texts).unwrap_or_default().into_iter().map(PathBuf::from).collect()
}
