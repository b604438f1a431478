//! `[players.NAME]`.

use std::sync::Arc;

use super::definitions::Definitions;
use super::document::{Item, Node};
use super::entries::Entry;
use super::fields::Fields;
use super::programs;
use super::rosters::Class;
use crate::base::{limits, names};
use crate::player::Player;

const LONGEST_NAME: usize = 200;

/// A list of tactics that may still wait for the players that are its steps.
struct Pending<'a> {
    index: usize,
    list: &'a Node<'a>,
    entries: Vec<Entry<'a>>,
}

impl Definitions {
    /// Reads `[players]` and the rosters, and gives the rosters' players.
    pub fn read_players<'a>(&mut self, config: &Fields<'a>) -> Vec<Arc<Player>> {
        let tables = config.get("players").and_then(|players| {
            if let Item::List(_) = players.item {
                players.mistake_with_help(
                    "players are defined as [players.NAME]",
                    "a list of who takes part goes under [tournament]",
                );
                return None;
            }
            players.entries()
        });
        let tables = tables.unwrap_or_default();
        if let Some(extra) = tables.get(limits::WRITTEN_OUT) {
            let (count, limit) = (tables.len(), limits::WRITTEN_OUT);
            extra.mistake(format!("there are {count} players; the limit is {limit}"));
        }
        let (mut pending, classes) = (Vec::new(), self.read_classes(config.get("roster")));
        for table in tables.iter().take(limits::WRITTEN_OUT) {
            let player = self.read_player(table, &classes, &mut pending);
            if player.is_program() {
                self.program_keys.insert(player.name.clone(), lasting_keys(table));
            }
            self.own_players.push(Arc::new(player));
        }
        let roster = self.enter(&classes);
        self.resolve_lists(pending);
        roster
    }

    /// The player whole if it is a program. A list of tactics is left for later.
    fn read_player<'a>(
        &self,
        table: &'a Node<'a>,
        classes: &[Class<'_>],
        pending: &mut Vec<Pending<'a>>,
    ) -> Player {
        let name = &table.key;
        let is_too_long = name.chars().count() > LONGEST_NAME;
        if name.trim().is_empty() || name.contains(char::is_control) || is_too_long {
            let help = format!("a name is 1 to {LONGEST_NAME} characters on one line");
            table.key_mistake("this can't be a player's name", help);
        }
        let mut player = Player::new(name, Vec::new());
        let keys = [&["description", "tactics"], programs::KEYS].concat();
        let Some(fields) = table.fields(&keys) else { return player };
        if let Some(referee) = &self.referee {
            let player = self.read_seated(referee, name, &fields).unwrap_or(player);
            return Player { description: fields.text("description"), ..player };
        }
        // Beside a program, `tactics` are its own.
        let is_program = programs::SOURCES.iter().any(|key| fields.get(key).is_some());
        let kinds: &[_] = if is_program {
            &programs::SOURCES
        } else {
            &["tactics", "command", "haskell", "python"]
        };
        match fields.one_of(kinds) {
            Some(("tactics", list)) => {
                fields.forbid(
                    programs::KEYS,
                    "it is for a player with `command`, `haskell` or `python`",
                );
                let index = self.own_players.len();
                pending.push(Pending { index, list, entries: Entry::read_list(list) });
            }
            Some(_) => player = self.read_program(name, &fields, classes).unwrap_or(player),
            None => {}
        }
        Player { description: fields.text("description"), ..player }
    }

    /// Gives the lists their steps, each after the players that it uses.
    fn resolve_lists(&mut self, mut pending: Vec<Pending<'_>>) {
        while let Some(ready) = pending.iter().position(|list| !self.waits(list, &pending)) {
            let Pending { index, list, entries } = pending.remove(ready);
            let steps = self.read_steps(list, &entries);
            Arc::make_mut(&mut self.own_players[index]).steps = steps;
        }
        for Pending { index, list, .. } in pending {
            let name = &self.own_players[index].name;
            list.mistake(format!(
                "`{name}` can't be built: players are steps of each other in a circle"
            ));
        }
    }

    /// Whether a list names a player that is still pending.
    fn waits(&self, list: &Pending<'_>, pending: &[Pending<'_>]) -> bool {
        let is_player =
            |entry: &&Entry<'_>| entry.is_player || self.find_tactic(&entry.name).is_none();
        list.entries.iter().filter(is_player).any(|entry| {
            pending.iter().any(|it| names::same(&self.own_players[it.index].name, &entry.name))
        })
    }
}

/// The lines of a program's table that a tuned copy of it has too.
fn lasting_keys(table: &Node<'_>) -> String {
    let lasts =
        |node: &&Node<'_>| !["params", "description"].iter().any(|it| names::same(it, &node.key));
    let line = |node: &Node<'_>| Some(format!("{} = {}\n", node.key.trim(), node.to_toml()?));
    table.entries().unwrap_or_default().iter().filter(lasts).filter_map(line).collect()
}
