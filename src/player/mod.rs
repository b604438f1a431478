//! Players: ordered lists of tactics.
//!
//! A config gives each tactic a [`Recipe`]. A [`Step`] describes one, for plans and reports, and
//! a [`Builder`] turns a [`Player`] into a [`List`] that can play, or many into a [`VariantSet`].

mod agreeing;
mod alignment;
mod as_toml;
mod builder;
mod edit;
pub(crate) mod expression;
mod list;
mod members;
mod memo;
mod params;
mod recipe;
mod recipes;
mod step;
mod student;
mod switches;
mod variant_set;

#[cfg(test)]
mod tests;

pub(crate) use agreeing::{AgreeingVariants, Agreements};
pub(crate) use builder::{Builder, Spare};
pub(crate) use edit::Edit;
pub(crate) use list::List;
pub(crate) use members::Members;
pub(crate) use params::ParamRef;
pub(crate) use recipe::{Kind, Recipe, goal_words};
pub(crate) use recipes::Recipes;
pub(crate) use step::{Player, PlayerKind, Step, StepKind};
pub(crate) use student::Student;
pub(crate) use variant_set::VariantSet;

/// The players that are left out, by name, with the reason.
pub(crate) type Excluded = std::collections::BTreeMap<String, String>;
