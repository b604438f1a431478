//! A run that was played to its end, and the files that are made from it.

use std::path::{Component, Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::output;
use crate::config::read_notes_file;
use crate::error::{Error, Result};
use crate::findings::Findings;
use crate::id::Id;
use crate::plan::Experiment;
use crate::report;
use crate::runner::{Runner, Shard};
use crate::store::{Folder, Output, Store};

const MANIFEST: &str = "manifest.json";

/// What `store/experiment.json` holds.
#[derive(Serialize, Deserialize)]
pub struct Finished {
    pub experiment: Experiment,
    /// Stands for the experiment before anyone was left out: the same for all shards of one run.
    pub plan: Id,
    pub shard: Option<Shard>,
    /// The command that plays the whole experiment, an argument at a time.
    pub command: Vec<String>,
    /// The config's folder as seen from the result folder, where newer notes may be.
    pub config_folder: Option<PathBuf>,
    pub manifest: serde_json::Value,
}

/// Opens a folder for results. Whatever would stop them being written stops it now.
pub fn open_for_results(root: &Path) -> Result<Folder> {
    let folder = Folder::open(root)?;
    folder.check_outputs(&[report::FILES, &[MANIFEST]].concat())?;
    Ok(folder)
}

pub fn open_store(folder: &Folder) -> Result<Store> {
    let store = folder.store()?;
    if store.damaged > 0 {
        output::warn(format_args!("passing over {} damaged records in the store", store.damaged));
    }
    Ok(store)
}

impl Finished {
    pub fn read(root: &Path) -> Result<Self> {
        let mut finished: Self = Folder::finished(root)?;
        finished.experiment.check().map_err(|cause| Error::bad_path("read", root, cause))?;
        if let Some(folder) = &finished.config_folder {
            // The config may have gone, or never have been on this machine. The stored words stand then.
            for notes in finished.experiment.notes_mut() {
                if let Ok(text) = read_notes_file(&root.join(folder), &notes.file) {
                    notes.text = text;
                }
            }
        }
        Ok(finished)
    }

    /// Works out the findings from the folder's store, and publishes them.
    pub fn redraw(self, folder: &Folder) -> Result<()> {
        let findings =
            self.experiment.clone().conduct(&mut Runner::reading(open_store(folder)?))?;
        self.publish(folder, Some(findings))
    }

    /// Writes the files and prints the summary. A shard has no findings, and gets only a manifest.
    pub fn publish(mut self, folder: &Folder, findings: Option<Findings>) -> Result<()> {
        if let Some(findings) = &findings {
            self.experiment = findings.experiment.clone();
        }
        folder.finish(&self)?;
        let mut outputs = findings
            .as_ref()
            .map_or(Ok(Vec::new()), |findings| report::render(findings, &self.command))?;
        outputs.push(Output::new(MANIFEST, format!("{:#}\n", self.manifest)));
        folder.publish(&outputs)?;
        for (name, reason) in &self.experiment.excluded {
            let (first, more) = reason
                .split_once('\n')
                .map_or((&reason[..], ""), |(first, _)| (first, " … (see excluded.csv)"));
            output::warn(format_args!("{name} is left out: {first}{more}"));
        }
        let root = folder.root.display();
        match (&findings, self.shard) {
            (Some(findings), _) => output::print(format_args!(
                "{}\n\nThe tables and plots are in {root}; the document is {}",
                report::summary(findings).trim_end(),
                folder.root.join("report.html").display(),
            )),
            (None, shard) => output::print(format_args!(
                "Shard {} is in {root}; `pegout merge` joins the shards once all are done",
                shard.map(String::from).unwrap_or_default(),
            )),
        }
    }
}

/// The way from one folder to another, so that it holds when both are moved together.
pub fn way_between(from: &Path, to: &Path) -> Option<PathBuf> {
    let (from, to) = (from.canonicalize().ok()?, to.canonicalize().ok()?);
    let shared = from.components().zip(to.components()).take_while(|(a, b)| a == b).count();
    let up = from.components().skip(shared).map(|_| Component::ParentDir);
    Some(up.chain(to.components().skip(shared)).collect::<PathBuf>())
        .filter(|way| way.to_str().is_some())
}
