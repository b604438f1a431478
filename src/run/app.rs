//! The program as a value: the games that it knows.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use super::config::Config;
use super::{Match, MatchResult, Run, RunResult, execution, single_match};
use crate::base::error::Result;
use crate::config::{Definitions, Overrides};
use crate::engine::{Catalogue, Game, GameList, Indexed};
use crate::games::{fives_and_threes, tic_tac_toe, trains};
use crate::runner::{ErasedGame, Observer, Runner};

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
    games: GameList,
    /// The same games by name, as the runner plays them.
    playable: HashMap<&'static str, Arc<dyn ErasedGame>>,
}

impl Pegout {
    /// The program with its three games.
    pub fn new() -> Self {
        Self { games: GameList::default(), playable: HashMap::new() }
            .with(tic_tac_toe::catalogue())
            .with(trains::catalogue())
            .with(fives_and_threes::catalogue())
    }

    /// Adds a game, or replaces the catalogue of one that is there. It becomes the default game.
    ///
    /// Stored results are then reused only by the very same executable, since nothing else can show
    /// that your code is unchanged.
    #[must_use]
    pub fn game<G: Game>(mut self, catalogue: Catalogue<G>) -> Self {
        self.games.is_extended = true;
        self.with(catalogue)
    }

    /// Plays a match.
    ///
    /// # Errors
    /// For an unknown name, a bad config, or an outside program that can't start or keeps failing.
    pub fn play(&self, wanted: &Match) -> Result<MatchResult> {
        single_match::play(self, wanted, None, &Observer::default())
    }

    /// Plays everything that a config asks for. Any number of threads may each do so at once.
    ///
    /// # Errors
    /// [`Error::Config`](crate::Error::Config) with every mistake in the config, before any game is played;
    /// [`Error::Interrupted`](crate::Error::Interrupted) once the run's stop is requested; and
    /// whatever else would stop `pegout run`.
    pub fn execute(&self, run: &Run) -> Result<RunResult> {
        execution::whole(self, run)
    }

    fn with<G: Game>(mut self, catalogue: Catalogue<G>) -> Self {
        let game = Arc::new(Indexed::new(catalogue));
        self.games.put_first(game.clone());
        self.playable.insert(G::NAME, game);
        self
    }

    pub(crate) fn games(&self) -> &GameList {
        &self.games
    }

    /// What the config that `--config` names defines, or else just what the game does.
    pub(crate) fn definitions(
        &self,
        config: Option<&Path>,
        overrides: Overrides<'_>,
    ) -> Result<Definitions> {
        Config::load(&self.games, config, overrides).map(|config| config.definitions)
    }

    /// The game that some definitions are for.
    pub(crate) fn playable(&self, definitions: &Definitions) -> Arc<dyn ErasedGame> {
        match &definitions.referee {
            Some(referee) => Arc::new(referee.clone()),
            None => self.playable[definitions.game.index().name].clone(),
        }
    }

    /// With no count of threads, one for each core.
    pub(super) fn runner(
        &self,
        definitions: &Definitions,
        threads: Option<usize>,
        observer: &Observer,
    ) -> Result<Runner> {
        let game = self.playable(definitions);
        Runner::new(&*game, definitions.recipes.clone(), threads, observer.clone())
    }

    /// What the user types to run this program.
    pub(crate) fn program_name(&self) -> String {
        let executable = std::env::current_exe().ok().filter(|_| self.games.is_extended);
        let name = executable.and_then(|path| Some(path.file_stem()?.to_str()?.to_owned()));
        name.unwrap_or_else(|| "pegout".into())
    }
}

impl Default for Pegout {
    fn default() -> Self {
        Self::new()
    }
}
