//! The parameters of a player that a study can turn.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Player, PlayerKind, Recipe, Recipes, Step};
use crate::engine::Value;

/// A parameter of one of a player's tactics, or of the program that the player is.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct ParamRef {
    /// As `majority.at_least`, or bare for a program's.
    pub name: String,
    /// The index of its step, among those that are asked.
    #[serde(rename = "place")]
    pub index: usize,
    pub param: String,
}

impl Recipes {
    pub fn params(&self, player: &Player) -> Vec<ParamRef> {
        let mut params = Vec::new();
        for (index, step) in player.asked().iter().enumerate() {
            let prefix =
                if player.is_program() { String::new() } else { format!("{}.", step.label) };
            let param_ref =
                |param: &str| ParamRef { name: prefix.clone() + param, index, param: param.into() };
            params.extend(self.of(step).ranges().into_iter().map(|(param, _)| param_ref(param)));
        }
        params
    }

    /// The recipe that has a parameter.
    pub fn recipe_with(&self, player: &Player, param_ref: &ParamRef) -> Arc<Recipe> {
        self.of(&player.asked()[param_ref.index])
    }

    /// The player with some parameters at other values, which must suit them.
    pub fn with_params<'a>(
        &self,
        player: &Player,
        name: String,
        values: impl IntoIterator<Item = (&'a ParamRef, &'a Value)>,
    ) -> Arc<Player> {
        let copy = |step: &Arc<Step>| Recipe::clone(&self.of(step));
        let mut recipes: Vec<_> = player.asked().iter().map(copy).collect();
        for (param_ref, value) in values {
            recipes[param_ref.index].settings.set(&param_ref.param, value.clone());
        }
        let step = |(old, recipe): (&Arc<Step>, _)| self.step(old.label.clone(), recipe);
        let mut steps: Vec<_> = player.asked().iter().zip(recipes).map(step).collect();
        if !player.is_hosted() {
            return player.variant(name, steps);
        }
        let kind = PlayerKind::Hosted(steps.remove(0));
        Arc::new(Player { kind, ..Player::new(name, player.steps.clone()) })
    }
}
