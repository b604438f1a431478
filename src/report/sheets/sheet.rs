//! Writing one CSV file, so that numbers stay numbers and text stays text.

use std::fmt::Write;

use crate::engine::Value;
use crate::report::looks_like_formula;
use crate::report::words::fixed;
use crate::stats::Estimate;
use crate::tally::Score;

const DECIMALS: usize = 6;

pub struct Sheet {
    writer: csv::Writer<Vec<u8>>,
    field: String,
}

/// A value that fills one cell of a row, or several.
pub trait Cells {
    const COUNT: usize = 1;

    fn write(&self, sheet: &mut Sheet);
}

/// Adds a row of [`Cells`] to a [`Sheet`].
macro_rules! row {
    ($sheet:expr; $($cells:expr),+ $(,)?) => {{
        $(Cells::write(&$cells, &mut $sheet);)+
        $sheet.end_row();
    }};
}
pub(super) use row;

impl Sheet {
    /// `columns` has white space between the names.
    pub fn new(columns: &str) -> Self {
        let mut sheet = Self { writer: csv::Writer::from_writer(Vec::new()), field: String::new() };
        columns.split_whitespace().for_each(|column| sheet.put(column));
        sheet.end_row();
        sheet
    }

    fn put(&mut self, cell: impl std::fmt::Display) {
        self.field.clear();
        write!(self.field, "{cell}").expect("a string takes any text");
        self.writer.write_field(&self.field).expect("memory takes any bytes");
    }

    pub fn end_row(&mut self) {
        self.writer.write_record(None::<&[u8]>).expect("each row is as long as the header");
    }

    pub fn into_bytes(self) -> Vec<u8> {
        self.writer.into_inner().expect("memory takes any bytes")
    }
}

impl Cells for str {
    fn write(&self, sheet: &mut Sheet) {
        sheet.put(format_args!("{}{self}", if looks_like_formula(self) { "'" } else { "" }));
    }
}

impl Cells for String {
    fn write(&self, sheet: &mut Sheet) {
        self.as_str().write(sheet);
    }
}

impl Cells for u64 {
    fn write(&self, sheet: &mut Sheet) {
        sheet.put(self);
    }
}

impl Cells for usize {
    fn write(&self, sheet: &mut Sheet) {
        sheet.put(self);
    }
}

impl Cells for f64 {
    fn write(&self, sheet: &mut Sheet) {
        sheet.put(if self.is_finite() { fixed(*self, DECIMALS) } else { String::new() });
    }
}

/// As the config has it, so that close values stay apart.
impl Cells for Value {
    fn write(&self, sheet: &mut Sheet) {
        match self {
            Self::Text(text) | Self::File { name: text, .. } => text.write(sheet),
            Self::Number(number) => sheet.put(number + 0.0),
            Self::Flag(_) | Self::Int(_) => sheet.put(self),
        }
    }
}

/// Games, wins, losses and draws.
impl Cells for Score {
    const COUNT: usize = 4;

    fn write(&self, sheet: &mut Sheet) {
        [self.games(), self.wins, self.losses, self.draws].write(sheet);
    }
}

/// The value, then the two ends of its interval.
impl Cells for Estimate {
    const COUNT: usize = 3;

    fn write(&self, sheet: &mut Sheet) {
        [self.value, self.low, self.high].write(sheet);
    }
}

impl<T: Cells, const N: usize> Cells for [T; N] {
    const COUNT: usize = N * T::COUNT;

    fn write(&self, sheet: &mut Sheet) {
        self.iter().for_each(|cells| cells.write(sheet));
    }
}

impl<T: Cells> Cells for Option<T> {
    const COUNT: usize = T::COUNT;

    fn write(&self, sheet: &mut Sheet) {
        match self {
            Some(cells) => cells.write(sheet),
            None => (0..T::COUNT).for_each(|_| sheet.put("")),
        }
    }
}

impl<T: Cells + ?Sized> Cells for &T {
    const COUNT: usize = T::COUNT;

    fn write(&self, sheet: &mut Sheet) {
        (**self).write(sheet);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn formulas_are_disarmed_and_numbers_are_not() {
        let mut sheet = Sheet::new("a b c d e f g h");
        let undefined: Option<[f64; 2]> = None;
        row!(sheet; "=1+1", "-x,y", -0.25, -1e-9, f64::NAN, undefined, Value::Int(-3));
        let text = String::from_utf8(sheet.into_bytes()).unwrap();
        assert_eq!(text, "a,b,c,d,e,f,g,h\n'=1+1,\"'-x,y\",-0.250000,0.000000,,,,-3\n");
    }
}
