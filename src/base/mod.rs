//! What every layer needs: errors, ids, counts in words, and text as people save and type it.

pub(crate) mod caution;
pub(crate) mod counting;
pub(crate) mod diagnostic;
pub(crate) mod disk;
pub(crate) mod error;
pub(crate) mod escape;
pub(crate) mod groups;
pub(crate) mod id;
pub(crate) mod limits;
pub(crate) mod markdown;
pub(crate) mod names;
pub(crate) mod notes;
pub(crate) mod pool;
pub(crate) mod text;
pub(crate) mod tile;
