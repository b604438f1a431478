//! What the documents ask of every kind of study.

use std::any::Any;

use super::document::{Document, Link, Table, Text, say};
use super::pages::{Example, Saving, TacticSample, Trace, indented};
use super::words::file_stem;
use super::{Findings, Section};
use crate::base::notes::Notes;
use crate::stats::Matchup;
use crate::store::tally::Forfeits;

/// What a study found, as the documents and the terminal tell it.
pub trait StudyReport: Any + Send + Sync {
    /// What the study asked, and what it found.
    fn answers(&self) -> (Text, Vec<Text>);

    /// The answer for the report's summary, where it stands without the question.
    fn headline(&self) -> Text;

    /// If it leads the summary: a shorter headline, and a captioned table that gives the rest.
    fn headline_and_table(&self) -> Option<(Text, String, Table)> {
        None
    }

    /// Its main plot and table. Files' names start with `stem`.
    fn figures(&self, _: &mut Document, _stem: &str) {}

    /// Its section of the report.
    fn section(&self, document: &mut Document, stem: &str, _: &Findings) {
        self.write_answers(document, stem);
    }

    /// Its part of the appendix.
    fn details(&self, _: &mut Document, _stem: &str, _: &Findings) {}

    /// Its paragraphs in the section on method. One that several studies give stands once.
    fn method(&self) -> Vec<String>;

    /// Its parts of the terminal's summary.
    fn summary(&self, name: &str) -> Vec<String> {
        vec![self.answers_as_lines(name)]
    }

    /// Up to `most` of its figures whose luck can be shown, the most telling first.
    fn traces(&self, _most: usize) -> Vec<Trace> {
        Vec::new()
    }

    /// What playing the same deals saved on each of its comparisons.
    fn savings(&self) -> Vec<Saving> {
        Vec::new()
    }

    /// Its samples of how often a tactic changes the move.
    fn tactic_samples(&self, _name: &str) -> Vec<TacticSample<'_>> {
        Vec::new()
    }

    /// Positions to show beside those of the tactics.
    fn examples(&self) -> Vec<Example<'_>> {
        Vec::new()
    }

    fn search_games(&self) -> SearchGames {
        SearchGames::default()
    }

    fn answers_as_lines(&self, name: &str) -> String {
        let (question, answers) = self.answers();
        format!("{name}: {question}\n{}", indented(&answers))
    }

    /// The question, the figures and the answers.
    fn write_answers(&self, document: &mut Document, stem: &str) {
        let (question, answers) = self.answers();
        document.paragraph(question);
        self.figures(document, stem);
        document.list(answers);
    }
}

/// What a study played beyond the pairings that it named beforehand.
#[derive(Default)]
pub struct SearchGames {
    pub count: u64,
    /// The matchups that are reported, and count towards their players' profiles.
    pub matchups: Vec<Matchup>,
    /// The forfeits of named players in games that are in no matchup.
    pub other_forfeits: Vec<(String, Forfeits)>,
}

/// A study, as the report has it.
pub struct Chapter {
    /// The round robin has no number.
    pub number: Option<usize>,
    pub name: String,
    pub description: String,
    pub notes: Option<Notes>,
    pub report: Box<dyn StudyReport>,
}

impl Chapter {
    pub fn of_round_robin(report: Box<dyn StudyReport>, do_all_meet: bool) -> Self {
        let name = if do_all_meet { "round robin" } else { "standings" };
        Self { number: None, name: name.into(), description: String::new(), notes: None, report }
    }

    /// What a config calls it in `omit`.
    pub fn section(&self) -> Section {
        self.number.map_or(Section::RoundRobin, |_| Section::Studies)
    }

    pub fn heading(&self) -> String {
        self.number.map_or(Text::sentence(&self.name).to_string(), |it| {
            format!("Study {it}: {}", self.name)
        })
    }

    pub fn details_heading(&self) -> String {
        let of_study = |number| format!("More on study {number}: {}", self.name);
        self.number.map_or(format!("More on the {}", self.name), of_study)
    }

    pub fn stem(&self) -> String {
        self.number.map(|it| file_stem(&["study", &it.to_string(), &self.name])).unwrap_or_default()
    }

    pub fn write(&self, document: &mut Document, findings: &Findings) {
        document.paragraph(self.description.as_str());
        document.notes(self.notes.as_ref());
        self.report.section(document, &self.stem(), findings);
        let more = self
            .number
            .map_or(format!("more on the {}", self.name), |_| "more on this study".into());
        let more = Text::link(more, Link::Section(self.details_heading()));
        document.links(say!("The appendix has {}.", more));
    }
}
