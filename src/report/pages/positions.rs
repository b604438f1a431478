//! A real position for each tactic.

use std::collections::HashMap;

use unicode_width::UnicodeWidthStr;

use super::effects::share_changed;
use super::players::{full_name, tactics};
use crate::findings::{Effect, Effects, Findings};
use crate::plan::Method;
use crate::player::{Step, StepKind};
use crate::report::document::{Document, Text, say};
use crate::report::plot::colour::{BLUE, VERMILION};
use crate::report::plot::pieces::Position;
use crate::report::words::{counted, file_stem, share};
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

/// A tactic, or a variant that is shown whole.
struct Entry<'a> {
    name: String,
    about: Text,
    /// What to call the two moves of its example.
    sides: [String; 2],
    changes: &'a Changes,
}

pub fn section(document: &mut Document, findings: &Findings) {
    let has_own = findings.profiles.iter().any(|profile| profile.player.is_program());
    let mut samples = samples(findings);
    samples.sort_by_key(|(step, ..)| !matches!(step.kind, StepKind::Own(_)));
    let tactics =
        samples.into_iter().map(|(step, players, it)| of_tactic(step, &players, it, has_own));
    let entries: Vec<_> = tactics.chain(outside_variants(findings)).collect();
    if entries.is_empty() {
        return;
    }
    document.paragraph(
        "Each position is from a game of this experiment. It is the first turn of a sample on which \
         the player would have chosen another move without the tactic, given the same luck.",
    );
    for (number, entry) in (1..).zip(&entries).take(MOST_POSITIONS) {
        document.section(&entry.name, true, |it| entry.write(it, number));
    }
    if entries.len() > MOST_POSITIONS {
        document.paragraph(format!(
            "These are the first {MOST_POSITIONS} tactics of {}.",
            entries.len()
        ));
    }
}

/// Beside a program's own tactics, pegout's say whose they are.
fn of_tactic<'a>(step: &Step, players: &[&str], sample: Sample<'a>, has_own: bool) -> Entry<'a> {
    let (name, keeps) = match (&step.kind, step.keeps.trim().trim_end_matches('.')) {
        (StepKind::Own(_), words) => {
            let words = if words.is_empty() { String::new() } else { format!("{words}. ") };
            (format!("{}, inside {}", step.label, Text::names(players)), words)
        }
        (_, words) => (
            full_name(step) + if has_own { ", in pegout" } else { "" },
            format!("It keeps {words}. "),
        ),
    };
    let Sample { changes, setting } = sample;
    let often = match changes.example {
        _ if changes.is_failing => "is needed: the player kept failing to move without it,".into(),
        Some(_) => format!("changed the move in {} of {}", share_changed(changes), turns(changes)),
        None => format!("never changed a move in {}", turns(changes)),
    };
    let about = say!("{}It {} {}.", keeps, often, setting);
    Entry { name, about, sides: ["with it", "without it"].map(Into::into), changes }
}

fn turns(changes: &Changes) -> String {
    counted(changes.turns, "sampled turn")
}

/// Variants that are outside programs have no tactics to show, so they are shown whole.
fn outside_variants(findings: &Findings) -> Vec<Entry<'_>> {
    let mut entries = Vec::new();
    for (_, Effects { plan, effects, .. }) in findings.ablations() {
        for variant in plan.variants.iter().filter(|variant| variant.is_program()) {
            let is_its = |e: &&Effect| e.method == Method::Variant && e.tactic == variant.name;
            let Some(Effect { changes, .. }) = effects.iter().find(is_its) else { continue };
            let (baseline, turns) = (Text::name(&plan.player.name), turns(changes));
            let about = match changes.example {
                _ if changes.is_failing => {
                    say!("Its moves could not be compared with those of {}, for faults.", baseline)
                }
                Some(_) => say!(
                    "This variant chose differently from {} in {} of {}.",
                    baseline,
                    share_changed(changes),
                    turns
                ),
                None => say!("This variant chose as {} does in all {}.", baseline, turns),
            };
            let sides = [variant.name.clone(), plan.player.name.clone()];
            entries.push(Entry { name: variant.name.clone(), about, sides, changes });
        }
    }
    entries
}

impl Entry<'_> {
    fn write(&self, document: &mut Document, number: usize) {
        document.paragraph(self.about.clone());
        let Some(Example { position, with, without, sketch }) = &self.changes.example else {
            return;
        };
        let [one, other] = &self.sides;
        let Some(sketch) = sketch else {
            let widest = one.width().max(other.width());
            let line = |side: &str, chosen| {
                format!("{side}{}  {chosen}", " ".repeat(widest - side.width()))
            };
            let position = position.trim_end();
            return document.verbatim(format!(
                "{position}\n\n{}\n{}",
                line(one, with),
                line(other, without)
            ));
        };
        let moves = [(BLUE, format!("{one}: {with}")), (VERMILION, format!("{other}: {without}"))];
        let about = format!("{}; {}", moves[0].1, moves[1].1);
        let stem = file_stem(&["example", &number.to_string(), &self.name]);
        document.diagram(&stem, &about, None, &Position { title: String::new(), sketch, moves });
    }
}
