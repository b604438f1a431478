//! A document as Markdown, with tables as GitHub writes them.

use std::collections::HashMap;

use itertools::Itertools;

use super::outline::{self, Entry};
use super::{Block, Document, Link, Picture, Table, Text};
use crate::report::words::{one_line, printable};

/// A document's blocks, with the anchor that GitHub gives each of its headings.
struct Writer<'a> {
    blocks: &'a [Block],
    anchors: HashMap<usize, String>,
}

pub fn write(Document { title, byline, blocks, .. }: &Document) -> String {
    let writer = Writer { blocks, anchors: anchors(title, blocks) };
    let mut parts = vec![format!("# {}", escape(title.trim()))];
    parts.extend(byline.iter().map(|line| writer.inline(&line.as_str().into())));
    parts.extend(blocks.iter().map(|block| writer.block(block)));
    parts.join("\n\n") + "\n"
}

fn anchors(title: &str, blocks: &[Block]) -> HashMap<usize, String> {
    let mut times = HashMap::<String, usize>::new();
    let mut anchor = |heading: &str| {
        let mut slug = one_line(heading).trim().to_lowercase().replace(' ', "-");
        slug.retain(|letter| letter.is_alphanumeric() || "-_".contains(letter));
        let seen = times.entry(slug.clone()).or_default();
        *seen += 1;
        if *seen == 1 { slug } else { format!("{slug}-{}", *seen - 1) }
    };
    anchor(title);
    let mut anchors = HashMap::new();
    for (index, block) in blocks.iter().enumerate() {
        match block {
            Block::Heading(_, heading) => _ = anchors.insert(index, anchor(heading)),
            Block::Notes(prose) => prose.headings().iter().for_each(|it| _ = anchor(it)),
            _ => {}
        }
    }
    anchors
}

impl Writer<'_> {
    fn block(&self, block: &Block) -> String {
        match block {
            Block::Heading(level, text) => format!("{} {}", "#".repeat(*level), escape(text)),
            Block::Contents => self.contents(),
            Block::Paragraph(text) | Block::Links(text) => self.inline(text),
            Block::List(items) => self.list("- ", items),
            Block::Warning(headline, details) => {
                format!("> **{}**\n>\n{}", escape(headline), self.list("> - ", details))
            }
            Block::Table { caption, table: cells } => {
                format!("{}\n\n{}", escape(caption), table(cells))
            }
            Block::Picture(Picture { path, about, caption, .. }) => {
                let caption = caption.iter().map(|caption| format!("\n\n{}", escape(caption)));
                format!("![{}]({path}){}", escape(about), caption.collect::<String>())
            }
            Block::Verbatim(text) => fenced(&printable(text)),
            Block::Notes(prose) => prose.markdown().trim_end().into(),
        }
    }

    fn contents(&self) -> String {
        let entry = |Entry { index, is_part, heading }| {
            let indent = if is_part { "  " } else { "" };
            format!("{indent}- [{}](#{})", escape(heading), self.anchors[&index])
        };
        outline::contents(self.blocks).into_iter().map(entry).join("\n")
    }

    fn list(&self, bullet: &str, items: &[Text]) -> String {
        let mut items = items.iter().map(|item| format!("{bullet}{}", self.inline(item)));
        items.join("\n")
    }

    /// A whole paragraph or item of a list.
    fn inline(&self, text: &Text) -> String {
        // Readers of Markdown disagree on what is safe in a code span, so odd names are escaped instead.
        let is_plain =
            |name: &str| name.chars().all(|c| c.is_alphanumeric() || " -_.,/#+=()".contains(c));
        let spans = text.0.iter().map(|span| {
            let words = match &span.text {
                name if span.is_name && is_plain(name) => format!("`{name}`"),
                words => escape(words),
            };
            let address = span.link.as_ref().and_then(|link| self.address(link));
            address.map_or(words.clone(), |address| format!("[{words}]({address})"))
        });
        let mut line = spans.collect::<String>().trim().to_owned();
        // At the start of a line these would begin a list or a rule.
        let digits = line.len() - line.trim_start_matches(|it: char| it.is_ascii_digit()).len();
        if line[digits..].starts_with(if digits == 0 { ['-', '+'] } else { ['.', ')'] }) {
            line.insert(digits, '\\');
        }
        line
    }

    fn address(&self, link: &Link) -> Option<String> {
        Some(match link {
            Link::Section(heading) => {
                format!("#{}", self.anchors[&outline::find(self.blocks, heading)?])
            }
            Link::File(name) => name.to_string(),
            Link::Document(name) => format!("{name}.md"),
        })
    }
}

/// Puts text in a fence that is longer than any within it.
pub fn fenced(text: &str) -> String {
    let longest = text.split(|letter| letter != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest.max(2) + 1);
    format!("{fence}text\n{text}\n{fence}")
}

fn table(table: &Table) -> String {
    let row = |cells: Vec<String>| format!("| {} |", cells.join(" | "));
    let rule = |holds_figures| if holds_figures { "---:" } else { "---" }.to_owned();
    let mut lines = vec![
        row(table.columns.iter().map(|column| escape(column.head)).collect()),
        row(table.columns.iter().map(|column| rule(column.holds_figures)).collect()),
    ];
    let body = table.rows.iter().map(|cells| cells.iter().map(|cell| escape(cell)).collect());
    lines.extend(body.map(row));
    lines.join("\n")
}

fn escape(text: &str) -> String {
    let (mut escaped, mut is_in_word) = (String::new(), false);
    for letter in one_line(text).chars() {
        match letter {
            '&' => escaped += "&amp;",
            '<' => escaped += "&lt;",
            '>' => escaped += "&gt;",
            // Within a word these two start nothing.
            '_' | '#' if is_in_word => escaped.push(letter),
            '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '~' | '$' | '#' => {
                escaped.extend(['\\', letter])
            }
            _ => escaped.push(letter),
        }
        is_in_word = letter.is_alphanumeric();
    }
    escaped
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;
    use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 2000, ..Default::default() })]

        #[test]
        fn any_text_reads_back_as_itself(text in r"[-+=#*_`~$|<>&;:!\[\]()\\. a1玩]{1,10}") {
            let options = Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH | Options::ENABLE_MATH;
            let writer = Writer { blocks: &[], anchors: HashMap::new() };
            let (markdown, mut read) = (writer.inline(&text.as_str().into()), String::new());
            for event in Parser::new_ext(&markdown, options) {
                match event {
                    Event::Text(part) => read += &part,
                    Event::Start(Tag::Paragraph) | Event::End(TagEnd::Paragraph) => {}
                    markup => prop_assert!(false, "{markup:?} in {markdown}"),
                }
            }
            prop_assert_eq!(read, text.trim());
        }
    }
}
