//! The program as a value: the games that it knows.

use std::sync::Arc;

use crate::engine::{Catalogue, Game};
use crate::games::{fives_and_threes, tic_tac_toe, trains};
use crate::id::Id;
use crate::input::names;
use crate::runner::{AnyGame, Arena};

/// Raise this when dealing, luck, the rules of a built-in game or the meaning of an expression
/// change, so that stored results are played again. A single tactic has [`Entry::revision`].
///
/// [`Entry::revision`]: crate::Entry::revision
const ENGINE_REVISION: u32 = 1;

/// The whole program. Give it catalogues of your own, and they get every command, study and report.
///
/// ```no_run
/// use pegout::{Pegout, games::fives_and_threes};
///
/// fn main() -> std::process::ExitCode {
///     let catalogue = fives_and_threes::catalogue().player("mine", "my best yet", "win,highest");
///     Pegout::new().game(catalogue).main()
/// }
/// ```
pub struct Pegout {
    /// The first is the default.
    games: Vec<Arc<dyn AnyGame>>,
    is_extended: bool,
}

impl Pegout {
    /// The program with its three games.
    pub fn new() -> Self {
        let games: Vec<Arc<dyn AnyGame>> = vec![
            Arc::new(Arena::new(fives_and_threes::catalogue())),
            Arc::new(Arena::new(trains::catalogue())),
            Arc::new(Arena::new(tic_tac_toe::catalogue())),
        ];
        Self { games, is_extended: false }
    }

    /// Adds a game, or replaces the catalogue of one that is there. It becomes the default game.
    ///
    /// Stored results are then reused only by the very same executable, since nothing else can show
    /// that your code is unchanged.
    #[must_use]
    pub fn game<G: Game>(mut self, catalogue: Catalogue<G>) -> Self {
        self.games.retain(|game| game.index().name != G::NAME);
        self.games.insert(0, Arc::new(Arena::new(catalogue)));
        self.is_extended = true;
        self
    }

    pub(crate) fn games(&self) -> &[Arc<dyn AnyGame>] {
        &self.games
    }

    /// A game by name, or else a hint.
    pub(crate) fn find_game(&self, name: &str) -> Result<&Arc<dyn AnyGame>, String> {
        let found = self.games.iter().find(|game| names::same(game.index().name, name));
        found.ok_or_else(|| names::hint(name, self.games.iter().map(|game| game.index().name)))
    }

    /// Stands for the code that plays the games.
    pub(crate) fn engine(&self) -> Id {
        let executable =
            self.is_extended.then(|| match std::env::current_exe().and_then(std::fs::read) {
                Ok(bytes) => Id::of_bytes(&bytes),
                // With no way to tell, nothing stored may be trusted.
                Err(_) => Id::of(&std::time::SystemTime::now()),
            });
        Id::of(&(ENGINE_REVISION, executable))
    }

    /// What the user types to run this program.
    pub(crate) fn program_name(&self) -> String {
        let executable = std::env::current_exe().ok().filter(|_| self.is_extended);
        let name = executable.and_then(|path| Some(path.file_stem()?.to_str()?.to_owned()));
        name.unwrap_or_else(|| "pegout".into())
    }
}

impl Default for Pegout {
    fn default() -> Self {
        Self::new()
    }
}
