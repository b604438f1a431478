//! The players, what their tactics do, and a real position for each tactic.

use std::collections::HashMap;

use super::MOST_ROWS;
use super::effects::share_changed;
use crate::findings::{Effect, Effects, Findings};
use crate::plan::Method;
use crate::plan::limits;
use crate::player::{Player, Step};
use crate::report::document::{Document, Table, Text, say};
use crate::report::words::{counted, share};
use crate::store::tally::{Changes, Example};

const MOST_POSITIONS: usize = 60;

/// A tactic with its parameters, as `majority (at_least = 4)`.
pub fn full_name(step: &Step) -> String {
    match step.parameters.as_str() {
        "" => step.label.clone(),
        parameters => format!("{} ({parameters})", step.label),
    }
}

/// Each distinct tactic of the players and the studies, with the players that use it.
fn tactics(findings: &Findings) -> Vec<(&Step, Vec<&str>)> {
    let players = findings.profiles.iter().map(|profile| &profile.player).filter(|p| !p.is_outside);
    let used = players.flat_map(|p| p.steps.iter().map(|step| (step, Some(p.name.as_str()))));
    let studied =
        findings.plan.studies.iter().flat_map(|study| study.design.outline().extra_tactics());
    let (mut places, mut tactics) = (HashMap::new(), Vec::new());
    for (step, player) in used.chain(studied.map(|step| (step, None))) {
        let place = *places.entry((&step.label, step.id)).or_insert_with(|| {
            tactics.push((&**step, Vec::new()));
            tactics.len() - 1
        });
        tactics[place].1.extend(player);
    }
    tactics
}

pub fn introduce(document: &mut Document, findings: &Findings) {
    if findings.profiles.is_empty() {
        return;
    }
    document.heading(2, "Players");
    document.paragraph(say!(
        "{} The design document, {}, draws each player.",
        HOW_LISTS_WORK,
        Text::name("design.html")
    ));
    let rows = findings.profiles.iter().map(|profile| {
        [profile.player.name.clone(), listing(&profile.player), profile.player.description.clone()]
    });
    let heads = ["Player", "Tactics, in order", "Description"];
    document.table("The players.", Table::new(heads, limits::PLAYERS, rows));

    let tactics = tactics(findings);
    let is_ambiguous = |step: &Step| {
        tactics.iter().any(|(other, _)| {
            other.id != step.id && other.label == step.label && other.parameters == step.parameters
        })
    };
    let rows = tactics.iter().map(|(step, players)| {
        let situation = if step.situation.is_empty() { "always" } else { &step.situation };
        let owners = match !players.is_empty() && is_ambiguous(step) {
            true => format!(", in {}", Text::names(players)),
            false => String::new(),
        };
        [full_name(step) + &owners, situation.into(), step.keeps.clone()]
    });
    document.table("The tactics.", Table::new(["Tactic", "When", "It keeps"], MOST_ROWS, rows));
}

pub const HOW_LISTS_WORK: &str = "A player is an ordered list of tactics. Starting from the legal \
    moves, each tactic in turn keeps those that it likes best, or passes them all on if it doesn't \
    apply. The player moves as soon as one is left, and luck breaks a tie at the end.";

fn listing(player: &Player) -> String {
    match &player.steps[..] {
        [] => "none: it plays at random".into(),
        [program] if player.is_outside => program.keeps.clone(),
        steps => steps.iter().map(|step| full_name(step)).collect::<Vec<_>>().join(", "),
    }
}

/// Some games in which two lists' moves were compared.
struct Sample<'a> {
    changes: &'a Changes,
    /// Completes "It changed the move in 4% of turns …".
    setting: Text,
}

/// For each tactic, the sample in which it changed the move most often.
fn samples(findings: &Findings) -> Vec<(&Step, Sample<'_>)> {
    let mut found = HashMap::new();
    let mut offer = |step: &Step, changes, setting| {
        let sample = Sample { changes, setting };
        let best: &mut Option<Sample<'_>> = found.entry((step.label.clone(), step.id)).or_default();
        let share = |changes: &Changes| share(changes.changed, changes.turns);
        if best.as_ref().is_none_or(|best| share(changes) > share(best.changes)) {
            *best = Some(sample);
        }
    };
    for profile in &findings.profiles {
        for (step, changes) in profile.player.steps.iter().zip(&profile.changes) {
            offer(step, changes, say!("as part of {}", Text::name(&profile.player.name)));
        }
    }
    for (study, Effects { plan, effects }) in findings.ablations() {
        for effect in
            effects.iter().filter(|e| !matches!(e.method, Method::Order | Method::Variant))
        {
            if let Some(step) = plan.player.steps.iter().find(|step| step.label == effect.tactic) {
                let setting =
                    say!("in the {} test of {}", effect.method.name(), Text::name(&study.name));
                offer(step, &effect.changes, setting);
            }
        }
    }
    let sampled = |(step, _)| {
        let step: &Step = step;
        Some((step, found.remove(&(step.label.clone(), step.id))??))
    };
    tactics(findings)
        .into_iter()
        .filter_map(sampled)
        .filter(|(_, sample)| sample.changes.turns > 0)
        .collect()
}

pub fn positions(document: &mut Document, findings: &Findings) {
    let of_tactic = |(step, sample): (&Step, _)| {
        (full_name(step), format!("It keeps {}. ", step.keeps), sample)
    };
    let of_program = |(name, sample): (&String, _)| (name.clone(), String::new(), sample);
    let mut entries: Vec<_> = samples(findings).into_iter().map(of_tactic).collect();
    entries.extend(outside_variants(findings).into_iter().map(of_program));
    if entries.is_empty() {
        return;
    }
    document.heading(2, "The tactics at work");
    document.paragraph(
        "Each position is from a game of this experiment. It is the first turn of a sample on which \
         the player would have chosen another move without the tactic, given the same luck.",
    );
    let all = entries.len();
    for (name, keeps, Sample { changes, setting }) in entries.into_iter().take(MOST_POSITIONS) {
        document.heading(3, name);
        let turns = counted(changes.turns, "sampled turn");
        let often = match changes.example {
            Some(_) => format!("changed the move in {} of {turns}", share_changed(changes)),
            None => format!("never changed a move in {turns}"),
        };
        document.paragraph(say!("{}It {} {}.", keeps, often, setting));
        if let Some(Example { position, with, without }) = &changes.example {
            let position = position.trim_end();
            document.verbatim(format!("{position}\n\nwith it     {with}\nwithout it  {without}"));
        }
    }
    if all > MOST_POSITIONS {
        document.paragraph(format!("These are the first {MOST_POSITIONS} tactics of {all}."));
    }
}

/// Variants that are outside programs have no tactics to show, so they are shown whole.
fn outside_variants(findings: &Findings) -> Vec<(&String, Sample<'_>)> {
    let mut samples = Vec::new();
    for (_, Effects { plan, effects }) in findings.ablations() {
        for variant in plan.variants.iter().filter(|variant| variant.is_outside) {
            let is_its = |e: &&Effect| e.method == Method::Variant && e.tactic == variant.name;
            let setting = say!("as a variant of {}", Text::name(&plan.player.name));
            let sample = |changes| Sample { changes, setting };
            let changes = effects.iter().find(is_its).map(|effect| &effect.changes);
            samples.extend(changes.map(|changes| (&variant.name, sample(changes))));
        }
    }
    samples
}
