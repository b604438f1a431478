//! A TOML file as a tree that knows where each value stands, and collects the mistakes found in it.

use std::cell::RefCell;
use std::ops::Range;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::Source;
use crate::base::diagnostic::{ConfigError, Mistake};
use crate::base::error::Error;
use crate::engine::Value;

/// The parser's own errors may come by the thousand.
const MOST_SYNTAX_ERRORS: usize = 300;

pub struct Document<'a> {
    source: &'a Source,
    mistakes: RefCell<Vec<Mistake>>,
}

/// A value with its key.
pub struct Node<'a> {
    document: &'a Document<'a>,
    /// For an element of a list, the list's key.
    pub key: String,
    pub key_span: Range<usize>,
    pub span: Range<usize>,
    pub item: Item<'a>,
}

pub enum Item<'a> {
    Value(Value),
    List(Vec<Node<'a>>),
    Table(Vec<Node<'a>>),
    /// A date, or a number too large to hold. No key takes either.
    Other,
}

impl<'a> Document<'a> {
    pub fn new(source: &'a Source) -> Self {
        Self { source, mistakes: RefCell::default() }
    }

    /// None if the text isn't TOML. The parser itself refuses deep nesting.
    pub fn parse(&'a self) -> Option<Node<'a>> {
        let text = &self.source.text;
        let (table, mut errors) = DeTable::parse_recoverable(text);
        if errors.is_empty() {
            let root = Spanned::new(table.span(), DeValue::Table(table.into_inner()));
            return Some(self.node("the config", 0..0, root));
        }
        // One slip sets off several errors; the first on each line is the one to read.
        let span = |error: &toml::de::Error| error.span().unwrap_or(0..0);
        let line = |error: &toml::de::Error| line_around(text, span(error).start);
        errors.sort_by_key(|error| span(error).start);
        errors.truncate(MOST_SYNTAX_ERRORS);
        errors.dedup_by_key(|error| line(error).start);
        for error in errors {
            let help = likely_cause(&text[line(&error)]).map(str::to_owned);
            self.note(Mistake { help, ..Mistake::new(span(&error), error.message()) });
        }
        None
    }

    fn node(&'a self, key: &str, key_span: Range<usize>, value: Spanned<DeValue<'_>>) -> Node<'a> {
        let span = value.span();
        let item = match value.into_inner() {
            DeValue::String(text) => Item::Value(Value::Text(text.into())),
            DeValue::Boolean(flag) => Item::Value(Value::Flag(flag)),
            DeValue::Integer(int) => i64::from_str_radix(int.as_str(), int.radix())
                .map_or(Item::Other, |int| Item::Value(Value::Int(int))),
            DeValue::Float(number) => {
                number.as_str().parse().map(Value::Number).map_or(Item::Other, Item::Value)
            }
            DeValue::Datetime(_) => Item::Other,
            DeValue::Array(list) => Item::List(
                list.into_iter().map(|element| self.node(key, element.span(), element)).collect(),
            ),
            DeValue::Table(table) => {
                let nodes =
                    table.into_iter().map(|(key, it)| self.node(key.get_ref(), key.span(), it));
                Item::Table(nodes.collect())
            }
        };
        Node { document: self, key: key.into(), key_span, span, item }
    }

    fn note(&self, mistake: Mistake) {
        self.mistakes.borrow_mut().push(mistake);
    }

    pub fn has_mistakes(&self) -> bool {
        !self.mistakes.borrow().is_empty()
    }

    /// Every mistake, in the order of the file.
    pub fn error(&self) -> Error {
        let Source { origin, text, .. } = self.source;
        Error::Config(ConfigError::new(origin, text, self.mistakes.take()))
    }
}

impl Node<'_> {
    pub fn note(&self, mistake: Mistake) {
        self.document.note(mistake);
    }

    pub fn to_toml(&self) -> Option<toml::Value> {
        Some(match &self.item {
            Item::Value(value) => value.to_toml(),
            Item::List(nodes) => {
                toml::Value::Array(nodes.iter().filter_map(Self::to_toml).collect())
            }
            Item::Table(nodes) => {
                let entry = |node: &Self| Some((node.key.clone(), node.to_toml()?));
                toml::Value::Table(nodes.iter().filter_map(entry).collect())
            }
            Item::Other => return None,
        })
    }

    /// Whether mistakes have been found already, of which what is wrong here may be only an echo.
    pub fn follows_mistakes(&self) -> bool {
        self.document.has_mistakes()
    }

    /// Whether a mistake has been noted at this value's key.
    pub fn is_key_at_fault(&self) -> bool {
        self.document.mistakes.borrow().iter().any(|mistake| mistake.span == self.key_span)
    }

    pub fn mistake(&self, message: impl Into<String>) {
        self.note(Mistake::new(self.span.clone(), message));
    }

    pub fn mistake_with_help(&self, message: impl Into<String>, help: impl Into<String>) {
        self.note(Mistake::new(self.span.clone(), message).help(help));
    }

    /// Notes a mistake whose span lies within this value's `text`. Escapes in the file shift the
    /// offsets, and then the mistake points at the whole value.
    pub fn mistake_within(&self, text: &str, mistake: Mistake) {
        let span = match self.document.source.text[self.span.clone()].find(text) {
            Some(offset) if !text.is_empty() => {
                let start = self.span.start + offset;
                start + mistake.span.start..start + mistake.span.end
            }
            _ => self.span.clone(),
        };
        self.note(Mistake { span, ..mistake });
    }
}

fn line_around(text: &str, offset: usize) -> Range<usize> {
    let offset = text.floor_char_boundary(offset);
    let start = text[..offset].rfind('\n').map_or(0, |end| end + 1);
    start..text[offset..].find('\n').map_or(text.len(), |length| offset + length)
}

/// What word processors and habit put into a line that TOML then refuses.
fn likely_cause(line: &str) -> Option<&'static str> {
    let has = |letters: &[char]| line.contains(letters);
    let value =
        line.split_once('=').map_or("", |(_, value)| value.split('#').next().unwrap_or("").trim());
    let is_grouped =
        |sign: char| value.contains(sign) && value.chars().all(|c| c.is_ascii_digit() || c == sign);
    Some(if has(&['“', '”', '‘', '’', '„', '«', '»']) {
        "TOML forbids curly quotes; use straight ones, \"like these\""
    } else if has(&['\u{a0}', '\u{202f}', '\u{200b}', '\u{3000}', '\u{feff}']) {
        "this line holds a non-breaking or invisible space; retype it with ordinary spaces"
    } else if has(&['−', '–', '—']) {
        "this line holds a typographic dash; use the plain hyphen, -"
    } else if is_grouped(',') || is_grouped(' ') {
        "write thousands as 100_000 and fractions as 0.5"
    } else if ["true", "false", "yes", "no"].contains(&value.to_lowercase().as_str())
        && !["true", "false"].contains(&value)
    {
        "write true or false, in lower case"
    } else if has(&['\\']) {
        "a backslash in \"double quotes\" starts an escape; write paths with / or in 'single quotes'"
    } else if line.trim_start().starts_with("[players.") {
        "each player needs a name of its own, in quotes if it has spaces or signs: [players.\"My Player\"]"
    } else if line.starts_with("```") {
        "remove the ``` lines, which came with the text when it was copied"
    } else if line.trim_start().starts_with(['/', ';']) {
        "a comment starts with #"
    } else {
        return None;
    })
}
