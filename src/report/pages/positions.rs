//! A real position for each tactic.

use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use super::against;
use super::players::{full_name, tactics};
use crate::player::{Step, StepKind};
use crate::report::document::{Document, Text, say};
use crate::report::plot::colour::{BLUE, VERMILION};
use crate::report::plot::pieces::Position;
use crate::report::words::{counted, file_stem, percent, share};
use crate::report::{Findings, Profile};
use crate::store::tally::{self, Changes};

const MOST_POSITIONS: usize = 60;

/// Some games in which a list's moves were compared with those of the list less one tactic.
pub struct TacticSample<'a> {
    pub step: &'a Step,
    pub changes: &'a Changes,
    /// Completes "It changed the move in 4% of turns …".
    pub source: Text,
}

/// For each tactic, its players and the sample in which it changed the move most often.
fn samples<'a>(findings: &'a Findings) -> Vec<(Vec<&'a str>, TacticSample<'a>)> {
    let of_players = findings.profiles.iter().flat_map(
        |Profile { player, changes, sampled_against, .. }| {
            let source = say!("of {}{}", Text::name(&player.name), against(sampled_against));
            let steps = player.steps.iter().zip(changes);
            steps.map(move |(step, changes)| TacticSample { step, changes, source: source.clone() })
        },
    );
    let of_studies = findings.chapters.iter().flat_map(|it| it.report.tactic_samples(&it.name));
    let mut by_tactic =
        of_players.chain(of_studies).into_group_map_by(|it| (&it.step.label, it.step.id));
    let often = |it: &TacticSample<'_>| {
        it.changes.turn_counts().and_then(|[turns, changed]| share(changed, turns))
    };
    let best = |(step, players): (&'a Step, _)| {
        let all = by_tactic.remove(&(&step.label, step.id))?.into_iter();
        let best =
            all.reduce(|best, next| if often(&next) > often(&best) { next } else { best })?;
        (best.changes.turns > 0).then_some((players, best))
    };
    tactics(findings).into_iter().filter_map(best).collect()
}

/// A tactic, or a variant that is shown whole.
pub struct Example<'a> {
    pub name: String,
    pub about: Text,
    /// What to call the two moves of its example.
    pub sides: [String; 2],
    pub changes: &'a Changes,
}

pub fn section(document: &mut Document, findings: &Findings) {
    let has_own = findings.profiles.iter().any(|profile| profile.player.is_program());
    let mut samples = samples(findings);
    samples.sort_by_key(|(_, sample)| !matches!(sample.step.kind, StepKind::Own(_)));
    let tactics = samples.into_iter().map(|(players, it)| of_tactic(&players, it, has_own));
    let entries: Vec<_> =
        tactics.chain(findings.chapters.iter().flat_map(|it| it.report.examples())).collect();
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
        let all = entries.len();
        document.paragraph(format!("These are the first {MOST_POSITIONS} tactics of {all}."));
    }
}

/// Beside a program's own tactics, pegout's say whose they are.
fn of_tactic<'a>(players: &[&str], sample: TacticSample<'a>, has_own: bool) -> Example<'a> {
    let TacticSample { step, changes, source } = sample;
    let (name, keeps) = match (&step.kind, step.keeps.trim().trim_end_matches('.')) {
        (StepKind::Own(_), words) => {
            let words = if words.is_empty() { String::new() } else { format!("{words}. ") };
            (format!("{}, inside {}", step.label, Text::names(players)), words)
        }
        // The table of tactics has said what each keeps.
        _ if has_own => (step.with_condition(full_name(step)) + ", in pegout", String::new()),
        _ => (step.with_condition(full_name(step)), String::new()),
    };
    let often = match changes.example {
        _ if changes.is_failing => "is needed: the player kept failing to move without it,".into(),
        Some(_) => {
            format!("changed the move in {} of {}", share_changed(changes), sampled_turns(changes))
        }
        None => format!("never changed a move in {}", sampled_turns(changes)),
    };
    let about = say!("{}It {} {}.", keeps, often, source);
    Example { name, about, sides: ["with it", "without it"].map(Into::into), changes }
}

pub fn sampled_turns(changes: &Changes) -> String {
    counted(changes.turns, "sampled turn")
}

impl Example<'_> {
    fn write(&self, document: &mut Document, number: usize) {
        document.paragraph(self.about.clone());
        let Some(tally::Example { position, with, without, sketch }) = &self.changes.example else {
            return;
        };
        let [one, other] = &self.sides;
        let Some(sketch) = sketch else {
            let widest = one.width().max(other.width());
            let line = |side: &str, chosen| {
                format!("{side}{}  {chosen}", " ".repeat(widest - side.width()))
            };
            let moves = [line(one, with), line(other, without)].join("\n");
            return document.verbatim(format!("{}\n\n{moves}", position.trim_end()));
        };
        let moves = [(BLUE, format!("{one}: {with}")), (VERMILION, format!("{other}: {without}"))];
        let about = format!("{}; {}", moves[0].1, moves[1].1);
        let stem = file_stem(&["example", &number.to_string(), &self.name]);
        document.diagram(&stem, &about, None, &Position { title: String::new(), sketch, moves });
    }
}

/// The share is blank where no turn was sampled, or a list kept failing.
pub fn share_changed(changes: &Changes) -> String {
    let share = share(changes.changed, changes.turns).filter(|_| !changes.is_failing);
    share.map(percent).unwrap_or_default()
}
