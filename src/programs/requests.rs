//! Writing what a program is asked.

use serde_json::json;

use super::Variant;
use crate::engine::{Game, Query, Turns, Wire};

pub struct Requests<G: Game> {
    pub wire: Wire<G>,
    /// For each variant, what takes the place of a request's closing brace.
    endings: Vec<String>,
    /// Whether requests go to our own adapter, which reads the compact form.
    is_compact: bool,
    bytes: Vec<u8>,
}

impl<G: Game> Requests<G> {
    pub fn new(wire: Wire<G>, variants: &[Variant], is_compact: bool) -> Self {
        Self { wire, endings: variants.iter().map(ending).collect(), is_compact, bytes: Vec::new() }
    }

    /// What to send for these queries.
    pub fn message(&mut self, turns: &Turns<'_, G>, queries: &[Query]) -> &[u8] {
        self.bytes.clear();
        match self.is_compact {
            true => self.add_compact(turns, queries),
            false => queries.iter().for_each(|query| self.add_line(turns, query)),
        }
        &self.bytes
    }

    /// A query as the protocol writes it, with which a fault can be repeated.
    pub fn line(&mut self, turns: &Turns<'_, G>, query: &Query) -> String {
        self.bytes.clear();
        self.add_line(turns, query);
        String::from_utf8_lossy(self.bytes.trim_ascii_end()).into()
    }

    fn add_line(&mut self, turns: &Turns<'_, G>, query: &Query) {
        let (view, luck) = turns.of(query);
        (self.wire.write_request)(view, query.candidates, luck, &mut self.bytes);
        self.bytes.pop();
        self.bytes.extend(self.endings[query.variant as usize].as_bytes());
    }

    /// A byte for the variant, one for the length of the position, and the position. A length of 0
    /// stands for the position before.
    fn add_compact(&mut self, turns: &Turns<'_, G>, queries: &[Query]) {
        let mut previous = None;
        for query in queries {
            self.bytes.extend([query.variant as u8, 0]);
            let start = self.bytes.len();
            if previous.replace(query.turn) != Some(query.turn) {
                (self.wire.write_compact)(turns.of(query).0, &mut self.bytes);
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
