//! What a config says of the documents.

use serde::{Deserialize, Serialize};

use crate::base::caution::Caution;
use crate::base::notes::Notes;
use crate::player::Student;

/// All that a config gives the documents, beside its players and its studies.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Documents {
    pub title: String,
    pub author: String,
    /// The introduction.
    pub notes: Option<Notes>,
    #[serde(default)]
    pub conclusion: Option<Notes>,
    #[serde(default)]
    pub design_notes: Option<Notes>,
    #[serde(default)]
    pub layout: Layout,
    /// What a reader of the results must know about the config.
    #[serde(default)]
    pub cautions: Vec<Caution>,
    /// What the rosters found and didn't enter.
    #[serde(default)]
    pub passed_over: Vec<Caution>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub students: Vec<Student>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Layout {
    pub paper: Paper,
    pub omit: Vec<Section>,
    /// Whether a class gets a league to publish, and a page for each student.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub anonymous: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub feedback: bool,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Paper {
    #[default]
    A4,
    Letter,
}

/// A part of the report that can be left out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Section {
    Summary,
    Contents,
    Introduction,
    Players,
    RoundRobin,
    Studies,
    Conclusion,
    Appendix,
    Details,
    Examples,
    Luck,
    Faults,
    Method,
    Reproducing,
}

impl Layout {
    pub fn shows(&self, section: Section) -> bool {
        !self.omit.contains(&section)
    }
}
