//! A real position for each tactic.

use std::collections::HashMap;

use super::effects::share_changed;
use super::players::{full_name, tactics};
use crate::base::order::sort_by_key;
use crate::findings::{Effect, Effects, Findings};
use crate::plan::Method;
use crate::player::{Nature, Step};
use crate::report::document::{Document, Text, say};
use crate::report::words::{counted, share};
use crate::store::tally::{Changes, Example};

const MOST_POSITIONS: usize = 60;

/// Some games in which two lists' moves were compared.
struct Sample<'a> {
    changes: &'a Changes,
    /// Completes "It changed the move in 4% of turns …".
    setting: Text,
}

/// For each tactic, the sample in which it changed the move most often.
fn samples(findings: &Findings) -> Vec<(&Step, Vec<&str>, Sample<'_>)> {
    let mut found = HashMap::new();
    let mut offer = |step: &Step, changes, setting| {
        let sample = Sample { changes, setting };
        let best: &mut Option<Sample<'_>> = found.entry((step.label.clone(), step.id)).or_default();
        let share = |it: &Changes| share(it.changed, it.turns).filter(|_| !it.is_failing);
        if best.as_ref().is_none_or(|best| share(changes) > share(best.changes)) {
            *best = Some(sample);
        }
    };
    for profile in &findings.profiles {
        for (step, changes) in profile.player.steps.iter().zip(&profile.changes) {
            offer(step, changes, say!("as part of {}", Text::name(&profile.player.name)));
        }
    }
    for (study, Effects { plan, effects, .. }) in findings.ablations() {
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
    let sampled = |(step, players)| {
        let step: &Step = step;
        Some((step, players, found.remove(&(step.label.clone(), step.id))??))
    };
    tactics(findings)
        .into_iter()
        .filter_map(sampled)
        .filter(|(_, _, sample)| sample.changes.turns > 0)
        .collect()
}

pub fn section(document: &mut Document, findings: &Findings) {
    let has_own = findings.profiles.iter().any(|profile| profile.player.is_outside);
    let built_in = if has_own { ", in pegout" } else { "" };
    let of_tactic = |(step, players, sample): (&Step, Vec<&str>, _)| match step.nature {
        Nature::Own(_) => {
            let words = step.keeps.trim().trim_end_matches('.');
            let words = if words.is_empty() { String::new() } else { format!("{words}. ") };
            (format!("{}, inside {}", step.label, Text::names(players)), words, sample)
        }
        _ => {
            (format!("{}{built_in}", full_name(step)), format!("It keeps {}. ", step.keeps), sample)
        }
    };
    let of_program = |(name, sample): (&String, _)| (name.clone(), String::new(), sample);
    let mut samples = samples(findings);
    sort_by_key(&mut samples, |(step, ..)| !matches!(step.nature, Nature::Own(_)));
    let mut entries: Vec<_> = samples.into_iter().map(of_tactic).collect();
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
            _ if changes.is_failing => {
                "is needed: the player kept failing to move without it,".into()
            }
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
    for (_, Effects { plan, effects, .. }) in findings.ablations() {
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
