//! Tactics that a config writes as expressions over a game's features.

mod compile;
mod names;
mod parse;
#[cfg(test)]
mod tests;
mod tree;

use std::sync::Arc;

use crate::base::diagnostic::Mistake;
use crate::engine::{
    BatchTactic, Fault, Feature, FeatureFn, FeatureInfo, Game, Luck, Moves, Query, Settings,
    Tactic, Turns,
};

/// What an expression is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    /// A condition on the position alone.
    When,
    /// A condition on a move.
    Keep,
    /// A number for a move.
    Score,
}

/// An expression whose syntax, names and types have been checked.
#[derive(Clone, Debug)]
pub(crate) struct Expression {
    text: String,
    tree: Arc<tree::Node>,
}

impl Expression {
    /// Checks `text`. A mistake's span lies within it.
    pub fn parse(
        text: &str,
        role: Role,
        features: &[FeatureInfo],
        params: &[&str],
    ) -> Result<Self, Mistake> {
        let tree = parse::parse(text, &names::Scope { role, features, params })?;
        Ok(Self { text: text.into(), tree: Arc::new(tree) })
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// `features` and `params` must hold the names that it was parsed with.
    fn compile<G: Game>(&self, features: &[Feature<G>], params: &Settings) -> FeatureFn<G> {
        compile::compile(&self.tree, features, params)
    }
}

/// What a tactic does with its expression.
#[derive(Clone, Debug)]
pub(crate) enum Goal {
    Maximise(Expression),
    Minimise(Expression),
    Keep(Expression),
}

impl Goal {
    pub fn tactic<G: Game>(
        &self,
        features: &[Feature<G>],
        params: &Settings,
    ) -> Box<dyn BatchTactic<G>> {
        let (Self::Maximise(expression) | Self::Minimise(expression) | Self::Keep(expression)) =
            self;
        let value = expression.compile(features, params);
        match self {
            Self::Maximise(_) => Box::new(move |view: &G::View, candidates: Moves| {
                candidates.maximising(|choice| value(view, choice))
            }),
            Self::Minimise(_) => Box::new(move |view: &G::View, candidates: Moves| {
                candidates.minimising(|choice| value(view, choice))
            }),
            Self::Keep(_) => Box::new(move |view: &G::View, candidates: Moves| {
                candidates.such_that(|choice| value(view, choice) != 0.0)
            }),
        }
    }
}

/// A condition on the position that has been checked, and has no parameters.
pub(crate) fn condition<G: Game>(text: &str, features: &[Feature<G>]) -> FeatureFn<G> {
    let names: Vec<_> = features.iter().map(|feature| feature.info.clone()).collect();
    let parsed = Expression::parse(text, Role::When, &names, &[]).expect("it has been checked");
    parsed.compile(features, &Settings::default())
}

/// `tactic`, asked only when the condition holds.
pub(crate) fn conditional<G: Game>(
    when: &Expression,
    features: &[Feature<G>],
    params: &Settings,
    tactic: Box<dyn BatchTactic<G>>,
) -> Box<dyn BatchTactic<G>> {
    Box::new(Conditional { holds: when.compile(features, params), tactic })
}

struct Conditional<G: Game> {
    holds: FeatureFn<G>,
    tactic: Box<dyn BatchTactic<G>>,
}

impl<G: Game> Tactic<G> for Conditional<G> {
    fn keep(&mut self, view: &G::View, candidates: Moves, luck: Luck) -> Result<Moves, Fault> {
        match applies::<G>(&self.holds, view, candidates) {
            true => self.tactic.keep(view, candidates, luck),
            false => Ok(candidates),
        }
    }

    fn keep_each(&mut self, turns: &mut Turns<'_, G>, queries: &mut [Query]) {
        turns.narrow_some(&mut *self.tactic, queries, |view, left| {
            applies::<G>(&self.holds, view, left)
        });
    }
}

/// The condition is on the position, so any move will do.
#[inline]
fn applies<G: Game>(holds: &FeatureFn<G>, view: &G::View, candidates: Moves) -> bool {
    candidates.first().is_some_and(|any| holds(view, any) != 0.0)
}
