//! What a program is asked, to tell one edition of it from another.

use std::sync::Arc;

use itertools::Itertools;

use super::plan::Plan;
use crate::base::id::Id;
use crate::player::{Edit, Player, Recipes};
use crate::programs::Program;
use crate::runner::{BehaviourCheck, Pairing};

/// The fewest requests for a variant.
const FEWEST: usize = 12;

/// First the player as the config has it, then each variant of it that the pairings play or a study makes.
pub fn of(
    (player, program): &(Arc<Player>, Arc<Program>),
    plan @ Plan { setup, .. }: &Plan,
    pairings: &[Pairing],
    recipes: &Recipes,
) -> Vec<BehaviourCheck> {
    // About as many requests as one pairing has, within bounds, so that a slow program isn't kept long.
    let count = setup.games_a_pairing().saturating_mul(25).clamp(100, 1000) as usize;
    let check = |list, rules: &Arc<_>| BehaviourCheck { list, rules: Arc::clone(rules), count };
    let mut checks = vec![check(player.clone(), &setup.rules)];
    // A referee that makes its own players may refuse an order that no study asks for.
    let reordered = each_tactic_first(player).filter(|_| setup.seating.shows_moves);
    checks.extend(reordered.map(|list| check(list, &setup.rules)));
    for Pairing { sides, rules, .. } in pairings {
        let variants = sides.iter().flat_map(|side| recipes.variants_in(side, program));
        checks.extend(variants.map(|variant| check(variant, rules)));
    }
    // A parameter that is to be tuned from 0 would hide the code that it weighs.
    let made = plan.lists_made().flat_map(|list| recipes.variants_in(list, program));
    checks.extend(made.map(|variant| check(variant, &setup.rules)));
    let mut checks = checks.into_iter().unique_by(BehaviourCheck::key).collect_vec();
    let others = &mut checks[1..];
    let share = (count / others.len().max(4)).max(FEWEST);
    others.iter_mut().for_each(|check| check.count = share);
    // A program is started afresh for each set of rules.
    others.sort_by_key(|check| (check.rules != setup.rules, Id::of(&check.rules.key())));
    checks
}

/// At the front of the list, no other tactic of the program can hide a change to it.
fn each_tactic_first(player: &Player) -> impl Iterator<Item = Arc<Player>> {
    let first = |step| Some(player.edited("", &Edit::additions(step, &player.steps).last()?));
    player.tactics().iter().filter_map(first)
}
