//! The worst moves of a review, each beside a better one.

use super::found::Reviewed;
use super::page::amount_in_full;
use crate::report::document::{Document, Text, say};
use crate::report::pages::indented;
use crate::report::plot::colour::{BLUE, VERMILION};
use crate::report::plot::pieces::Position;
use crate::report::words::fixed;
use crate::store::losses::{Blunder, Chooser, Losses, PARTS};

const IN_REPORT: usize = 5;
const IN_TERMINAL: usize = 3;

pub fn write(document: &mut Document, stem: &str, reviewed: &Reviewed, losses: &Losses) {
    document.paragraph(match losses.worst.first() {
        Some(Blunder { worths: None, .. }) if !reviewed.judge.is_exact => {
            "These were picked for their losses, which therefore run high."
        }
        Some(_) if !reviewed.judge.is_exact => {
            "These were judged again on fresh samples, which gave the figures here. Every chance is the judge's, and a tactic may reckon it differently."
        }
        _ => "",
    });
    for (number, blunder) in (1..).zip(losses.mistakes().take(IN_REPORT)) {
        let (title, [played, best]) = (title(reviewed, blunder), &blunder.moves);
        let reasons = reasons(reviewed, losses, blunder);
        match &blunder.sketch {
            Some(sketch) => {
                let moves =
                    [(VERMILION, format!("played: {played}")), (BLUE, format!("better: {best}"))];
                let position = Position { title, sketch, moves };
                let caption = Text::joined(reasons).to_string();
                document.plot(&format!("{stem}-mistake-{number}"), &caption, &position);
            }
            None => {
                document.paragraph(title + ".");
                document.verbatim(blunder.position.as_str());
                document.list(reasons);
            }
        }
    }
}

pub fn as_text(reviewed: &Reviewed, losses: &Losses) -> impl Iterator<Item = String> {
    losses.mistakes().take(IN_TERMINAL).map(|blunder| {
        let position: String =
            blunder.position.lines().map(|line| format!("    {line}\n")).collect();
        let reasons = indented(&reasons(reviewed, losses, blunder));
        format!("{}\n{position}{reasons}", title(reviewed, blunder))
    })
}

fn title(reviewed: &Reviewed, blunder: &Blunder) -> String {
    let [game, round, turn] = blunder.place;
    let about = if reviewed.judge.is_exact { "" } else { "about " };
    // The loss is that of the chances as they are printed, so that a reader's own sum agrees.
    let loss =
        match reviewed.chances(blunder).map(|both| both.map(|it| (1000.0 * it).round() / 1000.0)) {
            Some([played, best]) => best - played,
            None => blunder.lost as f64 / PARTS,
        };
    format!(
        "Game {game}, round {round}, move {turn} loses {about}{}",
        amount_in_full(&reviewed.judge, loss)
    )
}

/// A sentence on the move that was played, one on the better, and the judge's chances.
fn reasons(reviewed: &Reviewed, losses: &Losses, blunder: &Blunder) -> Vec<Text> {
    let [played, best] = [0, 1].map(|which| match reviewed.reasons(blunder) {
        Some(reasons) => format!("{}, which {}", blunder.moves[which], reasons[which]),
        None => blunder.moves[which].clone(),
    });
    let by = match (blunder.chooser, reviewed.name_of(blunder.chooser, losses)) {
        (Chooser::Step(_), Some(tactic)) => say!("{} chose", Text::name(tactic)),
        (Chooser::Luck, Some(_)) => "Luck chose".into(),
        _ => "It played".into(),
    };
    let chances = reviewed.chances(blunder).map(|both| {
        let [played, best] = both.map(|it| fixed((1000.0 * it).round() / 10.0, 1));
        let later = if blunder.reasons.is_none() { "For what follows later, the" } else { "The" };
        format!("{later} judge puts the chance of winning at {best}% after that, against {played}% as played.").into()
    });
    [say!("{} {}.", by, played), say!("Better is {}.", best)].into_iter().chain(chances).collect()
}
