//! What a parser finds in a player's files, and the words by which a reader knows each part.

use itertools::Itertools;
use serde::Deserialize;

use super::comments::{self, Comment};
use super::{Chain, Condition};
use crate::base::escape::{one_line, shortened};

/// A name shorter than this, such as `go` or `play`, says little.
const SHORTEST_TELLING_NAME: usize = 5;
const LONGEST_NAME: usize = 28;
const LONGEST_CODE: usize = 240;

#[derive(Debug, Default, Deserialize)]
pub struct Reading {
    /// The player's own file comes first.
    pub files: Vec<CodeFile>,
    pub functions: Vec<Function>,
    /// Every condition, in the order of the files.
    pub conditions: Vec<Found>,
    /// The indices of those that choose between the player's moves, the nearest to it first.
    pub deciding: Vec<usize>,
}

#[derive(Debug, Deserialize)]
pub struct CodeFile {
    pub name: String,
    pub comments: Vec<Comment>,
}

/// A definition at the top level of a file.
#[derive(Debug, Deserialize)]
pub struct Function {
    pub name: String,
    pub file: usize,
    /// The first line of its signature, and of its definition.
    pub lines: Vec<usize>,
    pub docstring: String,
}

/// A condition. Lines count from 1.
#[derive(Debug, Deserialize)]
pub struct Found {
    pub file: usize,
    /// Where it stands, in the terms of whatever puts in its switch.
    pub span: Vec<usize>,
    pub line: usize,
    pub last_line: usize,
    pub text: String,
    /// The user's own names in it, other than parameters.
    pub names: Vec<String>,
    pub outcome: String,
    pub outcome_line: usize,
    /// The user's own function or value that the outcome starts with, if any.
    pub callee: Option<String>,
    pub chain: Chain,
    pub is_cached: bool,
}

impl Reading {
    pub(super) fn condition(&self, number: usize) -> Condition {
        let Found { file, line, text, outcome, chain, is_cached, .. } = &self.conditions[number];
        Condition {
            number,
            file: if *file == 0 { String::new() } else { self.files[*file].name.clone() },
            line: *line,
            text: tidied(text),
            outcome: tidied(outcome),
            chain: Chain {
                start: chain.start,
                depth: self.depth(&self.conditions[number]),
                heading: tidied(&chain.heading),
                otherwise: tidied(&chain.otherwise),
            },
            is_cached: *is_cached,
        }
    }

    fn depth(&self, found: &Found) -> usize {
        let place = |it: &Found| (it.file, it.chain.start);
        let chains = self.deciding.iter().map(|&number| place(&self.conditions[number])).unique();
        chains.take_while(|chain| *chain != place(found)).count()
    }

    /// As `line-52-playWinner`.
    pub(super) fn name(&self, found: &Found) -> String {
        let numbers = words(&found.text).filter(|word| word.parse::<u64>().is_ok()).count();
        // A test for one tile, such as `(5, 4)`, says more than the helper that it stands in.
        let known_by = match self.own_name(found).or(self.helper(found).filter(|_| numbers < 2)) {
            Some(name) => name.into(),
            None => words(&found.text).map(|word| word.trim_end_matches('\'')).take(4).join("-"),
        };
        let file = self.files[found.file].name.split('.').next().filter(|_| found.file > 0);
        let (line, known_by) = (found.line, known_by.chars().take(LONGEST_NAME).join(""));
        let name = file.into_iter().chain([&*format!("line-{line}-{known_by}")]).join("-");
        one_line(name.trim_end_matches('-'))
    }

    /// The function that a branch calls, or else the longest of the user's names in its condition.
    /// In a helper, the functions that a condition calls are only tools.
    fn own_name<'a>(&self, found: &'a Found) -> Option<&'a str> {
        let is_tool = |name: &str| {
            self.helper(found).is_some() && self.functions.iter().any(|it| it.name == name)
        };
        let names = found.names.iter().rev().map(String::as_str).filter(|name| !is_tool(name));
        let callee = |shortest| telling_callee(found).filter(|name| name.len() >= shortest);
        let longest = names.max_by_key(|name| name.len()).filter(|name| name.len() > 2);
        callee(SHORTEST_TELLING_NAME).or(longest).or(callee(3))
    }

    /// The function that holds a condition, unless that is where the player's first one is.
    fn helper<'a>(&self, found: &'a Found) -> Option<&'a str> {
        let first = self.deciding.first().map(|&number| &self.conditions[number].chain.heading);
        words(&found.chain.heading)
            .next()
            .filter(|&own| first.and_then(|it| words(it).next()) != Some(own))
    }

    /// The comment beside or above a condition, or else that of a helper whose only branch it is, or
    /// of the function which it calls.
    pub(super) fn description(&self, found: &Found) -> String {
        let all = &self.files[found.file].comments;
        let own = comments::within(all, found.line..=found.outcome_line)
            .or_else(|| comments::above(all, found.line, 0));
        let called = || self.describe_function(telling_callee(found).or(self.own_name(found))?);
        let in_helper = || {
            let helper = self.helper(found)?;
            let mut others = self
                .deciding
                .iter()
                .filter(|&&it| self.helper(&self.conditions[it]) == Some(helper));
            self.describe_function(helper).filter(|_| others.nth(1).is_none())
        };
        own.map(|text| comments::in_full(&text))
            .or_else(in_helper)
            .or_else(called)
            .unwrap_or_default()
    }

    /// The comment at the end of a line.
    pub fn describe_line(&self, (file, line): (usize, usize)) -> Option<String> {
        let comment = comments::within(&self.files.get(file)?.comments, line..=line)?;
        Some(comments::in_full(&comment))
    }

    /// The start of a function's docstring, or of the comment above or beside it.
    pub fn describe_function(&self, name: &str) -> Option<String> {
        let Function { file, lines, docstring, .. } =
            self.functions.iter().find(|function| function.name == name)?;
        let all = &self.files[*file].comments;
        let comment = |&line: &usize| {
            comments::above(all, line, 1).or_else(|| comments::within(all, line..=line))
        };
        let docstring = Some(docstring.clone()).filter(|text| !text.is_empty());
        let text = docstring.or_else(|| lines.iter().rev().find_map(comment))?;
        Some(comments::first_sentence(&text, name)).filter(|text| !text.is_empty())
    }
}

/// A callee says nothing of a branch if the chain calls it anyway, or is part of it.
fn telling_callee(Found { callee, chain, .. }: &Found) -> Option<&str> {
    let is_in = |code: &str, name: &str| words(code).any(|word| word == name);
    callee.as_deref().filter(|name| !is_in(&chain.otherwise, name) && !is_in(&chain.heading, name))
}

fn words(code: &str) -> impl Iterator<Item = &str> {
    let is_in_word = |letter: char| letter.is_alphanumeric() || letter == '_' || letter == '\'';
    let words = code.split(move |letter| !is_in_word(letter));
    words.map(|word| word.trim_start_matches('\'')).filter(|word| !word.is_empty())
}

/// Code on one line, cut short if it is long.
fn tidied(code: &str) -> String {
    shortened(&code.split_whitespace().join(" "), LONGEST_CODE)
}
