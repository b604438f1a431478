//! Which tactics cover for each other, and which need each other.

use std::collections::HashMap;

use itertools::Itertools;

use super::effects::{against, by_size, is_clear, none_significant, unmeasured};
use crate::report::document::{Document, Table, Text, say};
use crate::report::pages::MOST_ROWS;
use crate::report::plot::matrix::{Cell, Matrix};
use crate::report::words::{self, Precision, counted, in_points, points, signed};
use crate::stats::Estimate;
use crate::studies::ablation::Ablation;
use crate::studies::ablation::found::{Effect, Effects, Interaction, Test, Verdict};
use crate::studies::ablation::method::Method;

const MOST_SENTENCES: usize = 4;
const MOST_PLOTS: usize = 6;
/// With more tactics than this, a cell has no room for its figure.
const MOST_NAMED: usize = 20;

pub fn question(plan: &Ablation) -> Text {
    let player = Text::name(&plan.player.name);
    say!("Which tactics of {} cover for each other, and which need each other?", player)
}

pub fn sentences(Effects { interactions, .. }: &Effects) -> Vec<Text> {
    let (clear, all) = (by_size(interactions.significant()), interactions.all.len());
    let sentence = |test: &&Test<Interaction>| {
        let (tactics, venue) = (Text::names(&test.of.tactics), against(&test.of.venue));
        let than = if test.value() < 0.0 { "less" } else { "more" };
        let template = "{} {} against {}: each adds {} {} beside the other than without it.";
        say!(template, tactics, verdict(test), venue, points(test.difference.estimate), than)
    };
    let each_pair = clear.iter().unique_by(|test| (&test.of.tactics, test.value() < 0.0));
    let mut sentences: Vec<_> = each_pair.take(MOST_SENTENCES).map(sentence).collect();
    if all > 0 && clear.is_empty() {
        sentences.push(none_significant(all, "interaction"));
    } else if clear.len() > sentences.len() {
        let all = counted(all as u64, "interaction");
        sentences.push(format!("Of {all}, {} are significant.", clear.len()).into());
    }
    sentences.extend(unmeasured(interactions.failing, "interaction"));
    sentences
}

fn verdict(test: &Test<Interaction>) -> &'static str {
    match test.is_significant() {
        true if test.value() < 0.0 => "cover for each other",
        true => "need each other",
        false => "not significant",
    }
}

/// A sentence for each tactic that one method finds to help and another to hurt.
pub fn disagreements(Effects { effects, .. }: &Effects) -> Vec<Text> {
    let of_tactics = effects.iter().filter(|it| is_clear(it) && it.method != Method::Order);
    let (helping, hurting): (Vec<_>, Vec<_>) =
        of_tactics.partition(|it| it.verdict == Verdict::Helps);
    let pairs =
        helping.into_iter().unique_by(|it| (&it.tactic, &it.venue.opponent, &it.venue.rules));
    let pairs = pairs.filter_map(|helps| {
        let hurts = hurting.iter().find(|it| it.tactic == helps.tactic && it.venue == helps.venue);
        Some((helps, *hurts?))
    });
    let sentence = |(helps, hurts): (&Effect, &Effect)| {
        say!(
            "The methods disagree on {} against {}: it helps by {} and hurts by {}. Both can be true, \
             since a tactic's worth depends on its company: the first measures it {}, and the second {}.",
            Text::name(&helps.tactic),
            against(&helps.venue),
            helps.method.name(),
            hurts.method.name(),
            company(helps.method),
            company(hurts.method),
        )
    };
    pairs.take(MOST_SENTENCES).map(sentence).collect()
}

fn company(method: Method) -> &'static str {
    match method {
        Method::AddOne => "with only the base behind it",
        Method::BuildUp => "with only the tactics before it",
        Method::Shapley => "on average over every part of the list, short ones included",
        _ => "beside all the other tactics",
    }
}

pub fn introduction(plan: &Ablation) -> Text {
    say!(
        "{} An interaction is what one tactic adds beside the other, less what it adds without it. \
         Below zero, either does much of the other's work. Above zero, they do better as a pair.",
        question(plan),
    )
}

/// `reading` goes in the table's caption.
pub fn figures(document: &mut Document, stem: &str, found: &Effects, reading: &str) {
    let Effects { plan, interactions, .. } = found;
    let (stem, player) = (format!("{stem}-interactions"), &plan.player.name);
    let venues = interactions.all.chunk_by(|a, b| a.of.venue == b.of.venue).take(MOST_PLOTS);
    let caption = format!(
        "The interactions in {player}, in points. Only those that are significant are coloured."
    );
    document.plot(&stem, &caption, &venues.map(|it| matrix(plan, it)).collect::<Vec<_>>());
    let (tests, shown) =
        (by_size(&interactions.all), interactions.significant().count().clamp(10, MOST_ROWS));
    let precision =
        Precision::of_effects(tests.iter().take(shown).map(|it| it.difference.estimate));
    let table = Table::of(tests, shown)
        .optional("Opponent", |test| plan.has_venues().then_some(&test.of.venue))
        .column("Tactic", |test| &test.of.tactics[0])
        .column("And", |test| &test.of.tactics[1])
        .estimate(">Interaction", |test| precision.effect(test.difference.estimate))
        .column(">Holm p", |test| words::p_value(test.p_adjusted))
        .column("Verdict", verdict);
    let caption =
        format!("The interactions in {player}, in points, significant ones first. {reading}");
    document.table(&stem, &caption, table.build());
}

fn matrix(plan: &Ablation, tests: &[Test<Interaction>]) -> Matrix {
    let labels: Vec<_> = plan.player.steps.iter().map(|step| step.label.clone()).collect();
    let sizes = tests.iter().filter(|it| it.is_significant()).map(|it| it.value().abs());
    let largest = sizes.fold(0.001, f64::max);
    let decimals = if largest < 0.01 { 2 } else { 1 };
    let figure = |points: f64, decimals| signed(points, decimals).replace('-', "−");
    let tests_of: HashMap<_, _> = tests.iter().map(|it| (it.of.tactics.each_ref(), it)).collect();
    let cell = |pair| {
        let test = tests_of.get(&pair)?;
        let (lean, points) = (test.value() / largest, 100.0 * test.value());
        let figures = [decimals, 0].map(|decimals| figure(points, decimals));
        let Estimate { low, high, .. } = in_points(test.difference.estimate);
        let interval = Some(format!("{} to {}", figure(low, decimals), figure(high, decimals)));
        Some(Cell { lean: if test.is_significant() { lean } else { 0.0 }, figures, interval })
    };
    let (columns, rows) = (&labels[..labels.len() - 1], &labels[1..]);
    let (player, venue) = (&plan.player.name, &tests[0].of.venue);
    Matrix {
        title: format!("How the tactics of {player} interact, against {venue}"),
        note: "In points. Orange pairs cover for each other, and blue ones need each other.".into(),
        cells: rows.iter().map(|row| columns.iter().map(|it| cell([it, row])).collect()).collect(),
        rows: rows.into(),
        columns: columns.into(),
        key: [-100.0, -50.0, 0.0, 50.0, 100.0].map(|part| figure(part * largest, decimals)),
        shows_figures: labels.len() <= MOST_NAMED,
    }
}
