//! `[[compare]]`.

use super::Compare;
use crate::config::{Definitions, Fields};
use crate::studies::common::Study;

const DEFAULT_MARGIN: f64 = 0.01;

pub const KEYS: &[&str] = &["a", "b", "margin"];

pub fn read(definitions: &Definitions, fields: &Fields<'_>) -> Option<Box<dyn Study>> {
    let [a, b] = ["a", "b"].map(|key| definitions.read_one(fields.require(key)?));
    // A score may be on any scale, so its margin has no default until some games have shown that.
    let (allowed, usual) = match definitions.seating().has_opponent() {
        true => (0.0001..=0.4, Some(DEFAULT_MARGIN)),
        false => (0.000001..=1e9, None),
    };
    let margin =
        fields.get("margin").map_or(Some(usual), |margin| margin.number(allowed).map(Some));
    Some(Box::new(Compare { a: a?, b: b?, margin: margin? }))
}
