//! A document as Markdown, with tables as GitHub writes them.

use super::{Block, Document, Table, Text};
use crate::report::words::{one_line, printable};

pub fn write(document: &Document) -> String {
    let mut blocks = vec![format!("# {}", escape(document.title.trim()))];
    blocks.extend(document.byline.iter().map(|line| inline(&line.as_str().into())));
    blocks.extend(document.blocks.iter().map(block));
    blocks.join("\n\n") + "\n"
}

fn block(block: &Block) -> String {
    match block {
        Block::Heading(level, text) => format!("{} {}", "#".repeat(*level), escape(text)),
        Block::Paragraph(text) => inline(text),
        Block::List(items) => list("- ", items),
        Block::Warning(headline, details) => {
            format!("> **{}**\n>\n{}", escape(headline), list("> - ", details))
        }
        Block::Table { caption, table: cells } => {
            format!("{}\n\n{}", escape(caption), table(cells))
        }
        Block::Picture { path, about, caption, .. } => {
            let caption = caption.iter().map(|caption| format!("\n\n{}", escape(caption)));
            format!("![{}]({path}){}", escape(about), caption.collect::<String>())
        }
        Block::Verbatim(text) => fenced(&printable(text)),
        Block::Notes(markdown) => markdown.trim_end().into(),
    }
}

/// In a fence that is longer than any within the text.
pub fn fenced(text: &str) -> String {
    let longest = text.split(|letter| letter != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest.max(2) + 1);
    format!("{fence}text\n{text}\n{fence}")
}

fn list(bullet: &str, items: &[Text]) -> String {
    items.iter().map(|item| format!("{bullet}{}", inline(item))).collect::<Vec<_>>().join("\n")
}

fn table(table: &Table) -> String {
    let row = |cells: Vec<String>| format!("| {} |", cells.join(" | "));
    let rule = |holds_figures| if holds_figures { "---:" } else { "---" }.to_owned();
    let mut lines = vec![
        row(table.columns.iter().map(|column| escape(column.head)).collect()),
        row(table.columns.iter().map(|column| rule(column.holds_figures)).collect()),
    ];
    lines.extend(
        table.rows.iter().map(|cells| row(cells.iter().map(|cell| escape(cell)).collect())),
    );
    lines.join("\n")
}

/// A whole paragraph or item of a list.
fn inline(text: &Text) -> String {
    // Readers of Markdown disagree on what is safe in a code span, so odd names are escaped instead.
    let is_plain =
        |name: &str| name.chars().all(|c| c.is_alphanumeric() || " -_.,/#+=()".contains(c));
    let spans = text.0.iter().map(|span| match &span.text {
        name if span.is_name && is_plain(name) => format!("`{name}`"),
        words => escape(words),
    });
    let mut line = spans.collect::<String>().trim().to_owned();
    // At the start of a line these would begin a list or a rule.
    let digits = line.len() - line.trim_start_matches(|letter: char| letter.is_ascii_digit()).len();
    if line[digits..].starts_with(if digits == 0 { ['-', '+'] } else { ['.', ')'] }) {
        line.insert(digits, '\\');
    }
    line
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
            let (markdown, mut read) = (inline(&text.as_str().into()), String::new());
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
