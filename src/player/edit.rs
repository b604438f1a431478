//! Single changes to a list of tactics.

use std::fmt;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

/// A change to a list in which no two tactics are equal. `T` is whatever stands for a tactic.
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Edit<T> {
    Remove(T),
    Swap(T, T),
    /// Puts a tactic before another, or else last. One that is in the list already is moved there.
    Add(T, Option<T>),
    /// Puts the second tactic where the first is.
    Replace(T, T),
}

impl<T: Clone + PartialEq> Edit<T> {
    pub fn removals(list: &[T]) -> impl Iterator<Item = Self> {
        list.iter().cloned().map(Self::Remove)
    }

    /// A swap of every two tactics, those near the front first.
    pub fn swaps(list: &[T]) -> impl Iterator<Item = Self> {
        let with_earlier = |(index, later): (usize, &T)| {
            list[..index].iter().map(|it| Self::Swap(it.clone(), later.clone())).collect_vec()
        };
        list.iter().enumerate().flat_map(with_earlier)
    }

    /// The tactic put in each position of the list, from the last to the first.
    pub fn additions(tactic: &T, list: &[T]) -> impl Iterator<Item = Self> {
        let others = list.iter().rev().filter(move |other| *other != tactic).cloned().map(Some);
        [None].into_iter().chain(others).map(|next| Self::Add(tactic.clone(), next))
    }

    pub fn apply(&self, list: &[T]) -> Vec<T> {
        let edited = list.iter().flat_map(|it| match self {
            Self::Remove(tactic) | Self::Add(tactic, _) if it == tactic => vec![],
            Self::Add(tactic, Some(next)) if it == next => vec![tactic, next],
            Self::Swap(one, other) | Self::Replace(one, other) if it == one => vec![other],
            Self::Swap(one, other) if it == other => vec![one],
            _ => vec![it],
        });
        let last = if let Self::Add(tactic, None) = self { Some(tactic) } else { None };
        edited.chain(last).cloned().collect()
    }

    /// The same edit, with each tactic named in another way.
    pub fn map<U>(&self, name: impl Fn(&T) -> U) -> Edit<U> {
        match self {
            Self::Remove(tactic) => Edit::Remove(name(tactic)),
            Self::Swap(one, other) => Edit::Swap(name(one), name(other)),
            Self::Add(tactic, next) => Edit::Add(name(tactic), next.as_ref().map(&name)),
            Self::Replace(old, new) => Edit::Replace(name(old), name(new)),
        }
    }
}

impl fmt::Display for Edit<String> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Remove(tactic) => write!(f, "remove {tactic}"),
            Self::Swap(one, other) => write!(f, "swap {one} and {other}"),
            Self::Add(tactic, None) => write!(f, "add {tactic} at the end"),
            Self::Add(tactic, Some(next)) => write!(f, "add {tactic} before {next}"),
            Self::Replace(old, new) => write!(f, "replace {old} with {new}"),
        }
    }
}
