//! The caution for Haskell players that may have been written for other rules.

use std::sync::Arc;

use super::definitions::Definitions;
use crate::base::caution::Caution;
use crate::base::counting;
use crate::engine::Settings;
use crate::player::{Player, Student};
use crate::programs::Generation;

/// The target that nearly every Haskell player has written into it.
const USUAL_TARGET: i64 = 61;
/// The hand that the newest board type came with, as did the chip-out point.
pub const NEWEST_HAND: i64 = 7;
/// Players of these generations see the scores, and so may depend on the target.
const SEEING_SCORES: [Generation; 2] = [Generation::InitBoard, Generation::InitState];

/// The rules that came with the newest board type, and with the others.
pub const NEWEST_RULES: &str = "hand_size=7,chip_out_point=true";
const OLDER_RULES: &str = "hand_size=9,chip_out_point=false";

pub fn rules_of(generation: Generation) -> String {
    if generation == Generation::InitState { NEWEST_RULES } else { OLDER_RULES }.into()
}

/// If these players have any in Haskell, whether all of those were written for the newest rules.
pub fn are_all_newest(players: &[&Arc<Player>], definitions: &Definitions) -> Option<bool> {
    let programs = players.iter().flat_map(|player| definitions.recipes.programs(player));
    programs.filter_map(|program| program.generation()).map(|it| it == Generation::InitState).min()
}

/// The students who wrote for the newest rules, and those who wrote for the older.
fn groups(students: &[Student]) -> [Vec<&Student>; 2] {
    [NEWEST_RULES, OLDER_RULES].map(|rules| {
        students.iter().filter(|it| it.written_for.as_deref() == Some(rules)).collect()
    })
}

/// If a class has any Haskell, whether most of that was written for the newest rules.
pub fn are_most_newest(students: &[Student]) -> Option<bool> {
    let [newest, older] = groups(students).map(|group| group.len());
    (newest + older > 0).then_some(newest > older)
}

/// No rules suit the whole of a class whose Haskell has boards of two kinds.
pub fn mixed_class(Definitions { students, rules, .. }: &Definitions) -> Option<Caution> {
    let groups = Some(groups(students)).filter(|groups| groups.iter().all(|it| !it.is_empty()))?;
    let [newest, older] = groups.map(|group| {
        counting::listed(&group.iter().map(|it| format!("`{}`", it.name)).collect::<Vec<_>>())
    });
    let words = format!(
        "the class is mixed: {newest} wrote for 7 tiles and a chip-out point, but {older} for 9 tiles and none. \
         These games have {} tiles and {} chip-out point. `submissions.csv` gives each one's rules and, if \
         they meet a panel, its win rate under those too.",
        rules.int::<i64>("hand_size"),
        if rules.flag("chip_out_point") { "a" } else { "no" },
    );
    Some(Caution { words, lines: String::new() })
}

/// A Haskell player isn't told the rules. `under_other_rules` are those that a study gives rules of its own.
pub fn unexpected_rules(
    players: &[&Arc<Player>],
    under_other_rules: &[(&Arc<Player>, &Settings)],
    definitions: &Definitions,
) -> Option<Caution> {
    let is_written_for = |player: &Player, wanted: &[Generation]| {
        let programs = definitions.recipes.programs(player);
        programs.iter().filter_map(|program| program.generation()).any(|it| wanted.contains(&it))
    };
    let written_for = |wanted: &[Generation]| -> Vec<&Arc<Player>> {
        players.iter().copied().filter(|player| is_written_for(player, wanted)).collect()
    };
    let seeing_scores = written_for(&SEEING_SCORES);
    if seeing_scores.is_empty() {
        return None;
    }
    let (rules, newest) = (&definitions.rules, written_for(&[Generation::InitState]));
    let (hand, target): (i64, i64) = (rules.int("hand_size"), rules.int("target"));
    let has_point = rules.flag("chip_out_point");
    let (mut doubts, mut lines) = (Vec::new(), String::new());
    if !newest.is_empty()
        && mixed_class(definitions).is_none()
        && (hand != NEWEST_HAND || !has_point)
    {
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
            && is_written_for(player, &SEEING_SCORES)
    };
    if under_other_rules.iter().any(is_misled) {
        doubts.push(format!("A study changes the target, but a Haskell player may well go on assuming {USUAL_TARGET}."));
    }
    let preamble = "a Haskell player isn't told the rules, and may be written for others.";
    let mut words = format!("{preamble} {}", doubts.join(" "));
    if !lines.is_empty() {
        words += " To change them, use `--rules`, or write:";
        lines.insert_str(0, "[rules]\n");
    }
    (!doubts.is_empty()).then_some(Caution { words, lines })
}

fn listed(players: &[&Arc<Player>]) -> String {
    counting::listed(&players.iter().map(|player| format!("`{}`", player.name)).collect::<Vec<_>>())
}
