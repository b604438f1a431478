//! What each tactic is worth where a condition holds.

use super::effects::{self, against, by_size, unmeasured};
use super::figures::{Bar, bars, bars_left_out};
use crate::base::groups::grouped;
use crate::base::limits;
use crate::report::document::{Document, Table, Text, say};
use crate::report::pages::MOST_ROWS;
use crate::report::words::{self, percent};
use crate::studies::ablation::Situation;
use crate::studies::ablation::found::{Effects, InSituation, Test, Verdict};

const MOST_SENTENCES: usize = 6;
/// With more tests than this, the table has only those that are significant.
const FEW: usize = 8;

/// For each tactic that matters anywhere, where it helps most and where it hurts most.
pub fn sentences(Effects { plan, situations, .. }: &Effects) -> Vec<Text> {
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
    let worth =
        |test: &Test<InSituation>| plan.metric.does(["costs", "adds"], test.difference.estimate);
    let sentence = |tests: &Vec<&Test<InSituation>>| {
        let InSituation { tactic, venue, situation, .. } = &tests[0].of;
        let other = tests
            .get(1)
            .map(|it| say!(" But in {} it {}.", Text::name(&it.of.situation), worth(it)));
        let template = match plan.by.len() {
            1 => "{} matters in the situation {}, where it {} against {}.{}",
            _ => "{} matters most in the situation {}, where it {} against {}.{}",
        };
        let [tactic, situation] = [tactic, situation].map(Text::name);
        say!(
            template,
            tactic,
            situation,
            worth(tests[0]),
            against(venue),
            other.unwrap_or_default()
        )
    };
    // A tactic that cuts both ways is the one that a `when` would improve.
    let (mixed, plain): (Vec<_>, Vec<_>) = extremes.iter().partition(|tests| tests.len() > 1);
    let mut sentences: Vec<_> =
        mixed.into_iter().chain(plain).take(MOST_SENTENCES).map(sentence).collect();
    if sentences.is_empty() && situations.all.iter().any(|it| it.difference.estimate.has_interval())
    {
        sentences.push(effects::none_significant(situations.all.len(), "situation test"));
    }
    sentences.extend(unmeasured(situations.failing, "situation test"));
    sentences
}

pub fn introduction(Effects { plan, situations, .. }: &Effects) -> Text {
    let defined = plan.by.iter().map(|Situation { name, condition, .. }| {
        let first = situations.all.iter().find(|test| test.of.situation == *name);
        let share = first.and_then(|test| test.of.share_of_turns);
        let share = share.map(|share| format!(" ({} of turns)", percent(share)));
        say!("{} is {}{}", Text::name(name), Text::name(condition), share.unwrap_or_default())
    });
    let overlap = " Situations may overlap, so their effects need not add up.";
    say!(
        "Where does each tactic of {} matter? Each is switched off wherever a condition holds: {}.{}",
        Text::name(&plan.player.name),
        Text::listed(limits::SITUATIONS, defined),
        if plan.by.len() > 1 { overlap } else { "" },
    )
}

/// `reading` goes in the table's caption.
pub fn figures(document: &mut Document, stem: &str, found: &Effects, reading: &str) {
    let Effects { plan, situations, .. } = found;
    let (stem, player) = (format!("{stem}-situations"), &plan.player.name);
    // A tactic that changed no result in a situation has nothing to draw there.
    let drawn = situations.all.iter().filter(|test| test.value() != 0.0).map(|test| Bar {
        group: match plan.has_venues() {
            true => format!("{}, against {}", test.of.tactic, test.of.venue),
            false => test.of.tactic.clone(),
        },
        label: test.of.situation.clone(),
        effect: test.difference.estimate,
        verdict: verdict(test),
    });
    let drawn = Vec::from_iter(grouped(drawn, |bar| bar.group.clone()).into_iter().flatten());
    let title = match &situations.all[0].of.venue {
        _ if plan.has_venues() => format!("Where does each tactic of {player} matter?"),
        venue => format!("Where does each tactic of {player} matter against {venue}?"),
    };
    let omitted = match drawn.len() < situations.all.len() {
        true => ", without those of exactly nothing. All are in situations.csv",
        false => "",
    };
    let caption =
        format!("The effects in {player} by situation{omitted}.{}", bars_left_out(drawn.len()));
    let how = "The list, less the list with the tactic switched off in that situation alone.";
    document.plot(&stem, &caption, &bars(title, how, &plan.metric, drawn.into_iter()));

    let are_few = situations.all.len() <= FEW;
    let listed = situations.all.iter().filter(|it| are_few || it.is_significant());
    let precision =
        plan.metric.precision_of_effects(situations.all.iter().map(|it| it.difference.estimate));
    let table = Table::of(listed, MOST_ROWS)
        .optional("Opponent", |test| plan.has_venues().then_some(&test.of.venue))
        .column("Situation", |test| &test.of.situation)
        .column("Tactic", |test| &test.of.tactic)
        .estimate(">Effect", |test| precision.effect(test.difference.estimate))
        .optional(">Holm p", |test| test.difference.if_tested(test.p_adjusted).map(words::p_value))
        .column("Verdict", |test| effects::verdict(verdict(test)));
    let which = if are_few { "" } else { "significant " };
    let caption = format!(
        "The {which}effects in {player} by situation, in {}. {reading}",
        plan.metric.unit()
    );
    document.table(&stem, &caption, table.build());
}

fn verdict(test: &Test<InSituation>) -> Verdict {
    match test.is_significant() {
        true => Verdict::of_clear(test.value(), &test.of.venue.metric),
        false if test.difference.estimate.has_interval() => Verdict::UNSETTLED,
        false => Verdict::Repeated,
    }
}
