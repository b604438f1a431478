//! What the documents say: a module for each part of the report, and one for the design.

mod ablation;
mod compare;
mod design;
mod effects;
mod league;
mod meetings;
mod method;
mod noise;
mod optimise;
mod players;
mod summary;
mod sweep;
mod trouble;

pub use design::design;
pub use summary::summary;

use super::document::{Document, Text, say};
use super::words::{count, counted, file_stem};
use crate::findings::{Finding, Findings};
use crate::plan::{Design, Experiment, Study};

/// A longer table is for the CSV files.
const MOST_ROWS: usize = 120;
const STUDIES_IN_OPENING: usize = 12;

/// The experimental-results document.
pub fn report(findings: &Findings, command: &[String]) -> Document {
    let experiment = &findings.experiment;
    let mut document = Document::new(title(experiment), byline(findings));
    opening(&mut document, findings);
    if let Some(notes) = experiment.notes.as_ref().filter(|notes| !notes.text.trim().is_empty()) {
        document.heading(2, "Notes");
        document.notes(notes);
    }
    players::introduce(&mut document, findings);
    league::section(&mut document, findings);
    for (number, (study, finding)) in (1..).zip(findings.each_study()) {
        study_section(&mut document, findings, number, study, finding);
    }
    players::positions(&mut document, findings);
    trouble::section(&mut document, findings);
    method::section(&mut document, findings, command);
    document
}

fn title(experiment: &Experiment) -> String {
    match experiment.title.trim() {
        "" => format!("An experiment in {}", experiment.setup.game),
        title => title.into(),
    }
}

fn byline(findings: &Findings) -> Vec<String> {
    let Experiment { author, setup, .. } = &findings.experiment;
    let size = [
        counted(findings.profiles.len() as u64, "player"),
        format!("{} of {}", counted(findings.games, "game"), setup.game),
        counted(setup.seeds.len() as u64, "seed"),
    ];
    [author.clone(), size.join(" · ")].into_iter().filter(|line| !line.trim().is_empty()).collect()
}

fn opening(document: &mut Document, findings: &Findings) {
    document.heading(2, "Findings");
    for (headline, details) in trouble::warnings(findings) {
        document.warning(headline, details);
    }
    let sentences = league::sentences(findings);
    if findings.games == 0 && sentences.is_empty() {
        document.paragraph(NOTHING_PLAYED);
    }
    document.list(sentences);
    for (number, (study, finding)) in (1..).zip(findings.each_study()).take(STUDIES_IN_OPENING) {
        let (question, answers) = answers(findings, study, finding);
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

/// What a study asked, and what it found.
fn answers(findings: &Findings, study: &Study, finding: &Finding) -> (Text, Vec<Text>) {
    match (&study.design, finding) {
        (Design::Ablation(plan), Finding::Ablation(found)) => effects::answers(plan, found),
        (Design::Sweep(plan), Finding::Sweep(rows)) => sweep::answers(plan, rows),
        (_, Finding::Compare(comparison)) => compare::answers(findings, comparison),
        (Design::Optimise(plan), Finding::Optimise(optimum)) => optimise::answers(plan, optimum),
        _ => unreachable!("a finding is of its study's kind"),
    }
}

fn study_section(
    document: &mut Document,
    findings: &Findings,
    number: usize,
    study: &Study,
    finding: &Finding,
) {
    document.heading(2, format!("Study {number}: {}", study.name));
    document.paragraph(study.description.as_str());
    study.notes.iter().for_each(|notes| document.notes(notes));
    let stem = file_stem(&["study", &number.to_string(), &study.name]);
    if !matches!(finding, Finding::Ablation(_)) {
        let (question, answers) = answers(findings, study, finding);
        document.paragraph(question);
        document.list(answers);
    }
    match (&study.design, finding) {
        (Design::Ablation(plan), Finding::Ablation(effects)) => {
            ablation::section(document, &stem, findings, plan, effects);
        }
        (Design::Sweep(plan), Finding::Sweep(rows)) => sweep::section(document, &stem, plan, rows),
        (_, Finding::Compare(comparison)) => compare::section(document, &stem, comparison),
        (_, Finding::Optimise(optimum)) => optimise::section(document, &stem, optimum),
        _ => unreachable!("a finding is of its study's kind"),
    }
}
