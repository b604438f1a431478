//! Writing what a program is asked.

use std::io::Write;

use serde_json::{Value, json};

use super::{Kind, Program, Variant};
use crate::engine::{Feature, FeatureFn, FeatureInfo, Game, Moves, Query, Turns, Wire};

pub struct Requests<G: Game> {
    pub wire: Wire<G>,
    pub variants: Vec<Variant>,
    /// For each variant, what takes the place of a request's closing brace.
    endings: Vec<String>,
    features: Vec<(FeatureInfo, FeatureFn<G>)>,
    bytes: Vec<u8>,
}

impl<G: Game> Requests<G> {
    pub fn new(
        program: &Program,
        wire: Wire<G>,
        features: &[Feature<G>],
        variants: &[Variant],
    ) -> Self {
        let wanted = features.iter().filter(|it| program.options.features.contains(&it.info.name));
        let features = wanted.map(|it| (it.info.clone(), it.measure.clone())).collect();
        let endings = variants.iter().map(ending).collect();
        Self { wire, variants: variants.into(), endings, features, bytes: Vec::new() }
    }

    /// What to send for these queries. Unless it `may_wait`, a Haskell player sends each answer at once.
    pub fn message(
        &mut self,
        kind: &Kind,
        turns: &Turns<'_, G>,
        queries: &[Query],
        may_wait: bool,
    ) -> &[u8] {
        self.bytes.clear();
        if let Kind::Haskell(_) = kind {
            self.add_compact(turns, queries, may_wait);
            return &self.bytes;
        }
        for query in queries {
            if let Kind::Python(_) = kind {
                let off = self.off(query);
                write!(self.bytes, "{off:x} ").expect("memory can be written to");
            }
            self.add_line(turns, query);
        }
        &self.bytes
    }

    /// The branches that are off for a query.
    pub fn off(&self, query: &Query) -> u64 {
        self.variants[query.variant as usize].off
    }

    /// A query as the protocol writes it, with which a fault can be repeated.
    pub fn line(&mut self, turns: &Turns<'_, G>, query: &Query) -> String {
        self.bytes.clear();
        self.add_line(turns, query);
        String::from_utf8_lossy(self.bytes.trim_ascii_end()).into()
    }

    fn add_line(&mut self, turns: &Turns<'_, G>, query: &Query) {
        let ((view, luck), start) = (turns.of(query), self.bytes.len());
        (self.wire.write_request)(view, query.candidates, luck, &mut self.bytes);
        if !self.features.is_empty() {
            let plain = self.bytes.split_off(start);
            self.bytes.extend(self.with_features(&plain, view, query.candidates).as_bytes());
        }
        self.bytes.pop();
        self.bytes.extend(self.endings[query.variant as usize].as_bytes());
    }

    /// A request whose `legal` moves have the features, and whose `features` names them.
    fn with_features(&self, request: &[u8], view: &G::View, candidates: Moves) -> String {
        let mut request: Value = serde_json::from_slice(request).expect("we wrote it as JSON");
        let legal = request["legal"].as_array_mut().into_iter().flatten();
        for (keys, choice) in legal.filter_map(Value::as_object_mut).zip(candidates.iter()) {
            for (info, measure) in &self.features {
                keys.entry(info.name).or_insert(match measure(view, choice) {
                    flag if info.is_flag => json!(flag != 0.0),
                    whole if whole == whole as i64 as f64 => json!(whole as i64),
                    fraction => json!(fraction),
                });
            }
        }
        request["features"] = self.features.iter().map(|(info, _)| info.name).collect();
        request.to_string()
    }

    /// Eight bytes for the branches that are off; one each for the variant, for whether the answer is
    /// awaited, and for the length of the position; and the position. A length of 0 stands for the
    /// position before.
    fn add_compact(&mut self, turns: &Turns<'_, G>, queries: &[Query], may_wait: bool) {
        let mut previous = None;
        for (index, query) in queries.iter().enumerate() {
            let is_awaited = !may_wait || index + 1 == queries.len();
            self.bytes.extend(self.off(query).to_ne_bytes());
            self.bytes.extend([query.variant as u8, is_awaited.into(), 0]);
            let start = self.bytes.len();
            if previous.replace(query.turn) != Some(query.turn) {
                (self.wire.write_compact)(turns.of(query).0, &mut self.bytes);
                self.bytes[start - 1] = (self.bytes.len() - start) as u8;
            }
        }
    }
}

fn ending(Variant { tactics, params, .. }: &Variant) -> String {
    let mut ending = String::new();
    ending.extend(tactics.iter().map(|list| format!(r#","tactics":{}"#, json!(list))));
    if params.iter().next().is_some() {
        ending += &format!(r#","params":{}"#, json!(params.to_json()));
    }
    ending + "}\n"
}
