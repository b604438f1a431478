//! The parameters of a player that a study can turn.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Player, Recipe, Recipes, Step};
use crate::engine::Value;

/// A parameter of one of a player's tactics, or of the program that the player is.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct ParamRef {
    /// As `majority.at_least`, or bare for a program's.
    pub name: String,
    /// Among the steps that are asked.
    pub place: usize,
    pub param: String,
}

impl Recipes {
    pub fn knobs(&self, player: &Player) -> Vec<ParamRef> {
        let mut knobs = Vec::new();
        for (place, step) in player.asked().iter().enumerate() {
            let prefix = if player.is_outside { String::new() } else { format!("{}.", step.label) };
            let knob =
                |param: &str| ParamRef { name: prefix.clone() + param, place, param: param.into() };
            knobs.extend(self.of(step).ranges().into_iter().map(|(param, _)| knob(param)));
        }
        knobs
    }

    /// The recipe that has a knob.
    pub fn of_knob(&self, player: &Player, knob: &ParamRef) -> Arc<Recipe> {
        self.of(&player.asked()[knob.place])
    }

    /// The player with some knobs at other values, which must suit them.
    pub fn turned<'a>(
        &self,
        player: &Player,
        name: String,
        values: impl IntoIterator<Item = (&'a ParamRef, &'a Value)>,
    ) -> Arc<Player> {
        let copy = |step: &Arc<Step>| Recipe::clone(&self.of(step));
        let mut recipes: Vec<_> = player.asked().iter().map(copy).collect();
        for (knob, value) in values {
            recipes[knob.place].settings.set(&knob.param, value.clone());
        }
        let step = |(old, recipe): (&Arc<Step>, _)| self.step(old.label.clone(), recipe);
        let mut steps: Vec<_> = player.asked().iter().zip(recipes).map(step).collect();
        match player.host {
            Some(_) => {
                Arc::new(Player { host: steps.pop(), ..Player::new(name, player.steps.clone()) })
            }
            None => player.variant(name, steps),
        }
    }
}
