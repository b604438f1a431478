//! The edits that a review tried.

use super::found::{Appraisal, Suggestion};
use crate::report::document::{Document, Table, Text, say};
use crate::report::pages::{MOST_ROWS, indented};
use crate::report::words::{self, Precision, count, counted, percent};

pub const METHOD: &str = "The judge also weighs every single edit of the list, by the moves that it \
    would have made in the same positions. The edits that it likes most are played beside the list \
    itself, on new deals.";

/// There is no sentence if no edit was weighed.
pub fn sentence(Appraisal { edits_weighed, suggestions, .. }: &Appraisal) -> Option<Text> {
    let weighed = counted(*edits_weighed as u64, "single edit");
    Some(match suggestions.iter().find(|it| it.is_confirmed()) {
        _ if *edits_weighed == 0 => return None,
        Some(best) => {
            let [gain, range] = words::effect(best.gain().estimate);
            let games = counted(best.edited.score().games(), "game");
            let template =
                "The best of {} is to {}: {} points of win rate ({}) in {} on fresh deals.";
            say!(template, weighed, best.edit.to_string(), gain, range, games)
        }
        None if suggestions.is_empty() => say!("Of {}, none looks better to the judge.", weighed),
        None => {
            let were = match suggestions.len() {
                1 => "was".into(),
                many => count(many as u64) + " were",
            };
            let template =
                "Of {}, the judge's best {} played on fresh deals, and none was shown to gain.";
            say!(template, weighed, were)
        }
    })
}

pub fn write(document: &mut Document, stem: &str, appraisal: &Appraisal) {
    let Some(Suggestion { unedited, .. }) = appraisal.suggestions.first() else { return };
    let caption = format!(
        "Each edit alone, in {} on fresh deals. Unedited, the list has a win rate of {}. Gains are in \
         points of win rate, and don't add up: make one edit, and review again.",
        counted(unedited.score().games(), "game"),
        percent(unedited.win_rate().value),
    );
    document.table(&format!("{stem}-edits"), &caption, table(&appraisal.suggestions));
}

pub fn as_text(appraisal: &Appraisal) -> Option<String> {
    let sentence = indented(&[sentence(appraisal)?]);
    Some(match &appraisal.suggestions[..] {
        [] => format!("What to try next\n{sentence}"),
        some => format!("What to try next\n{sentence}\n{}", table(some)),
    })
}

fn table(suggestions: &[Suggestion]) -> Table {
    let precision = Precision::of_effects(suggestions.iter().map(|it| it.gain().estimate));
    Table::of(suggestions, MOST_ROWS)
        .column("Edit", |it| &it.edit)
        .column(">Win rate", |it| percent(it.edited.win_rate().value))
        .estimate(">Gain", |it| precision.effect(it.gain().estimate))
        .column("Shown to gain", |it| if it.is_confirmed() { "yes" } else { "no" })
        .build()
}
