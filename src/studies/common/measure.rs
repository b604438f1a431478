//! The keys `measure` and `better`.

use itertools::Itertools;
use serde_json::{Value as Json, json};

use crate::config::{Definitions, Fields};
use crate::engine::measures::{Better, MeasureInfo};
use crate::stats::Metric;

/// What a study is to judge by.
pub fn read(definitions: &Definitions, fields: &Fields<'_>) -> Metric {
    let measures = definitions.game.index().measures.iter().map(|it| (&*it.name, Some(it)));
    let choices = [("win_rate", None)].into_iter().chain(measures).collect_vec();
    let measure = match fields.get("measure").map(|node| node.choice("measure", &choices)) {
        Some(Some(Some(measure))) => measure,
        Some(None) => return Metric::default(),
        _ => {
            fields.forbid(&["better"], "it is for a study with a `measure`");
            return Metric::default();
        }
    };
    let sides = [("more", Better::More), ("less", Better::Less)];
    let better = fields.get("better").and_then(|node| node.choice("side", &sides));
    Metric::of(MeasureInfo { better: better.or(measure.better), ..measure.clone() })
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
