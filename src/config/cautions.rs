//! Where a valid config is likely to mislead the reader of its results.

use std::sync::Arc;

use serde_json::json;

use super::definitions::Definitions;
use crate::base::caution::Caution;
use crate::base::counting;
use crate::engine::{Settings, Value};
use crate::plan::{Design, Dial, Method, Plan};
use crate::player::Player;
use crate::programs::{Generation, Program};

/// The target that nearly every Haskell player has written into it.
const USUAL_TARGET: i64 = 61;
/// The hand that the newest board type came with, as did the chip-out point.
const NEWEST_HAND: i64 = 7;
const FEW_STOPS: f64 = 7.0;

pub fn of(plan: &Plan, definitions: &Definitions) -> Vec<Caution> {
    let ablated = plan.studies.iter().filter_map(|study| match &study.design {
        Design::Ablation(it) if it.methods != [Method::Variant] => Some(&it.player),
        _ => None,
    });
    let mut opaque: Vec<_> = ablated.filter(|player| player.is_opaque()).collect();
    opaque.sort_by(|a, b| a.name.cmp(&b.name));
    opaque.dedup_by_key(|player| &player.name);
    let ablations = opaque.iter().flat_map(|player| {
        definitions.recipes.programs(player).pop().map(|program| opaque_ablation(player, &program))
    });
    let dials = plan.studies.iter().flat_map(|study| match &study.design {
        Design::Tune(tune) => &tune.dials[..],
        _ => &[],
    });
    let coarse = dials.filter_map(coarse_dial);
    unexpected_rules(plan, definitions).into_iter().chain(ablations).chain(coarse).collect()
}

/// `[-1, 1]` is easily written for a weight that should take any value between.
fn coarse_dial(dial @ Dial { knob, ends: [least, most], .. }: &Dial) -> Option<Caution> {
    let stops =
        dial.stops().filter(|&stops| stops <= FEW_STOPS && matches!(least, Value::Number(_)))?;
    let words = format!(
        "`{}` is tuned over just {stops} whole numbers, since its ends are written so. For any value \
         between them, write:",
        knob.name
    );
    Some(Caution { words, lines: format!("{} = [{least}.0, {most}.0]\n", json!(knob.name)) })
}

fn opaque_ablation(player: &Player, program: &Program) -> Caution {
    let (combine, tactics) = program
        .parts_as_written()
        .unwrap_or_else(|| ("yourFunction".into(), vec!["first".into(), "second".into()]));
    let tactics: Vec<_> = tactics.iter().map(|code| json!(code).to_string()).collect();
    let mut lines = format!("tactics = [{}]\n", tactics.join(", "));
    let how = if program.is_haskell() {
        lines.insert_str(0, &format!("combine = {}\n", json!(combine)));
        "name them, and what makes a player from a list of them, in place of `function`"
    } else {
        "name them beside `command`, and have it play those in each request's `tactics`"
    };
    let words = format!(
        "`{}` is one program, and pegout can't see its tactics. Its ablation compares playing with \
         the whole program and without it, which says nothing of any tactic. To test those, {how}:",
        player.name
    );
    Caution { words, lines }
}

/// A Haskell player isn't told the rules.
fn unexpected_rules(plan: &Plan, definitions: &Definitions) -> Option<Caution> {
    let written_for = |wanted: &[Generation]| -> Vec<&Arc<Player>> {
        let is_wanted =
            |program: &Arc<Program>| program.generation().is_some_and(|it| wanted.contains(&it));
        let mut players = plan.players();
        players.retain(|player| definitions.recipes.programs(player).iter().any(is_wanted));
        players
    };
    let seeing_scores = written_for(&[Generation::InitBoard, Generation::InitState]);
    if seeing_scores.is_empty() {
        return None;
    }
    let (rules, newest) = (&plan.setup.rules, written_for(&[Generation::InitState]));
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
    let in_studies = plan.studies.iter().flat_map(|it| it.design.outline().under_other_rules());
    let is_misled = |(player, rules): &(&Arc<Player>, &Settings)| {
        ![target, USUAL_TARGET].contains(&rules.int("target"))
            && definitions
                .recipes
                .programs(player)
                .iter()
                .any(|it| it.generation().is_some_and(|it| it != Generation::Line))
    };
    if in_studies.into_iter().any(|it| is_misled(&it)) {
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
