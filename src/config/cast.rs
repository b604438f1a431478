//! Reading the keys by which a study names its players, their tactics and its budget.

use std::sync::Arc;

use super::entries::{Entry, Given};
use super::{Definitions, Fields, Node, inside};
use crate::base::diagnostic::Mistake;
use crate::base::limits;
use crate::engine::Value;
use crate::player::{ParamRef, Player, Recipe, Step};

const DEFAULT_BUDGET: u64 = 2_000_000;
/// Programs are some hundreds of times slower.
const DEFAULT_BUDGET_IF_SLOW: u64 = 100_000;

impl Definitions {
    pub fn read_one(&self, node: &Node<'_>) -> Option<Arc<Player>> {
        self.resolve(node.text()?, &node.span).map_err(|mistake| node.note(mistake)).ok()
    }

    /// A list of different players.
    pub fn read_cast(&self, list: &Node<'_>) -> Vec<Arc<Player>> {
        let mut players: Vec<Arc<Player>> = Vec::new();
        for node in list.some_elements(limits::WRITTEN_OUT) {
            let Some(player) = self.read_one(node) else { continue };
            if players.iter().any(|other| other.name == player.name) {
                node.mistake(format!("`{}` is listed twice", player.name));
            }
            players.push(player);
        }
        players
    }

    /// `greedy`, or `random` in a game that has no such player.
    pub fn usual_opponent(&self) -> Option<Arc<Player>> {
        if !self.seating().has_opponent() {
            return Some(Player::nobody());
        }
        let named = |name| self.named_player(name, &(0..0)).ok().flatten();
        named("greedy").or_else(|| named("random"))
    }

    pub fn read_against(&self, fields: &Fields<'_>) -> Vec<Arc<Player>> {
        let usual = || self.usual_opponent().into_iter().collect();
        if !self.seating().has_opponent() {
            fields.forbid(&["against"], "the game has one team, so there is no opponent");
            return usual();
        }
        fields.get("against").map_or_else(usual, |list| self.read_cast(list))
    }

    /// The games that a search may play.
    pub fn read_budget(&self, fields: &Fields<'_>, least: u64, is_slow: bool) -> Option<u64> {
        let usual = if is_slow { DEFAULT_BUDGET_IF_SLOW } else { DEFAULT_BUDGET };
        let given = |budget: &Node<'_>| budget.int(least..=*limits::GAMES.end());
        fields.get("budget").map_or(Some(usual.max(least)), given)
    }

    pub fn is_slow(&self, player: &Player) -> bool {
        self.recipes.within(player).iter().any(|recipe| recipe.is_slow())
    }

    /// A value for one of a player's parameters, in that parameter's own type.
    pub fn admit(
        &self,
        player: &Player,
        param_ref: &ParamRef,
        node: &Node<'_>,
    ) -> Result<Value, Mistake> {
        let mut recipe = Recipe::clone(&self.recipes.recipe_with(player, param_ref));
        let (name, span) = (param_ref.param.clone(), node.span.clone());
        let setting = |recipe: &Recipe| {
            recipe.settings.get(&param_ref.param).expect("it has the parameter").clone()
        };
        if player.is_program() {
            let mistake = |kind| Mistake::new(span, format!("`{name}` must be {kind}"));
            return inside::admit(&setting(&recipe), node).map_err(mistake);
        }
        self.set(&mut recipe, &Given { name, value: node.value().cloned(), span })?;
        Ok(setting(&recipe))
    }

    /// Tactics that are to stand with `player`'s: its program's own, if those are.
    pub fn read_list(&self, list: &Node<'_>, player: Option<&Player>) -> Vec<Arc<Step>> {
        match player.filter(|player| player.is_hosted()) {
            Some(player) => inside::pick(player, list),
            None => self.read_steps(list, &Entry::read_list(list)),
        }
    }
}
