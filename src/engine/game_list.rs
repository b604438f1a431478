//! The games that a program knows, with their types erased.

use std::any::Any;
use std::sync::Arc;

use super::{Catalogue, Game, Index, Replay, Settings};
use crate::base::id::Id;
use crate::base::names;

/// Raise this when dealing, luck, the rules of a built-in game or the meaning of an expression
/// change, so that stored results are played again. A single tactic has [`Entry::revision`].
///
/// [`Entry::revision`]: crate::Entry::revision
pub(crate) const ENGINE_REVISION: u32 = 1;

#[derive(Clone, Default)]
pub(crate) struct GameList {
    /// The first is the default.
    games: Vec<Arc<dyn AnyCatalogue>>,
    /// Whether it holds a user's own code.
    pub is_extended: bool,
}

impl GameList {
    /// Makes a game the default, in place of any of the same name.
    pub fn put_first(&mut self, game: Arc<dyn AnyCatalogue>) {
        self.games.retain(|other| other.index().name != game.index().name);
        self.games.insert(0, game);
    }

    pub fn default_game(&self) -> &Arc<dyn AnyCatalogue> {
        &self.games[0]
    }

    pub fn names(&self) -> impl Iterator<Item = &'static str> {
        self.games.iter().map(|game| game.index().name)
    }

    /// A game by name, or else a hint.
    pub fn find_or_hint(&self, name: &str) -> Result<&Arc<dyn AnyCatalogue>, String> {
        let found = self.games.iter().find(|game| names::same(game.index().name, name));
        found.ok_or_else(|| names::hint(name, self.names()))
    }

    /// A game by name, or else a whole message.
    pub fn find(&self, name: &str) -> Result<&Arc<dyn AnyCatalogue>, String> {
        self.find_or_hint(name).map_err(|hint| format!("there is no game `{name}`; {hint}"))
    }

    /// Stands for the code that plays the games.
    pub fn engine(&self) -> Id {
        let executable =
            self.is_extended.then(|| match std::env::current_exe().and_then(std::fs::read) {
                Ok(bytes) => Id::of_bytes(&bytes),
                // With no way to tell, nothing stored may be trusted.
                Err(_) => Id::of(&std::time::SystemTime::now()),
            });
        Id::of(&(ENGINE_REVISION, executable))
    }
}

/// What can be known and checked of a game without its types. Playing it takes the runner.
pub(crate) trait AnyCatalogue: Any + Send + Sync {
    fn index(&self) -> &Index;

    /// Whether the rules go together.
    fn check_rules(&self, rules: &Settings) -> Result<(), String>;

    /// Whether a tactic of the catalogue can be built so, and its warning if it has one.
    fn check_tactic(
        &self,
        rules: &Settings,
        name: &str,
        values: &Settings,
    ) -> Result<Option<String>, String>;

    /// Goes through one line of a record file. `rules` are for a record that carries none.
    fn replay(&self, rules: &Settings, line: &str) -> serde_json::Result<Replay>;
}

impl dyn AnyCatalogue {
    /// The catalogue with its types back, if this game is `G`.
    pub fn catalogue<G: Game>(&self) -> Option<&Arc<Catalogue<G>>> {
        (self as &dyn Any).downcast_ref::<Indexed<G>>().map(|indexed| &indexed.catalogue)
    }
}

/// The catalogue of any game that a referee plays.
pub(crate) struct Refereed(pub Index);

impl AnyCatalogue for Refereed {
    fn index(&self) -> &Index {
        &self.0
    }

    /// Only the referee can tell, once it is asked to play.
    fn check_rules(&self, _: &Settings) -> Result<(), String> {
        Ok(())
    }

    fn check_tactic(
        &self,
        _: &Settings,
        name: &str,
        _: &Settings,
    ) -> Result<Option<String>, String> {
        Err(format!("there is no tactic `{name}`"))
    }

    fn replay(&self, _: &Settings, _: &str) -> serde_json::Result<Replay> {
        Err(serde::de::Error::custom("a referee's games have no records"))
    }
}

/// A catalogue that is complete, with its index.
pub(crate) struct Indexed<G: Game> {
    pub catalogue: Arc<Catalogue<G>>,
    index: Index,
}

impl<G: Game> Indexed<G> {
    pub fn new(catalogue: Catalogue<G>) -> Self {
        Self { index: catalogue.index(), catalogue: Arc::new(catalogue) }
    }
}

impl<G: Game> AnyCatalogue for Indexed<G> {
    fn index(&self) -> &Index {
        &self.index
    }

    fn check_rules(&self, rules: &Settings) -> Result<(), String> {
        G::new(rules).map(drop)
    }

    fn check_tactic(
        &self,
        rules: &Settings,
        name: &str,
        values: &Settings,
    ) -> Result<Option<String>, String> {
        let entry =
            self.catalogue.entry(name).ok_or_else(|| format!("there is no tactic `{name}`"))?;
        let game = G::new(rules)?;
        (entry.build)(&game, values)?;
        Ok((entry.warn)(&game, values))
    }

    fn replay(&self, rules: &Settings, line: &str) -> serde_json::Result<Replay> {
        self.catalogue.replay(rules, line, &mut |_, _, _| {})
    }
}
