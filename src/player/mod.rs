//! Players: ordered lists of tactics, first as descriptions and then ready to play.

mod build;
mod list;
mod step;

pub(crate) use list::{Counts, List};
pub(crate) use step::{Kind, Player, Recipe, Step, goal_words};
