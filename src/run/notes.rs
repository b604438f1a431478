//! Taking the newest notes when a folder is redrawn, but only those of its own config.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::stored::StoredRun;
use crate::base::error::{Error, Result};
use crate::base::id::Id;
use crate::config::{Source, read_notes};

/// A run's config is recognised by where it was, or by what it said.
#[derive(Serialize, Deserialize)]
pub struct ConfigFingerprint {
    name: String,
    #[serde(rename = "place")]
    location: Id,
    text: Id,
}

impl ConfigFingerprint {
    pub fn of(path: &Path, text: &str) -> Option<Self> {
        let name = path.file_name()?.to_str()?.into();
        Some(Self { name, location: location(path)?, text: Id::of(&text) })
    }

    fn is_in(&self, folder: &Path) -> bool {
        let path = folder.join(&self.name);
        Source::read(&path)
            .is_ok_and(|it| Id::of(&it.text) == self.text || location(&path) == Some(self.location))
    }
}

/// The path is stored as a digest, so that a folder which is handed in names nobody's home.
fn location(path: &Path) -> Option<Id> {
    Some(Id::of(&path.canonicalize().ok()?.to_string_lossy()))
}

/// Puts the notes as they now are in place of the stored ones. Where the config isn't to be found,
/// those stand, and a warning says so.
pub fn refresh(stored: &mut StoredRun, root: &Path) -> Result<Vec<String>> {
    let is_its_own = |folder: &Path| match (&stored.config, stored.command.get(2)) {
        (Some(fingerprint), _) => fingerprint.is_in(folder),
        // Format 1 has only the config's name, in its command.
        (None, config) => config
            .and_then(|it| Path::new(it).file_name())
            .is_some_and(|name| folder.join(name).is_file()),
    };
    let folder =
        stored.config_folder.as_ref().map(|way| root.join(way)).filter(|it| is_its_own(it));
    let Some(folder) = folder else {
        let warning =
            "the config of this run isn't where it was, so the notes are as the run stored them";
        return Ok(stored.plan.notes_mut().take(1).map(|_| warning.into()).collect());
    };
    for notes in stored.plan.notes_mut() {
        *notes = read_notes(&folder, &notes.file).map_err(|cause| {
            Error::Input(format!(
                "{cause}\nThese are the report's notes: mend the file, or run the config again"
            ))
        })?;
    }
    Ok(stored.plan.all_notes().flat_map(|notes| notes.warnings.clone()).collect())
}
