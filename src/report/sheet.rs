//! Writing a CSV file, so that numbers stay numbers and text stays text.
//!
//! `docs/results.md` defines the columns.

use itertools::Itertools;

use super::Findings;
use super::words::fixed;
use crate::engine::{Seating, Value};
use crate::stats::{Estimate, Matchup, Spread};
use crate::store::tally::Score;

const DECIMALS: usize = 6;

/// A file's name, and what gives its text. A file with no rows has just its header.
pub type CsvFile = (&'static str, fn(&Findings) -> String);

/// Whether a spreadsheet would take this text for a formula.
pub fn looks_like_formula(text: &str) -> bool {
    text.trim_start().starts_with(['=', '+', '-', '@']) || text.starts_with(['\t', '\r'])
}

/// What a column can hold.
pub trait Cell {
    fn text(&self) -> String;
}

/// No spreadsheet may take words for a formula.
impl Cell for str {
    fn text(&self) -> String {
        format!("{}{self}", if looks_like_formula(self) { "'" } else { "" })
    }
}

impl Cell for String {
    fn text(&self) -> String {
        self.as_str().text()
    }
}

/// A measurement is blank where it is undefined.
impl Cell for f64 {
    fn text(&self) -> String {
        if self.is_finite() { fixed(*self, DECIMALS) } else { String::new() }
    }
}

impl Cell for u64 {
    fn text(&self) -> String {
        self.to_string()
    }
}

/// A value is written as the config has it, so that close ones stay apart.
impl Cell for Value {
    fn text(&self) -> String {
        match self {
            Self::Text(text) | Self::File { name: text, .. } => text.text(),
            // Adding zero takes the sign off a negative one.
            Self::Number(number) => (number + 0.0).to_string(),
            Self::Int(_) | Self::Flag(_) | Self::Nested(_) => self.to_string(),
        }
    }
}

impl<C: Cell + ?Sized> Cell for &C {
    fn text(&self) -> String {
        C::text(self)
    }
}

impl<C: Cell> Cell for Option<C> {
    fn text(&self) -> String {
        self.as_ref().map(C::text).unwrap_or_default()
    }
}

/// Adds some of a row's cells.
type Fill<'a, Row> = Box<dyn Fn(Row, &mut Vec<String>) + 'a>;

/// Some rows, and how to get each column from one.
pub struct Sheet<'a, Row> {
    rows: Box<dyn Iterator<Item = Row> + 'a>,
    header: Vec<&'static str>,
    fills: Vec<Fill<'a, Row>>,
}

impl<'a, Row: Copy> Sheet<'a, Row> {
    pub fn new(rows: impl Iterator<Item = Row> + 'a) -> Self {
        Self { rows: Box::new(rows), header: Vec::new(), fills: Vec::new() }
    }

    pub fn column<C: Cell>(self, name: &'static str, cell: impl Fn(Row) -> C + 'a) -> Self {
        self.columns([name], move |row| Some([cell(row)]))
    }

    /// Several columns at once. All are blank in a row that gives none.
    pub fn columns<C: Cell, const N: usize, Cells: Into<Option<[C; N]>>>(
        mut self,
        names: [&'static str; N],
        cells: impl Fn(Row) -> Cells + 'a,
    ) -> Self {
        self.header.extend(names);
        self.fills.push(Box::new(move |row, line| {
            let cells = cells(row).into();
            line.extend(cells.iter().flatten().map(C::text).pad_using(N, |_| String::new()));
        }));
        self
    }

    /// A figure under this name, and then `ci_low` and `ci_high`.
    pub fn estimate<E: Into<Option<Estimate>>>(
        self,
        name: &'static str,
        estimate: impl Fn(Row) -> E + 'a,
    ) -> Self {
        let cells = move |row| estimate(row).into().map(|it| [it.value, it.low, it.high]);
        self.columns([name, "ci_low", "ci_high"], cells)
    }

    /// `effect`, `effect_low` and `effect_high`, for a sheet that has another interval.
    pub fn effect(self, effect: impl Fn(Row) -> Option<Estimate> + 'a) -> Self {
        let cells = move |row| effect(row).map(|it| [it.value, it.low, it.high]);
        self.columns(["effect", "effect_low", "effect_high"], cells)
    }

    /// `games`, and then how they ended.
    pub fn score(self, seating: Seating, score: impl Fn(Row) -> Score + Copy + 'a) -> Self {
        self.column("games", move |row| score(row).games())
            .outcomes(seating, move |row| Some(score(row)))
    }

    /// `wins`, `losses` and `draws`, which are blank where there is nobody to beat.
    pub fn outcomes(self, seating: Seating, score: impl Fn(Row) -> Option<Score> + 'a) -> Self {
        self.columns(["wins", "losses", "draws"], move |row| {
            score(row).filter(|_| seating.has_opponent()).map(|it| [it.wins, it.losses, it.draws])
        })
    }

    /// The mean score that a referee gave, with its interval.
    pub fn mean_score(self, mean: impl Fn(Row) -> Option<Estimate> + 'a) -> Self {
        let cells = move |row| mean(row).map(|it| [it.value, it.low, it.high]);
        self.columns(["mean_score", "score_low", "score_high"], cells)
    }

    /// A matchup's score and its faults, and under `win_rate` the mean of a metric with its interval.
    pub fn matchup<'m>(
        self,
        seating: Seating,
        matchup: impl Fn(Row) -> &'m Matchup + Copy + 'a,
        mean: impl Fn(Row) -> Estimate + 'a,
    ) -> Self {
        self.score(seating, move |row| matchup(row).score())
            .column("faults", move |row| matchup(row).forfeits())
            .estimate("win_rate", mean)
    }

    pub fn spread(self, spread: impl Fn(Row) -> Option<Spread> + 'a) -> Self {
        let cells = move |row| spread(row).map(|it| [it.observed, it.predicted]);
        self.columns(["seed_sd", "chance_sd"], cells)
    }

    pub fn into_text(self) -> String {
        let (mut csv, mut line) = (csv::Writer::from_writer(Vec::new()), Vec::new());
        csv.write_record(&self.header).expect("memory takes any bytes");
        for row in self.rows {
            self.fills.iter().for_each(|fill| fill(row, &mut line));
            csv.write_record(line.drain(..)).expect("a row has a cell for each column");
        }
        let bytes = csv.into_inner().expect("memory takes any bytes");
        String::from_utf8(bytes).expect("every cell is text")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn text(rows: &[(&str, f64, Value)]) -> String {
        let sheet = Sheet::new(rows.iter()).column("name", |row| row.0);
        sheet.column("figure", |row| row.1).column("value", |row| &row.2).into_text()
    }

    #[test]
    fn formulas_are_disarmed_and_numbers_are_not() {
        let rows = [
            ("=1+1", -0.25, Value::Int(-3)),
            ("-x,y", -1e-9, Value::Number(1e-9)),
            ("a", f64::NAN, Value::Text("=x".into())),
        ];
        let lines = "'=1+1,-0.250000,-3\n\"'-x,y\",0.000000,0.000000001\na,,'=x\n";
        assert_eq!(text(&rows), format!("name,figure,value\n{lines}"));
    }

    #[test]
    fn a_file_with_no_rows_has_its_header() {
        assert_eq!(text(&[]), "name,figure,value\n");
    }
}
