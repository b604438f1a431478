//! The user's own Markdown, made safe to set in a document.

mod edits;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use base64::prelude::{BASE64_STANDARD, Engine};
use percent_encoding::percent_decode_str;
use pulldown_cmark::{Event, Options, Tag, TagEnd};

use self::edits::{FOOTNOTE, close_fence, edited};
use super::html::escape;
use super::markdown::fenced;
use crate::base::id::Id;
use crate::base::markdown::{PLAIN, WITH_MATHS, events, formula};
use crate::base::notes::{Notes, Picture};
use crate::report::words::{file_stem, printable};
use crate::store::Output;

/// Escaping one thing can uncover another inside it. Notes that nest deeper are shown as typed.
const PASSES: usize = 8;

/// Notes that can run nothing, fetch nothing and reach into nothing around them.
pub struct Prose {
    source: String,
    /// By their paths in the result folder.
    pictures: BTreeMap<String, Picture>,
}

impl Prose {
    /// Its highest heading is at `level`, and its footnotes are numbered on from `footnotes`.
    pub fn new(notes: &Notes, under: &str, level: usize, footnotes: &mut usize) -> Self {
        let pictures = notes.pictures.values().map(|it| (path(it), it.clone())).collect();
        let mut source = printable(&notes.text);
        source = close_fence(edited(&source, edits::lower_headings(&source, under, level)));
        let moved = |address: &str| notes.pictures.get(address).map(path);
        source = edited(&source, edits::addresses(&source, &moved));
        let mut prose = Self { source, pictures };
        let safe = prose.disarmed(prose.source.clone(), WITH_MATHS);
        prose.source = edited(&safe, edits::footnotes(&safe, footnotes));
        prose
    }

    fn disarmed(&self, mut markdown: String, dialect: Options) -> String {
        for _ in 0..PASSES {
            let edits = edits::dangers(&markdown, dialect, &|it| self.pictures.contains_key(it));
            if edits.is_empty() {
                return markdown;
            }
            markdown = close_fence(edited(&markdown, edits));
        }
        fenced(&self.source)
    }

    pub fn is_empty(&self) -> bool {
        self.source.trim().is_empty()
    }

    pub fn headings(&self) -> Vec<String> {
        edits::headings(&self.source).into_iter().map(|(_, words, _)| words).collect()
    }

    pub fn files(&self) -> impl Iterator<Item = Output> {
        self.pictures.iter().filter_map(|(path, picture)| {
            Some(Output::new(path, BASE64_STANDARD.decode(&*picture.base64).ok()?))
        })
    }

    /// It is as safe with a reader that knows no mathematics.
    pub fn markdown(&self) -> String {
        self.disarmed(edited(&self.source, edits::less_than_signs(&self.source)), PLAIN)
    }

    /// Adds it to a page, with its pictures inside. They may be large, so they are copied only once.
    pub fn add_html(&self, page: &mut String) {
        const START: &str = "<img src=\"";
        let html = self.html();
        let mut parts = html.split(START);
        page.push_str(parts.next().unwrap_or_default());
        for part in parts {
            let (address, rest) = part.split_at(part.find('"').unwrap_or(0));
            page.push_str(START);
            match self.pictures.get(&*percent_decode_str(address).decode_utf8_lossy()) {
                // A stored picture could have been edited to hold anything.
                Some(Picture { format, base64, .. }) if !base64.contains(['"', '<', '&']) => {
                    page.extend(["data:", format.media_type(), ";base64,", base64]);
                }
                _ => page.push_str(address),
            }
            page.push_str(rest);
        }
    }

    /// Its footnotes come last, and its pictures are still only named.
    fn html(&self) -> String {
        let (mut body, mut footnotes, mut depth) = (Vec::new(), Vec::new(), 0);
        for (event, _) in events(&self.source) {
            depth += usize::from(matches!(event, Event::Start(Tag::FootnoteDefinition(_))));
            let part = if depth > 0 { &mut footnotes } else { &mut body };
            depth -= usize::from(matches!(event, Event::End(TagEnd::FootnoteDefinition)));
            self.set(event, part);
        }
        let mut html = String::new();
        pulldown_cmark::html::push_html(&mut html, body.into_iter().chain(footnotes));
        html
    }

    fn set<'a>(&self, event: Event<'a>, page: &mut Vec<Event<'a>>) {
        let raw = |html: String| Event::InlineHtml(html.into());
        let number = |label: &str| escape(label.trim_start_matches(FOOTNOTE));
        let maths = |tex: &str, marks: &str| {
            let as_typed = |_| Event::Code(format!("{marks}{tex}{marks}").into());
            formula(tex, marks == "$$").map_or_else(as_typed, raw)
        };
        page.extend(match &event {
            Event::InlineMath(tex) => vec![maths(tex, "$")],
            Event::DisplayMath(tex) => vec![maths(tex, "$$")],
            Event::Start(Tag::Table(_)) => vec![raw("<div class=\"scrolls\">".into()), event],
            Event::End(TagEnd::Table) => vec![event, raw("</div>\n".into())],
            Event::FootnoteReference(label) => {
                vec![raw(format!("<sup><a href=\"#{FOOTNOTE}{0}\">{0}</a></sup>", number(label)))]
            }
            Event::Start(Tag::FootnoteDefinition(label)) => vec![raw(format!(
                "<div class=\"footnote\" id=\"{FOOTNOTE}{0}\"><sup>{0}</sup>",
                number(label)
            ))],
            Event::End(TagEnd::FootnoteDefinition) => vec![raw("</div>\n".into())],
            _ => vec![event],
        });
    }
}

/// Two pictures may share a name, so the path has a digest too.
fn path(Picture { file, format, base64 }: &Picture) -> String {
    let name = std::path::Path::new(file).file_stem().unwrap_or_default().to_string_lossy();
    let digest = Id::of_bytes(base64.as_bytes()).to_string();
    format!("pictures/{}.{}", file_stem(&[&name, &digest[..8]]), format.extension())
}
