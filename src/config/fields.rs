//! Reading a config's values as the types that their keys take.
//!
//! A getter that fails notes a mistake and gives nothing, and reading goes on to find the rest.

use std::fmt::Display;
use std::ops::RangeInclusive;

use itertools::Itertools;

use super::document::{Item, Node};
use crate::base::diagnostic::Mistake;
use crate::base::names;
use crate::engine::{Range, Value};

/// A table whose keys have been checked.
pub struct Fields<'a> {
    pub table: &'a Node<'a>,
}

impl<'a> Fields<'a> {
    pub fn get(&self, key: &str) -> Option<&'a Node<'a>> {
        self.table.find(key)
    }

    /// Notes a mistake if the key is missing.
    pub fn require(&self, key: &str) -> Option<&'a Node<'a>> {
        let found = self.get(key);
        if found.is_none() {
            self.table.mistake(format!("`{}` needs the key `{key}`", self.table.key));
        }
        found
    }

    /// A whole number, or `default` if the key is missing or at fault.
    pub(super) fn int_or(&self, key: &str, allowed: RangeInclusive<u64>, default: u64) -> u64 {
        self.get(key).and_then(|node| node.int(allowed)).unwrap_or(default)
    }

    /// The text is empty if the key is missing.
    pub fn text(&self, key: &str) -> String {
        self.get(key).and_then(Node::text).unwrap_or_default().into()
    }

    /// The one of these keys that is given, and which it is. Notes a mistake unless there is just one.
    pub fn one_of<'k>(&self, keys: &[&'k str]) -> Option<(&'k str, &'a Node<'a>)> {
        let given: Vec<_> = keys.iter().filter_map(|&key| Some((key, self.get(key)?))).collect();
        let choices = keys.iter().map(|key| format!("`{key}`")).join(", ");
        match given[..] {
            [only] => return Some(only),
            // A key that was misspelt has its own message, which is the one to read.
            [] if self.has_misspelt(keys) => {}
            [] => self.table.mistake(format!("`{}` needs one of {choices}", self.table.key)),
            [(first, _), (second, node), ..] => node.key_mistake(
                format!("`{second}` can't be given with `{first}`"),
                format!("give just one of {choices}"),
            ),
        }
        None
    }

    fn has_misspelt(&self, keys: &[&str]) -> bool {
        let mut entries = self.table.entries().unwrap_or_default().iter();
        entries.any(|entry| entry.is_key_at_fault() && names::nearest(&entry.key, keys).is_some())
    }

    /// Notes a mistake for each of these keys that is given.
    pub fn forbid(&self, keys: &[&str], because: &str) {
        for node in keys.iter().filter_map(|key| self.get(key)) {
            node.key_mistake(format!("`{}` means nothing here", node.key), because);
        }
    }
}

impl<'a> Node<'a> {
    pub fn key_mistake(&self, message: impl Into<String>, help: impl Into<String>) {
        self.note(Mistake::new(self.key_span.clone(), message).help(help));
    }

    fn expected<T>(&self, what: impl Display) -> Option<T> {
        let is_bare = |text: &str| text.parse::<f64>().is_ok() || text.parse::<bool>().is_ok();
        let is_quoted = matches!(self.value(), Some(Value::Text(text)) if is_bare(text));
        let help = is_quoted.then(|| "remove the quotes".into());
        let message = format!("`{}` must be {what}", self.key);
        self.note(Mistake { help, ..Mistake::new(self.span.clone(), message) });
        None
    }

    /// The value of a key, if this is a table that has it.
    pub fn find(&self, key: &str) -> Option<&Self> {
        let Item::Table(entries) = &self.item else { return None };
        entries.iter().find(|entry| names::same(&entry.key, key))
    }

    /// A table with only these keys.
    pub fn fields(&'a self, keys: &[&str]) -> Option<Fields<'a>> {
        let mut seen = Vec::new();
        for entry in self.entries()? {
            match keys.iter().find(|key| names::same(key, &entry.key)) {
                None => entry.key_mistake(
                    format!("unknown key `{}`", entry.key),
                    names::hint(&entry.key, keys.iter().copied()),
                ),
                Some(key) if seen.contains(key) => entry.key_mistake(
                    format!("`{key}` is given twice"),
                    "letter case, `-` and `_` don't tell keys apart",
                ),
                Some(key) => seen.push(key),
            }
        }
        Some(Fields { table: self })
    }

    /// A table with any keys.
    pub fn entries(&self) -> Option<&[Self]> {
        match &self.item {
            Item::Table(entries) => Some(entries),
            _ => self.expected("a table"),
        }
    }

    /// A list of at most `most`. Anything else stands for a list of itself.
    pub fn elements(&self, most: usize) -> &[Self] {
        match &self.item {
            Item::List(elements) if elements.len() > most => {
                let (key, count) = (&self.key, elements.len());
                self.mistake(format!("`{key}` has {count} entries; the limit is {most}"));
                &[]
            }
            Item::List(elements) => elements,
            _ => std::slice::from_ref(self),
        }
    }

    /// As [`Self::elements`], where there must be at least one.
    pub fn some_elements(&self, most: usize) -> &[Self] {
        if matches!(&self.item, Item::List(elements) if elements.is_empty()) {
            self.mistake(format!("`{}` must not be empty", self.key));
        }
        self.elements(most)
    }

    pub fn value(&self) -> Option<&Value> {
        match &self.item {
            Item::Value(value) => Some(value),
            _ => None,
        }
    }

    pub fn text(&self) -> Option<&str> {
        match self.value() {
            Some(Value::Text(text)) => Some(text),
            _ => self.expected("text in quotes"),
        }
    }

    pub fn texts(&self) -> Vec<String> {
        const MOST: usize = 1000;
        self.elements(MOST).iter().filter_map(Self::text).map(str::to_owned).collect()
    }

    pub fn within(&self, range: &Range) -> Option<Value> {
        self.value().and_then(|value| range.admit(value)).or_else(|| self.expected(range))
    }

    pub fn flag(&self) -> Option<bool> {
        self.within(&Range::Flag { default: false }).map(|flag| flag == Value::Flag(true))
    }

    pub fn int(&self, allowed: RangeInclusive<u64>) -> Option<u64> {
        let bound = |bound: &u64| i64::try_from(*bound).unwrap_or(i64::MAX);
        let allowed = bound(allowed.start())..=bound(allowed.end());
        match self.within(&Range::Int { default: 0, allowed })? {
            Value::Int(int) => int.try_into().ok(),
            _ => None,
        }
    }

    pub fn number(&self, allowed: RangeInclusive<f64>) -> Option<f64> {
        match self.within(&Range::Number { default: 0.0, allowed })? {
            Value::Number(number) => Some(number),
            _ => None,
        }
    }

    /// One of some named choices. `what` is their kind, such as "method".
    pub fn choice<T: Copy>(&self, what: &str, choices: &[(&str, T)]) -> Option<T> {
        let text = self.text()?;
        let found = choices.iter().find(|(name, _)| names::same(name, text));
        if found.is_none() {
            let hint = names::hint(text, choices.iter().map(|(name, _)| *name));
            self.mistake_with_help(format!("there is no {what} `{text}`"), hint);
        }
        found.map(|&(_, choice)| choice)
    }
}
