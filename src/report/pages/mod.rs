//! What the documents say: a module for each part of the report, and one for the design.

mod branches;
mod design;
mod diff;
mod digest;
mod faults;
mod meetings;
mod method;
mod opening;
mod players;
mod positions;
pub mod seats;
mod summary;
mod variance;
mod warnings;

pub use branches::{
    MEANING as BRANCH_MEANING, branch_sentences, needed_sentence, table as branch_table,
};
pub use design::design;
pub use diff::{diff, edits};
pub use digest::digest;
pub use faults::{brief_cause, fault_kinds};
pub use meetings::{MOST_MEETINGS, meeting_between, meetings_table};
pub use method::{BEST, DIFFERENCES, HOLM, Saving};
pub use positions::{Example, TacticSample, sampled_turns, share_changed};
pub use seats::against;
pub use summary::{TERMINAL_ROWS, indented, summary};
pub use variance::Trace;
pub use warnings::repeats_in;

use super::document::{APPENDIX, Document, Link, Text, say};
use super::words::counted;
use super::{Documents, Findings, Section};

/// A longer table is for the CSV files.
pub const MOST_ROWS: usize = 120;
/// This many opponents get a sentence each.
pub const MOST_OPPONENTS: usize = 6;
const NOTHING_PLAYED: &str = "There are no results: no two players were left to meet.";

/// The experimental-results document. `sheets` are the CSV files that have rows.
pub fn report(findings: &Findings, sheets: &[&'static str], command: &[String]) -> Document {
    let Documents { notes, conclusion, layout, .. } = &findings.documents;
    let shows = |section| layout.shows(section);
    let mut document = Document::new(title(findings), byline(findings), layout.paper);
    document.section("Summary", shows(Section::Summary), |it| opening::write(it, findings));
    document.section("Contents", shows(Section::Contents), |it| contents(it, findings, sheets));
    warnings::section(&mut document, findings);
    document.section("Introduction", shows(Section::Introduction), |it| it.notes(notes.as_ref()));
    document.section("Players", shows(Section::Players), |it| players::introduce(it, findings));
    for chapter in &findings.chapters {
        let is_shown = shows(chapter.section());
        document.section(chapter.heading(), is_shown, |it| chapter.write(it, findings));
    }
    document.section("Conclusion", shows(Section::Conclusion), |it| it.notes(conclusion.as_ref()));
    warnings::passed_over(&mut document, findings);
    document.section(APPENDIX, shows(Section::Appendix), |it| appendix(it, findings, command));
    document
}

fn contents(document: &mut Document, findings: &Findings, sheets: &[&'static str]) {
    document.contents();
    let design = Text::link("The design document", Link::Document("design"));
    let files = Text::listed(usize::MAX, sheets.iter().map(|name| Text::file(name)));
    let files = (!sheets.is_empty()).then(|| say!(" The figures are also in {}.", files));
    let does = if findings.setup.seating.shows_moves { "draws" } else { "describes" };
    document.links(say!("{} {} each player.{}", design, does, files.unwrap_or_default()));
}

fn appendix(document: &mut Document, findings: &Findings, command: &[String]) {
    let shows = |section| findings.documents.layout.shows(section);
    let details_of = |section| shows(section) && shows(Section::Details);
    for chapter in &findings.chapters {
        document.section(chapter.details_heading(), details_of(chapter.section()), |it| {
            chapter.report.details(it, &chapter.stem(), findings)
        });
    }
    let mut part = |heading: &str, section, write: fn(&mut Document, &Findings)| {
        document.section(heading, shows(section), |it| write(it, findings))
    };
    part("The tactics at work", Section::Examples, positions::section);
    part("How much is luck?", Section::Luck, variance::section);
    part("Faults", Section::Faults, faults::section);
    part("Players left out", Section::Faults, faults::excluded);
    part("Method", Section::Method, method::section);
    document.section("Reproducing this report", shows(Section::Reproducing), |it| {
        method::reproducing(it, &findings.setup, command)
    });
}

fn title(Findings { documents, setup, .. }: &Findings) -> String {
    match documents.title.trim() {
        "" => format!("An experiment in {}", setup.game),
        title => title.into(),
    }
}

fn byline(findings: &Findings) -> Vec<String> {
    let Findings { documents, setup, .. } = findings;
    let size = [
        counted(findings.profiles.len() as u64, "player"),
        format!("{} of {}", counted(findings.games, "game"), setup.game),
        counted(setup.seeds.len() as u64, "seed"),
    ];
    let lines = [documents.author.clone(), size.join(" · ")];
    lines.into_iter().filter(|line| !line.trim().is_empty()).collect()
}
