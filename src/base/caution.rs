//! A warning about a config that is given before play, and again in the report.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::base::escape::one_line;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Caution {
    /// They start in lower case, and have names between backquotes.
    pub words: String,
    /// What to write in the config; may be empty.
    pub lines: String,
}

impl fmt::Display for Caution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&one_line(&self.words))?;
        self.lines.lines().try_for_each(|line| write!(f, "\n    {line}"))
    }
}
