//! Writing what a program is asked.

use std::ptr;

use serde_json::json;

use super::Variant;
use crate::engine::{Game, Query, Wire};

pub struct Requests<G: Game> {
    pub wire: Wire<G>,
    /// For each variant, what takes the place of a request's closing brace.
    endings: Vec<String>,
    /// Whether they go to our own adapter.
    is_compact: bool,
    bytes: Vec<u8>,
}

impl<G: Game> Requests<G> {
    pub fn new(wire: Wire<G>, variants: &[Variant], is_compact: bool) -> Self {
        Self { wire, endings: variants.iter().map(ending).collect(), is_compact, bytes: Vec::new() }
    }

    /// What to send for these queries.
    pub fn message(&mut self, queries: &[Query<'_, G>]) -> &[u8] {
        self.bytes.clear();
        match self.is_compact {
            true => self.add_compact(queries),
            false => queries.iter().for_each(|query| self.add_line(query)),
        }
        &self.bytes
    }

    /// A query as the protocol writes it, with which a fault can be repeated.
    pub fn line(&mut self, query: &Query<'_, G>) -> String {
        self.bytes.clear();
        self.add_line(query);
        String::from_utf8_lossy(self.bytes.trim_ascii_end()).into()
    }

    fn add_line(&mut self, query: &Query<'_, G>) {
        (self.wire.write_request)(query.view, query.candidates, query.luck, &mut self.bytes);
        self.bytes.pop();
        self.bytes.extend(self.endings[query.variant].as_bytes());
    }

    /// A byte for the variant, one for the length of the position, and the position. A length of 0
    /// stands for the position before.
    fn add_compact(&mut self, queries: &[Query<'_, G>]) {
        let mut previous = ptr::null();
        for Query { view, variant, .. } in queries {
            self.bytes.extend([*variant as u8, 0]);
            let start = self.bytes.len();
            if !ptr::eq(*view, std::mem::replace(&mut previous, *view)) {
                (self.wire.write_compact)(view, &mut self.bytes);
                self.bytes[start - 1] = (self.bytes.len() - start) as u8;
            }
        }
    }
}

fn ending(Variant { tactics, params }: &Variant) -> String {
    let mut ending = String::new();
    ending.extend(tactics.iter().map(|list| format!(r#","tactics":{}"#, json!(list))));
    if params.iter().next().is_some() {
        ending += &format!(r#","params":{}"#, json!(params.to_json()));
    }
    ending + "}\n"
}
