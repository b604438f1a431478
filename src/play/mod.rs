//! A person against the computer: view-models that know no screen, and the two views of them.

pub(crate) mod models;
pub(crate) mod terminal;
pub(crate) mod web;
