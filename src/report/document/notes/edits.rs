//! Changes to the source of notes, which leave all else as it was typed.

use std::collections::HashMap;
use std::ops::Range;

use pulldown_cmark::{CodeBlockKind, Event, LinkType, Options, Parser, Tag, TagEnd};

use crate::base::markdown::{events, is_not_maths};

/// A stretch of the source, and what replaces it.
pub type Edit = (Range<usize>, String);

/// What a footnote's label starts with, before its number.
pub const FOOTNOTE: &str = "note-";

pub fn edited(source: &str, mut edits: Vec<Edit>) -> String {
    edits.sort_by_key(|(range, _)| range.start);
    let (mut result, mut done) = (String::new(), 0);
    for (range, replacement) in edits {
        if range.start >= done {
            result.extend([&source[done..range.start], &replacement]);
            done = range.end;
        }
    }
    result + &source[done..]
}

fn escape_at(at: usize) -> Edit {
    (at..at, "\\".into())
}

/// Makes raw HTML and script links plain text, and makes links of pictures that aren't `carried`.
pub fn dangers(markdown: &str, dialect: Options, carried: &dyn Fn(&str) -> bool) -> Vec<Edit> {
    let parser = Parser::new_ext(markdown, dialect);
    // Every link has its address beside it by now, and a definition would reach into other notes.
    let definitions = parser.reference_definitions().iter();
    let mut edits: Vec<_> = definitions.map(|(_, it)| (it.span.clone(), String::new())).collect();
    for (event, Range { start, end }) in parser.into_offset_iter() {
        match event {
            Event::Html(_) | Event::InlineHtml(_) => {
                let brackets = markdown[start..end].match_indices('<').map(|(at, _)| start + at);
                edits.extend(brackets.map(|at| (at..at + 1, "&lt;".into())));
            }
            Event::Start(Tag::Link { link_type, dest_url, .. })
                if link_type != LinkType::Email && !is_safe(&dest_url) =>
            {
                edits.push(escape_at(start));
            }
            Event::Start(Tag::Image { dest_url, .. })
                if !is_picture(&dest_url) && !carried(&dest_url) =>
            {
                edits.push((start..start + 1, String::new()));
            }
            Event::InlineMath(_) if is_not_maths(markdown, &(start..end)) => {
                edits.push(escape_at(start));
            }
            _ => {}
        }
    }
    edits
}

/// Whether an address is relative, or for the web or mail.
fn is_safe(address: &str) -> bool {
    let before_path = address.split(['/', '?', '#']).next().unwrap_or_default();
    before_path.split_once(':').is_none_or(|(scheme, _)| {
        ["http", "https", "mailto"].iter().any(|safe| scheme.eq_ignore_ascii_case(safe))
    })
}

/// Whether an address holds a bitmap itself, so that the page stays whole without other files.
fn is_picture(address: &str) -> bool {
    ["png", "jpeg", "gif", "webp"]
        .iter()
        .any(|kind| address.starts_with(&format!("data:image/{kind};")))
}

/// Writes each link's address beside it, and gives pictures the addresses that they have `moved` to.
pub fn addresses(markdown: &str, moved: &dyn Fn(&str) -> Option<String>) -> Vec<Edit> {
    let quoted = |text: &str| {
        let escape = |letter| "\\<>\"&|".contains(letter).then_some('\\').into_iter();
        text.chars().flat_map(|letter| escape(letter).chain([letter])).collect::<String>()
    };
    let (mut edits, mut open, mut read_to) = (Vec::new(), Vec::new(), 0);
    for (event, Range { start, mut end }) in events(markdown) {
        match event {
            Event::Start(Tag::Link { link_type, dest_url, title, .. }) => {
                let is_apart = matches!(
                    link_type,
                    LinkType::Reference | LinkType::Collapsed | LinkType::Shortcut
                );
                open.push((link_type, is_apart.then(|| dest_url.into_string()), title));
                end = start;
            }
            Event::Start(Tag::Image { link_type, dest_url, title, .. }) => {
                let address = moved(&dest_url).unwrap_or(dest_url.into_string());
                open.push((link_type, Some(address), title));
                end = start;
            }
            Event::End(TagEnd::Link | TagEnd::Image) => {
                let Some((kind, Some(address), title)) = open.pop() else { continue };
                if kind == LinkType::Collapsed && markdown[end..].starts_with("[]") {
                    end += 2;
                }
                let title = match title.replace('\n', " ") {
                    title if title.is_empty() => title,
                    title => format!(" \"{}\"", quoted(&title)),
                };
                let bracket = markdown.get(read_to..end).and_then(|rest| rest.find(']'));
                let tail = format!("](<{}>{title})", quoted(&address));
                edits.extend(bracket.map(|bracket| (read_to + bracket..end, tail)));
            }
            _ => {}
        }
        read_to = end;
    }
    edits
}

/// Numbers the footnotes on from `count`, in the order in which they are called.
pub fn footnotes(markdown: &str, count: &mut usize) -> Vec<Edit> {
    let mut mentions: Vec<_> = events(markdown)
        .filter_map(|(event, span)| match event {
            Event::FootnoteReference(label) => Some((false, label, span.start)),
            Event::Start(Tag::FootnoteDefinition(label)) => Some((true, label, span.start)),
            _ => None,
        })
        .collect();
    mentions.sort_by_key(|(is_definition, ..)| *is_definition);
    let mut numbers = HashMap::new();
    let edit = |(_, label, start): (bool, pulldown_cmark::CowStr<'_>, usize)| {
        let number = *numbers.entry(label.to_lowercase()).or_insert_with(|| {
            *count += 1;
            *count
        });
        let from = start + markdown[start..].find("[^")?;
        Some((from..from + markdown[from..].find(']')?, format!("[^{FOOTNOTE}{number}")))
    };
    mentions.into_iter().filter_map(edit).collect()
}

/// Where a reader that knows no mathematics would see a tag, as in `$a<b>c$`.
pub fn less_than_signs(markdown: &str) -> Vec<Edit> {
    let formulas = events(markdown).filter_map(|(event, span)| {
        matches!(event, Event::InlineMath(_) | Event::DisplayMath(_)).then_some(span)
    });
    let signs = formulas.flat_map(|span| {
        markdown[span.clone()].match_indices('<').map(move |(at, _)| span.start + at)
    });
    let opens_tag = |&at: &usize| {
        markdown[at + 1..].starts_with(|it: char| it.is_ascii_alphabetic() || "/!?".contains(it))
    };
    signs.filter(opens_tag).map(|at| (at..at + 1, "\\lt ".into())).collect()
}

/// Each heading's level, words and span.
pub fn headings(markdown: &str) -> Vec<(usize, String, Range<usize>)> {
    let mut headings: Vec<(usize, String, Range<usize>)> = Vec::new();
    for (event, span) in events(markdown) {
        match (event, headings.last_mut()) {
            (Event::Start(Tag::Heading { level, .. }), _) => {
                headings.push((level as usize, String::new(), span));
            }
            (Event::Text(text) | Event::Code(text), Some((_, words, heading)))
                if span.end <= heading.end =>
            {
                *words += &text;
            }
            _ => {}
        }
    }
    headings
}

/// Moves the highest heading to level `highest`. One that opens the notes by repeating the heading
/// that they are `under` is taken out.
pub fn lower_headings(markdown: &str, under: &str, highest: usize) -> Vec<Edit> {
    let (mut headings, mut edits) = (headings(markdown), Vec::new());
    if let Some((_, words, span)) = headings.first()
        && markdown[..span.start].trim().is_empty()
        && !under.is_empty()
        && words.trim().eq_ignore_ascii_case(under)
    {
        edits.push((headings.remove(0).2, String::new()));
    }
    let top = headings.iter().map(|heading| heading.0).min().unwrap_or(1);
    let lower = |(level, _, range): (usize, String, Range<usize>)| {
        let (source, marks) =
            (markdown[range.clone()].trim_end(), "#".repeat((level - top + highest).min(6)));
        let line = match source.rsplit_once('\n') {
            Some((underlined, _)) => format!("{marks} {}", underlined.replace('\n', " ")),
            None => format!("{marks}{}", source.trim_start().trim_start_matches('#')),
        };
        (range.start..range.start + source.len(), line)
    };
    edits.extend(headings.into_iter().map(lower));
    edits
}

/// A fence left open would swallow the rest of the document.
pub fn close_fence(markdown: String) -> String {
    let probe = format!("{markdown}\n\nend");
    let open = events(&probe).find_map(|(event, range)| {
        let is_fence = matches!(event, Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(_))));
        (is_fence && range.end == probe.len()).then(|| probe[range].trim_start())
    });
    let Some(block) = open else { return markdown };
    let fence: String = block.chars().take_while(|&mark| block.starts_with(mark)).collect();
    format!("{}\n{fence}\n", markdown.trim_end())
}
