//! The kinds of cell, so that numbers stay numbers and text stays text.

use serde::{Serialize, Serializer};

use crate::engine::Value;
use crate::report::looks_like_formula;
use crate::report::words::fixed;

const DECIMALS: usize = 6;

/// Words, which no spreadsheet may take for a formula.
#[derive(Clone, Copy, Default)]
pub struct Text<'a>(pub &'a str);

/// A measurement. It is blank where it is undefined.
#[derive(Clone, Copy, Default)]
pub struct Figure(Option<f64>);

/// A value as the config has it, so that close ones stay apart.
#[derive(Clone, Copy, Default)]
pub struct Setting<'a>(pub Option<&'a Value>);

impl From<f64> for Figure {
    fn from(figure: f64) -> Self {
        Self(Some(figure))
    }
}

impl From<Option<f64>> for Figure {
    fn from(figure: Option<f64>) -> Self {
        Self(figure)
    }
}

impl Serialize for Text<'_> {
    fn serialize<S: Serializer>(&self, cell: S) -> Result<S::Ok, S::Error> {
        let guard = if looks_like_formula(self.0) { "'" } else { "" };
        cell.collect_str(&format_args!("{guard}{}", self.0))
    }
}

impl Serialize for Figure {
    fn serialize<S: Serializer>(&self, cell: S) -> Result<S::Ok, S::Error> {
        let figure = self.0.filter(|figure| figure.is_finite());
        figure.map(|figure| fixed(figure, DECIMALS)).serialize(cell)
    }
}

impl Serialize for Setting<'_> {
    fn serialize<S: Serializer>(&self, cell: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            Some(Value::Text(text) | Value::File { name: text, .. }) => Text(text).serialize(cell),
            // Adding zero takes the sign off a negative one.
            Some(Value::Number(number)) => cell.collect_str(&(number + 0.0)),
            value => value.serialize(cell),
        }
    }
}
