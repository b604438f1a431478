//! Effects as plots and tables.

use super::effects::{self, Found};
use crate::report::document::Table;
use crate::report::pages::{LEAST_GAIN, MOST_ROWS, TERMINAL_ROWS, share_changed};
use crate::report::plot::bars::{Bars, Mark, ROWS_A_PAGE, Row};
use crate::report::plot::colour;
use crate::report::words::{self, Precision, fixed, in_points, percent};
use crate::stats::Estimate;
use crate::studies::ablation::Ablation;
use crate::studies::ablation::found::{Effect, Untested, Verdict};
use crate::studies::ablation::method::Method;

const MOST_BARS: usize = 6 * ROWS_A_PAGE;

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

/// Of the first [`MOST_BARS`]. `how` says what is compared.
pub fn bars(title: String, how: &str, bars: impl Iterator<Item = Bar>) -> Bars {
    let bars: Vec<_> = bars.take(MOST_BARS).collect();
    let kinds = [
        (colour::BLUE, "helps"),
        (colour::VERMILION, "hurts"),
        (colour::GREY, "not significant after Holm's correction"),
        (colour::ORANGE, effects::WHOLE_PROGRAM),
    ];
    let kinds = kinds.map(|(full, name)| (colour::tint(full, 0.75), name.to_owned()));
    let kind = |bar: &Bar| match bar.verdict {
        Verdict::Helps => Some(0),
        Verdict::Hurts => Some(1),
        Verdict::Unsettled { .. } => Some(2),
        Verdict::WholeProgram => Some(3),
        Verdict::NeverChangedAMove => None,
    };
    let precision = Precision::of_effects(bars.iter().map(|bar| bar.effect));
    let row = |bar: &Bar| {
        let (Estimate { value, low, high }, kind) = (in_points(bar.effect), kind(bar));
        let [figure, range] = precision.effect(bar.effect);
        Row {
            group: bar.group.clone(),
            label: bar.label.clone(),
            mark: Mark::Bar { value, interval: kind.map(|_| (low, high)) },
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
        scale: "Change in win rate (percentage points)".into(),
        origin: 0.0,
        columns: vec!["effect", "95% interval"],
        legend: (0..kinds.len()).filter(is_used).map(|index| kinds[index].clone()).collect(),
        rows: bars.iter().map(row).collect(),
    }
}

pub fn plot(plan: &Ablation, how: &str, Found { method, effects, .. }: &Found<'_>) -> Bars {
    let bar = |effect: &Effect| {
        let (group, label) = match &effect.venue {
            venue if plan.under.len() < 2 => (format!("against {venue}"), effect.tactic.clone()),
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
    bars(effects::question(plan, *method).to_string(), how, in_order.into_iter().map(bar))
}

fn precision(effects: &[&Effect]) -> Precision {
    Precision::of_effects(effects.iter().map(|effect| effect.difference.estimate))
}

pub fn table(
    Found { method, effects, untested }: &Found<'_>,
    names_opponent: bool,
    is_paired: bool,
) -> Table {
    let [subject, with, without] = match method {
        Method::Variant => ["Variant", ">Its rate", ">Baseline"],
        Method::Order => ["Order", ">As it is", ">Swapped"],
        _ => ["Tactic", ">With", ">Without"],
    };
    let heads = [
        "Opponent",
        subject,
        with,
        without,
        ">Effect",
        ">95% interval",
        ">Holm p",
        ">Turns changed",
        ">Pairing gain",
        "Verdict",
    ];
    let gain = |effect: &Effect| effect.pairing_gain.filter(|_| !effect.groups.is_all_zero());
    let shows_gains = is_paired && effects.iter().any(|effect| gain(effect) >= Some(LEAST_GAIN));
    let precision = precision(effects);
    let rows = effects.iter().map(|effect| {
        let [value, range] = precision.effect(effect.difference.estimate);
        let gain = gain(effect).filter(|_| shows_gains);
        [
            if names_opponent { effect.venue.to_string() } else { String::new() },
            effect.tactic.clone(),
            percent(effect.rate_with),
            percent(effect.rate_without),
            value,
            range,
            words::p_value(effect.p_adjusted),
            share_changed(&effect.changes),
            gain.map(|gain| format!("{}×", fixed(gain, 1))).unwrap_or_default(),
            effects::verdict_with_size(effect),
        ]
    });
    let failing = untested.iter().map(|it| failing_row(it, names_opponent.then_some(0), 1));
    Table::new(heads, MOST_ROWS, rows.chain(failing))
}

/// A row with no figures. Its verdict is last, and its opponent and its tactic are in these columns.
fn failing_row<const N: usize>(
    it: &Untested,
    opponent: Option<usize>,
    tactic: usize,
) -> [String; N] {
    std::array::from_fn(|column| match column {
        _ if Some(column) == opponent => it.venue.to_string(),
        _ if column == tactic => it.tactic.clone(),
        _ if column == N - 1 => Untested::VERDICT.into(),
        _ => String::new(),
    })
}

/// For the terminal.
pub fn short_table(Found { method, effects, untested }: &Found<'_>) -> Table {
    let precision = precision(effects);
    let rows = effects.iter().map(|effect| {
        let [value, range] = precision.effect(effect.difference.estimate);
        [
            effect.tactic.clone(),
            effect.venue.to_string(),
            value,
            range,
            effects::verdict_with_size(effect),
        ]
    });
    Table::new(
        [
            if *method == Method::Variant { "Variant" } else { "Tactic" },
            "Against",
            ">Points",
            ">95% interval",
            "Verdict",
        ],
        TERMINAL_ROWS,
        rows.chain(untested.iter().map(|it| failing_row(it, Some(1), 0))),
    )
}
