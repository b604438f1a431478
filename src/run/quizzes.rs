//! What a program is asked, to tell one edition of it from another.

use std::collections::HashSet;
use std::sync::Arc;

use crate::base::id::Id;
use crate::plan::{Pairing, Plan};
use crate::player::{Player, Recipes};
use crate::programs::Program;
use crate::runner::Quiz;

/// The fewest requests for a variant.
const FEWEST: usize = 12;

/// First the player as the config has it, then each variant of it that the pairings play or a study makes.
pub fn of(
    (player, program): &(Arc<Player>, Arc<Program>),
    Plan { setup, studies, .. }: &Plan,
    pairings: &[Pairing],
    recipes: &Recipes,
) -> Vec<Quiz> {
    // About as many requests as one pairing has, within bounds, so that a slow program isn't kept long.
    let count = setup.games_a_pairing().saturating_mul(25).clamp(100, 1000) as usize;
    let quiz =
        |list: &Arc<Player>, rules| Quiz { list: list.clone(), rules: Arc::clone(rules), count };
    let mut quizzes = vec![quiz(player, &setup.rules)];
    quizzes.extend(each_tactic_first(player).map(|list| quiz(&list, &setup.rules)));
    for Pairing { sides, rules, .. } in pairings {
        let variants = sides.iter().flat_map(|side| recipes.variants_in(side, program));
        quizzes.extend(variants.map(|variant| quiz(&variant, rules)));
    }
    // A parameter that is to be tuned from 0 would hide the code that it weighs.
    let made = studies.iter().flat_map(|study| study.design.outline().lists_made());
    let made = made.flat_map(|list| recipes.variants_in(list, program));
    quizzes.extend(made.map(|variant| quiz(&variant, &setup.rules)));
    let mut seen = HashSet::new();
    quizzes.retain(|quiz| seen.insert(quiz.key()));
    let others = &mut quizzes[1..];
    let share = (count / others.len().max(4)).max(FEWEST);
    others.iter_mut().for_each(|quiz| quiz.count = share);
    // A program is started afresh for each set of rules.
    others.sort_by_key(|quiz| (quiz.rules != setup.rules, Id::of(&quiz.rules.key())));
    quizzes
}

/// There none of a program's other tactics can hide it, whatever lists a search may try.
fn each_tactic_first(player: &Player) -> impl Iterator<Item = Arc<Player>> {
    (0..player.steps.len()).filter(|_| player.host.is_some()).map(|place| {
        let mut steps = player.steps.clone();
        steps[..=place].rotate_right(1);
        Arc::new(player.with_steps("", steps))
    })
}
