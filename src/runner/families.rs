//! Finding the games that can be played together.

use std::sync::Arc;

use super::{Pairing, Probe, ProbeKind};
use crate::base::groups::grouped;
use crate::engine::IS_SHARING_OFF;
use crate::player::{Members, Player, Recipes};

/// Puts pairings in families: those with one opponent, rules and deals, and the same programs if
/// any, so that a thread runs few at once.
pub struct Families<'a> {
    pub recipes: &'a Recipes,
    /// Whether the game lets its pairings share.
    pub is_allowed: bool,
}

impl Families<'_> {
    /// The indices of the pairings, a family at a time.
    pub fn of_pairings(&self, pairings: &[&Pairing]) -> Vec<Vec<usize>> {
        let key = |&index: &usize| match self.can_share(pairings[index]) {
            true => {
                let it = pairings[index];
                Ok((it.circumstances(), it.is_measured, self.programs(it.player())))
            }
            false => Err(index),
        };
        let mut families = Vec::new();
        for mut family in grouped(0..pairings.len(), key) {
            // A large family is split evenly, and lists that start alike have the most to share.
            let steps = |&index: &usize| pairings[index].player().steps.iter().map(|step| step.id);
            family.sort_by_key(|index| steps(index).collect::<Vec<_>>());
            let most = self.max_group_size(pairings[family[0]].player());
            let size = family.len().div_ceil(family.len().div_ceil(most));
            families.extend(family.chunks(size).map(Vec::from));
        }
        families
    }

    /// A shared game would show a program several lines of play, which could change one that remembers.
    fn can_share(&self, Pairing { sides, .. }: &Pairing) -> bool {
        self.is_allowed && !sides.iter().any(|it| self.recipes.takes_turns_in_order(it))
    }

    /// The indices of the probes, in sets that sample the same games.
    pub fn of_probes(&self, probes: &[&Probe]) -> Vec<Vec<usize>> {
        let key = |&index: &usize| {
            let Probe { pairing, other, seed, pairs, kind, .. } = probes[index];
            let games = (pairing.circumstances(), pairing.player().id(), seed, pairs);
            let is_apart = *IS_SHARING_OFF || *kind != ProbeKind::Changes;
            (games, self.programs(other), is_apart.then_some(index))
        };
        let sets = grouped(0..probes.len(), key);
        // The player itself is one of the set.
        sets.iter()
            .flat_map(|set| set.chunks(self.max_group_size(&probes[set[0]].other) - 1))
            .map(Vec::from)
            .collect()
    }

    /// How many lists like this one can play together. Where a list has several steps that are
    /// programs, or one that remembers, each is a process.
    fn max_group_size(&self, player: &Player) -> usize {
        let programs = self.recipes.programs(player);
        if programs.len() > 1 || programs.iter().any(|program| program.remembers()) {
            8
        } else {
            Members::LIMIT
        }
    }

    fn programs(&self, player: &Player) -> Vec<usize> {
        self.recipes.programs(player).iter().map(|program| Arc::as_ptr(program).addr()).collect()
    }
}
