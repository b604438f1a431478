//! Findings as files: tables, plots and documents. Nothing here knows a particular game.

mod document;
mod faults;
mod pages;
mod plot;
mod sheets;
mod words;

use crate::error::Result;
use crate::findings::Findings;
use crate::store::Output;

/// The files that a report may have at the top of its folder. They are checked before any play.
pub(crate) const FILES: &[&str] = &[
    "pairings.csv",
    "standings.csv",
    "seeds.csv",
    "tactics.csv",
    "faults.csv",
    "excluded.csv",
    "ablation.csv",
    "ablation_seeds.csv",
    "sweep.csv",
    "compare.csv",
    "optimise.csv",
    "optimise_rounds.csv",
    "report.md",
    "report.html",
    "design.md",
    "design.html",
];

/// Every table, plot and document. `command` is the command that reproduces them.
pub(crate) fn render(findings: &Findings, command: &[String]) -> Result<Vec<Output>> {
    let mut outputs: Vec<_> = sheets::render(findings).chain(faults::render(findings)).collect();
    outputs.extend(pages::report(findings, command).into_outputs("report"));
    outputs.extend(pages::design(findings).into_outputs("design"));
    Ok(outputs)
}

/// The findings in a few lines, for the terminal.
pub(crate) fn summary(findings: &Findings) -> String {
    pages::summary(findings)
}

/// Whether a spreadsheet would take this text for a formula.
pub(crate) fn looks_like_formula(text: &str) -> bool {
    text.trim_start().starts_with(['=', '+', '-', '@']) || text.starts_with(['\t', '\r'])
}
