//! The CSV files. `docs/results.md` defines every column.

mod league;
mod sheet;
mod studies;

use sheet::Sheet;

use crate::findings::{Findings, Spread};
use crate::store::Output;

type Fill = fn(&Findings) -> Sheet;

const SHEETS: [(&str, Fill); 12] = [
    ("pairings.csv", league::pairings),
    ("standings.csv", league::standings),
    ("seeds.csv", league::seeds),
    ("tactics.csv", league::tactics),
    ("faults.csv", league::faults),
    ("excluded.csv", league::excluded),
    ("ablation.csv", studies::ablation),
    ("ablation_seeds.csv", studies::ablation_seeds),
    ("sweep.csv", studies::sweep),
    ("compare.csv", studies::compare),
    ("optimise.csv", studies::optimise),
    ("optimise_rounds.csv", studies::optimise_rounds),
];

/// Every file, with just its header where it has no rows.
pub fn render(findings: &Findings) -> impl Iterator<Item = Output> {
    SHEETS.iter().map(|(name, fill)| Output::new(*name, fill(findings).into_bytes()))
}

fn spread_cells(spread: Option<Spread>) -> Option<[f64; 2]> {
    spread.map(|spread| [spread.observed, spread.predicted])
}
