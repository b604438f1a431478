//! A study with the keys that every kind has, as a config writes it and a result folder stores it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use super::{KINDS, Study, StudyKind};
use crate::base::limits;
use crate::base::notes::Notes;
use crate::config::{Definitions, Fields, notes};

const COMMON_KEYS: &[&str] = &["name", "description", "notes"];

#[derive(Clone, Serialize, Deserialize)]
#[serde(try_from = "StoredStudy", into = "StoredStudy")]
pub struct NamedStudy {
    /// Unique within the plan.
    pub name: String,
    pub description: String,
    pub notes: Option<Notes>,
    pub kind: StudyKind,
    pub study: Box<dyn Study>,
}

#[derive(Serialize, Deserialize)]
struct StoredStudy {
    name: String,
    description: String,
    notes: Option<Notes>,
    /// The study, under the name of its kind.
    design: BTreeMap<String, Json>,
}

impl From<NamedStudy> for StoredStudy {
    fn from(NamedStudy { name, description, notes, kind, study }: NamedStudy) -> Self {
        Self { name, description, notes, design: [(kind.table.into(), study.to_json())].into() }
    }
}

impl TryFrom<StoredStudy> for NamedStudy {
    type Error = String;

    fn try_from(stored: StoredStudy) -> Result<Self, String> {
        let StoredStudy { name, description, notes, mut design } = stored;
        let known = KINDS.iter().find_map(|&kind| Some((kind, design.remove(kind.table)?)));
        let (kind, json) =
            known.ok_or_else(|| format!("the study `{name}` is of an unknown kind"))?;
        let study = (kind.load)(json).map_err(|cause| cause.to_string())?;
        Ok(Self { name, description, notes, kind, study })
    }
}

/// A config's studies, in the order of the file.
pub fn read(definitions: &Definitions, config: &Fields<'_>) -> Vec<NamedStudy> {
    let mut tables = Vec::new();
    for &kind in KINDS {
        let of_kind = config.get(kind.table).map_or(&[][..], |it| it.elements(limits::STUDIES));
        let fields = of_kind.iter().filter_map(|it| it.fields(&[COMMON_KEYS, kind.keys].concat()));
        tables.extend(fields.map(|fields| (kind, fields)));
    }
    tables.sort_by_key(|(_, fields)| fields.table.span.start);
    let mut names: Vec<_> = tables.iter().map(|(_, fields)| fields.text("name")).collect();
    let mut studies = Vec::new();
    for (index, (kind, fields)) in tables.into_iter().enumerate() {
        if names[index].trim().is_empty() {
            let numbered = (2..).map(|number| format!("{}-{number}", kind.table));
            let free =
                [kind.table.into()].into_iter().chain(numbered).find(|it| !names.contains(it));
            names[index] = free.unwrap_or_default();
        } else if let Some(name) =
            fields.get("name").filter(|_| names[..index].contains(&names[index]))
        {
            name.mistake(format!("two studies are called `{}`", names[index]));
        }
        let notes = fields.get("notes").and_then(|node| notes::read(node, &definitions.folder));
        let (name, description) = (names[index].clone(), fields.text("description"));
        if let Some(study) = (kind.read)(definitions, &fields) {
            studies.push(NamedStudy { name, description, notes, kind, study });
        }
    }
    studies
}
