//! Joining the shards of a run.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::stored::StoredRun;
use super::{RunResult, manifest, notes, publish};
use crate::base::disk::way_between;
use crate::base::error::{Error, Result};
use crate::runner::{Observer, Shard};

const MISSING_LISTED: usize = 20;

pub(crate) fn merge(folders: &[PathBuf], out: &Path, observer: &Observer) -> Result<RunResult> {
    let mut shards = complete_set(folders)?;
    let manifest =
        manifest::of_merge(&shards.iter().map(|(_, shard)| &shard.manifest).collect::<Vec<_>>());
    let (first_folder, mut whole) = shards.remove(0);
    shards.into_iter().for_each(|(_, shard)| whole.decisions.absorb(shard.decisions));
    // A shard has often been played far from its config, which is then no cause for a warning.
    notes::refresh(&mut whole, first_folder)?;

    let folder = publish::open(out)?;
    folder.absorb(folders)?;
    let config_folder =
        whole.config_folder.and_then(|way| way_between(out, &first_folder.join(way)));
    let whole = StoredRun { shard: None, config_folder, manifest, ..whole };
    publish::write_from_store(&folder, whole, observer)
}

/// The shards in order, or an error that names each one that is missing, doubled or foreign.
fn complete_set(folders: &[PathBuf]) -> Result<Vec<(&Path, StoredRun)>> {
    let (mut problems, mut read) = (Vec::new(), Vec::new());
    for folder in folders {
        match StoredRun::read(folder).map(|stored| (stored.shard, stored)) {
            Ok((Some(shard), stored)) => read.push((folder.as_path(), shard, stored)),
            Ok((None, _)) => {
                problems.push(format!("{} is a whole run, not a shard", folder.display()))
            }
            Err(error) => problems.push(error.to_string()),
        }
    }
    // The run that most of the folders belong to is taken for the one that is meant.
    let runs: Vec<_> =
        read.iter().map(|(_, shard, stored)| (stored.identity, shard.count)).collect();
    let meant =
        runs.iter().rev().max_by_key(|&run| runs.iter().filter(|&other| other == run).count());
    let mut shards: BTreeMap<u64, (&Path, StoredRun)> = BTreeMap::new();
    if let Some(&(identity, count)) = meant {
        let given: Vec<_> = read.iter().map(|(_, shard, _)| *shard).collect();
        for (folder, shard, stored) in read {
            let name = folder.display();
            let agrees =
                |other: &StoredRun| other.decisions.versions.agree_with(&stored.decisions.versions);
            let disagreeing = shards.values().find(|(_, other)| !agrees(other)).map(|it| it.0);
            if stored.identity != identity {
                problems.push(format!("{name} (shard {shard}) is from another config, or has other games, seeds or bots"));
            } else if let Some(other) = disagreeing.map(Path::display) {
                problems.push(format!(
                    "in {name} a bot gave other answers than in {other}, or had other files or another --redo"
                ));
            } else if shard.count != count {
                problems.push(format!("{name} is shard {shard}, but the others are of {count}"));
            } else if let Some((other, _)) = shards.insert(shard.index, (folder, stored)) {
                let other = other.display();
                problems
                    .push(format!("shard {shard} is doubled: it is in both {other} and {name}"));
            }
        }
        let mut missing = (1..=count).filter(|&index| !given.contains(&Shard { index, count }));
        let listed = missing.by_ref().take(MISSING_LISTED);
        problems.extend(listed.map(|index| format!("shard {index}/{count} is missing")));
        if let more @ 1.. = missing.count() {
            problems.push(format!("{more} more are missing"));
        }
    }
    if problems.is_empty() {
        return Ok((1..).map_while(|index| shards.remove(&index)).collect());
    }
    Err(Error::Input(format!("cannot merge:\n  {}", problems.join("\n  "))))
}
