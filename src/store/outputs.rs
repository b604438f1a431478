//! Writing tables, plots and documents without ever overwriting a file of the user's.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Component, Path};

use itertools::Itertools;

use super::folder::{Folder, WRITTEN, remove};
use crate::base::disk;
use crate::base::error::{Error, Result};
use crate::base::id::Id;

/// A file for the result folder.
pub struct Output {
    /// Relative, with `/` between folders, and never made from a user's text as it stands.
    pub path: String,
    pub bytes: Vec<u8>,
}

impl Output {
    pub fn new(path: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Self {
        Self { path: path.into(), bytes: bytes.into() }
    }
}

/// For each path, the digests of what pegout may have left there.
type Written = BTreeMap<String, Vec<Id>>;

impl Folder {
    /// Fails if one of these paths, or one that pegout wrote, holds a file that is the user's or is in use.
    pub fn check_outputs(&self, paths: &[&str]) -> Result<()> {
        let mut written = self.written();
        paths.iter().for_each(|&path| _ = written.entry(path.into()).or_default());
        self.refuse_held(written.keys())?;
        self.refuse_others(&written)
    }

    /// Writes the outputs, and removes earlier ones that are no longer made.
    pub fn publish(&self, outputs: &[Output]) -> Result<()> {
        let (now, old_and_new) = self.write_outputs(outputs)?;
        for stale in old_and_new.keys().filter(|path| !now.contains_key(*path)) {
            remove(&self.root.join(stale))?;
            if let Some((folder, _)) = stale.rsplit_once('/') {
                // This fails, as it should, while the folder holds anything.
                let _ = fs::remove_dir(self.root.join(folder));
            }
        }
        self.save(&now)
    }

    /// Writes the outputs beside those that are there.
    pub fn add(&self, outputs: &[Output]) -> Result<()> {
        let (now, mut all) = self.write_outputs(outputs)?;
        all.extend(now);
        self.save(&all)
    }

    /// The paths of all that pegout has written here.
    pub fn outputs(&self) -> Vec<String> {
        self.written().into_keys().collect()
    }

    /// A file that pegout wrote, if it is still as it was.
    pub fn published(&self, path: &str) -> Option<Output> {
        let (digests, bytes) = (self.written().remove(path)?, fs::read(self.root.join(path)).ok()?);
        digests.contains(&Id::of_bytes(&bytes)).then(|| Output::new(path, bytes))
    }

    /// Returns the digests of these outputs alone, and of these with the earlier ones.
    fn write_outputs(&self, outputs: &[Output]) -> Result<(Written, Written)> {
        let (mut now, mut old_and_new) = (Written::new(), self.written());
        for Output { path, bytes } in outputs {
            let digest = Id::of_bytes(bytes);
            now.insert(path.clone(), vec![digest]);
            old_and_new.entry(path.clone()).or_default().push(digest);
        }
        let is_changed =
            |it: &&Output| fs::read(self.root.join(&it.path)).ok().as_ref() != Some(&it.bytes);
        let changed: Vec<_> = outputs.iter().filter(is_changed).collect();
        self.refuse_held(changed.iter().map(|output| &output.path))?;
        self.refuse_others(&old_and_new)?;
        // Listing both versions first means that a kill half-way leaves no file unaccounted for.
        self.save(&old_and_new)?;
        for Output { path, bytes } in changed {
            self.write_whole(&self.root.join(path), bytes)?;
        }
        Ok((now, old_and_new))
    }

    fn refuse_held<'a>(&self, paths: impl Iterator<Item = &'a String>) -> Result<()> {
        let held = paths.filter(|path| disk::is_held(&self.root.join(path))).join(", ");
        if held.is_empty() {
            return Ok(());
        }
        Err(Error::Input(format!(
            "another program, such as Excel, has {held} open in {}\n\
             Close it, and give the command again. Any games that were played are stored.",
            self.root.display(),
        )))
    }

    fn refuse_others(&self, written: &Written) -> Result<()> {
        let is_theirs = |(path, digests): &(&String, &Vec<Id>)| {
            let path = self.root.join(path);
            let is_blocked = path.parent().is_some_and(Path::is_file);
            let is_listed = |bytes: &[u8]| digests.contains(&Id::of_bytes(bytes));
            // Git on Windows gives every text file other line ends.
            let is_ours = fs::read(&path).is_ok_and(|bytes| {
                is_listed(&bytes)
                    || is_listed(String::from_utf8_lossy(&bytes).replace("\r\n", "\n").as_bytes())
            });
            is_blocked || path.symlink_metadata().is_ok() && !is_ours
        };
        let theirs = written.iter().filter(is_theirs).map(|(path, _)| path).join(", ");
        if theirs.is_empty() {
            return Ok(());
        }
        Err(Error::Input(format!(
            "will not overwrite {theirs} in {}: edited, or not written by pegout\n\
             Move or delete what is in the way, or choose another --out. Words of your own belong \
             in a `notes` file, which every run copies into the report.",
            self.root.display(),
        )))
    }

    /// A list that is missing or damaged claims no file, which is the safe side.
    fn written(&self) -> Written {
        let json = fs::read(self.in_store(WRITTEN)).unwrap_or_default();
        let mut written: Written = serde_json::from_slice(&json).unwrap_or_default();
        written.retain(|path, _| {
            Path::new(path).components().all(|part| matches!(part, Component::Normal(_)))
        });
        written
    }

    fn save(&self, written: &Written) -> Result<()> {
        let json = serde_json::to_vec_pretty(written).expect("the list can be written as JSON");
        self.write_whole(&self.in_store(WRITTEN), &json)
    }
}
