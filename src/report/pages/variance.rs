//! How much of a figure is luck: its seeds against chance, and how it settles as games are added.

use crate::base::order::sort_by;
use crate::findings::{Effect, Matchup, Spread, settling};
use crate::report::document::Document;
use crate::report::plot::bars::{Bars, Mark, Row};
use crate::report::plot::colour;
use crate::report::plot::curves::{Curves, Panel, Series};
use crate::report::words::{self, count, fixed, in_points, percent};
use crate::stats::{Estimate, Groups};
use crate::store::tally::Score;

const MOST_ROWS: usize = 24;
const MOST_PANELS: usize = 6;
const MOST_DOTS: usize = 60;
/// The first intervals, from a few groups, are so wide that they would flatten the rest.
const SETTLING_POINTS: usize = 28;
/// The normal distribution's 97.5% point.
const NORMAL_REACH: f64 = 1.96;

/// A win rate or an effect, seed by seed and group by group.
pub struct Trace {
    label: String,
    is_effect: bool,
    /// The error of an effect that more games don't shrink.
    sampling_se: Option<f64>,
    groups: Groups,
    by_seed: Vec<f64>,
    spread: Option<Spread>,
}

impl Trace {
    pub fn of_rate(label: String, matchup: &Matchup) -> Self {
        let by_seed = matchup.by_seed().filter_map(Score::rate).collect();
        Self {
            label,
            is_effect: false,
            sampling_se: None,
            groups: matchup.groups(),
            by_seed,
            spread: matchup.spread(),
        }
    }

    pub fn of_effect(label: String, effect: &Effect) -> Self {
        let by_seed = effect.by_seed.iter().map(|(with, without)| with - without).collect();
        Self {
            label,
            is_effect: true,
            sampling_se: effect.difference.sampling_se,
            groups: effect.groups.clone(),
            by_seed,
            spread: effect.spread,
        }
    }

    fn read(&self, groups: &Groups) -> Estimate {
        if self.is_effect {
            groups.difference_with(self.sampling_se).estimate
        } else {
            groups.rate()
        }
    }

    fn pooled(&self) -> String {
        let estimate = self.read(&self.groups);
        let [effect, _] = words::effect(estimate);
        if self.is_effect { effect } else { percent(estimate.value) }
    }

    fn row(&self) -> Option<Row> {
        let (spread, mean) = (self.spread?, self.groups.mean());
        let mut gaps: Vec<_> = self.by_seed.iter().map(|value| 100.0 * (value - mean)).collect();
        sort_by(&mut gaps, f64::total_cmp);
        let dots = gaps.len().min(MOST_DOTS);
        let values = (0..dots).map(|dot| gaps[dot * (gaps.len() - 1) / (dots - 1)]).collect();
        let [observed, predicted] =
            [spread.observed, spread.predicted].map(|sd| fixed(100.0 * sd, 2));
        Some(Row {
            group: String::new(),
            label: self.label.clone(),
            mark: Mark::Scatter { values, reach: NORMAL_REACH * 100.0 * spread.predicted },
            colour: colour::BLUE,
            figures: vec![self.pooled(), observed, predicted],
        })
    }

    fn panel(&self) -> Option<Panel> {
        let path = settling(&self.groups, |groups| self.read(groups));
        let shown = &path[path.len().saturating_sub(SETTLING_POINTS)..];
        let points =
            shown.iter().map(|&(games, estimate)| (games as f64, in_points(estimate))).collect();
        let series =
            vec![Series { name: String::new(), colour: colour::BLUE, points, is_dotted: false }];
        (shown.len() > 1).then(|| Panel { title: self.label.clone(), series, ..Panel::default() })
    }
}

/// The first few of the traces are shown. `prefix` starts the names of the plots.
pub fn section(
    document: &mut Document,
    prefix: &str,
    traces: impl ExactSizeIterator<Item = Trace>,
) {
    let all = traces.len();
    let traces: Vec<_> = traces.take(MOST_ROWS).collect();
    let rows: Vec<_> = traces.iter().filter_map(Trace::row).collect();
    let panels: Vec<_> = traces.iter().filter_map(Trace::panel).take(MOST_PANELS).collect();
    if rows.is_empty() && panels.is_empty() {
        return;
    }
    let (noun, up, which) = match traces[0].is_effect {
        true => ("effect", "Effect (points)", "largest"),
        false => ("win rate", "Win rate (%)", "leading"),
    };
    let of_all = |shown: usize| match shown < all {
        true => format!(" These are the {shown} {which} {noun}s of {}.", count(all as u64)),
        false => String::new(),
    };
    document.heading(3, "How much is luck?");
    if !rows.is_empty() {
        let seeds = traces[0].by_seed.len();
        document.paragraph(seeds_against_chance(&traces, seeds, noun));
        let caption = format!(
            "Each seed's {noun}, beside the spread that chance predicts.{}",
            of_all(rows.len())
        );
        document.plot(&format!("{prefix}seeds"), &caption, seeds_plot(rows, seeds, noun).pages());
    }
    if !panels.is_empty() {
        let caption =
            format!("The {noun} as games are added, all seeds together.{}", of_all(panels.len()));
        let curves = Curves {
            title: "How the estimates settle".into(),
            note: "The line is the estimate from the games so far, and the band its 95% interval."
                .into(),
            across: "Games".into(),
            up: up.into(),
            panels,
        };
        document.plot(&format!("{prefix}settling"), &caption, [curves.draw()]);
    }
}

fn seeds_against_chance(traces: &[Trace], seeds: usize, noun: &str) -> String {
    let spreads: Vec<_> = traces.iter().filter_map(|trace| trace.spread).collect();
    let typical = |part: fn(&Spread) -> f64| {
        let squares: f64 = spreads.iter().map(|spread| part(spread) * part(spread)).sum();
        100.0 * libm::sqrt(squares / spreads.len() as f64)
    };
    let (observed, predicted) =
        (typical(|spread| spread.observed), typical(|spread| spread.predicted));
    let seeds_in_words = count(seeds as u64);
    if observed == 0.0 {
        return format!("All {seeds_in_words} seeds gave exactly the same {noun}s.");
    }
    let caution = if seeds < 10 {
        " With so few seeds, the two can differ widely by luck."
    } else {
        " That prediction is itself an estimate, and can easily be a fifth out."
    };
    format!(
        "Across the {seeds_in_words} seeds, the {noun}s below have a typical standard deviation of {} \
         points. Chance alone predicts {}.{caution}",
        fixed(observed, 2),
        fixed(predicted, 2),
    )
}

fn seeds_plot(rows: Vec<Row>, seeds: usize, noun: &str) -> Bars {
    let dots = match seeds {
        ..=MOST_DOTS => "Each dot is a seed".into(),
        _ => format!("Dots are {MOST_DOTS} quantiles of the {} seeds", count(seeds as u64)),
    };
    Bars {
        title: "Seeds against chance".into(),
        note: format!(
            "{dots}. Chance puts 95% of seeds in the band. SD is the standard deviation, in points."
        ),
        scale: format!("A seed's {noun}, less that of all seeds (points)"),
        origin: 0.0,
        columns: vec!["all seeds", "SD seen", "by chance"],
        legend: Vec::new(),
        rows,
    }
}
