//! The studies. Each kind has a folder with its keys, its play, its tables and its page.
//!
//! To add a kind, write its folder and name it in [`KINDS`]. The round robin is a study too, but a
//! config has at most one, so it is read and stored by itself.

pub(crate) mod ablation;
mod common;
mod compare;
pub(crate) mod league;
mod named;
mod optimise;
pub(crate) mod review;
mod sweep;
mod tune;

pub(crate) use common::{Failure, Participants, Results, Study, StudyKind};
pub(crate) use named::{NamedStudy, read};

use crate::report::{CsvFile, GENERAL_SHEETS};

pub(crate) const KINDS: &[StudyKind] =
    &[ablation::KIND, sweep::KIND, compare::KIND, optimise::KIND, review::KIND, tune::KIND];

/// Every CSV file of a result folder.
pub(crate) fn sheets() -> impl Iterator<Item = CsvFile> {
    let of_kinds = KINDS.iter().flat_map(|kind| kind.sheets).copied();
    GENERAL_SHEETS.into_iter().chain(league::SHEETS).chain(of_kinds)
}
