//! An entry in a list of tactics as it was written, before its names are looked up.

use std::ops::Range;

use super::document::{Item, Node};
use super::fields::Fields;
use crate::base::diagnostic::Mistake;
use crate::base::{limits, names};
use crate::engine::Value;

pub struct Entry<'a> {
    pub name: String,
    pub span: Range<usize>,
    /// Whether it was written as `{ player = … }`, so that no tactic of that name is meant.
    pub is_player: bool,
    pub values: Vec<Given>,
    pub when: Option<&'a Node<'a>>,
}

/// A value for a parameter.
pub struct Given {
    pub name: String,
    pub value: Option<Value>,
    pub span: Range<usize>,
}

impl<'a> Entry<'a> {
    /// The entries of a config's list of tactics.
    pub fn read_list(list: &'a Node<'a>) -> Vec<Self> {
        let read = |node: &'a Node<'a>| match &node.item {
            Item::Value(Value::Text(text)) => Self::parse_list(text, &node.span)
                .inspect_err(|mistake| node.note(mistake.clone()))
                .ok(),
            Item::Table(keys) => Self::from_table(node, keys).map(|entry| vec![entry]),
            _ => {
                node.mistake(
                    "a tactic must be a name in quotes, or a table such as { use = \"name\" }",
                );
                None
            }
        };
        list.elements(limits::TACTICS).iter().filter_map(read).flatten().collect()
    }

    fn from_table(table: &'a Node<'a>, keys: &[Node<'_>]) -> Option<Self> {
        let (key, name) = Fields { table }.one_of(&["use", "player"])?;
        let is_value =
            |node: &&Node<'_>| !names::same(&node.key, key) && !names::same(&node.key, "when");
        let given = |node: &Node<'_>| Given {
            name: node.key.clone(),
            value: node.value().cloned(),
            span: node.key_span.start..node.span.end,
        };
        Some(Self {
            name: name.text()?.into(),
            span: name.span.clone(),
            is_player: key == "player",
            values: keys.iter().filter(is_value).map(given).collect(),
            when: table.find("when"),
        })
    }

    /// Reads `win,majority(at_least=5),highest`. `span` is where the whole text stands.
    pub fn parse_list(text: &str, span: &Range<usize>) -> Result<Vec<Self>, Mistake> {
        let mut in_brackets = false;
        let is_between = |letter| {
            in_brackets = letter == '(' || in_brackets && letter != ')';
            letter == ',' && !in_brackets
        };
        let malformed = |word: &str| {
            Mistake::new(span.clone(), format!("`{text}` is not a list of tactics, at `{word}`"))
                .help("write one as win,majority(at_least=5),highest")
        };
        text.split(is_between)
            .map(|word| Self::parse(word.trim(), span).ok_or_else(|| malformed(word)))
            .collect()
    }

    fn parse(word: &str, span: &Range<usize>) -> Option<Self> {
        let (name, values) = match word.split_once('(') {
            Some((name, rest)) => (name.trim(), rest.strip_suffix(')')?),
            None => (word, ""),
        };
        let given = |assignment: &str| {
            let (name, value) = assignment.split_once('=')?;
            let value = Some(parse_value(value.trim()));
            Some(Given { name: name.trim().into(), value, span: span.clone() })
        };
        let values = values.split_terminator(',').map(given).collect::<Option<_>>()?;
        let entry =
            Self { name: name.into(), span: span.clone(), is_player: false, values, when: None };
        (!name.is_empty()).then_some(entry)
    }
}

pub fn parse_value(text: &str) -> Value {
    let digits = text.replace('_', "");
    (text.to_lowercase().parse().map(Value::Flag).ok())
        .or_else(|| digits.parse().map(Value::Int).ok())
        .or_else(|| digits.parse().map(Value::Number).ok())
        .unwrap_or_else(|| Value::Text(text.trim_matches('"').into()))
}
