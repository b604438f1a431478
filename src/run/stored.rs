//! What `store/experiment.json` holds, in each format that has been released.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::class::Feedback;
use super::notes::ConfigFingerprint;
use super::plan::Plan;
use super::stages::Decisions;
use crate::base::error::{Error, Result};
use crate::base::id::Id;
use crate::runner::Shard;
use crate::store::Folder;

/// A run that was played to its end.
#[derive(Serialize, Deserialize)]
pub struct StoredRun {
    pub plan: Plan,
    pub decisions: Decisions,
    /// The same for all shards of one run.
    pub identity: Id,
    pub shard: Option<Shard>,
    /// The command that plays the whole run, an argument at a time; empty if there is none.
    pub command: Vec<String>,
    /// The config's folder as seen from the result folder, where newer notes may be.
    pub config_folder: Option<PathBuf>,
    #[serde(default)]
    pub config: Option<ConfigFingerprint>,
    pub manifest: Value,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub feedback: Option<Feedback>,
}

impl StoredRun {
    pub fn read(root: &Path) -> Result<Self> {
        let stored: Self = Folder::finished(root, |format, run| {
            serde_json::from_value(if format == 1 { from_format_1(run) } else { run })
        })?;
        stored.plan.check().map_err(|cause| Error::bad_path("read", root, cause))?;
        Ok(stored)
    }

    /// Refuses a shard.
    pub fn read_whole(root: &Path) -> Result<Self> {
        let stored = Self::read(root)?;
        let Some(shard) = stored.shard else { return Ok(stored) };
        let root = root.display();
        Err(Error::Input(format!("{root} is only shard {shard}; `pegout merge` joins the shards")))
    }
}

/// Format 1 kept no decisions but who was left out. Its probes had the size below, and its searches
/// are run again over the stored tallies: a release that searches otherwise must keep the old way
/// for these folders.
fn from_format_1(run: Value) -> Value {
    let pairs = run["experiment"]["setup"]["games"].as_u64().unwrap_or(0) / 2;
    json!({
        "plan": run["experiment"],
        "decisions": {
            "excluded": run["experiment"]["excluded"],
            "probe_pairs": (pairs / 20).clamp(50, 1000).min(pairs),
            "searches": {},
        },
        "identity": run["plan"],
        "shard": run["shard"],
        "command": run["command"],
        "config_folder": run["config_folder"],
        "manifest": run["manifest"],
    })
}
