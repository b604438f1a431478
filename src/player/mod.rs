//! Players: ordered lists of tactics.
//!
//! A config gives each tactic a [`Recipe`]. A [`Step`] describes one, for plans and reports, and
//! [`Recipes`] turns the steps of a [`Player`] into a [`List`] that can play.

pub(crate) mod bots;
pub(crate) mod expression;
mod list;
mod recipe;
mod recipes;
mod step;

#[cfg(test)]
mod tests;

pub(crate) use list::List;
pub(crate) use recipe::{Kind, Recipe, goal_words};
pub(crate) use recipes::{Builder, Recipes};
pub(crate) use step::{Nature, Player, Step};
