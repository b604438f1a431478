//! The report's summary, which has to fit its first page.

use itertools::Itertools;

use super::{NOTHING_PLAYED, seats, warnings};
use crate::report::Findings;
use crate::report::document::{Document, Link, Text, say};
use crate::report::words::count;

/// The first page holds this many letters of findings and warnings together.
const MOST_LETTERS: usize = 3300;
/// A finding takes up about half a line more than its own letters.
const LETTERS_AROUND: usize = 70;

pub fn write(document: &mut Document, findings: &Findings) {
    let of_league = findings.round_robin().map(|it| it.headline()).unwrap_or_default();
    let taken = of_league.letters() + warnings::letters_in_summary(findings);
    let mut room = MOST_LETTERS.saturating_sub(taken);
    let (mut answers, mut sizes) = (Vec::new(), None);
    for (number, chapter) in (1..).zip(findings.studies()) {
        let link = Text::link(format!("Study {number}"), Link::Section(chapter.heading()));
        let with_table = chapter.report.headline_and_table().filter(|_| sizes.is_none());
        let headline =
            with_table.as_ref().map_or_else(|| chapter.report.headline(), |it| it.0.clone());
        let answer = say!("{} ({})", headline, link);
        let needed = answer.letters() + LETTERS_AROUND;
        if needed > room && !answers.is_empty() {
            break;
        }
        room = room.saturating_sub(needed);
        answers.push(answer);
        if let Some((_, caption, table)) = with_table {
            room = room.saturating_sub(LETTERS_AROUND * table.row_count());
            sizes = Some((answers.len(), caption, table));
        }
    }
    let rest = findings.studies().len() - answers.len();
    answers.extend((!of_league.is_empty()).then_some(of_league));
    if findings.games == 0 && answers.is_empty() {
        document.paragraph(NOTHING_PLAYED);
    }
    if let Some((before, caption, table)) = sizes {
        document.list(answers.drain(..before).collect());
        document.table("summary", &caption, table);
    }
    document.list(answers);
    let rest = match rest {
        0 => String::new(),
        1 => "The last study is in its section. ".into(),
        _ => format!("The other {} studies are in their sections. ", count(rest as u64)),
    };
    if findings.games > 0 {
        document.paragraph(format!(
            "{rest}Ranges in brackets are 95% intervals. {}",
            reading(findings)
        ));
    }
    warnings::in_summary(document, findings);
}

/// What the figures mean.
fn reading(Findings { setup, matchups, .. }: &Findings) -> String {
    let has_wins = setup.seating.has_opponent();
    let points =
        "Points are percentage points, and not the game's score: from 50% to 53% is 3 points.";
    let has_draws = has_wins && matchups.iter().any(|it| it.score().draws > 0);
    let seats = seats::meaning_of_figures(setup.seating);
    let sentences = [
        has_wins.then_some(points),
        seats.as_deref(),
        has_draws.then_some("A draw counts as half a win."),
    ];
    sentences.into_iter().flatten().join(" ")
}
