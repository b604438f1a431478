//! What the documents need from every kind of study.

use super::variance::Trace;
use crate::findings::{Finding, Findings};
use crate::plan::Study;
use crate::report::document::{Document, Link, Text, say};
use crate::report::words::file_stem;

pub trait Account {
    /// What the study asked, and what it found.
    fn answers(&self) -> (Text, Vec<Text>);

    /// The answer for the report's summary, where it stands without the question.
    fn headline(&self) -> Text;

    /// Its section: one main figure, its table, and what they mean. Files' names start with `stem`.
    fn section(&self, document: &mut Document, stem: &str, findings: &Findings);

    /// Its part of the appendix.
    fn details(&self, _: &mut Document, _stem: &str, _: &Findings) {}

    /// Its figures whose luck can be shown, the most telling first.
    fn traces(&self) -> Vec<Trace<'_>> {
        Vec::new()
    }

    /// Its parts of the terminal's summary.
    fn summary(&self, name: &str) -> Vec<String> {
        vec![self.answers_as_lines(name)]
    }

    /// Its paragraphs in the section on method. One that several studies give stands once.
    fn method(&self) -> Vec<String>;

    fn answers_as_lines(&self, name: &str) -> String {
        let (question, answers) = self.answers();
        format!("{name}: {question}\n{}", super::summary::indented(&answers))
    }

    fn write_answers(&self, document: &mut Document) {
        let (question, answers) = self.answers();
        document.paragraph(question);
        document.list(answers);
    }
}

fn account(finding: &Finding) -> &dyn Account {
    match finding {
        Finding::Ablation(effects) => &**effects,
        Finding::Sweep(swept) => swept,
        Finding::Compare(comparison) => comparison,
        Finding::Optimise(optimum) => optimum,
        Finding::Review(reviewed) => reviewed,
        Finding::Tune(tuning) => &**tuning,
    }
}

/// A study, as the report has it.
pub struct Chapter<'a> {
    pub number: usize,
    pub study: &'a Study,
    pub account: &'a dyn Account,
}

pub fn chapters(findings: &Findings) -> impl Iterator<Item = Chapter<'_>> {
    let studies = (1..).zip(findings.each_study());
    studies.map(|(number, (study, finding))| Chapter { number, study, account: account(finding) })
}

impl Chapter<'_> {
    pub fn heading(&self) -> String {
        format!("Study {}: {}", self.number, self.study.name)
    }

    pub fn details_heading(&self) -> String {
        format!("More on study {}: {}", self.number, self.study.name)
    }

    pub fn stem(&self) -> String {
        file_stem(&["study", &self.number.to_string(), &self.study.name])
    }

    pub fn write(&self, document: &mut Document, findings: &Findings) {
        document.paragraph(self.study.description.as_str());
        document.notes(self.study.notes.as_ref());
        self.account.section(document, &self.stem(), findings);
        let more = Text::link("more on this study", Link::Section(self.details_heading()));
        document.links(say!("The appendix has {}.", more));
    }
}
