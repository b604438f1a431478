//! Whose players are whose, in a class.

use serde::{Deserialize, Serialize};

/// Whoever handed in one submission of a roster.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Student {
    pub name: String,
    /// The names of its players, those that are left out too.
    pub players: Vec<String>,
    /// The rules that its Haskell was written for, as `--rules` takes them.
    pub written_for: Option<String>,
    /// Its name in a league that is published.
    pub alias: Option<String>,
}

impl Student {
    pub fn new(name: String) -> Self {
        Self { name, players: Vec::new(), written_for: None, alias: None }
    }
}
