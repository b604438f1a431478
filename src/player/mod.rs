//! Players: ordered lists of tactics.

mod list;

pub(crate) use list::{Counts, List};
