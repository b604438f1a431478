//! `compare.csv`.

use super::Comparison;
use crate::report::{CsvFile, Findings, Sheet};

pub const SHEETS: &[CsvFile] = &[("compare.csv", decisions)];

fn decisions(findings: &Findings) -> String {
    Sheet::new(findings.each::<Comparison>())
        .column("study", |(study, _)| study)
        .columns(["a", "b"], |(_, it)| it.matchup.names())
        .column("margin", |(_, it)| it.margin)
        .column("decision", |(_, it)| it.decision.name())
        .matchup(|(_, it)| &it.matchup)
        .column("log_likelihood_ratio", |(_, it)| it.path.last().map(|&(_, evidence)| evidence))
        .column("games_allowed", |(_, it)| it.games_allowed)
        .into_text()
}
