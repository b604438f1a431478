//! Effects as plots and tables.

use super::effects::{self, OfMethod};
use crate::report::document::{Table, TableBuilder};
use crate::report::pages::{MOST_ROWS, TERMINAL_ROWS, seats, share_changed};
use crate::report::plot::bars::{Bars, Mark, ROWS_A_PAGE, Row};
use crate::report::plot::colour;
use crate::report::words;
use crate::stats::{Estimate, Metric};
use crate::studies::ablation::Ablation;
use crate::studies::ablation::found::{Effect, Untested, Verdict};
use crate::studies::ablation::method::Method;
use crate::studies::ablation::venue::Venue;

const MOST_BARS: usize = 6 * ROWS_A_PAGE;

/// A venue and a tactic, with its effect unless a list that it needs fails.
type TableRow<'a> = (&'a Venue, &'a str, Option<&'a Effect>);

pub struct Bar {
    pub group: String,
    pub label: String,
    pub effect: Estimate,
    pub verdict: Verdict,
}

/// A sentence to follow a caption, if this many bars are too many to draw.
pub fn bars_left_out(count: usize) -> String {
    match count > MOST_BARS {
        true => format!(" The first {MOST_BARS} of {count} are drawn."),
        false => String::new(),
    }
}

/// Plots the first [`MOST_BARS`] bars. `how` says what is compared.
pub fn bars(title: String, how: &str, metric: &Metric, bars: impl Iterator<Item = Bar>) -> Bars {
    let bars: Vec<_> = bars.take(MOST_BARS).collect();
    let kinds = [
        (colour::BLUE, metric.better().map_or("raises", |_| "helps")),
        (colour::VERMILION, metric.better().map_or("lowers", |_| "hurts")),
        (colour::GREY, "not significant after Holm's correction"),
        (colour::ORANGE, effects::WHOLE_PROGRAM),
        (colour::SKY, "from repeated games, so with no verdict"),
    ];
    let kinds = kinds.map(|(full, name)| (colour::tint(full, 0.75), name.to_owned()));
    let kind = |bar: &Bar| match bar.verdict {
        Verdict::Helps | Verdict::Raises => Some(0),
        Verdict::Hurts | Verdict::Lowers => Some(1),
        Verdict::Unsettled { .. } => Some(2),
        Verdict::WholeProgram => Some(3),
        Verdict::Repeated => Some(4),
        Verdict::NeverChangedAMove => None,
    };
    let precision = metric.precision_of_effects(bars.iter().map(|bar| bar.effect));
    let row = |bar: &Bar| {
        let (effect, kind) = (metric.plotted(bar.effect), kind(bar));
        let [figure, range] = precision.effect(bar.effect);
        Row {
            group: bar.group.clone(),
            label: bar.label.clone(),
            mark: Mark::bar(kind.map_or(Estimate::alone(effect.value), |_| effect)),
            colour: kinds[kind.unwrap_or(2)].0,
            figures: vec![figure, kind.map_or("changed no move".into(), |_| range)],
        }
    };
    let misses_zero = |bar: &Bar| kind(bar) == Some(2) && bar.effect.low * bar.effect.high > 0.0;
    let correction = match bars.iter().any(misses_zero) {
        true => {
            " Unlike the colours, they don't allow for the number of tests, so a grey bar's can miss zero."
        }
        false => "",
    };
    let is_used = |&index: &usize| bars.iter().any(|bar| kind(bar) == Some(index));
    Bars {
        title,
        note: format!("{how} Whiskers are 95% intervals.{correction}"),
        scale: metric.axis_of_effects(),
        columns: vec!["effect", "95% interval"],
        legend: (0..kinds.len()).filter(is_used).map(|index| kinds[index].clone()).collect(),
        rows: bars.iter().map(row).collect(),
        ..Bars::default()
    }
}

pub fn plot(plan: &Ablation, how: &str, OfMethod { method, effects, .. }: &OfMethod<'_>) -> Bars {
    let bar = |effect: &Effect| {
        let (group, label) = match &effect.venue {
            venue if plan.under.len() < 2 => (seats::label(venue.words()), effect.tactic.clone()),
            venue if plan.against.len() > 1 => (effect.tactic.clone(), venue.to_string()),
            venue if venue.rules.is_empty() => (effect.tactic.clone(), "own rules".into()),
            venue => (effect.tactic.clone(), venue.rules.clone()),
        };
        Bar { group, label, effect: effect.difference.estimate, verdict: effect.verdict }
    };
    // Under several rules, each tactic's bars stand together.
    let mut in_order = effects.to_vec();
    if plan.under.len() > 1 {
        in_order.sort_by_key(|it| effects.iter().position(|first| first.tactic == it.tactic));
    }
    bars(
        effects::question(plan, *method).to_string(),
        how,
        &plan.metric,
        in_order.into_iter().map(bar),
    )
}

/// Starts a table of the effects, and then of the tactics that have none because a list fails.
fn rows<'a>(found: &OfMethod<'a>, most: usize) -> TableBuilder<TableRow<'a>> {
    let tested = found.effects.iter().map(|&it| (&it.venue, &*it.tactic, Some(it)));
    let untested = found.untested.iter().map(|&it| (&it.venue, &*it.tactic, None));
    Table::of(tested.chain(untested), most)
}

fn verdict((.., effect): TableRow<'_>) -> &'static str {
    effect.map_or(Untested::VERDICT, effects::verdict_with_size)
}

/// The heads of the first column, and of the two sides that are compared.
pub fn headings(plan: &Ablation, method: Method) -> [&'static str; 3] {
    match method {
        Method::Variant => {
            ["Variant", if plan.metric.is_rate() { ">Its rate" } else { ">Its mean" }, ">Baseline"]
        }
        Method::Order => ["Order as it stands", ">As it is", ">Moved"],
        Method::Changes => ["Edit", ">With", ">Without"],
        _ => [if plan.player.has_branches() { "Branch" } else { "Tactic" }, ">With", ">Without"],
    }
}

pub fn table(plan: &Ablation, found: &OfMethod<'_>) -> Table {
    let [subject, with, without] = headings(plan, found.method);
    let precision =
        plan.metric.precision_of_effects(found.effects.iter().map(|it| it.difference.estimate));
    rows(found, MOST_ROWS)
        .optional(plan.venue_heading("Opponent"), |(venue, ..)| plan.has_venues().then_some(venue))
        .column(subject, |(_, tactic, _)| tactic)
        .optional(with, |(.., effect)| Some(plan.metric.figure(effect?.rate_with)))
        .optional(without, |(.., effect)| Some(plan.metric.figure(effect?.rate_without)))
        .estimate(">Effect", |(.., effect)| Some(precision.effect(effect?.difference.estimate)))
        .optional(">p-value", |(.., effect)| {
            effect?.difference.if_tested(effect?.p_adjusted).map(words::p_value)
        })
        .optional(">Turns changed", |(.., effect)| Some(share_changed(&effect?.changes)))
        .column("Verdict", verdict)
        .build()
}

pub fn terminal_table(plan: &Ablation, found: &OfMethod<'_>) -> Table {
    let [subject, ..] = headings(plan, found.method);
    let precision =
        plan.metric.precision_of_effects(found.effects.iter().map(|it| it.difference.estimate));
    rows(found, TERMINAL_ROWS)
        .column(subject, |(_, tactic, _)| tactic)
        .column(plan.venue_heading("Against"), |(venue, ..)| venue)
        .estimate(plan.metric.heading_of_effects(), |(.., effect)| {
            Some(precision.effect(effect?.difference.estimate))
        })
        .column("Verdict", verdict)
        .build()
}
