//! The findings in a few lines, for the terminal.

use super::{NOTHING_PLAYED, seats, warnings};
use crate::report::Findings;
use crate::report::document::Text;
use crate::report::words::one_line;

pub const TERMINAL_ROWS: usize = 16;
const MOST_STUDIES: usize = 12;

pub fn summary(findings: &Findings) -> String {
    let (mut parts, studies) = (Vec::new(), findings.studies().len());
    for chapter in findings.chapters.iter().filter(|it| it.number <= Some(MOST_STUDIES)) {
        parts.extend(chapter.report.summary(&one_line(&chapter.name)));
    }
    if studies > MOST_STUDIES {
        parts.push(format!("The report has all {studies} studies.\n"));
    }
    if parts.is_empty() {
        parts.push(format!("{NOTHING_PLAYED}\n"));
    } else if findings.setup.seating.has_opponent() {
        parts.extend(seats::meaning_of_figures(findings.setup.seating).map(|it| it + "\n"));
    }
    // Warnings come last, where the eye lands.
    for (headline, details) in warnings::of_play(findings) {
        parts.push(format!("{headline}\n{}", indented(&details)));
    }
    parts.join("\n").trim_end().into()
}

pub fn indented(lines: &[Text]) -> String {
    lines.iter().map(|line| format!("  {line}\n")).collect()
}
