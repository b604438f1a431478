//! Players: ordered lists of tactics, first as descriptions and then ready to play.

mod build;
mod list;
mod step;

#[cfg(test)]
mod tests;

pub(crate) use list::List;
pub(crate) use step::{Kind, Player, Recipe, Step, goal_words};
