//! Messages that point at a spot in a user's text.

use std::fmt;
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

const MISTAKES_SHOWN: usize = 30;

/// A mistake, and the bytes of the text that hold it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mistake {
    /// What is wrong.
    pub message: String,
    /// Where, in bytes of [`ConfigError::text`].
    pub span: Range<usize>,
    /// How to mend it, if we can tell.
    pub help: Option<String>,
}

impl Mistake {
    pub(crate) fn new(span: Range<usize>, message: impl Into<String>) -> Self {
        Self { message: message.into(), span, help: None }
    }

    #[must_use]
    pub(crate) fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    /// The message above the line of `text` that it is about. `origin` names the file.
    pub(crate) fn render(&self, origin: &str, text: &str) -> String {
        let start = text.floor_char_boundary(self.span.start);
        let end = text.ceil_char_boundary(self.span.end.max(start));
        // One line shows where a whole table is; the rest would bury the message.
        let end = text[start..end].find('\n').map_or(end, |length| start + length);
        let snippet =
            Snippet::source(text).path(origin).annotation(AnnotationKind::Primary.span(start..end));
        let group = Level::ERROR
            .no_name()
            .primary_title(&self.message)
            .element(snippet)
            .elements(self.help.iter().map(|help| Level::HELP.message(help)));
        Renderer::plain().render(&[group])
    }
}

/// Every mistake in a config. It is displayed with the line that holds each.
#[derive(Clone, Debug)]
pub struct ConfigError {
    origin: String,
    text: String,
    mistakes: Vec<Mistake>,
}

impl ConfigError {
    pub(crate) fn new(origin: &str, text: &str, mut mistakes: Vec<Mistake>) -> Self {
        mistakes.sort_by_key(|mistake| mistake.span.start);
        mistakes.dedup();
        Self { origin: origin.into(), text: text.into(), mistakes }
    }

    /// In the order of the text.
    pub fn mistakes(&self) -> &[Mistake] {
        &self.mistakes
    }

    /// The config as it was read: in UTF-8, with `\n` for every line end.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Where one of its mistakes starts. Both count from 1, and columns count characters.
    pub fn line_and_column(&self, mistake: &Mistake) -> (usize, usize) {
        let before = &self.text[..self.text.floor_char_boundary(mistake.span.start)];
        let column = before.chars().rev().take_while(|&letter| letter != '\n').count();
        (before.matches('\n').count() + 1, column + 1)
    }
}

impl fmt::Display for ConfigError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let shown = self.mistakes.iter().take(MISTAKES_SHOWN);
        let shown: Vec<_> = shown.map(|one| one.render(&self.origin, &self.text)).collect();
        f.write_str(&shown.join("\n\nerror: "))?;
        match self.mistakes.len() - shown.len() {
            0 => Ok(()),
            more => write!(f, "\n\nand {more} more"),
        }
    }
}

impl std::error::Error for ConfigError {}
