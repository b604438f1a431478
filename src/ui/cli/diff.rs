//! `pegout diff`.

use std::path::PathBuf;

use serde_json::{Value, json};

use super::output;
use crate::base::error::Result;
use crate::report::{self, Change, Diff};
use crate::run::diff::of_folders;
use crate::stats::Metric;

/// Show how win rates changed between two result folders
///
/// Players are matched by name. Neither folder is changed.
#[derive(clap::Args)]
pub struct Args {
    /// The earlier result folder
    old: PathBuf,
    /// The later one
    new: PathBuf,
    /// Print one JSON object in place of the text
    #[arg(long)]
    json: bool,
}

pub fn run(Args { old, new, json }: &Args) -> Result<()> {
    let diff = of_folders(old, new)?;
    if *json { output::print_json(&as_json(&diff)) } else { output::print(report::diff(&diff)) }
}

fn as_json(diff: &Diff) -> Value {
    let pairing = |change @ Change { new, .. }: &Change| {
        let (difference, means) = (Change::over(&[change]), change.means());
        json!({
            "player": new.player.name,
            "opponent": new.opponent.name,
            "old": means[0],
            "new": means[1],
            "change": difference.estimate.value,
            "ci": [difference.estimate.low, difference.estimate.high],
            "p_value": difference.p_value,
        })
    };
    let mut json = json!({
        "pairings": diff.changes.iter().map(pairing).collect::<Vec<_>>(),
        "edited": diff.edited,
        "added": diff.added,
        "removed": diff.removed,
        "shared_deals": diff.shares_deals(),
    });
    if let Some(measure) = Metric::usual(diff.setups[1].seating).name() {
        json["measure"] = measure.into();
    }
    json
}
