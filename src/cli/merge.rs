//! `pegout merge`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::finished::{self, Finished};
use super::manifest;
use crate::error::{Error, Result};

const MISSING_LISTED: usize = 20;

/// Join the shards of a run into one result folder
#[derive(clap::Args)]
pub struct Args {
    /// The folder of each shard, in any order
    #[arg(value_name = "DIR", required = true)]
    shards: Vec<PathBuf>,
    /// The result folder
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
}

pub fn run(args: &Args) -> Result<()> {
    let mut shards = complete_set(&args.shards)?;
    let manifest =
        manifest::of_merge(&shards.iter().map(|(_, shard)| &shard.manifest).collect::<Vec<_>>());
    let excluded: Vec<_> =
        shards.iter().rev().flat_map(|(_, shard)| shard.experiment.excluded.clone()).collect();
    let (first_folder, mut whole) = shards.swap_remove(0);
    excluded.iter().for_each(|(name, reason)| whole.experiment.exclude(name, reason));

    let folder = finished::open_for_results(&args.out)?;
    folder.absorb(&args.shards)?;
    let config_folder = whole
        .config_folder
        .and_then(|way| finished::way_between(&args.out, &first_folder.join(way)));
    Finished { shard: None, config_folder, manifest, ..whole }.redraw(&folder)
}

/// The shards in order, or an error that names each one that is missing, doubled or foreign.
fn complete_set(folders: &[PathBuf]) -> Result<Vec<(&Path, Finished)>> {
    let (mut problems, mut read) = (Vec::new(), Vec::new());
    for folder in folders {
        match Finished::read(folder).map(|finished| (finished.shard, finished)) {
            Ok((Some(shard), finished)) => read.push((folder.as_path(), shard, finished)),
            Ok((None, _)) => {
                problems.push(format!("{} is a whole run, not a shard", folder.display()))
            }
            Err(error) => problems.push(error.to_string()),
        }
    }
    // The run that most of the folders belong to is taken for the one that is meant.
    let runs: Vec<_> =
        read.iter().map(|(_, shard, finished)| (finished.plan, shard.count)).collect();
    let meant =
        runs.iter().rev().max_by_key(|&run| runs.iter().filter(|&other| other == run).count());
    let mut shards: BTreeMap<u64, (&Path, Finished)> = BTreeMap::new();
    if let Some(&(plan, count)) = meant {
        for (folder, shard, finished) in read {
            let name = folder.display();
            if finished.plan != plan {
                problems.push(format!("{name} (shard {shard}) is from another config, or has other games, seeds or bots"));
            } else if shard.count != count {
                problems.push(format!("{name} is shard {shard}, but the others are of {count}"));
            } else if let Some((other, _)) = shards.insert(shard.index, (folder, finished)) {
                problems.push(format!(
                    "shard {shard} is doubled: it is in both {} and {name}",
                    other.display()
                ));
            }
        }
        let mut missing = (1..=count).filter(|index| !shards.contains_key(index));
        problems.extend(
            missing
                .by_ref()
                .take(MISSING_LISTED)
                .map(|index| format!("shard {index}/{count} is missing")),
        );
        problems.extend(
            Some(missing.count())
                .filter(|&more| more > 0)
                .map(|more| format!("{more} more are missing")),
        );
    }
    if problems.is_empty() {
        return Ok(shards.into_values().collect());
    }
    Err(Error::Input(format!("cannot merge:\n  {}", problems.join("\n  "))))
}
