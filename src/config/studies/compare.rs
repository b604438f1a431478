//! `[[compare]]`.

use serde_json::{Value as Json, json};

use super::Syntax;
use crate::config::definitions::Definitions;
use crate::config::fields::Fields;
use crate::plan::{Compare, Design};

pub const SYNTAX: Syntax = Syntax { table: "compare", keys: &["a", "b", "margin"], read };
const DEFAULT_MARGIN: f64 = 0.01;

fn read(definitions: &Definitions, fields: &Fields<'_>) -> Option<Design> {
    let [a, b] = ["a", "b"].map(|key| definitions.read_one(fields.require(key)?));
    let margin =
        fields.get("margin").map_or(Some(DEFAULT_MARGIN), |margin| margin.number(0.0001..=0.4));
    Some(Design::Compare(Compare { a: a?, b: b?, margin: margin? }))
}

pub fn resolved(Compare { a, b, margin }: &Compare) -> Json {
    json!({ "a": a.name, "b": b.name, "margin": margin })
}
