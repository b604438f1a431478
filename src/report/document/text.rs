//! Sentences in which names stand out from the words around them.

use std::fmt;

use crate::report::words::{count, one_line};

#[derive(Clone, Default)]
pub struct Text(pub(super) Vec<Span>);

#[derive(Clone)]
pub(super) struct Span {
    pub text: String,
    pub is_name: bool,
    pub link: Option<Link>,
}

#[derive(Clone, PartialEq)]
pub enum Link {
    /// A section, by its heading.
    Section(String),
    /// A file beside the document.
    File(&'static str),
    /// Another document, in the same format as this one.
    Document(&'static str),
}

impl Span {
    fn new(text: &str, is_name: bool) -> Self {
        Self { text: one_line(text), is_name, link: None }
    }
}

/// Like `format!` with `{}` alone, for arguments that turn into [`Text`].
macro_rules! say {
    ($template:expr $(, $part:expr)* $(,)?) => {
        Text::fill($template, vec![$(Text::from($part)),*])
    };
}
pub(crate) use say;

impl Text {
    /// The name of a player, a tactic or a file.
    pub fn name(name: impl AsRef<str>) -> Self {
        Self(vec![Span::new(name.as_ref(), true)])
    }

    /// A sentence from words that start in lower case and have names between backquotes.
    pub fn sentence(words: &str) -> Self {
        let mut letters = words.chars();
        let words: String =
            letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect();
        let span = |(text, is_name)| Span::new(text, is_name);
        let spans = words.split('`').zip([false, true].into_iter().cycle()).map(span);
        Self::default().then(Self(spans.collect()))
    }

    pub fn link(words: impl AsRef<str>, link: Link) -> Self {
        Self(vec![Span { link: Some(link), ..Span::new(words.as_ref(), false) }])
    }

    /// A link to a section, in the words of its heading.
    pub fn section(heading: &str) -> Self {
        Self::link(heading, Link::Section(heading.into()))
    }

    /// A link to a file beside the document.
    pub fn file(name: &'static str) -> Self {
        Self(vec![Span { link: Some(Link::File(name)), ..Span::new(name, true) }])
    }

    /// As `a, b and c`, or `a, b and 7 more`.
    pub fn names<T: AsRef<str>>(names: impl IntoIterator<Item = T>) -> Self {
        Self::listed(6, names.into_iter().map(Self::name))
    }

    /// Lists as many parts as can be read in one breath.
    pub fn few(parts: impl IntoIterator<Item = Self>) -> Self {
        const MOST_LETTERS: usize = 120;
        let (parts, mut letters): (Vec<_>, _) = (parts.into_iter().collect(), 0);
        let fitting = parts.iter().take_while(|part| {
            letters += part.letters() + 2;
            letters <= MOST_LETTERS
        });
        Self::listed(fitting.count().max(2), parts)
    }

    /// Lists up to `most` parts, and counts the rest.
    pub fn listed(most: usize, parts: impl IntoIterator<Item = Self>) -> Self {
        let mut parts: Vec<_> = parts.into_iter().collect();
        if parts.len() > most {
            let more = parts.split_off(most - 1).len();
            parts.push(format!("{} more", count(more as u64)).into());
        }
        let (last, mut all) = (parts.len().saturating_sub(1), Self::default());
        for (index, part) in parts.into_iter().enumerate() {
            let joint = if index == last { " and " } else { ", " };
            all = if index == 0 { all.then(part) } else { all.then(joint).then(part) };
        }
        all
    }

    pub fn fill(template: &str, parts: Vec<Self>) -> Self {
        assert_eq!(template.matches("{}").count(), parts.len(), "{template}");
        let parts = parts.into_iter().chain([Self::default()]);
        let pairs = template.split("{}").zip(parts);
        pairs.fold(Self::default(), |text, (words, part)| text.then(words).then(part))
    }

    #[must_use]
    pub fn then(mut self, more: impl Into<Self>) -> Self {
        self.0.extend(more.into().0.into_iter().filter(|span| !span.text.is_empty()));
        self
    }

    /// Sentences as one paragraph.
    pub fn joined(sentences: impl IntoIterator<Item = Self>) -> Self {
        let sentences = sentences.into_iter().filter(|sentence| !sentence.is_empty());
        sentences.reduce(|all, next| all.then(" ").then(next)).unwrap_or_default()
    }

    /// A name that comes first stays as it is.
    #[must_use]
    pub fn capitalised(mut self) -> Self {
        let first = self.0.first_mut().filter(|span| !span.is_name);
        if let Some(letter) = first.and_then(|span| span.text.get_mut(..1)) {
            letter.make_ascii_uppercase();
        }
        self
    }

    pub fn letters(&self) -> usize {
        self.0.iter().map(|span| span.text.chars().count()).sum()
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().all(|span| span.text.trim().is_empty())
    }
}

impl From<&str> for Text {
    fn from(text: &str) -> Self {
        Self(vec![Span::new(text, false)])
    }
}

impl From<String> for Text {
    fn from(text: String) -> Self {
        text.as_str().into()
    }
}

impl fmt::Display for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|span| f.write_str(&span.text))
    }
}
