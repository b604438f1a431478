//! Players that are outside programs, singly and as rosters.

use std::path::PathBuf;
use std::sync::Arc;

use super::definitions::Definitions;
use super::document::{Item, Node};
use super::fields::Fields;
use crate::base::names;
use crate::engine::{Settings, Value};
use crate::plan::limits;
use crate::player::bots::{self, Entrant, Options, Pattern, Program, Source};
use crate::player::{Kind, Player, Recipe};

pub const KEYS: &[&str] =
    &["command", "haskell", "function", "include", "timeout_ms", "memory_mb", "files", "on_broken"];
const DEFAULT_TIMEOUT_MS: u64 = 1000;
const ON_BROKEN: [(&str, bool); 2] = [("stop", false), ("exclude", true)];

/// The players that a config's rosters add.
pub type Roster = Vec<Arc<Player>>;

impl Definitions {
    pub(super) fn read_program(&self, name: &str, fields: &Fields<'_>) -> Option<Player> {
        let (options, excludable) = (self.read_options(fields), read_on_broken(fields, false));
        let (node, source) = if let Some(command) = fields.get("command") {
            (command, Source::Command(read_command(command, fields)?))
        } else {
            let (file, function) =
                (fields.get("haskell")?, fields.require("function")?.text()?.into());
            (
                file,
                Source::Haskell {
                    file: file.text()?.into(),
                    function,
                    include: paths(fields, "include"),
                },
            )
        };
        self.check_speaks(node, fields);
        let program = Program::new(source, options).map_err(|cause| node.mistake(cause)).ok()?;
        Some(self.outside_player(name, program, excludable))
    }

    pub(super) fn read_rosters(&mut self, tables: Option<&Node<'_>>) -> Roster {
        let mut roster = Roster::default();
        let keys = [KEYS, &["each", "description"]].concat();
        for fields in tables
            .iter()
            .flat_map(|tables| tables.elements(limits::STUDIES))
            .filter_map(|table| table.fields(&keys))
        {
            let excludable = read_on_broken(&fields, true);
            for Entrant { mut name, program } in self.find_entrants(&fields).unwrap_or_default() {
                // A folder called `random` must not stand in for the player of that name.
                while self.player_names().iter().any(|taken| names::same(taken, &name)) {
                    name += " (roster)";
                }
                let player = program
                    .map(|program| self.outside_player(&name, program, excludable))
                    .unwrap_or_else(|reason| {
                        if !excludable {
                            fields.table.mistake(format!("{name} can't start: {reason}"));
                        }
                        self.broken.insert(name.clone(), reason);
                        Player::new(&name, Vec::new())
                    });
                let player = Arc::new(Player { description: fields.text("description"), ..player });
                self.own_players.push(player.clone());
                roster.push(player);
            }
        }
        roster
    }

    fn find_entrants(&self, fields: &Fields<'_>) -> Option<Vec<Entrant>> {
        let (key, node) = fields.one_of(&["haskell", "each"])?;
        let glob = node.text()?.into();
        let pattern = if key == "haskell" {
            fields.forbid(&["command"], "it is for a roster with `each`");
            let function = fields.get("function").and_then(Node::text).map(str::to_owned);
            Pattern::Haskell { glob, function, include: paths(fields, "include") }
        } else {
            Pattern::Command { glob, command: read_command(fields.require("command")?, fields)? }
        };
        self.check_speaks(node, fields);
        let entrants = bots::roster(&pattern, &self.read_options(fields))
            .map_err(|cause| node.mistake(cause))
            .ok()?;
        if self.own_players.len() + entrants.len() > limits::PLAYERS {
            node.mistake(format!(
                "its {} entrants take the config over the limit of {} players",
                entrants.len(),
                limits::PLAYERS
            ));
            return None;
        }
        Some(entrants)
    }

    fn read_options(&self, fields: &Fields<'_>) -> Options {
        Options {
            folder: self.folder.clone(),
            timeout_ms: fields
                .get("timeout_ms")
                .and_then(|ms| ms.int(1..=3_600_000))
                .unwrap_or(DEFAULT_TIMEOUT_MS),
            memory_mb: fields.get("memory_mb").and_then(|mb| mb.int(1..=1 << 20)),
            files: paths(fields, "files"),
        }
    }

    fn check_speaks(&self, node: &Node<'_>, fields: &Fields<'_>) {
        let game = self.game.index();
        if !game.has_protocol {
            node.mistake(format!(
                "{} has no bot protocol, so no outside program can play it",
                game.name
            ));
        } else if fields.get("haskell").is_some() && game.name != bots::HASKELL_GAME {
            node.mistake(format!("a Haskell `DomsPlayer` plays only {}", bots::HASKELL_GAME));
        }
    }

    fn outside_player(&self, name: &str, program: Program, excludable: bool) -> Player {
        let steps = self.recipes.steps(vec![Recipe::new(
            name,
            Kind::Program(Arc::new(program)),
            Settings::default(),
        )]);
        Player { excludable, is_outside: true, ..Player::new(name, steps) }
    }
}

fn read_command(node: &Node<'_>, fields: &Fields<'_>) -> Option<Vec<String>> {
    fields.forbid(&["function", "include"], "it is for `haskell`");
    if let Item::Value(Value::Text(_)) = node.item {
        let help = "no shell splits it, so write each word by itself: [\"python3\", \"my_bot.py\"]";
        node.mistake_with_help("`command` must be a list of arguments", help);
        return None;
    }
    Some(node.texts())
}

fn read_on_broken(fields: &Fields<'_>, excludable: bool) -> bool {
    fields
        .get("on_broken")
        .and_then(|node| node.choice("`on_broken` of", &ON_BROKEN))
        .unwrap_or(excludable)
}

fn paths(fields: &Fields<'_>, key: &str) -> Vec<PathBuf> {
    fields.get(key).map(Node::texts).unwrap_or_default().into_iter().map(PathBuf::from).collect()
}
