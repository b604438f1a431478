//! The section of a sweep.

use itertools::Itertools;

use super::Sweep;
use super::play::{SweepRow, Swept};
use crate::engine::Value;
use crate::report::StudyReport;
use crate::report::document::{Document, Table, Text, say};
use crate::report::pages::{
    BEST, DIFFERENCES, HOLM, MOST_ROWS, TERMINAL_ROWS, Trace, against, indented, seats,
};
use crate::report::plot::bars::{Bars, Mark, Row};
use crate::report::plot::colour::{SERIES, SKY};
use crate::report::plot::curves::{Curves, Panel, Series};
use crate::report::words;
use crate::stats::{Metric, best_and_rivals};
use crate::studies::common::lead;

/// Up to this many values each get a label of their own.
const MOST_TICKS: usize = 16;

impl StudyReport for Swept {
    fn answers(&self) -> (Text, Vec<Text>) {
        let (vary, player) = (Text::name(&self.plan.vary), Text::name(&self.plan.player.name));
        let metric = &self.plan.metric;
        let question = say!(
            "How does {} affect the {} of {}?{}",
            vary,
            metric.noun(),
            player,
            metric.explanation()
        );
        (question, sentences(self, SERIES.len()))
    }

    fn headline(&self) -> Text {
        Text::joined(sentences(self, 1))
    }

    fn figures(&self, document: &mut Document, stem: &str) {
        let Self { plan, rows, .. } = self;
        if rows.is_empty() {
            return;
        }
        let mut caption =
            format!("The {} of {} at each value.", plan.metric.noun(), plan.player.name);
        let (most, all) = (SERIES.len(), plan.against.len());
        if all > most {
            caption += &format!(" The first {most} opponents of {all} are drawn.");
        }
        let drawn = &rows[..rows.len().min(most * plan.points.len())];
        match as_numbers(plan) {
            Some(numbers) => document.plot(stem, &caption, &curves(plan, drawn, &numbers)),
            None => document.plot(stem, &caption, &bars(plan, drawn)),
        }
        let caption = format!(
            "Each value, and its difference in {} from the first. The best of many values owes something to luck.",
            plan.metric.unit()
        );
        document.table(stem, &caption, table(plan, rows, MOST_ROWS));
    }

    fn traces(&self, most: usize) -> Vec<Trace> {
        let rows = self
            .rows
            .iter()
            .filter(|it| self.plan.metric.name() == Metric::usual(it.matchup.seating).name());
        let best_first = rows.sorted_by(|a, b| b.mean.value.total_cmp(&a.mean.value));
        let traces = best_first.take(most).map(|SweepRow { value, matchup, .. }| {
            Trace::of_mean(&format!("{} = {value}", self.plan.vary), matchup)
        });
        traces.collect()
    }

    fn summary(&self, name: &str) -> Vec<String> {
        if self.rows.is_empty() {
            return vec![self.answers_as_lines(name)];
        }
        let failures = indented(failures(self).as_slice());
        let table = table(&self.plan, &self.rows, TERMINAL_ROWS).without_empty_columns();
        vec![format!("{name}: {}\n{table}{failures}", self.answers().0)]
    }

    fn method(&self) -> Vec<String> {
        vec![DIFFERENCES.into(), HOLM.into(), BEST.into()]
    }
}

/// A sentence for each of the first few opponents, and one on any values that fail.
fn sentences(swept @ Swept { plan, rows, .. }: &Swept, opponents: usize) -> Vec<Text> {
    let by_opponent = rows.chunks(plan.points.len().max(1)).take(opponents);
    by_opponent.map(|rows| sentence(plan, rows)).chain(failures(swept)).collect()
}

fn failures(Swept { failures, .. }: &Swept) -> Option<Text> {
    let values = failures.iter().map(|(value, _)| value.to_string()).unique();
    let first = failures.first()?.1.words();
    Some(say!("It fails at {}, and so has no figure there: {}.", Text::names(values), first))
}

/// Names the best value, given the rows of one opponent.
fn sentence(plan @ Sweep { metric, .. }: &Sweep, rows: &[SweepRow]) -> Text {
    let merits: Vec<_> = rows.iter().map(|row| metric.merit(&row.groups)).collect();
    let Some((best, rivals)) = best_and_rivals(&merits) else { return Text::default() };
    let rivals: Vec<_> = rivals.into_iter().map(|index| rows[index].value.to_string()).collect();
    let merit = |row: &SweepRow| metric.sign() * row.mean.value;
    let (best, worst) = (&rows[best], rows.iter().min_by(|a, b| merit(a).total_cmp(&merit(b))));
    let (player, opponent) = (Text::name(&plan.player.name), against(&best.matchup.opponent.name));
    let (vary, value) = (Text::name(&plan.vary), Text::name(best.value.to_string()));
    let (noun, level) = (metric.noun(), metric.level(best.mean));
    let Some(worst) = worst.filter(|worst| merit(worst) < merit(best)) else {
        let place = match rows.len() {
            1 => say!("with {} at {}, the only value tried", vary, value),
            _ => say!("at every value of {}", vary),
        };
        return say!("{} has a {} of {}{} {}.", player, noun, level, opponent, place);
    };
    let (opening, last) = match metric.better().filter(|_| best.mean.has_interval()) {
        Some(_) => (say!("The best value of {} for {}", vary, player), "the worst, "),
        None => {
            let side = if metric.sign() > 0.0 { "highest" } else { "lowest" };
            (
                say!("The value of {} that gives {} the {} {}", vary, player, side, &*noun),
                "the other extreme, ",
            )
        }
    };
    say!(
        "{}{} is {}, {}. Its {} is {} there, and {} at {}{}.",
        opening,
        opponent,
        value,
        lead(&rivals, rows.len()),
        noun,
        level,
        metric.level(worst.mean),
        if rows.len() > 2 { last } else { "" },
        Text::name(worst.value.to_string()),
    )
}

/// Where each value lies, if they are all numbers that one scale can hold apart.
fn as_numbers(plan: &Sweep) -> Option<Vec<f64>> {
    let number = |value: &Value| match *value {
        Value::Int(int) => Some(int as f64),
        Value::Number(number) => Some(number),
        _ => None,
    };
    let numbers: Vec<_> =
        plan.points.iter().map(|point| number(&point.value)).collect::<Option<_>>()?;
    let is_spread = numbers.iter().any(|number| (number - numbers[0]).abs() > 1e-4);
    (is_spread && numbers.iter().all(|number| number.abs() < 1e9)).then_some(numbers)
}

fn title(plan: &Sweep) -> String {
    format!("{} as {} varies", plan.player.name, plan.vary)
}

/// Values that aren't numbers get bars, since a line would make up values between them.
fn bars(plan @ Sweep { metric, .. }: &Sweep, rows: &[SweepRow]) -> Bars {
    let precision = metric.precision_of_means(rows.iter().map(|row| row.mean));
    let row = |SweepRow { value, matchup, mean, .. }: &SweepRow| Row {
        group: seats::label(against(&matchup.opponent.name)),
        label: value.to_string(),
        mark: Mark::bar(metric.plotted(*mean)),
        colour: SKY,
        figures: precision.rate(*mean).into(),
    };
    let (origin, start) = if metric.is_rate() {
        (100.0 * rows[0].matchup.seating.even_share(), "Bars start from an even score. ")
    } else {
        (0.0, "")
    };
    Bars {
        title: title(plan),
        note: format!("{start}Whiskers are 95% intervals."),
        scale: metric.axis(),
        origin,
        columns: vec![metric.column(), "95% interval"],
        rows: rows.iter().map(row).collect(),
        ..Bars::default()
    }
}

fn curves(plan: &Sweep, rows: &[SweepRow], numbers: &[f64]) -> Curves {
    let order =
        (0..numbers.len()).sorted_by(|&a, &b| numbers[a].total_cmp(&numbers[b])).collect_vec();
    let point = |rows: &[SweepRow], at: usize| (numbers[at], plan.metric.plotted(rows[at].mean));
    let series = rows.chunks(numbers.len()).zip(SERIES).map(|(rows, colour)| Series {
        name: seats::label(against(&rows[0].matchup.opponent.name)),
        colour,
        points: order.iter().map(|&at| point(rows, at)).collect(),
        is_dotted: true,
    });
    let labelled = order.iter().filter(|_| numbers.len() <= MOST_TICKS);
    let ticks = labelled.map(|&at| (numbers[at], plan.points[at].value.to_string())).collect();
    Curves {
        title: title(plan),
        note: format!("Each {} has its 95% interval.", plan.metric.column()),
        across: plan.vary.clone(),
        up: plan.metric.axis(),
        panels: vec![Panel { series: series.collect(), ticks, ..Panel::default() }],
    }
}

fn table(Sweep { metric, .. }: &Sweep, rows: &[SweepRow], most: usize) -> Table {
    let of_rates = metric.precision_of_means(rows.iter().map(|row| row.mean));
    let of_effects =
        metric.precision_of_effects(rows.iter().filter_map(|row| Some(row.difference?.estimate)));
    Table::of(rows, most)
        .column("Opponent", |row| &row.matchup.opponent.name)
        .column("Value", |row| &row.value)
        .estimate(metric.heading(), |row| of_rates.rate(row.mean))
        .estimate(">Difference", |row| Some(of_effects.effect(row.difference?.estimate)))
        .optional(">p-value", |row| row.p_adjusted.map(words::p_value))
        .build()
}
