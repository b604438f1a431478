//! The conditions in a player's code that choose between moves, and can be switched off.
//!
//! Each language's parser gives a [`Reading`]. Choosing, naming and describing are the same for all.

mod comments;
mod reading;

use std::collections::BTreeSet;
use std::path::Path;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

pub use self::comments::Comment;
pub use self::reading::{CodeFile, Found, Function, Reading};
use crate::base::counting::listed;
use crate::base::{limits, names};

/// One condition, or several that are switched off together.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Branch {
    pub name: String,
    pub description: String,
    pub conditions: Vec<Condition>,
    /// Whether the player fails without it, so that every variant has it.
    pub is_needed: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Condition {
    /// Its index among all the conditions of the player's files, which no edit of a comment changes.
    pub number: usize,
    /// The name of its file; empty for the player's own.
    pub file: String,
    pub line: usize,
    pub text: String,
    /// The code that runs when it holds.
    pub outcome: String,
    pub chain: Chain,
    /// Whether a process may work it out only once, as it does a constant.
    pub is_cached: bool,
}

/// Conditions that are tried in turn: the guards of one equation, or an `if` with its `elif`s.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Chain {
    /// Where it starts, as a line and a column.
    pub start: [usize; 2],
    /// How many chains the player comes to before it.
    #[serde(default)]
    pub depth: usize,
    /// The start of the definition that holds it, as `smart hand board`.
    pub heading: String,
    /// The code that runs when none holds; empty if the chain doesn't say.
    pub otherwise: String,
}

/// An entry of a config's `branches`. Each text may be empty.
#[derive(Clone, Debug, Default)]
pub struct Wanted {
    pub file: String,
    pub lines: Vec<usize>,
    pub name: String,
    pub description: String,
}

impl Branch {
    pub fn is_cached(&self) -> bool {
        self.conditions.iter().any(|condition| condition.is_cached)
    }

    pub fn numbers(&self) -> impl Iterator<Item = usize> {
        self.conditions.iter().map(|condition| condition.number)
    }

    /// Its conditions as they are written.
    pub fn code(&self) -> String {
        self.conditions.iter().map(|condition| &condition.text).unique().join("; ")
    }
}

impl Condition {
    /// As `line 52`, or `line 7 of Tactics.hs`.
    pub fn place(&self) -> String {
        let joint = if self.file.is_empty() { "" } else { " of " };
        format!("line {}{joint}{}", self.line, self.file)
    }
}

/// The branches for which `is_in` holds, as a bit for each.
pub fn mask(branches: &[Branch], is_in: impl Fn(&Branch) -> bool) -> u64 {
    branches.iter().positions(is_in).map(|index| 1 << index).sum()
}

/// Each condition's number, with the index of its branch.
pub fn switches(branches: &[Branch]) -> impl Iterator<Item = (usize, usize)> {
    let each = branches.iter().enumerate();
    each.flat_map(|(index, branch)| branch.numbers().map(move |number| (number, index)))
}

impl Reading {
    /// The branches that a config wants, or else all that the player has, in the order of the files.
    pub fn branches(
        &self,
        wanted: Option<&[Wanted]>,
        needed: &BTreeSet<String>,
    ) -> Result<Vec<Branch>, String> {
        let mut branches: Vec<_> = match wanted {
            Some(wanted) => wanted.iter().map(|it| self.wanted_branch(it)).try_collect()?,
            None => {
                self.own_conditions().map(|it| self.branch(&[it], &Wanted::default())).collect()
            }
        };
        branches.sort_by_key(|branch| branch.numbers().min());
        let conditions = branches.iter().flat_map(|branch| &branch.conditions);
        if let Some(twice) = conditions.duplicates_by(|it| it.number).next() {
            return Err(format!("`branches` has the condition on {} twice", twice.place()));
        }
        let mut names_given = Vec::new();
        for branch in &mut branches {
            names_given.push(names::fold(&branch.name));
            match names_given.iter().filter(|name| Some(*name) == names_given.last()).count() {
                1 => {}
                count => branch.name += &format!("#{count}"),
            }
            branch.is_needed = needed.contains(&branch.name);
        }
        Ok(branches)
    }

    /// The numbers of the player's branches. Of too many, those that it comes to first are taken.
    pub fn own_conditions(&self) -> impl Iterator<Item = usize> {
        self.deciding.iter().copied().take(limits::TACTICS)
    }

    fn wanted_branch(&self, wanted: &Wanted) -> Result<Branch, String> {
        let is_named = |file: &CodeFile| Path::new(&wanted.file).ends_with(&file.name);
        let file =
            if wanted.file.is_empty() { Some(0) } else { self.files.iter().position(is_named) };
        let file = file.ok_or_else(|| {
            format!("`branches` names {}, which the player doesn't import", wanted.file)
        })?;
        let numbers: Vec<_> =
            wanted.lines.iter().map(|&it| self.on_line(file, it)).try_collect()?;
        Ok(self.branch(&numbers, wanted))
    }

    /// Of several conditions on a line, it is the first that chooses between moves.
    fn on_line(&self, file: usize, line: usize) -> Result<usize, String> {
        let is_there = |it: &Found| it.file == file && (it.line..=it.last_line).contains(&line);
        let there = self.conditions.iter().positions(is_there);
        there.min_by_key(|number| !self.deciding.contains(number)).ok_or_else(|| {
            let own = self.own_conditions().map(|number| &self.conditions[number]);
            let lines = own.filter(|it| it.file == file).map(|it| it.line).sorted().dedup();
            let hint = match listed(&lines.map(|line| line.to_string()).collect_vec()) {
                none if none.is_empty() => none,
                lines => format!("; the player's branches are on lines {lines}"),
            };
            format!("line {line} of {} has no guard or `if`{hint}", self.files[file].name)
        })
    }

    fn branch(&self, numbers: &[usize], wanted: &Wanted) -> Branch {
        let first = &self.conditions[numbers[0]];
        let or_else = |given: &str, usual| if given.is_empty() { usual } else { given.to_owned() };
        Branch {
            name: or_else(&wanted.name, self.name(first)),
            description: or_else(&wanted.description, self.description(first)),
            conditions: numbers.iter().map(|&number| self.condition(number)).collect(),
            is_needed: false,
        }
    }
}
