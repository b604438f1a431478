//! What rates moves, for a review.

use serde::{Deserialize, Serialize};

use super::{Game, Luck, Move, Moves};

/// The worth of each move that was asked about, by its number.
pub(crate) type Worths = [f64; 64];

/// One thread's judge, which may hold buffers and caches.
pub(crate) trait Rater<G: Game>: Send {
    fn rate(&mut self, view: &G::View, moves: Moves, luck: Luck) -> Worths;

    /// Ratings that serve only to find the best move, and so may be rough for those far behind.
    fn survey(&mut self, view: &G::View, moves: Moves, luck: Luck) -> Worths {
        self.rate(view, moves, luck)
    }
}

impl<G: Game, F: FnMut(&G::View, Move, Luck) -> f64 + Send> Rater<G> for F {
    fn rate(&mut self, view: &G::View, moves: Moves, luck: Luck) -> Worths {
        let mut worths = [0.0; 64];
        moves.iter().for_each(|choice| worths[choice.index()] = self(view, choice, luck));
        worths
    }
}

/// Says what each move is worth to the player who makes it, from what that player can see.
///
/// The worth is the chance of winning, from 0 to 1, unless [`Self::counting`] says otherwise.
/// `examples/own_game.rs` has one.
pub struct Judge<G: Game> {
    pub(crate) info: JudgeInfo,
    pub(crate) build: Box<dyn Fn() -> Box<dyn Rater<G>> + Send + Sync>,
    phases: Vec<fn(&G::View) -> bool>,
    pub(crate) explain: Option<fn(&G::View, Move) -> String>,
    /// Why it may judge less well under the rules of this game, if it may.
    pub(crate) doubt: fn(&G::View) -> Option<String>,
}

/// The part of a [`Judge`] that doesn't depend on the game's types.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct JudgeInfo {
    pub about: String,
    pub is_exact: bool,
    /// Completes "if …", wherever its total is given.
    pub assumption: Option<String>,
    /// What a worth counts, in the plural, if it isn't a chance.
    pub unit: Option<String>,
    pub phases: Vec<String>,
    /// Stored reviews by another revision aren't reused.
    pub revision: u32,
}

impl<G: Game> Judge<G> {
    /// One that knows each move's worth. `about` completes "The judge is …".
    pub fn exact(about: &str, worth: fn(&G::View, Move) -> f64) -> Self {
        Self::of_rater(about, true, move || move |view: &G::View, choice, _| worth(view, choice))
    }

    /// One that estimates it, with all its randomness from the luck.
    ///
    /// Moves that are compared get the same luck. The best move is chosen with one luck, and rated
    /// with another.
    pub fn estimating(about: &str, worth: fn(&G::View, Move, Luck) -> f64) -> Self {
        Self::of_rater(about, false, move || worth)
    }

    pub(crate) fn of_rater<R: Rater<G> + 'static>(
        about: &str,
        is_exact: bool,
        build: impl Fn() -> R + Send + Sync + 'static,
    ) -> Self {
        Self {
            info: JudgeInfo {
                about: about.into(),
                is_exact,
                assumption: None,
                unit: None,
                phases: Vec::new(),
                revision: 0,
            },
            build: Box::new(move || Box::new(build())),
            phases: Vec::new(),
            explain: None,
            doubt: |_| None,
        }
    }

    /// Says that a worth is a count of these things, such as `"tiles"`.
    #[must_use]
    pub fn counting(mut self, things: &str) -> Self {
        self.info.unit = Some(things.into());
        self
    }

    /// Adds a phase of the game. A turn is in the last one that has begun, or else in the first.
    #[must_use]
    pub fn phase(mut self, name: &str, has_begun: fn(&G::View) -> bool) -> Self {
        self.info.phases.push(name.into());
        self.phases.push(has_begun);
        self
    }

    /// Adds what a move does, in words that follow its name, such as "takes the trick".
    #[must_use]
    pub fn explaining(self, explain: fn(&G::View, Move) -> String) -> Self {
        Self { explain: Some(explain), ..self }
    }

    pub(crate) fn phase_of(&self, view: &G::View) -> usize {
        self.phases.iter().rposition(|has_begun| has_begun(view)).unwrap_or(0)
    }
}
