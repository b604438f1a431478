//! Findings as files: tables, plots and documents. Nothing here knows a game or a kind of study.

mod diff;
pub(crate) mod document;
mod faults;
mod findings;
mod layout;
pub(crate) mod pages;
pub(crate) mod plot;
mod sheet;
mod study;
mod tables;
mod units;
pub(crate) mod words;

pub(crate) use diff::{Change, Diff};
pub(crate) use document::print;
pub(crate) use findings::{Findings, Profile};
pub(crate) use layout::{Documents, Layout, Paper, Section};
pub(crate) use pages::{diff, edits, summary};
pub(crate) use sheet::{CsvFile, Sheet, looks_like_formula};
pub(crate) use study::{Chapter, SearchGames, StudyReport};
pub(crate) use tables::GENERAL_SHEETS;
pub(crate) use words::file_stem;

use crate::store::Output;

pub(crate) const DIGEST: &str = "findings.json";
/// The files beside the CSV files at the top of a folder.
pub(crate) const DOCUMENTS: [&str; 5] =
    ["report.md", "report.html", "design.md", "design.html", DIGEST];

/// Every table, plot and document. `command` is the command that reproduces them, if any does.
pub(crate) fn render(
    findings: &Findings,
    sheets: impl Iterator<Item = CsvFile>,
    command: &[String],
) -> Vec<Output> {
    let tables: Vec<_> = sheets.map(|(name, fill)| (name, fill(findings))).collect();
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
