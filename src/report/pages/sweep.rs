//! A parameter or a rule over its values.

use std::collections::HashSet;

use super::study::Account;
use super::{MOST_ROWS, faults, method, summary, variance};
use crate::base::order::sort_by;
use crate::engine::Value;
use crate::findings::{Findings, SweepRow, Swept};
use crate::plan::Sweep;
use crate::report::document::{Document, Table, Text, say};
use crate::report::plot::colour::SERIES;
use crate::report::plot::curves::{Curves, Panel, Series};
use crate::report::words::{self, count, in_points};
use crate::stats::LEVEL;

/// Up to this many values each get a label of their own.
const MOST_TICKS: usize = 16;

fn rate(row: &SweepRow) -> f64 {
    row.matchup.groups().mean()
}

fn differs(row: &SweepRow) -> bool {
    row.p_adjusted.is_some_and(|p| p < LEVEL)
}

impl Account for Swept {
    fn answers(&self) -> (Text, Vec<Text>) {
        let Self { plan, rows, .. } = self;
        let (vary, player) = (Text::name(&plan.vary), Text::name(&plan.player.name));
        let question = say!("How does {} affect the win rate of {}?", vary, player);
        let of_opponents = rows.chunks(plan.points.len().max(1)).take(SERIES.len()).map(sentence);
        (question, of_opponents.chain(failures(self)).collect())
    }

    fn section(&self, document: &mut Document, stem: &str, _: &Findings) {
        self.write_answers(document);
        if !self.rows.is_empty() {
            figures(document, stem, &self.plan, &self.rows);
        }
    }

    fn summary(&self, name: &str) -> Vec<String> {
        if self.rows.is_empty() {
            return vec![self.answers_as_lines(name)];
        }
        let failures = summary::indented(failures(self).as_slice());
        let table = table(&self.rows, summary::MOST_ROWS).without_empty_columns();
        vec![format!("{name}: {}\n{table}{failures}", self.answers().0)]
    }

    fn method(&self) -> Vec<String> {
        vec![method::HOLM.into()]
    }
}

fn failures(Swept { failures, .. }: &Swept) -> Option<Text> {
    let mut values: Vec<_> = failures.iter().map(|(value, _)| value.to_string()).collect();
    let mut seen = HashSet::new();
    values.retain(|value| seen.insert(value.clone()));
    let first = faults::failure(&failures.first()?.1);
    Some(say!("It fails at {}, and so has no figure there: {}.", Text::names(values), first))
}

/// Of one opponent's rows.
fn sentence(rows: &[SweepRow]) -> Text {
    let better = |best: &'_ &SweepRow, row: &&SweepRow| rate(best).total_cmp(&rate(row));
    let best = rows.iter().rev().max_by(better).unwrap_or(&rows[0]);
    let worst = rows.iter().min_by(better).unwrap_or(&rows[0]);
    let (opponent, at) = (Text::name(&best.matchup.opponent.name), |row: &SweepRow| {
        say!("{} at {}", words::rate(row.matchup.win_rate()), Text::name(row.value.to_string()))
    });
    if rows.len() == 1 {
        return say!("Against {} it is {}, the only value tried.", opponent, at(best));
    }
    if rate(best) == rate(worst) {
        return say!(
            "Against {} it is {} at every value.",
            opponent,
            words::rate(best.matchup.win_rate())
        );
    }
    let differing = match rows.iter().filter(|row| differs(row)).count() {
        0 => "none differs".into(),
        1 => "one differs".into(),
        many => format!("{} differ", count(many as u64)),
    };
    let template =
        "Against {} it ranges from {} to {}. Of the values after {}, {} significantly from it.";
    say!(template, opponent, at(worst), at(best), Text::name(rows[0].value.to_string()), differing)
}

fn figures(document: &mut Document, stem: &str, plan: &Sweep, rows: &[SweepRow]) {
    let mut caption = format!("The win rate of {} at each value.", plan.player.name);
    if plan.against.len() > SERIES.len() {
        caption +=
            &format!(" The first {} opponents of {} are drawn.", SERIES.len(), plan.against.len());
    }
    document.plot(stem, &caption, [plot(plan, rows).draw()]);
    let caption = "Each value, and its difference in points from the first. The highest of many \
                   values owes something to luck.";
    document.table(caption, table(rows, MOST_ROWS));
    let mut best_first: Vec<_> = rows.iter().collect();
    sort_by(&mut best_first, |a, b| rate(b).total_cmp(&rate(a)));
    let trace = |row: &SweepRow| {
        let label = format!("{} = {} v {}", plan.vary, row.value, row.matchup.opponent.name);
        variance::Trace::of_rate(label, &row.matchup)
    };
    variance::section(document, &format!("{stem}-"), best_first.into_iter().map(trace));
}

/// Where each value lies, if they are all numbers that one scale can hold apart.
fn positions(plan: &Sweep) -> Option<Vec<f64>> {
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

fn plot(plan: &Sweep, rows: &[SweepRow]) -> Curves {
    let numbers = positions(plan);
    let has_own_ticks = numbers.is_none() || plan.points.len() <= MOST_TICKS;
    let places =
        numbers.unwrap_or_else(|| (0..plan.points.len()).map(|place| place as f64).collect());
    let mut order: Vec<_> = (0..places.len()).collect();
    sort_by(&mut order, |&a, &b| places[a].total_cmp(&places[b]));
    let series = rows.chunks(places.len()).zip(SERIES).map(|(rows, colour)| Series {
        name: format!("against {}", rows[0].matchup.opponent.name),
        colour,
        points: order
            .iter()
            .map(|&at| (places[at], in_points(rows[at].matchup.win_rate())))
            .collect(),
        is_dotted: true,
    });
    let ticks = order
        .iter()
        .filter(|_| has_own_ticks)
        .map(|&at| (places[at], plan.points[at].value.to_string()));
    Curves {
        title: format!("{} as {} varies", plan.player.name, plan.vary),
        note: "Each win rate has its 95% interval.".into(),
        across: plan.vary.clone(),
        up: "Win rate (%)".into(),
        panels: vec![Panel {
            series: series.collect(),
            ticks: ticks.collect(),
            ..Panel::default()
        }],
    }
}

fn table(rows: &[SweepRow], most: usize) -> Table {
    let heads = [
        "Opponent",
        "Value",
        ">Win rate",
        ">95% interval",
        ">Difference",
        ">95% interval",
        ">Holm p",
    ];
    let rows = rows.iter().map(|row| {
        let [rate, rate_range] = words::rate_parts(row.matchup.win_rate());
        let [difference, range] =
            row.difference.map(|d| words::effect(d.estimate)).unwrap_or_default();
        [
            row.matchup.opponent.name.clone(),
            row.value.to_string(),
            rate,
            rate_range,
            difference,
            range,
            row.p_adjusted.map(words::p_value).unwrap_or_default(),
        ]
    });
    Table::new(heads, most, rows)
}
