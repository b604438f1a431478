//! Tactics that learn and search.

use super::FivesAndThrees;
use crate::engine::Catalogue;

pub(super) fn add_to(catalogue: Catalogue<FivesAndThrees>) -> Catalogue<FivesAndThrees> {
    catalogue
}
