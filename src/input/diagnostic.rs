//! Messages that point at a spot in a user's text.

use std::ops::Range;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

/// A mistake, and the bytes of the text that hold it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mistake {
    pub message: String,
    pub span: Range<usize>,
    pub help: Option<String>,
}

impl Mistake {
    pub fn new(span: Range<usize>, message: impl Into<String>) -> Self {
        Self { message: message.into(), span, help: None }
    }

    #[must_use]
    pub fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    /// The message above the line of `text` that it is about. `origin` names the file.
    pub fn render(&self, origin: &str, text: &str) -> String {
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
