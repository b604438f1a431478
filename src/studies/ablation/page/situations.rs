//! What each tactic is worth where a condition holds.

use super::effects::{self, by_size, unmeasured};
use super::figures::{Bar, bars, bars_left_out};
use crate::base::groups::grouped;
use crate::base::limits;
use crate::report::document::{Document, Table, Text, say};
use crate::report::pages::MOST_ROWS;
use crate::report::words::{self, percent};
use crate::studies::ablation::Situation;
use crate::studies::ablation::found::{Effects, InSituation, Test, Verdict, is_negligible};

const MOST_SENTENCES: usize = 6;
/// With more tests than this, the table has only those that are significant.
const FEW: usize = 8;

/// For each tactic, where it helps and where it hurts. One that is only better than luck comes last.
pub fn sentences(Effects { plan, situations, .. }: &Effects) -> Vec<Text> {
    let tested = situations.all.iter().filter(|it| it.difference.estimate.has_interval());
    let mut by_tactic = grouped(by_size(tested), |test| &test.of.tactic);
    let opposite = |tests: &[&Test<InSituation>]| {
        let is_opposite = |it: &Test<InSituation>| {
            it.is_significant()
                && it.of.venue == tests[0].of.venue
                && it.value() * tests[0].value() < 0.0
        };
        tests.iter().position(|it| is_opposite(it))
    };
    // A tactic that cuts both ways is the one that a `when` would improve.
    by_tactic.sort_by_key(|tests| {
        (tests[0].of.left_to_luck.is_some(), !tests[0].is_significant(), opposite(tests).is_none())
    });
    let worth =
        |test: &Test<InSituation>| plan.metric.does(["costs", "adds"], test.difference.estimate);
    let sentence = |tests: &Vec<&Test<InSituation>>| {
        let InSituation { tactic, venue, situation, left_to_luck, .. } = &tests[0].of;
        let [tactic, situation] = [tactic, situation].map(Text::name);
        if !tests[0].is_significant() {
            return say!(
                "{} has no significant effect{} in any situation tried.",
                tactic,
                venue.words()
            );
        }
        let other = opposite(tests).map(|it| {
            say!(" But in {} it {}.", Text::name(&tests[it].of.situation), worth(tests[it]))
        });
        let template = "{} {}{} in the situation {}{}.{}";
        say!(
            template,
            tactic,
            worth(tests[0]),
            venue.words(),
            situation,
            effects::beside_luck(*left_to_luck),
            other.unwrap_or_default()
        )
    };
    let mut sentences: Vec<_> = by_tactic.iter().take(MOST_SENTENCES).map(sentence).collect();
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
        .optional(">p-value", |test| test.difference.if_tested(test.p_adjusted).map(words::p_value))
        .column("Verdict", |test| {
            effects::qualified(
                verdict(test),
                is_negligible(test.difference.estimate, &plan.metric),
                test.of.left_to_luck,
            )
        });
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
