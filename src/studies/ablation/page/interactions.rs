//! Which tactics cover for each other, get in the way, or need each other.

use std::collections::HashMap;

use itertools::Itertools;

use super::effects::{by_size, none_significant, unmeasured};
use crate::engine::measures::Better;
use crate::report::document::{Document, Table, Text, say};
use crate::report::pages::MOST_ROWS;
use crate::report::pages::seats::aside;
use crate::report::plot::matrix::{Cell, Matrix};
use crate::report::words::{self, counted, signed};
use crate::stats::Estimate;
use crate::studies::ablation::Ablation;
use crate::studies::ablation::found::{Effect, Effects, Interaction, Test, Verdict};
use crate::studies::ablation::method::Method;

const MOST_SENTENCES: usize = 4;
const IN_THE_WAY: &str = "one gets in the way";
const MOST_PLOTS: usize = 6;
/// With more tactics than this, a cell has no room for its figure.
const MOST_NAMED: usize = 20;

pub fn question(plan: &Ablation) -> Text {
    let player = Text::name(&plan.player.name);
    say!("How do the tactics of {} work together?", player)
}

pub fn sentences(Effects { interactions, .. }: &Effects) -> Vec<Text> {
    let (clear, all) = (by_size(interactions.significant()), interactions.all.len());
    let sentence = |test: &&Test<Interaction>| {
        let (tactics, venue) = (Text::names(&test.of.tactics), test.of.venue.words());
        let (metric, is_lower) = (&test.of.venue.metric, test.value() < 0.0);
        let size = metric.size(test.difference.estimate);
        let differs = match metric.is_win_rate() {
            true => format!("each adds {size} {}", if is_lower { "less" } else { "more" }),
            false => format!(
                "the effect of each on the {} is {size} {}",
                metric.noun(),
                if is_lower { "lower" } else { "higher" }
            ),
        };
        if let Some(index) = test.of.in_the_way.filter(|_| verdict(test) == IN_THE_WAY) {
            let [one, other] = [index, 1 - index].map(|it| Text::name(&test.of.tactics[it]));
            let template = "{} gets in the way of {}{}: {} beside the other than without it. The player does better without {}.";
            return say!(template, one.clone(), other, venue, differs, one);
        }
        say!(
            "{} {}{}: {} beside the other than without it.",
            tactics,
            verdict(test),
            venue,
            differs
        )
    };
    let each_pair = clear.iter().unique_by(|test| (&test.of.tactics, test.value() < 0.0));
    let mut sentences: Vec<_> = each_pair.take(MOST_SENTENCES).map(sentence).collect();
    let is_tested = interactions.all.iter().any(|it| it.difference.estimate.has_interval());
    if is_tested && clear.is_empty() {
        sentences.push(none_significant(all, "interaction"));
    } else if clear.len() > sentences.len() {
        let all = counted(all as u64, "interaction");
        sentences.push(format!("Of {all}, {} are significant.", clear.len()).into());
    }
    sentences.extend(unmeasured(interactions.failing, "interaction"));
    sentences
}

fn verdict(test: &Test<Interaction>) -> &'static str {
    let metric = &test.of.venue.metric;
    match test.is_significant() {
        true if metric.better().is_none() => "interact",
        true if metric.sign() * test.value() < 0.0 => {
            test.of.in_the_way.map_or("cover for each other", |_| IN_THE_WAY)
        }
        true => "need each other",
        false if !test.difference.estimate.has_interval() => "not tested",
        false => "not significant",
    }
}

/// A sentence for each tactic that one method finds to help and another to hurt.
pub fn disagreements(Effects { effects, .. }: &Effects) -> Vec<Text> {
    let of_tactics = effects.iter().filter(|it| {
        it.method.is_of_each_tactic() && [Verdict::Helps, Verdict::Hurts].contains(&it.verdict)
    });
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
            "The methods disagree on {}{}: it helps by {} and hurts by {}. Both can be true, \
             since a tactic's worth depends on its company: the first measures it {}, and the second {}.",
            Text::name(&helps.tactic),
            helps.venue.words(),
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
    let meaning = match plan.metric.better() {
        Some(Better::More) => {
            " Below zero, either does much of the other's work, or gets in its way. Above zero, they do better as a pair."
        }
        Some(Better::Less) => {
            " Above zero, either does much of the other's work, or gets in its way. Below zero, they do better as a pair."
        }
        None => "",
    };
    let template = "{} An interaction is what one tactic adds beside the other, less what it adds without it.{}";
    say!(template, question(plan), meaning)
}

/// `reading` goes in the table's caption.
pub fn figures(document: &mut Document, stem: &str, found: &Effects, reading: &str) {
    let Effects { plan, interactions, .. } = found;
    let (stem, player) = (format!("{stem}-interactions"), &plan.player.name);
    let unit = plan.metric.unit();
    let venues = interactions
        .all
        .chunk_by(|a, b| a.of.venue == b.of.venue)
        .filter(|tests| tests.len() > 1)
        .take(MOST_PLOTS);
    let caption = format!(
        "The interactions in {player}, in {unit}. Only those that are significant are coloured."
    );
    document.plot(&stem, &caption, &venues.map(|it| matrix(plan, it)).collect::<Vec<_>>());
    let (tests, shown) =
        (by_size(&interactions.all), interactions.significant().count().clamp(10, MOST_ROWS));
    let precision =
        plan.metric.precision_of_effects(tests.iter().take(shown).map(|it| it.difference.estimate));
    let table = Table::of(tests, shown)
        .optional(plan.venue_heading("Opponent"), |test| {
            plan.has_venues().then_some(&test.of.venue)
        })
        .column("Tactic", |test| &test.of.tactics[0])
        .column("And", |test| &test.of.tactics[1])
        .estimate(">Interaction", |test| precision.effect(test.difference.estimate))
        .optional(">p-value", |test| test.difference.if_tested(test.p_adjusted).map(words::p_value))
        .column("Verdict", verdict);
    let caption =
        format!("The interactions in {player}, in {unit}, significant ones first. {reading}");
    document.table(&stem, &caption, table.build());
}

fn matrix(plan: &Ablation, tests: &[Test<Interaction>]) -> Matrix {
    let labels: Vec<_> = plan.player.steps.iter().map(|step| step.label.clone()).collect();
    let sizes = tests.iter().filter(|it| it.is_significant()).map(|it| it.value().abs());
    let largest = sizes.fold(0.001, f64::max);
    let (metric, largest) = (&plan.metric, plan.metric.plotted(Estimate::alone(largest)).value);
    let decimals = 1 + usize::from(largest < 1.0) + usize::from(largest < 0.1);
    let figure = |points: f64, decimals| signed(points, decimals).replace('-', "−");
    let tests_of: HashMap<_, _> = tests.iter().map(|it| (it.of.tactics.each_ref(), it)).collect();
    let cell = |pair| {
        let test = tests_of.get(&pair)?;
        let plotted @ Estimate { value, low, high } = metric.plotted(test.difference.estimate);
        let (lean, figures) =
            (metric.sign() * value / largest, [decimals, 0].map(|it| figure(value, it)));
        let interval = plotted
            .has_interval()
            .then(|| format!("{} to {}", figure(low, decimals), figure(high, decimals)));
        Some(Cell { lean: if test.is_significant() { lean } else { 0.0 }, figures, interval })
    };
    let (columns, rows) = (&labels[..labels.len() - 1], &labels[1..]);
    let (player, venue) = (&plan.player.name, &tests[0].of.venue);
    Matrix {
        title: format!("How the tactics of {player} interact{}", aside(venue.words())),
        note: match metric.better() {
            Some(_) => format!(
                "In {}. Orange pairs add less together than apart, and blue ones more.",
                metric.unit()
            ),
            None => format!("In {}.", metric.unit()),
        },
        cells: rows.iter().map(|row| columns.iter().map(|it| cell([it, row])).collect()).collect(),
        rows: rows.into(),
        columns: columns.into(),
        key: [-1.0, -0.5, 0.0, 0.5, 1.0]
            .map(|part| figure(metric.sign() * part * largest, decimals)),
        shows_figures: labels.len() <= MOST_NAMED,
    }
}
