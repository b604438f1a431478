//! The user's own Markdown, made safe to set in a document.

use std::ops::Range;

use pulldown_cmark::{CodeBlockKind, Event, LinkType, Options, Parser, Tag};

use super::markdown::fenced;
use crate::base::order::sort_by_key;
use crate::report::words::printable;

/// Escaping one thing can uncover another inside it. Notes that nest deeper are shown as typed.
const PASSES: usize = 8;

/// A stretch of the source, and what replaces it.
type Edit = (Range<usize>, String);

fn parse(markdown: &str) -> Parser<'_> {
    let options = Options::ENABLE_TABLES
        | Options::ENABLE_STRIKETHROUGH
        | Options::ENABLE_TASKLISTS
        | Options::ENABLE_FOOTNOTES;
    Parser::new_ext(markdown, options)
}

/// The same Markdown, with raw HTML and script links as plain text, pictures from elsewhere as
/// links, and its highest heading at `level`.
pub fn disarm(markdown: &str, level: usize) -> String {
    let source = printable(markdown);
    let mut markdown = close_fence(edited(&source, lower_headings(&source, level)));
    for _ in 0..PASSES {
        let edits = dangers(&markdown);
        if edits.is_empty() {
            return markdown;
        }
        markdown = close_fence(edited(&markdown, edits));
    }
    fenced(&source)
}

/// Of Markdown that [`disarm`] gave.
pub fn html(markdown: &str) -> String {
    let mut html = String::new();
    pulldown_cmark::html::push_html(&mut html, parse(markdown));
    html
}

fn dangers(markdown: &str) -> Vec<Edit> {
    let escape_at = |place: usize| (place..place, "\\".to_owned());
    let parser = parse(markdown);
    let definitions = parser.reference_definitions().iter().map(|(_, definition)| definition);
    let unsafe_definitions =
        definitions.filter(|link| !is_safe(&link.dest) && !is_picture(&link.dest));
    let mut edits: Vec<_> = unsafe_definitions.map(|link| escape_at(link.span.start)).collect();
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
            Event::Start(Tag::Image { dest_url, .. }) if !is_picture(&dest_url) => {
                edits.push((start..start + 1, String::new()));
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

fn lower_headings(markdown: &str, highest: usize) -> Vec<Edit> {
    let heading = |(event, range)| match event {
        Event::Start(Tag::Heading { level, .. }) => Some((level as usize, range)),
        _ => None,
    };
    let headings: Vec<(usize, Range<usize>)> =
        parse(markdown).into_offset_iter().filter_map(heading).collect();
    let top = headings.iter().map(|heading| heading.0).min().unwrap_or(1);
    let lower = |(level, range): (usize, Range<usize>)| {
        let (source, marks) =
            (markdown[range.clone()].trim_end(), "#".repeat((level - top + highest).min(6)));
        let line = match source.rsplit_once('\n') {
            Some((underlined, _)) => format!("{marks} {}", underlined.replace('\n', " ")),
            None => format!("{marks}{}", source.trim_start().trim_start_matches('#')),
        };
        (range.start..range.start + source.len(), line)
    };
    headings.into_iter().map(lower).collect()
}

/// A fence left open would swallow the rest of the document.
fn close_fence(markdown: String) -> String {
    let probe = format!("{markdown}\n\nend");
    let open = parse(&probe).into_offset_iter().find_map(|(event, range)| {
        let is_fence = matches!(event, Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(_))));
        (is_fence && range.end == probe.len()).then(|| probe[range].trim_start())
    });
    let Some(block) = open else { return markdown };
    let fence: String = block.chars().take_while(|&mark| block.starts_with(mark)).collect();
    format!("{}\n{fence}\n", markdown.trim_end())
}

fn edited(source: &str, mut edits: Vec<Edit>) -> String {
    sort_by_key(&mut edits, |(range, _)| range.start);
    let (mut result, mut done) = (String::new(), 0);
    for (range, replacement) in edits {
        if range.start >= done {
            result.extend([&source[done..range.start], &replacement]);
            done = range.end;
        }
    }
    result + &source[done..]
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn shown(markdown: &str) -> String {
        html(&disarm(markdown, 3))
    }

    #[test]
    fn ordinary_markdown_is_kept_under_the_documents_own_headings() {
        let notes = "Aims\n====\n\n## *Why*\n\nSee [this](https://example.org) and `<b>`.\n";
        let expected = "### Aims\n\n#### *Why*\n\nSee [this](https://example.org) and `<b>`.\n";
        assert_eq!(disarm(notes, 3), expected);
    }

    #[test]
    fn raw_html_stays_text() {
        assert_eq!(shown("a <b>x</b>"), "<p>a &lt;b&gt;x&lt;/b&gt;</p>\n");
        assert_eq!(
            shown("<script>\ngo()\n</script>"),
            "<p>&lt;script&gt;\ngo()\n&lt;/script&gt;</p>\n"
        );
    }

    #[test]
    fn no_script_is_linked_and_nothing_is_fetched() {
        for notes in [
            "[x](javascript:go())",
            "[x](JaVa&#83;cript:go())",
            "<javascript:go()>",
            "[x][y]\n\n[y]: data:text/html,go",
            "<div>\n[x](vbscript:go)\n</div>",
            "![x](javascript:go())",
        ] {
            assert!(!shown(notes).contains("<a ") && !shown(notes).contains("<img"), "{notes}");
        }
        assert_eq!(shown("![x](plot.png)"), "<p><a href=\"plot.png\">x</a></p>\n");
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 3000, ..Default::default() })]

        #[test]
        fn no_notes_are_live_or_reach_into_what_follows(
            notes in r"(<b>|<!--|<pre|\[x\]|\(js:y\)|: js:y|```|===|玩|[-!#>\\ \n\t]){0,12}"
        ) {
            let html = html(&format!("{}\n\n## Next", disarm(&notes, 3).trim_end()));
            prop_assert!(html.ends_with("<h2>Next</h2>\n"), "{html}");
            for live in ["<b>", "<!--", "href=\"js", "<img"] {
                prop_assert!(!html.contains(live), "{html}");
            }
        }
    }

    #[test]
    fn an_open_fence_is_closed() {
        assert_eq!(disarm("~~~~\ncode", 3), "~~~~\ncode\n~~~~\n");
    }
}
