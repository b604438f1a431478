//! Sentences in which names stand out from the words around them.

use std::fmt;

use crate::report::words::{count, one_line};

#[derive(Clone, Default)]
pub struct Text(pub(super) Vec<Span>);

#[derive(Clone)]
pub(super) struct Span {
    pub text: String,
    pub is_name: bool,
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
        Self(vec![Span { text: one_line(name.as_ref()), is_name: true }])
    }

    /// A sentence from words that start in lower case and have names between backquotes.
    pub fn sentence(words: &str) -> Self {
        let mut letters = words.chars();
        let words: String =
            letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect();
        let span = |(text, is_name)| Span { text: one_line(text), is_name };
        Self::default()
            .then(Self(words.split('`').zip([false, true].into_iter().cycle()).map(span).collect()))
    }

    /// As `a, b and c`, or `a, b and 7 more`.
    pub fn names<T: AsRef<str>>(names: impl IntoIterator<Item = T>) -> Self {
        const MOST: usize = 6;
        let mut parts: Vec<_> = names.into_iter().map(Self::name).collect();
        if parts.len() > MOST {
            let more = parts.split_off(MOST - 1).len();
            parts.push(format!("{} more", count(more as u64)).into());
        }
        let (last, mut all) = (parts.len().saturating_sub(1), Self::default());
        for (place, part) in parts.into_iter().enumerate() {
            let joint = if place == 0 {
                ""
            } else if place == last {
                " and "
            } else {
                ", "
            };
            all = all.then(joint).then(part);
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

    pub fn is_empty(&self) -> bool {
        self.0.iter().all(|span| span.text.trim().is_empty())
    }
}

impl From<&str> for Text {
    fn from(text: &str) -> Self {
        Self(vec![Span { text: one_line(text), is_name: false }])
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
