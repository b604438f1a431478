//! What each tactic is worth where a condition holds.

use super::MOST_ROWS;
use super::effects::{against, by_size, points, unmeasured};
use crate::findings::{Effects, InSituation, Test};
use crate::plan::limits;
use crate::report::document::{Document, Table, Text, say};
use crate::report::plot::bars::{Bars, Mark, ROWS_A_PAGE, Row};
use crate::report::plot::colour;
use crate::report::words::{self, counted, in_points, percent};

const MOST_SENTENCES: usize = 6;
const MOST_PAGES: usize = 6;

/// For each tactic that matters anywhere, where it helps most and where it hurts most.
pub fn sentences(Effects { situations, .. }: &Effects) -> Vec<Text> {
    let mut extremes: Vec<Vec<&Test<InSituation>>> = Vec::new();
    for test in by_size(situations.significant()) {
        let is_opposite = |it: &Test<InSituation>| {
            it.of.venue == test.of.venue && it.value() * test.value() < 0.0
        };
        match extremes.iter_mut().find(|known| known[0].of.tactic == test.of.tactic) {
            Some(known) if known.len() == 1 && is_opposite(known[0]) => known.push(test),
            Some(_) => {}
            None => extremes.push(vec![test]),
        }
    }
    let worth = |test: &Test<InSituation>| {
        let verb = if test.value() > 0.0 { "adds" } else { "costs" };
        format!("{verb} {}", points(test.difference.estimate))
    };
    let sentence = |tests: &Vec<&Test<InSituation>>| {
        let InSituation { tactic, venue, situation, .. } = &tests[0].of;
        let other = tests
            .get(1)
            .map(|it| say!(" But in {} it {}.", Text::name(&it.of.situation), worth(it)));
        say!(
            "{} matters most in the situation {}, where it {} against {}.{}",
            Text::name(tactic),
            Text::name(situation),
            worth(tests[0]),
            against(venue),
            other.unwrap_or_default(),
        )
    };
    // A tactic that cuts both ways is the one that a `when` would improve.
    let (mixed, plain): (Vec<_>, Vec<_>) = extremes.iter().partition(|tests| tests.len() > 1);
    let mut sentences: Vec<_> =
        mixed.into_iter().chain(plain).take(MOST_SENTENCES).map(sentence).collect();
    if sentences.is_empty() && !situations.all.is_empty() {
        let all = counted(situations.all.len() as u64, "test");
        sentences.push(format!("Of {all} of a tactic in a situation, none is significant.").into());
    }
    sentences.extend(unmeasured(situations.failing, "situation test"));
    sentences
}

pub fn section(document: &mut Document, stem: &str, found: &Effects) {
    let Effects { plan, situations, .. } = found;
    if plan.by.is_empty() {
        return;
    }
    document.heading(3, "Situations");
    document.paragraph(
        "Where does each tactic matter? The whole list is compared with the same list with one tactic \
         switched off wherever a condition holds. Situations may overlap, so their effects need not add up.",
    );
    let rows = plan.by.iter().map(|situation| {
        let first = situations.all.iter().find(|test| test.of.situation == situation.name);
        let share = first.and_then(|test| test.of.share_of_turns).map(percent);
        [situation.name.clone(), situation.condition.clone(), share.unwrap_or_default()]
    });
    let venue = situations.all.first().map(|test| format!(" against {}", test.of.venue));
    let caption = format!(
        "The situations, with their share of the player's turns{}.",
        venue.unwrap_or_default()
    );
    document.table(
        &caption,
        Table::new(["Situation", "Condition", ">Turns"], limits::SITUATIONS, rows),
    );
    document.list(sentences(found));
    // One that changed no result in a situation has nothing to draw there.
    let drawn: Vec<_> = situations
        .all
        .iter()
        .filter(|it| it.value() != 0.0)
        .take(MOST_PAGES * ROWS_A_PAGE)
        .collect();
    if !drawn.is_empty() {
        let caption = match situations.all.len() - drawn.len() {
            0 => "The effects, by situation.",
            _ => {
                "The effects by situation, without those of exactly nothing. All are in situations.csv."
            }
        };
        document.plot(
            &format!("{stem}-situations"),
            caption,
            plot(&plan.player.name, &drawn).pages(),
        );
    }
    let rows = situations.significant().map(|test| {
        let (InSituation { venue, tactic, situation, .. }, estimate) =
            (&test.of, test.difference.estimate);
        let venue = if plan.has_venues() { venue.to_string() } else { String::new() };
        let [value, range] = words::effect(estimate);
        [venue, situation.clone(), tactic.clone(), value, range, words::p_value(test.p_adjusted)]
    });
    let heads = ["Opponent", "Situation", "Tactic", ">Effect", ">95% interval", ">Holm p"];
    document.table(
        "The significant effects by situation, in points.",
        Table::new(heads, MOST_ROWS, rows),
    );
}

fn plot(player: &str, tests: &[&Test<InSituation>]) -> Bars {
    let kinds =
        [(colour::BLUE, "helps"), (colour::VERMILION, "hurts"), (colour::GREY, "not significant")];
    let kinds = kinds.map(|(full, name)| (colour::tint(full, 0.75), name.to_owned()));
    let row = |test: &&Test<InSituation>| {
        let estimate = in_points(test.difference.estimate);
        let kind = if test.is_significant() { usize::from(test.value() < 0.0) } else { 2 };
        Row {
            group: format!("{}, against {}", test.of.situation, test.of.venue),
            label: test.of.tactic.clone(),
            mark: Mark::Bar {
                value: estimate.value,
                interval: Some((estimate.low, estimate.high)),
            },
            colour: kinds[kind].0,
            figures: words::effect(test.difference.estimate).into(),
        }
    };
    Bars {
        title: format!("Where does each tactic of {player} matter?"),
        note:
            "What is lost by switching it off in that situation alone. Whiskers are 95% intervals."
                .into(),
        scale: "Change in win rate (percentage points)".into(),
        origin: 0.0,
        columns: vec!["effect", "95% interval"],
        rows: tests.iter().map(row).collect(),
        legend: kinds.into(),
    }
}
