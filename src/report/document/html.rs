//! A document as one HTML file that needs nothing else.

use super::table::Column;
use super::{Block, Document, Table, Text, notes};
use crate::report::words::{one_line, printable};

/// A second guard: even text that slipped through could run nothing and fetch nothing.
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; img-src data:";

pub fn write(document: &Document) -> String {
    let title = escape(&one_line(&document.title));
    let mut page = format!(
        "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <meta http-equiv=\"Content-Security-Policy\" content=\"{POLICY}\">\n\
         <title>{title}</title>\n<style>\n{}</style>\n</head>\n<body>\n<header>\n<h1>{title}</h1>\n",
        include_str!("style.css"),
    );
    page.extend(document.byline.iter().map(|line| element("p", &escape(&one_line(line)))));
    let link = |(place, block): (usize, &Block)| match block {
        Block::Heading(2, text) => {
            Some(format!("<a href=\"#s{place}\">{}</a>\n", escape(&one_line(text))))
        }
        _ => None,
    };
    page +=
        &element("nav", &document.blocks.iter().enumerate().filter_map(link).collect::<String>());
    page += "</header>\n<main>\n";
    page.extend(document.blocks.iter().enumerate().map(|(place, each)| block(place, each)));
    page + "</main>\n</body>\n</html>\n"
}

fn block(place: usize, block: &Block) -> String {
    match block {
        Block::Heading(level, text) => {
            format!("<h{level} id=\"s{place}\">{}</h{level}>\n", escape(&one_line(text)))
        }
        Block::Paragraph(text) => element("p", &inline(text)),
        Block::List(items) => list(items),
        Block::Warning(headline, details) => {
            element("aside", &(element("strong", &escape(headline)) + &list(details)))
        }
        Block::Table { caption, table: cells } => table(caption, cells),
        Block::Picture { svg, about, caption, .. } => {
            let caption =
                caption.iter().map(|text| element("figcaption", &escape(&one_line(text))));
            let (about, caption) = (escape(&one_line(about)), caption.collect::<String>());
            format!("<figure aria-label=\"{about}\">\n{svg}{caption}</figure>\n")
        }
        Block::Verbatim(text) => {
            element("pre", &format!("<code>{}</code>", escape(&printable(text))))
        }
        Block::Notes(markdown) => element("section", &notes::html(markdown)),
    }
}

fn table(caption: &str, table: &Table) -> String {
    let row = |tag: &str, cells: &mut dyn Iterator<Item = &str>| {
        let cell = |(cell, column): (&str, &Column)| {
            let class = if column.holds_figures { " class=\"n\"" } else { "" };
            format!("<{tag}{class}>{}</{tag}>", escape(cell))
        };
        element("tr", &cells.zip(&table.columns).map(cell).collect::<String>())
    };
    let head = row("th", &mut table.columns.iter().map(|column| column.head));
    let body = table.rows.iter().map(|cells| row("td", &mut cells.iter().map(String::as_str)));
    let parts = [
        element("caption", &escape(&one_line(caption))),
        element("thead", &head),
        element("tbody", &body.collect::<String>()),
    ];
    let class = if table.rows.len() <= 8 { "table short" } else { "table" };
    format!("<div class=\"{class}\">{}</div>\n", element("table", &parts.concat()))
}

fn list(items: &[Text]) -> String {
    element("ul", &items.iter().map(|item| element("li", &inline(item))).collect::<String>())
}

fn inline(text: &Text) -> String {
    let spans = text.0.iter().map(|span| match escape(&span.text) {
        name if span.is_name => format!("<code>{name}</code>"),
        words => words,
    });
    spans.collect()
}

fn element(tag: &str, html: &str) -> String {
    format!("<{tag}>{html}</{tag}>\n")
}

fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}
