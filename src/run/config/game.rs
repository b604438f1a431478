//! A config's game and its rules, on which all its other names depend.

use std::path::PathBuf;
use std::sync::Arc;

use crate::base::error::{Error, Result};
use crate::base::notes::files_named_in;
use crate::config::{Definitions, Fields, Item, Overrides, Source, referee, rules};
use crate::engine::{AnyCatalogue, GameList, Index, Refereed};
use crate::programs::{self, Options};

pub const NO_RANDOM_MOVES: &str =
    "the game is played whole by its referee, so pegout can't make its moves";

/// What the game itself defines. None, with a mistake noted, if there is no such game.
pub fn read(
    games: &GameList,
    fields: &Fields<'_>,
    source: &Source,
    overrides: Overrides<'_>,
) -> Result<Option<Definitions>> {
    let own = fields.get("game").filter(|node| matches!(node.item, Item::Table(_)));
    let game: Option<Arc<dyn AnyCatalogue>> = match own {
        Some(_) => Some(Arc::new(Refereed(Index::of_referee()))),
        None => choose_game(games, fields, overrides.game)?,
    };
    let Some(game) = game else { return Ok(None) };
    let rules = Arc::new(rules::read(&*game, fields.get("rules"), overrides.rules)?);
    let mut definitions = Definitions::new(game, rules, source.folder.clone());
    definitions.ignored = pegouts_own(source).into();
    let Some(table) = own else { return Ok(Some(definitions)) };

    if let Some(asked) = overrides.game {
        table.mistake(format!("the config is for a game of its own, and not for {asked}"));
    }
    if let Some(roster) = fields.get("roster") {
        let help = "its entrants would share the referee's process; list those that you trust under [players]";
        roster.key_mistake("a roster can't play a game of your own", help);
    }
    fields.forbid(
        &["tactics"],
        "expressions are for the built-in games; write a tactic as a function",
    );
    let (folder, ignored) = (source.folder.clone(), definitions.ignored.clone());
    let options = Options { folder, ignored, ..Options::default() };
    let Some(referee) = referee::read(table, &definitions.rules, options)? else { return Ok(None) };
    if !referee.seating().shows_moves {
        fields.forbid(&["random_moves"], NO_RANDOM_MOVES);
    }
    definitions.referee = Some(Arc::new(referee));
    Ok(Some(definitions))
}

/// The config, its notes, the cache, and any file that our output is sent to.
fn pegouts_own(source: &Source) -> Vec<PathBuf> {
    let others = [&source.origin, "/dev/stdout", "/dev/stderr"].map(PathBuf::from);
    let others = others.into_iter().chain(programs::cache());
    // A cache that is yet to be made has no real path of its own.
    let real = |path: PathBuf| {
        path.canonicalize()
            .ok()
            .or_else(|| Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?)))
    };
    files_named_in(&source.text, &source.folder)
        .into_iter()
        .flatten()
        .chain(others.filter_map(real))
        .collect()
}

/// None, with a mistake noted, if the config names a game that doesn't exist.
fn choose_game(
    games: &GameList,
    fields: &Fields<'_>,
    asked: Option<&str>,
) -> Result<Option<Arc<dyn AnyCatalogue>>> {
    let asked = asked.map(|name| games.find(name).map_err(Error::Input)).transpose()?;
    let Some(node) = fields.get("game") else {
        return Ok(Some(asked.unwrap_or(games.default_game()).clone()));
    };
    let Some(name) = node.text() else { return Ok(None) };
    match games.find_or_hint(name) {
        Ok(game) if asked.is_none_or(|asked| Arc::ptr_eq(asked, game)) => {
            return Ok(Some(game.clone()));
        }
        Ok(_) => node.mistake(format!("the config is for {name}, which is not the game asked for")),
        Err(hint) => node.mistake_with_help(format!("there is no game `{name}`"), hint),
    }
    Ok(None)
}
