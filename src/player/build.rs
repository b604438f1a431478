//! From a player's description to tactics that can play.

use super::{Kind, List, Player, Step};
use crate::engine::{Catalogue, Game, Sieve};
use crate::expression::conditional;

impl<G: Game> List<G> {
    /// The player under the rules that `game` holds. Its programs start when first asked.
    pub fn build(catalogue: &Catalogue<G>, game: &G, player: &Player) -> Result<Self, String> {
        let tactics = player.steps.iter().map(|step| step.build(catalogue, game));
        Ok(Self::new(tactics.collect::<Result<Vec<_>, _>>()?))
    }
}

impl Step {
    pub fn build<G: Game>(
        &self,
        catalogue: &Catalogue<G>,
        game: &G,
    ) -> Result<Box<dyn Sieve<G>>, String> {
        let unavailable = || format!("`{}` can't play {}", self.label, G::NAME);
        let recipe = self.recipe.as_ref().ok_or_else(unavailable)?;
        let (features, settings) = (&catalogue.features, &recipe.settings);
        let (tactic, own_condition) = match &recipe.kind {
            Kind::Listed(info) => {
                let entry = catalogue.entry(info.name).ok_or_else(unavailable)?;
                ((entry.build)(game, settings)?, None)
            }
            Kind::Written { goal, when, .. } => (goal.tactic(features, settings), when.as_ref()),
            Kind::Program(program) => {
                (program.tactic(catalogue.wire.ok_or_else(unavailable)?), None)
            }
            Kind::Player(player) => (Box::new(List::build(catalogue, game, player)?) as _, None),
        };
        let conditions = own_condition.into_iter().chain(&recipe.when);
        Ok(conditions.fold(tactic, |tactic, when| conditional(when, features, settings, tactic)))
    }
}
