//! What the documents need from every kind of study.

use crate::findings::{Finding, Findings};
use crate::plan::Study;
use crate::report::document::{Document, Text};
use crate::report::words::file_stem;

pub trait Account {
    /// What the study asked, and what it found.
    fn answers(&self) -> (Text, Vec<Text>);

    /// The body of its section. The names of its plots start with `stem`.
    fn section(&self, document: &mut Document, stem: &str, findings: &Findings);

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

pub fn of(finding: &Finding) -> &dyn Account {
    match finding {
        Finding::Ablation(effects) => &**effects,
        Finding::Sweep(swept) => swept,
        Finding::Compare(comparison) => comparison,
        Finding::Optimise(optimum) => optimum,
        Finding::Review(reviewed) => reviewed,
        Finding::Tune(tuning) => &**tuning,
    }
}

pub fn section(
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
    of(finding).section(document, &stem, findings);
}
