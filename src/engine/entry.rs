//! A tactic's line in a catalogue.

use super::{BatchTactic, Game, Param, Settings, Tactic};

type Build<G> = Box<dyn Fn(&G, &Settings) -> Result<Box<dyn BatchTactic<G>>, String> + Send + Sync>;

/// A tactic with the name, words and parameters that configs and reports know it by.
pub struct Entry<G: Game> {
    pub(crate) info: TacticInfo,
    pub(crate) build: Build<G>,
    pub(crate) warn: fn(&G, &Settings) -> Option<String>,
}

/// The part of an [`Entry`] that doesn't depend on the game's types.
#[derive(Clone, Debug)]
pub(crate) struct TacticInfo {
    pub name: &'static str,
    pub keeps: &'static str,
    pub situation: &'static str,
    pub params: Vec<Param>,
    pub revision: u32,
    pub is_slow: bool,
}

impl<G: Game> Entry<G> {
    /// A tactic with no parameters. `keeps` completes the sentence "It keeps …".
    pub fn new(
        name: &'static str,
        keeps: &'static str,
        tactic: impl Tactic<G> + Clone + Sync + 'static,
    ) -> Self {
        Self::with_params(name, keeps, &[], move |_, _| Ok(tactic.clone()))
    }

    /// A tactic that each worker builds from the rules and the values of its parameters.
    ///
    /// It is also built once before play, when an error is shown as a mistake in the config.
    pub fn with_params<T: Tactic<G> + 'static>(
        name: &'static str,
        keeps: &'static str,
        params: &[Param],
        build: impl Fn(&G, &Settings) -> Result<T, String> + Send + Sync + 'static,
    ) -> Self {
        Self {
            info: TacticInfo {
                name,
                keeps,
                situation: "",
                params: params.to_vec(),
                revision: 0,
                is_slow: false,
            },
            build: Box::new(move |game, settings| Ok(Box::new(build(game, settings)?))),
            warn: |_, _| None,
        }
    }

    /// Says when the tactic applies, for the design document. It completes "When …".
    #[must_use]
    pub fn when(mut self, situation: &'static str) -> Self {
        self.info.situation = situation;
        self
    }

    /// Adds a check that can warn the user, before play, of rules or values that suit it badly.
    #[must_use]
    pub fn warning(mut self, warn: fn(&G, &Settings) -> Option<String>) -> Self {
        self.warn = warn;
        self
    }

    /// Marks a search, a network or a whole player, which takes longer than a rule of thumb and
    /// settles nearly every turn. A review never suggests adding it, and studies of its players
    /// default to fewer games.
    #[must_use]
    pub fn slow(mut self) -> Self {
        self.info.is_slow = true;
        self
    }

    /// Marks a change in what the tactic keeps, so that stored results are played again.
    #[must_use]
    pub fn revision(mut self, revision: u32) -> Self {
        self.info.revision = revision;
        self
    }
}
