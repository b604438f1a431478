//! The CSV files. A row is a struct whose fields are its columns, or a tuple of such structs.
//! `docs/results.md` defines the columns.

mod ablation;
mod cells;
mod compare;
mod context;
mod league;
mod optimise;
mod players;
mod review;
mod sweep;
mod tune;

use serde::Serialize;

use crate::findings::Findings;

type Fill = fn(&Findings) -> String;

const SHEETS: [(&str, Fill); 23] = [
    ("pairings.csv", league::pairings),
    ("standings.csv", league::standings),
    ("seeds.csv", league::seeds),
    ("measures.csv", league::measures),
    ("tactics.csv", players::tactics),
    ("faults.csv", players::faults),
    ("excluded.csv", players::excluded),
    ("ablation.csv", ablation::effects),
    ("ablation_seeds.csv", ablation::by_seed),
    ("lists.csv", ablation::lists),
    ("interactions.csv", context::interactions),
    ("situations.csv", context::situations),
    ("differences.csv", context::differences),
    ("sweep.csv", sweep::values),
    ("compare.csv", compare::decisions),
    ("optimise.csv", optimise::winners),
    ("optimise_rounds.csv", optimise::rounds),
    ("review.csv", review::losses),
    ("mistakes.csv", review::mistakes),
    ("edits.csv", review::edits),
    ("tune.csv", tune::values),
    ("tune_rounds.csv", tune::rounds),
    ("tune_effects.csv", tune::effects),
];

pub fn names() -> impl Iterator<Item = &'static str> {
    SHEETS.iter().map(|&(name, _)| name)
}

/// The text of one file, with just its header where it has no rows.
pub fn table(findings: &Findings, name: &str) -> Option<String> {
    SHEETS.iter().find(|sheet| sheet.0 == name).map(|(_, fill)| fill(findings))
}

/// A file being written, a row at a time.
struct Sheet(csv::Writer<Vec<u8>>);

impl Sheet {
    /// Starts with the names of the fields of `Row`.
    fn of<Row: Serialize + Default>() -> Self {
        // The library writes a header only with the first row, so a blank one is written and dropped.
        let mut blank = Self(csv::Writer::from_writer(Vec::new()));
        blank.add(Row::default());
        let header: String = blank.into_text().split_inclusive('\n').take(1).collect();
        Self(csv::WriterBuilder::new().has_headers(false).from_writer(header.into_bytes()))
    }

    fn add(&mut self, row: impl Serialize) {
        self.0.serialize(row).expect("a row is flat, and memory takes any bytes");
    }

    fn into_text(self) -> String {
        let bytes = self.0.into_inner().expect("memory takes any bytes");
        String::from_utf8(bytes).expect("every cell is text")
    }
}

#[cfg(test)]
mod tests {
    use super::cells::{Figure, Setting, Text};
    use super::*;
    use crate::engine::Value;

    #[derive(Default, Serialize)]
    struct Row<'a> {
        name: Text<'a>,
        figure: Figure,
        value: Setting<'a>,
    }

    #[test]
    fn formulas_are_disarmed_and_numbers_are_not() {
        let values = [Value::Int(-3), Value::Number(1e-9), Value::Text("=x".into())];
        let mut sheet = Sheet::of::<Row>();
        for ((name, figure), value) in
            [("=1+1", -0.25), ("-x,y", -1e-9), ("a", f64::NAN)].into_iter().zip(&values)
        {
            sheet.add(Row { name: Text(name), figure: figure.into(), value: Setting(Some(value)) });
        }
        let rows = "'=1+1,-0.250000,-3\n\"'-x,y\",0.000000,0.000000001\na,,'=x\n";
        assert_eq!(sheet.into_text(), format!("name,figure,value\n{rows}"));
    }

    #[test]
    fn a_file_with_no_rows_has_its_header() {
        assert_eq!(Sheet::of::<Row>().into_text(), "name,figure,value\n");
    }
}
