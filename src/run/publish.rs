//! Writing a result folder: at the end of a run, or again from what the folder stores.

use std::path::Path;

use super::stages::Experiment;
use super::stored::StoredRun;
use super::{RunResult, class, notes, pdf};
use crate::base::error::{Error, Result};
use crate::report::{self, Findings};
use crate::runner::{Observer, Runner};
use crate::store::{Folder, Output, Store};
use crate::studies;

const MANIFEST: &str = "manifest.json";

/// Redraws a folder's tables, plots and documents, playing nothing.
pub(crate) fn redraw(root: &Path, observer: &Observer) -> Result<RunResult> {
    let mut stored = StoredRun::read_whole(root)?;
    notes::refresh(&mut stored, root)?.into_iter().for_each(|warning| observer.warn(warning));
    write_from_store(&open(root)?, stored, observer)
}

/// A folder's findings as it has them in JSON, with where it is.
pub(crate) fn digest(root: &Path) -> Result<serde_json::Value> {
    let path = root.join(report::DIGEST);
    let json = std::fs::read(&path).map_err(|cause| Error::failed_at("read", &path, cause))?;
    let mut digest: serde_json::Map<_, _> =
        serde_json::from_slice(&json).map_err(|cause| Error::failed_at("read", &path, cause))?;
    digest.insert("folder".into(), root.to_string_lossy().into());
    Ok(digest.into())
}

/// Opens a folder for results. Whatever would stop them being written stops it now.
pub(super) fn open(root: &Path) -> Result<Folder> {
    let folder = Folder::open(root)?;
    let tables = studies::sheets().map(|(name, _)| name);
    folder.check_outputs(&Vec::from_iter(tables.chain(report::DOCUMENTS).chain([MANIFEST])))?;
    Ok(folder)
}

pub(super) fn open_store(folder: &Folder, observer: &Observer) -> Result<Store> {
    if let Some(cause) = &folder.lock_failure {
        let root = folder.root.display();
        observer.warn(format!("cannot lock {root} ({cause}), so start no other pegout there"));
    }
    let store = folder.store()?;
    if store.damaged > 0 {
        observer.warn(format!("passing over {} damaged records in the store", store.damaged));
    }
    Ok(store)
}

/// Works out the findings from the folder's store, and writes them.
pub(super) fn write_from_store(
    folder: &Folder,
    stored: StoredRun,
    observer: &Observer,
) -> Result<RunResult> {
    let mut runner = Runner::reading(open_store(folder, observer)?);
    let (decisions, findings) =
        Experiment::new(&stored.plan, stored.decisions).play(&mut runner)?;
    let feedback = stored
        .feedback
        .as_ref()
        .map(|it| Experiment::new(&it.plan, it.decisions.clone()).play(&mut runner));
    let feedback = feedback.transpose()?.map(|(_, found)| found);
    drop(runner);
    write(folder, &StoredRun { decisions, ..stored }, Some(&findings), feedback.as_ref())?;
    Ok(RunResult::new(findings, 0))
}

/// A shard has no findings, and gets only a manifest.
pub(super) fn write(
    folder: &Folder,
    stored: &StoredRun,
    findings: Option<&Findings>,
    feedback: Option<&Findings>,
) -> Result<()> {
    folder.finish(stored)?;
    let mut outputs = findings
        .map_or(Vec::new(), |found| report::render(found, studies::sheets(), &stored.command));
    outputs.extend(findings.into_iter().flat_map(|found| class::outputs(found, feedback)));
    outputs.push(Output::new(MANIFEST, format!("{:#}\n", stored.manifest)));
    outputs.extend(pdf::still_current(folder, &outputs));
    folder.publish(&outputs)
}
