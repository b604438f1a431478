//! What a document gains as it is served: links back, and colours for a dark screen.
//! Its file has neither, since that must stand alone.

use std::path::Path;

use pulldown_cmark::{Event, html};

use super::results::servable;
use crate::base::escape::{command_line, with_slashes};

/// Each document that a run writes, with its PDF and what a link calls it.
const DOCUMENTS: [(&str, &str, &str); 2] = [
    ("report.html", "report.pdf", "Results"),
    ("design.html", "design.pdf", "How the players decide"),
];
/// A colour that the style of our documents defines. Any other page keeps its own colours.
const OUR_STYLE: &str = "--wash:";

/// `relative` leads to the page from the results folder. A page with no `<body>` is left alone.
pub fn for_the_browser(page: &str, root: &Path, relative: &Path) -> String {
    let Some((head, body)) = page.split_once("<body>") else { return page.into() };
    let style = include_str!("styles/document-links.css");
    let dark = if head.contains(OUR_STYLE) { include_str!("styles/document-dark.css") } else { "" };
    let links = links(root, relative);
    format!(
        "{head}<style>\n{style}{dark}</style>\n<body>\n\
         <div id=\"pegout-links\" role=\"navigation\" aria-label=\"Reports\">{links}</div>{body}"
    )
}

/// The command that prints the documents of a folder in the results folder.
pub fn pdf_command(root: &Path, folder: &Path) -> String {
    let folder = with_slashes(root.join(folder).components().as_path());
    command_line(&["pegout", "report", &folder, "--pdf"].map(String::from))
}

fn links(root: &Path, relative: &Path) -> String {
    let folder = relative.parent().unwrap_or(relative);
    let exists = |file| servable(root, &folder.join(file)).is_some();
    let link = |address, words| format!("<a href=\"{address}\">{words}</a>");
    let (this, others): (Vec<_>, Vec<_>) =
        DOCUMENTS.into_iter().partition(|(file, ..)| relative.ends_with(file));
    let mut links = link("/reports", "← All reports");
    links
        .extend(others.iter().filter(|it| exists(it.0)).map(|&(file, _, words)| link(file, words)));
    match this.first() {
        Some(&(_, pdf, _)) if exists(pdf) => links += &link(pdf, "PDF"),
        Some(_) => {
            links += "<span>To make a PDF: ";
            // The folder's name is the user's text, which this escapes.
            html::push_html(
                &mut links,
                [Event::Code(pdf_command(root, folder).into())].into_iter(),
            );
            links += "</span>";
        }
        None => {}
    }
    links
}
