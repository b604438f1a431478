//! A player as a config would define it, for the user to paste.

use std::sync::Arc;

use toml::{Table, Value as Toml};

use super::{Kind, Player, Recipes, Step};
use crate::engine::Settings;

impl Recipes {
    /// The whole table of a list of tactics.
    pub fn list_as_toml(&self, player: &Player) -> String {
        let line = |step: &Arc<Step>| format!("  {},\n", self.entry(step));
        let entries: String = player.steps.iter().map(line).collect();
        format!("{}tactics = [\n{entries}]", heading(&player.name))
    }

    /// The whole table of a program, given the lines of its other keys. An entrant of a roster has none.
    pub fn program_as_toml(&self, player: &Player, other_keys: Option<&str>) -> String {
        let params = Toml::from(table_of(&self.of(&player.asked()[0]).settings));
        match other_keys {
            Some(lines) => format!("{}{lines}params = {params}", heading(&player.name)),
            None => format!("params = {params}"),
        }
    }

    fn entry(&self, step: &Step) -> Toml {
        let recipe = self.of(step);
        let key = if matches!(recipe.kind, Kind::Player(_)) { "player" } else { "use" };
        let mut entry = Table::from_iter([(key.into(), recipe.name.as_str().into())]);
        entry.extend(table_of(&recipe.settings));
        // A file that isn't given has an empty name.
        entry.retain(|_, value| value.as_str() != Some(""));
        entry.extend(recipe.when.as_ref().map(|when| ("when".into(), when.text().into())));
        if entry.len() == 1 && key == "use" { recipe.name.as_str().into() } else { entry.into() }
    }
}

/// As `[players.NAME]`, in quotes if the name needs them.
fn heading(name: &str) -> String {
    let holding = |key: &str, inner: Table| Table::from_iter([(key.into(), inner.into())]);
    holding("players", holding(name, Table::new())).to_string()
}

fn table_of(settings: &Settings) -> Table {
    settings.iter().map(|(name, value)| (name.into(), value.to_toml())).collect()
}
