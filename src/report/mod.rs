//! Findings as files: tables, plots and documents. Nothing here knows a particular game.

mod document;
mod faults;
mod pages;
mod plot;
mod sheets;
mod words;

pub(crate) use document::print;
pub(crate) use pages::{diff, edits, review};
pub(crate) use sheets::table;
pub(crate) use words::file_stem;

use crate::findings::Findings;
use crate::store::Output;

pub(crate) const DIGEST: &str = "findings.json";
const DOCUMENTS: [&str; 5] = ["report.md", "report.html", "design.md", "design.html", DIGEST];

/// The files that a report may have at the top of its folder. They are checked before any play.
pub(crate) fn files() -> impl Iterator<Item = &'static str> {
    sheets::names().chain(DOCUMENTS)
}

/// Every table, plot and document. `command` is the command that reproduces them, if any does.
pub(crate) fn render(findings: &Findings, command: &[String]) -> Vec<Output> {
    let tables = sheets::names().filter_map(|name| Some((name, table(findings, name)?)));
    let tables: Vec<_> = tables.collect();
    let with_rows = tables.iter().filter(|(_, csv)| csv.lines().nth(1).is_some());
    let with_rows: Vec<_> = with_rows.map(|(name, _)| *name).collect();
    let report = pages::report(findings, &with_rows, command);
    let digest = pages::digest(findings, &report.main_pictures(), &with_rows);
    let mut outputs: Vec<_> =
        tables.into_iter().map(|(name, csv)| Output::new(name, csv)).collect();
    outputs.push(Output::new(DIGEST, format!("{digest:#}\n")));
    outputs.extend(faults::render(findings));
    outputs.extend(report.into_outputs("report"));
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
