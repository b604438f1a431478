//! Players: ordered lists of tactics.
//!
//! A config gives each tactic a [`Recipe`]. A [`Step`] describes one, for plans and reports, and
//! a [`Builder`] turns a [`Player`] into a [`List`] that can play, or many into a [`Team`].

mod alignment;
mod as_toml;
pub(crate) mod bots;
mod builder;
pub(crate) mod expression;
mod knobs;
mod list;
mod members;
mod memo;
mod parties;
mod recipe;
mod recipes;
mod step;
mod team;

#[cfg(test)]
mod tests;

pub(crate) use builder::{Builder, Spare};
pub(crate) use knobs::Knob;
pub(crate) use list::List;
pub(crate) use members::Members;
pub(crate) use parties::{Parties, Party};
pub(crate) use recipe::{Kind, Recipe, goal_words};
pub(crate) use recipes::Recipes;
pub(crate) use step::{Nature, Player, Step};
pub(crate) use team::Team;
