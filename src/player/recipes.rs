//! From the steps that a plan describes to tactics that can play.

use std::collections::HashMap;
use std::sync::{Arc, PoisonError, RwLock};

use super::bots::{Idle, Program, Variant};
use super::expression::conditional;
use super::{Kind, List, Nature, Player, Recipe, Step};
use crate::engine::{BatchTactic, Catalogue, Game};

/// The recipe of every step that a config has named. Clones share them.
///
/// Steps are made only here, so each has its recipe. Those read from a result folder have none, and
/// are never played.
#[derive(Clone, Default)]
pub(crate) struct Recipes(Arc<RwLock<HashMap<Arc<Step>, Arc<Recipe>>>>);

impl Recipes {
    pub fn step(&self, label: String, recipe: Recipe) -> Arc<Step> {
        let step = Arc::new(recipe.describe(label));
        let mut recipes = self.0.write().unwrap_or_else(PoisonError::into_inner);
        recipes.entry(step.clone()).or_insert(Arc::new(recipe));
        step
    }

    /// Steps in order, with `#2` and so on after a name that the list repeats.
    pub fn steps(&self, recipes: Vec<Recipe>) -> Vec<Arc<Step>> {
        let mut times_seen = HashMap::new();
        let step = |recipe: Recipe| {
            let times = times_seen.entry(recipe.name.clone()).and_modify(|times| *times += 1);
            let label = match *times.or_insert(1) {
                1 => recipe.name.clone(),
                times => format!("{}#{times}", recipe.name),
            };
            self.step(label, recipe)
        };
        recipes.into_iter().map(step).collect()
    }

    pub fn of(&self, step: &Step) -> Arc<Recipe> {
        self.0.read().unwrap_or_else(PoisonError::into_inner)[step].clone()
    }

    /// Every recipe in a player, those of players that are its steps too.
    pub fn within(&self, player: &Player) -> Vec<Arc<Recipe>> {
        let mut recipes = Vec::new();
        for recipe in player.asked().iter().map(|step| self.of(step)) {
            recipes.push(recipe.clone());
            if let Kind::Player(inner) = &recipe.kind {
                recipes.extend(self.within(inner));
            }
        }
        recipes
    }

    /// How deep players are steps of players in this one; 1 where none is.
    pub fn depth(&self, player: &Player) -> usize {
        let inner = player.asked().iter().filter_map(|step| match &self.of(step).kind {
            Kind::Player(inner) => Some(self.depth(inner)),
            _ => None,
        });
        1 + inner.max().unwrap_or(0)
    }

    /// The outside programs that a player runs.
    pub fn programs(&self, player: &Player) -> Vec<Arc<Program>> {
        let programs = self.within(player).into_iter().filter_map(|recipe| match &recipe.kind {
            Kind::Program(program) => Some(program.clone()),
            _ => None,
        });
        programs.collect()
    }

    pub fn has_program(&self, player: &Player) -> bool {
        !self.programs(player).is_empty()
    }

    /// Compiles or finds a player's programs, or says why one of them can't start.
    pub fn prepare(&self, player: &Player) -> Result<(), String> {
        self.programs(player).iter().try_for_each(|program| program.prepare())
    }

    /// The player under the rules that `game` holds. Its programs start when first asked.
    pub fn build<G: Game>(
        &self,
        catalogue: &Catalogue<G>,
        game: &G,
        player: &Player,
    ) -> Result<List<G>, String> {
        Builder { recipes: self, catalogue, game, idle: &Idle::default() }.list(player)
    }
}

/// Builds players under the rules that `game` holds.
pub(crate) struct Builder<'a, G: Game> {
    pub recipes: &'a Recipes,
    pub catalogue: &'a Catalogue<G>,
    pub game: &'a G,
    /// Where programs find a process that is running already, and leave theirs.
    pub idle: &'a Idle,
}

impl<G: Game> Builder<'_, G> {
    pub fn list(&self, player: &Player) -> Result<List<G>, String> {
        let tactics = player.asked().iter().map(|step| self.tactic(player, step));
        Ok(List::new(tactics.collect::<Result<Vec<_>, _>>()?))
    }

    /// One of the steps that are asked for `player`.
    pub fn tactic(&self, player: &Player, step: &Step) -> Result<Box<dyn BatchTactic<G>>, String> {
        let Self { catalogue, game, .. } = self;
        let unavailable = || format!("`{}` can't play {}", step.label, G::NAME);
        let recipe = self.recipes.of(step);
        let (features, settings) = (&catalogue.features, &recipe.settings);
        let (tactic, own_condition) = match &recipe.kind {
            Kind::Listed(info) => {
                let entry = catalogue.entry(info.name).ok_or_else(unavailable)?;
                ((entry.build)(game, settings)?, None)
            }
            Kind::Written { goal, when, .. } => (goal.tactic(features, settings), when.as_ref()),
            Kind::Program(program) => {
                let variant = Variant { tactics: own_tactics(player), params: settings.clone() };
                (program.tactic(catalogue.wire.ok_or_else(unavailable)?, &variant, self.idle), None)
            }
            Kind::Own { .. } => return Err(format!("`{}` plays only in its program", step.label)),
            // A program stands in the list itself, so that it may keep several moves.
            Kind::Player(inner) if inner.is_outside => {
                (self.tactic(inner, &inner.asked()[0])?, None)
            }
            Kind::Player(inner) => (Box::new(self.list(inner)?) as _, None),
        };
        let conditions = own_condition.into_iter().chain(&recipe.when);
        Ok(conditions.fold(tactic, |tactic, when| conditional(when, features, settings, tactic)))
    }
}

fn own_tactics(player: &Player) -> Option<Vec<String>> {
    let codes = player.steps.iter().filter_map(|step| match &step.nature {
        Nature::Own(code) => Some(code.clone()),
        Nature::Tactic | Nature::Program => None,
    });
    player.host.is_some().then(|| codes.collect())
}
