//! `[[compare]]`.

use super::Compare;
use crate::config::{Definitions, Fields};
use crate::studies::common::Study;

const DEFAULT_MARGIN: f64 = 0.01;

pub const KEYS: &[&str] = &["a", "b", "margin"];

pub fn read(definitions: &Definitions, fields: &Fields<'_>) -> Option<Box<dyn Study>> {
    let [a, b] = ["a", "b"].map(|key| definitions.read_one(fields.require(key)?));
    let margin =
        fields.get("margin").map_or(Some(DEFAULT_MARGIN), |margin| margin.number(0.0001..=0.4));
    Some(Box::new(Compare { a: a?, b: b?, margin: margin? }))
}
