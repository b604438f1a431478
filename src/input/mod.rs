//! Text as people save and type it.

pub(crate) mod diagnostic;
pub(crate) mod names;
pub(crate) mod text;
pub(crate) mod tile;
