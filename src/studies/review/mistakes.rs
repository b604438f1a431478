//! The worst moves of a review, each beside a better one.

use super::found::Reviewed;
use super::page::amount_in_full;
use crate::report::document::{Document, Text, say};
use crate::report::pages::indented;
use crate::report::plot::colour::{BLUE, VERMILION};
use crate::report::plot::pieces::Position;
use crate::store::losses::{Blunder, Chooser, Losses, PARTS};

const IN_REPORT: usize = 5;
const IN_TERMINAL: usize = 3;

pub fn write(document: &mut Document, stem: &str, reviewed: &Reviewed, losses: &Losses) {
    if !reviewed.judge.is_exact && !losses.worst.is_empty() {
        document.paragraph("These were picked for their losses, which therefore run high.");
    }
    for (number, blunder) in (1..).zip(losses.worst.iter().take(IN_REPORT)) {
        let (title, [played, best]) = (title(reviewed, blunder), &blunder.moves);
        let reasons = reasons(reviewed, losses, blunder);
        match &blunder.sketch {
            Some(sketch) => {
                let moves =
                    [(VERMILION, format!("played: {played}")), (BLUE, format!("better: {best}"))];
                let position = Position { title, sketch, moves };
                let caption = format!("{} {}", reasons[0], reasons[1]);
                document.plot(&format!("{stem}-mistake-{number}"), &caption, &position);
            }
            None => {
                document.paragraph(title + ".");
                document.verbatim(blunder.position.as_str());
                document.list(reasons.into());
            }
        }
    }
}

pub fn as_text(reviewed: &Reviewed, losses: &Losses) -> impl Iterator<Item = String> {
    losses.worst.iter().take(IN_TERMINAL).map(|blunder| {
        let position: String =
            blunder.position.lines().map(|line| format!("    {line}\n")).collect();
        let reasons = indented(&reasons(reviewed, losses, blunder));
        format!("{}\n{position}{reasons}", title(reviewed, blunder))
    })
}

fn title(reviewed: &Reviewed, blunder: &Blunder) -> String {
    let [game, round, turn] = blunder.place;
    let about = if reviewed.judge.is_exact { "" } else { "about " };
    let loss = amount_in_full(&reviewed.judge, blunder.lost as f64 / PARTS);
    format!("Game {game}, round {round}, move {turn} loses {about}{loss}")
}

/// A sentence on the move that was played, and one on the better.
fn reasons(reviewed: &Reviewed, losses: &Losses, blunder: &Blunder) -> [Text; 2] {
    let [played, best] = [0, 1].map(|which| match &blunder.reasons {
        Some(reasons) => format!("{}, which {}", blunder.moves[which], reasons[which]),
        None => blunder.moves[which].clone(),
    });
    let by = match (blunder.chooser, reviewed.name_of(blunder.chooser, losses)) {
        (Chooser::Step(_), Some(tactic)) => say!("The tactic {} chose", Text::name(tactic)),
        (Chooser::Luck, Some(_)) => "A tie was settled by chance on".into(),
        _ => "It played".into(),
    };
    [say!("{} {}.", by, played), say!("Better is {}.", best)]
}
