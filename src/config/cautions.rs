//! The caution for Haskell players that may have been written for other rules.

use std::sync::Arc;

use super::definitions::Definitions;
use crate::base::caution::Caution;
use crate::base::counting;
use crate::engine::Settings;
use crate::player::Player;
use crate::programs::{Generation, Program};

/// The target that nearly every Haskell player has written into it.
const USUAL_TARGET: i64 = 61;
/// The hand that the newest board type came with, as did the chip-out point.
const NEWEST_HAND: i64 = 7;

/// A Haskell player isn't told the rules. `under_other_rules` are those that a study gives rules of its own.
pub fn unexpected_rules(
    players: &[&Arc<Player>],
    under_other_rules: &[(&Arc<Player>, &Settings)],
    definitions: &Definitions,
) -> Option<Caution> {
    let written_for = |wanted: &[Generation]| -> Vec<&Arc<Player>> {
        let is_wanted =
            |program: &Arc<Program>| program.generation().is_some_and(|it| wanted.contains(&it));
        let mut players = players.to_vec();
        players.retain(|player| definitions.recipes.programs(player).iter().any(is_wanted));
        players
    };
    let seeing_scores = written_for(&[Generation::InitBoard, Generation::InitState]);
    if seeing_scores.is_empty() {
        return None;
    }
    let (rules, newest) = (&definitions.rules, written_for(&[Generation::InitState]));
    let (hand, target): (i64, i64) = (rules.int("hand_size"), rules.int("target"));
    let has_point = rules.flag("chip_out_point");
    let (mut doubts, mut lines) = (Vec::new(), String::from("[rules]\n"));
    if !newest.is_empty() && (hand != NEWEST_HAND || !has_point) {
        doubts.push(format!(
            "The board type of {} came with {NEWEST_HAND} tiles and a chip-out point, but these \
             games have {hand} tiles and {} chip-out point.",
            listed(&newest),
            if has_point { "a" } else { "no" },
        ));
        lines += &format!("hand_size = {NEWEST_HAND}\nchip_out_point = true\n");
    }
    if target != USUAL_TARGET {
        let who = listed(&seeing_scores);
        doubts.push(format!("The target is {target}, but {who} may well assume {USUAL_TARGET}."));
        lines += &format!("target = {USUAL_TARGET}\n");
    }

    let is_misled = |(player, rules): &(&Arc<Player>, &Settings)| {
        ![target, USUAL_TARGET].contains(&rules.int("target"))
            && definitions
                .recipes
                .programs(player)
                .iter()
                .any(|it| it.generation().is_some_and(|it| it != Generation::Line))
    };
    if under_other_rules.iter().any(is_misled) {
        doubts.push(format!("A study changes the target, but a Haskell player may well go on assuming {USUAL_TARGET}."));
    }
    let advice =
        if lines.lines().count() > 1 { " To change them, use `--rules`, or write:" } else { "" };
    lines.truncate(if advice.is_empty() { 0 } else { lines.len() });
    let words = format!(
        "a Haskell player isn't told the rules, and may be written for others. {}{advice}",
        doubts.join(" ")
    );
    (!doubts.is_empty()).then_some(Caution { words, lines })
}

fn listed(players: &[&Arc<Player>]) -> String {
    counting::listed(&players.iter().map(|player| format!("`{}`", player.name)).collect::<Vec<_>>())
}
