//! What the documents say: a module for each part of the report, and one for the design.

mod ablation;
mod compare;
mod design;
mod diff;
mod effects;
mod faults;
mod interactions;
mod league;
mod measures;
mod meetings;
mod method;
mod mistakes;
mod optimise;
mod players;
mod positions;
mod review;
mod situations;
mod study;
mod suggestions;
mod summary;
mod sweep;
mod tune;
mod variance;
mod venues;
mod warnings;

pub use design::design;
pub use diff::{diff, edits};
pub use review::in_full as review;
pub use summary::summary;

use super::document::{Document, Text, say};
use super::words::{count, counted};
use crate::findings::Findings;
use crate::plan::Plan;

/// A longer table is for the CSV files.
const MOST_ROWS: usize = 120;
const STUDIES_IN_OPENING: usize = 12;

/// The experimental-results document.
pub fn report(findings: &Findings, command: &[String]) -> Document {
    let plan = &findings.plan;
    let mut document = Document::new(title(plan), byline(findings));
    opening(&mut document, findings);
    if let Some(notes) = plan.notes.as_ref().filter(|notes| !notes.text.trim().is_empty()) {
        document.heading(2, "Notes");
        document.notes(notes);
    }
    players::introduce(&mut document, findings);
    league::section(&mut document, findings);
    for (number, (study, finding)) in (1..).zip(findings.each_study()) {
        study::section(&mut document, findings, number, study, finding);
    }
    positions::section(&mut document, findings);
    faults::section(&mut document, findings);
    method::section(&mut document, findings, command);
    document
}

fn title(plan: &Plan) -> String {
    match plan.title.trim() {
        "" => format!("An experiment in {}", plan.setup.game),
        title => title.into(),
    }
}

fn byline(findings: &Findings) -> Vec<String> {
    let Plan { author, setup, .. } = &findings.plan;
    let size = [
        counted(findings.profiles.len() as u64, "player"),
        format!("{} of {}", counted(findings.games, "game"), setup.game),
        counted(setup.seeds.len() as u64, "seed"),
    ];
    [author.clone(), size.join(" · ")].into_iter().filter(|line| !line.trim().is_empty()).collect()
}

fn opening(document: &mut Document, findings: &Findings) {
    document.heading(2, "Findings");
    warnings::write(document, findings);
    let sentences = league::sentences(findings);
    if findings.games == 0 && sentences.is_empty() {
        document.paragraph(NOTHING_PLAYED);
    }
    document.list(sentences);
    for (number, (study, finding)) in (1..).zip(findings.each_study()).take(STUDIES_IN_OPENING) {
        let (question, answers) = study::of(finding).answers();
        let label = format!("Study {number}, ");
        document.paragraph(say!("{}{}. {}", label, Text::name(&study.name), question));
        document.list(answers);
    }
    if findings.studies.len() > STUDIES_IN_OPENING {
        let more = count((findings.studies.len() - STUDIES_IN_OPENING) as u64);
        document
            .paragraph(format!("The other studies, {more} in all, are in their sections below."));
    }
    if findings.games > 0 {
        document.paragraph(
            "Figures in brackets are 95% intervals. Effects are in percentage points of win rate: \
             from 50% to 53% is 3 points. A draw counts as half a win.",
        );
    }
}

const NOTHING_PLAYED: &str = "There are no results: no two players were left to meet.";
