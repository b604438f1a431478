//! Findings as files: tables, plots and documents. Nothing here knows a particular game.

mod document;
mod faults;
mod pages;
mod plot;
mod sheets;
mod words;

pub(crate) use pages::{diff, edits, review};
pub(crate) use sheets::table;
pub(crate) use words::file_stem;

use crate::findings::Findings;
use crate::store::Output;

const DOCUMENTS: [&str; 4] = ["report.md", "report.html", "design.md", "design.html"];

/// The files that a report may have at the top of its folder. They are checked before any play.
pub(crate) fn files() -> impl Iterator<Item = &'static str> {
    sheets::names().chain(DOCUMENTS)
}

/// Every table, plot and document. `command` is the command that reproduces them, if any does.
pub(crate) fn render(findings: &Findings, command: &[String]) -> Vec<Output> {
    let tables = sheets::names().filter_map(|name| Some(Output::new(name, table(findings, name)?)));
    let mut outputs: Vec<_> = tables.chain(faults::render(findings)).collect();
    outputs.extend(pages::report(findings, command).into_outputs("report"));
    outputs.extend(pages::design(findings).into_outputs("design"));
    outputs
}

/// The findings in a few lines, for the terminal.
pub(crate) fn summary(findings: &Findings) -> String {
    pages::summary(findings)
}

/// Whether a spreadsheet would take this text for a formula.
pub(crate) fn looks_like_formula(text: &str) -> bool {
    text.trim_start().starts_with(['=', '+', '-', '@']) || text.starts_with(['\t', '\r'])
}
