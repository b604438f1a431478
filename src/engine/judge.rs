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
    /// In place of `explain`: what a move and a better one do, only in the ways that favour the better.
    pub(crate) contrast: Option<Contrast<G>>,
    /// The rules of thumb that may lie behind its choices.
    pub(crate) ideas: Vec<Idea<G>>,
    /// Why it may judge less well under the rules of this game, if it may.
    pub(crate) doubt: fn(&G::View) -> Option<String>,
}

type Contrast<G> = fn(&<G as Game>::View, [Move; 2], Luck) -> Option<[String; 2]>;

/// A rule of thumb that a player's author can follow.
pub(crate) struct Idea<G: Game> {
    /// Completes "the better move …".
    pub sign: &'static str,
    /// A sentence that says what to do.
    pub advice: &'static str,
    /// It is higher for the moves that follow the rule.
    pub worth: fn(&G::View, Move) -> f64,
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
            contrast: None,
            ideas: Vec::new(),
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

    /// What a move and a better one each do, if anything can be said.
    pub(crate) fn reasons(
        &self,
        view: &G::View,
        moves: [Move; 2],
        luck: Luck,
    ) -> Option<[String; 2]> {
        match self.contrast {
            Some(contrast) => contrast(view, moves, luck),
            None => self.explain.map(|explain| moves.map(|choice| explain(view, choice))),
        }
    }

    pub(crate) fn phase_of(&self, view: &G::View) -> usize {
        self.phases.iter().rposition(|has_begun| has_begun(view)).unwrap_or(0)
    }
}
