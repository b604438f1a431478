//! Findings as files: tables, plots and documents. Nothing here knows a particular game.

use crate::error::Result;
use crate::findings::Findings;
use crate::store::Output;

/// The files that a report may have at the top of its folder. They are checked before any play.
pub(crate) const FILES: &[&str] = &[];

/// Every table, plot and document. `command` is the command that reproduces them.
pub(crate) fn render(_findings: &Findings, _command: &[String]) -> Result<Vec<Output>> {
    Ok(Vec::new())
}

/// The findings in a few lines, for the terminal.
pub(crate) fn summary(_findings: &Findings) -> String {
    String::new()
}

/// Whether a spreadsheet would take this text for a formula.
pub(crate) fn looks_like_formula(text: &str) -> bool {
    text.trim_start().starts_with(['=', '+', '-', '@']) || text.starts_with(['\t', '\r'])
}
