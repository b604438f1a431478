//! `compare.csv`.

use super::Comparison;
use crate::report::{CsvFile, Findings, Sheet};

pub const SHEETS: &[CsvFile] = &[("compare.csv", decisions)];

fn decisions(findings: &Findings) -> String {
    Sheet::new(findings.each::<Comparison>())
        .column("study", |(study, _)| study)
        .columns(["a", "b"], |(_, it)| it.names.each_ref())
        .column("margin", |(_, it)| it.margin)
        .column("decision", |(_, it)| it.decision.name())
        .matchup(
            findings.setup.seating,
            |(_, it)| &it.matchup,
            |(_, it)| it.metric().mean_in(&it.matchup),
        )
        .column("log_likelihood_ratio", |(_, it)| it.path.last().map(|&(_, evidence)| evidence))
        .column("games_allowed", |(_, it)| it.games_allowed)
        .column("win_rate_of_b", |(_, it)| Some(it.metric().mean_in(it.of_b.as_ref()?).value))
        .effect(|(_, it)| it.lead())
        .column("measure", |(_, it)| it.metric().name().map(String::from))
        .into_text()
}
