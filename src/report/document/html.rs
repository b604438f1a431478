//! A document as one HTML file that needs nothing else.

use super::outline::{self, Entry};
use super::table::Column;
use super::{Block, Document, Link, Picture, Table, Text};
use crate::report::Paper;
use crate::report::plot::Drawing;
use crate::report::words::{one_line, printable};

/// A second guard: even text that slipped through could run nothing and fetch nothing.
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; img-src data:";
/// A picture scrolls sideways where its text would be smaller than this many pixels.
const SMALLEST_TEXT: f64 = 9.05;
/// A table with more rows, or more letters, may be broken across pages.
const MOST_UNBROKEN: (usize, usize) = (16, 1400);

/// A table that needs more letters to a line than this has each row set as a card on a phone.
const LETTERS_ON_A_PHONE: usize = 46;

pub fn write(Document { title, byline, paper, blocks, .. }: &Document) -> String {
    let title = escape(&one_line(title));
    let size = match paper {
        Paper::A4 => "A4",
        Paper::Letter => "letter",
    };
    let mut page = format!(
        "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <meta http-equiv=\"Content-Security-Policy\" content=\"{POLICY}\">\n\
         <title>{title}</title>\n<style>\n{}@page {{ size: {size}; }}\n</style>\n</head>\n\
         <body>\n<header>\n<h1>{title}</h1>\n",
        include_str!("style.css"),
    );
    page.extend(byline.iter().map(|line| element("p", &escape(&one_line(line)))));
    page += "</header>\n<main>\n";
    (0..blocks.len()).for_each(|index| add_block(&mut page, blocks, index));
    page + "</main>\n</body>\n</html>\n"
}

fn add_block(page: &mut String, blocks: &[Block], index: usize) {
    let list = |items: &[Text]| {
        let items = items.iter().map(|item| element("li", &inline(blocks, item)));
        element("ul", &items.collect::<String>())
    };
    let html = match &blocks[index] {
        Block::Heading(level, text) => {
            format!("<h{level} id=\"s{index}\">{}</h{level}>\n", escape(&one_line(text)))
        }
        Block::Contents => contents(blocks),
        Block::Paragraph(text) => element("p", &inline(blocks, text)),
        Block::Links(text) => format!("<p class=\"links\">{}</p>\n", inline(blocks, text)),
        Block::List(items) => list(items),
        Block::Warning(headline, details) => {
            element("aside", &(element("strong", &escape(headline)) + &list(details)))
        }
        Block::Table { caption, table: cells } => table(caption, cells),
        Block::Picture(drawings) => picture(drawings),
        Block::Verbatim(text) => {
            element("pre", &format!("<code>{}</code>", escape(&printable(text))))
        }
        Block::Notes(prose) => {
            page.push_str("<section>");
            prose.add_html(page);
            "</section>\n".into()
        }
    };
    page.push_str(&html);
}

fn contents(blocks: &[Block]) -> String {
    let entry = |Entry { index, is_part, heading }| {
        let class = if is_part { " class=\"part\"" } else { "" };
        format!("<a href=\"#s{index}\"{class}><span>{}</span></a>\n", escape(&one_line(heading)))
    };
    element("nav", &outline::contents(blocks).into_iter().map(entry).collect::<String>())
}

fn picture(Picture { wide, narrow, about, caption, .. }: &Picture) -> String {
    let framed = |class: &str, drawing: &Drawing| {
        let least = (drawing.width() * SMALLEST_TEXT / drawing.smallest_text()).ceil();
        let svg = drawing.svg();
        format!("<div class=\"scrolls{class}\" style=\"--least: {least}px\">\n{svg}</div>\n")
    };
    let drawings = match narrow {
        Some(narrow) => framed(" wide", wide) + &framed(" narrow", narrow),
        None => framed("", wide),
    };
    let class = if caption.is_some() { " class=\"floats\"" } else { "" };
    let caption = caption.iter().map(|text| element("figcaption", &escape(&one_line(text))));
    let (about, caption) = (escape(&one_line(about)), caption.collect::<String>());
    format!("<figure{class} aria-label=\"{about}\">\n{drawings}{caption}</figure>\n")
}

fn table(caption: &str, table: &Table) -> String {
    let stacks = table.least_letters() > LETTERS_ON_A_PHONE;
    let row = |tag: &str, cells: &mut dyn Iterator<Item = &str>| {
        let cell = |(cell, column): (&str, &Column)| {
            let class = if column.holds_figures { " class=\"n\"" } else { "" };
            let head =
                if stacks && tag == "td" { &format!(" data-head=\"{}\"", column.head) } else { "" };
            format!("<{tag}{class}{head}>{}</{tag}>", escape(cell))
        };
        element("tr", &cells.zip(&table.columns).map(cell).collect::<String>())
    };
    let head = row("th", &mut table.columns.iter().map(|column| column.head));
    let body = table.rows.iter().map(|cells| row("td", &mut cells.iter().map(String::as_str)));
    let cells = element("thead", &head) + &element("tbody", &body.collect::<String>());
    let letters: usize = table.rows.iter().flatten().map(String::len).sum();
    let is_short = table.rows.len() <= MOST_UNBROKEN.0 && letters <= MOST_UNBROKEN.1;
    let class =
        ["table", if is_short { " floats" } else { "" }, if stacks { " stacks" } else { "" }]
            .concat();
    // The caption is outside the table, so that it stays in view while the table scrolls.
    format!(
        "<div class=\"{class}\">\n<p class=\"caption\">{}</p>\n<div class=\"scrolls\">{}</div>\n</div>\n",
        escape(&one_line(caption)),
        element("table", &cells),
    )
}

fn inline(blocks: &[Block], text: &Text) -> String {
    let spans = text.0.iter().map(|span| {
        let words = escape(&span.text);
        let words = if span.is_name { format!("<code>{words}</code>") } else { words };
        let address = span.link.as_ref().and_then(|link| match link {
            Link::Section(heading) => outline::find(blocks, heading).map(|it| format!("#s{it}")),
            Link::File(name) => Some(name.to_string()),
            Link::Document(name) => Some(format!("{name}.html")),
        });
        address.map_or(words.clone(), |address| format!("<a href=\"{address}\">{words}</a>"))
    });
    spans.collect()
}

fn element(tag: &str, html: &str) -> String {
    format!("<{tag}>{html}</{tag}>\n")
}

pub fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}
