//! What a review says to try next.

use super::found::{Appraisal, Reviewed, Suggestion};
use super::page::amount_in_full;
use crate::report::document::{Document, Table, TableBuilder, Text, say};
use crate::report::pages::{MOST_ROWS, indented};
use crate::report::words::{Precision, counted, percent};
use crate::stats::Metric;
use crate::store::losses::PARTS;

pub const METHOD: &str = "The judge also weighs every single edit of the player, by the moves that it \
    would have made in the same positions. Those that it likes most are then played on new deals.";

/// What to try, with what the player's author can do in their own code first.
pub fn sentences(reviewed: &Reviewed, appraisal: &Appraisal) -> Vec<Text> {
    let habit = habit(reviewed, appraisal);
    let Some(best) = appraisal.suggestions.iter().find(|it| it.is_confirmed()) else {
        let weighed = counted(appraisal.edits_weighed as u64, "single edit");
        let kinds = match reviewed.is_program {
            true => "adding, dropping or swapping tactics, or changing a parameter",
            false => "adding, dropping or swapping tactics",
        };
        let none = (appraisal.edits_weighed > 0).then(|| {
            say!(
                "Of {}, each {}, none was shown to gain, so there is no edit to try.",
                weighed,
                kinds
            )
        });
        return habit.into_iter().chain(none).collect();
    };
    let edit = Some(edit(reviewed, best));
    if best.takes_over() && reviewed.is_program { [habit, edit] } else { [edit, habit] }
        .into_iter()
        .flatten()
        .collect()
}

fn habit(reviewed: &Reviewed, appraisal: &Appraisal) -> Option<Text> {
    let habit = appraisal.habit()?;
    let loss =
        amount_in_full(&reviewed.judge, habit.lost as f64 / PARTS / appraisal.games() as f64);
    let template = "{} loses {} a game on turns where the better move {}. To mend that: {}";
    Some(say!(template, Text::name(&reviewed.player), loss, &*habit.sign, &*habit.advice))
}

fn edit(reviewed: &Reviewed, best: &Suggestion) -> Text {
    let gain = Metric::WIN_RATE.size(best.gain().estimate);
    let added = best.added().map(|(step, left)| {
        let when =
            Some(format!("When {}, ", step.situation)).filter(|_| !step.situation.is_empty());
        let rest = match best.takes_over() {
            true => say!(
                "It would take over, and leave {} only {} of the turns.",
                Text::name(&reviewed.player),
                percent(left)
            ),
            false => say!(
                "{} would still decide {} of the turns.",
                Text::name(&reviewed.player),
                percent(left)
            ),
        };
        say!(
            " {}{} keeps {}. {}",
            when.unwrap_or_default(),
            Text::name(&step.label),
            &*step.keeps,
            rest
        )
    });
    let opening = if best.takes_over() && reviewed.is_program {
        "Another way is to"
    } else {
        "The edit to try is to"
    };
    let template = "{} {}, which adds {} to its win rate on fresh deals.{}";
    say!(template, opening, best.edit.to_string(), gain, added.unwrap_or_default())
}

pub fn write(document: &mut Document, stem: &str, appraisal: &Appraisal) {
    let Some(Suggestion { unedited, .. }) =
        appraisal.suggestions.iter().find(|it| it.is_confirmed())
    else {
        return;
    };
    let caption = format!(
        "The edits that were shown to gain, each alone in {}. Unedited, the player has a win rate of {}. \
         Gains are in points, and don't add up: make one edit, and review again.",
        counted(unedited.score().games(), "game"),
        percent(unedited.win_rate().value),
    );
    document.table(
        &format!("{stem}-edits"),
        &caption,
        table(&appraisal.suggestions)
            .optional("The new tactic keeps", |it| Some(&it.added()?.0.keeps))
            .build(),
    );
}

pub fn as_text(reviewed: &Reviewed, appraisal: &Appraisal) -> Option<String> {
    let sentences = Some(sentences(reviewed, appraisal)).filter(|all| !all.is_empty())?;
    let confirmed = appraisal.suggestions.iter().filter(|it| it.is_confirmed());
    let added: Vec<_> = confirmed
        .filter_map(Suggestion::added)
        .map(|(it, _)| say!("{} keeps {}.", Text::name(&it.label), &*it.keeps))
        .collect();
    let table = table(&appraisal.suggestions).build().without_empty_columns();
    let table =
        if table.is_empty() { String::new() } else { format!("\n{table}\n{}", indented(&added)) };
    Some(format!("What to try next\n{}{table}", indented(&sentences)))
}

fn table(suggestions: &[Suggestion]) -> TableBuilder<&Suggestion> {
    let confirmed = || suggestions.iter().filter(|it| it.is_confirmed());
    let precision = Precision::of_effects(confirmed().map(|it| it.gain().estimate));
    Table::of(confirmed(), MOST_ROWS)
        .column("Edit", |it| &it.edit)
        .column(">Win rate", |it| percent(it.edited.win_rate().value))
        .estimate(">Gain", |it| precision.effect(it.gain().estimate))
        .optional(">Turns left to the player", |it| Some(percent(it.added()?.1)))
}
