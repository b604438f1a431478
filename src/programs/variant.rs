//! Which of its own tactics a program is to play, and with what values.

use crate::engine::Settings;

#[derive(Clone, Debug, Default)]
pub(crate) struct Variant {
    /// As the config writes them. None for a program that it gives no tactics.
    pub tactics: Option<Vec<String>>,
    pub params: Settings,
}
