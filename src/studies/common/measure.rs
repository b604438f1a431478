//! The keys `measure` and `better`.

use itertools::Itertools;
use serde_json::{Value as Json, json};

use crate::base::names;
use crate::config::{Definitions, Fields, Node};
use crate::engine::Value;
use crate::engine::measures::{Better, MeasureInfo};
use crate::stats::Metric;

const WIN_RATE: &str = "win_rate";

/// What a study is to judge by.
pub fn read(definitions: &Definitions, fields: &Fields<'_>) -> Metric {
    let usual = Metric::usual(definitions.seating());
    let metric = match fields.get("measure").map(|node| named(definitions, node)) {
        Some(Some(metric)) => metric,
        Some(None) => return usual,
        None => usual,
    };
    let Some(measure) = metric.measure() else {
        fields.forbid(&["better"], "it is for a study with a `measure`");
        return metric;
    };
    let sides = [("more", Better::More), ("less", Better::Less)];
    let better = fields.get("better").and_then(|node| node.choice("side", &sides));
    Metric::of(MeasureInfo { better: better.or(measure.better), ..measure.clone() })
}

fn named(definitions: &Definitions, node: &Node<'_>) -> Option<Metric> {
    let has_wins = definitions.seating().has_opponent();
    if !has_wins && matches!(node.value(), Some(Value::Text(name)) if names::same(name, WIN_RATE)) {
        node.mistake_with_help(
            "the game has one team, so there is no win rate",
            "without `measure`, a study judges by the score",
        );
        return None;
    }
    let measures = definitions.measures(node);
    let choices = has_wins
        .then_some((WIN_RATE, None))
        .into_iter()
        .chain(measures.iter().map(|it| (&*it.name, Some(it))));
    Some(
        node.choice("measure", &choices.collect_vec())?
            .cloned()
            .map(Metric::of)
            .unwrap_or_default(),
    )
}

/// The same for a search, which must know which way to go.
pub fn read_goal(definitions: &Definitions, fields: &Fields<'_>) -> Metric {
    let metric = read(definitions, fields);
    let is_aimless = metric.better().is_none() && fields.get("better").is_none();
    if let Some(node) = fields.get("measure").filter(|_| is_aimless) {
        let name = metric.name().unwrap_or_default();
        node.mistake_with_help(
            format!("neither more nor less of `{name}` is better, so a search doesn't know which to look for"),
            r#"add better = "more" or better = "less""#,
        );
    }
    metric
}

/// A study's keys for the manifest, with these two if it has a measure.
pub fn with_keys(mut keys: Json, metric: &Metric) -> Json {
    if let Some(MeasureInfo { name, better, .. }) = metric.measure() {
        (keys["measure"], keys["better"]) = (json!(name), json!(better));
    }
    keys
}
