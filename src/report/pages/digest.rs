//! `findings.json`: the report's summary, for programs.

use serde_json::{Value, json};

use super::warnings;
use crate::report::Findings;
use crate::report::document::Text;

/// `plots` are the report's main figures, and `sheets` the CSV files that have rows.
pub fn digest(findings: &Findings, plots: &[&str], sheets: &[&str]) -> Value {
    let of_studies = findings.studies().iter().map(|it| (Some(&it.name), it.report.headline()));
    let of_league = findings.round_robin().into_iter().flat_map(|it| it.answers().1);
    let answers = of_studies
        .chain(of_league.map(|sentence| (None, sentence)))
        .map(|(study, text)| json!({ "study": study, "text": text.to_string() }));
    let warnings = warnings::all(findings)
        .into_iter()
        .map(|((headline, details), _)| format!("{headline} {}", Text::joined(details)));
    json!({
        "title": super::title(findings),
        "games": findings.games,
        "findings": answers.collect::<Vec<_>>(),
        "warnings": warnings.collect::<Vec<_>>(),
        "excluded": findings.excluded,
        "tables": sheets,
        "plots": plots,
    })
}
