//! How much of a figure is luck: its seeds against chance, and how it settles as games are added.

use crate::report::Findings;
use crate::report::document::Document;
use crate::report::plot::bars::{Bars, Mark, Row};
use crate::report::plot::colour;
use crate::report::plot::curves::{Curves, Panel};
use crate::report::words::{Precision, count, fixed};
use crate::stats::{Difference, Estimate, Groups, Matchup, Metric, Spread, settling};

const MOST_ROWS: usize = 24;
const MOST_PANELS: usize = 6;
const MOST_DOTS: usize = 60;
/// The first intervals, from a few groups, are so wide that they would flatten the rest.
const SETTLING_POINTS: usize = 28;
/// The normal distribution's 97.5% point.
const NORMAL_REACH: f64 = 1.96;

/// A mean or an effect, seed by seed and group by group.
#[derive(Clone)]
pub struct Trace {
    pub label: String,
    pub groups: Groups,
    pub by_seed: Vec<f64>,
    pub spread: Option<Spread>,
    /// An effect has its difference here, and a mean has none.
    pub effect: Option<Difference>,
}

/// A trace, and the heading of the chapter that it is from if it stands beside those of others.
type Shown<'a> = (&'a str, &'a Trace);

impl Trace {
    /// A win rate, or a mean score if there is no opponent.
    pub fn of_mean(subject: &str, matchup: &Matchup) -> Self {
        let metric = Metric::usual(matchup.seating);
        let (groups, by_seed) = (metric.groups(matchup), metric.by_seed(matchup));
        let label = match matchup.seating.has_opponent() {
            true => format!("{subject} v {}", matchup.opponent.name),
            false => subject.into(),
        };
        Self { label, spread: Spread::of(&by_seed, &groups), groups, by_seed, effect: None }
    }

    fn read(&self, metric: &Metric, groups: &Groups) -> Estimate {
        self.effect.map_or_else(
            || metric.mean(groups),
            |it| groups.difference_with(it.sampling_se).estimate,
        )
    }

    fn pooled(&self, metric: &Metric) -> String {
        let write = if self.effect.is_some() { Precision::effect } else { Precision::rate };
        let estimate = self.read(metric, &self.groups);
        let precision =
            if metric.is_rate() { Precision::FINE } else { Precision::of_counts([estimate]) };
        let [figure, _] = write(precision, estimate);
        figure
    }

    fn row(&self, metric: &Metric, chapter: &str) -> Option<Row> {
        let (spread, mean) = (self.spread?, self.groups.mean());
        let mut gaps: Vec<_> =
            self.by_seed.iter().map(|value| metric.on_axis(value - mean)).collect();
        gaps.sort_by(f64::total_cmp);
        let dots = gaps.len().min(MOST_DOTS);
        let values = (0..dots).map(|dot| gaps[dot * (gaps.len() - 1) / (dots - 1)]).collect();
        let [observed, predicted] =
            [spread.observed, spread.predicted].map(|sd| amount(metric, sd));
        Some(Row {
            group: chapter.into(),
            label: self.label.clone(),
            mark: Mark::Scatter { values, reach: metric.on_axis(NORMAL_REACH) * spread.predicted },
            colour: colour::BLUE,
            figures: vec![self.pooled(metric), observed, predicted],
        })
    }

    fn panel(&self, metric: &Metric, chapter: &str) -> Option<Panel> {
        let path = settling(&self.groups, |groups| self.read(metric, groups));
        let shown = &path[path.len().saturating_sub(SETTLING_POINTS)..];
        let points = shown
            .iter()
            .map(|&(games, estimate)| (games as f64, metric.plotted(estimate)))
            .collect();
        let title = match chapter.split_once(':') {
            Some((study, _)) => format!("{study}: {}", self.label),
            None => self.label.clone(),
        };
        (shown.len() > 1 && !self.groups.has_repeats())
            .then(|| Panel { title, ..Panel::line(points) })
    }
}

/// The section shows a few figures from each chapter. Each chapter's own plots are only saved.
pub fn section(document: &mut Document, findings: &Findings) {
    let metric = &Metric::usual(findings.setup.seating);
    let chapters =
        findings.chapters.iter().map(|it| (it.heading(), it.stem(), it.report.traces(MOST_ROWS)));
    let chapters: Vec<_> = chapters.filter(|(.., traces)| !traces.is_empty()).collect();
    for (_, stem, traces) in &chapters {
        let all: Vec<_> = traces.iter().map(|trace| ("", trace)).collect();
        let prefix = if stem.is_empty() { String::new() } else { format!("{stem}-") };
        document.only_files(|it| plots(it, metric, &prefix, &all, &all));
    }
    let from_each = |most: usize| -> Vec<_> {
        let each = (most / chapters.len().max(1)).max(1);
        let named = chapters.iter().flat_map(|(heading, _, traces)| {
            traces.iter().take(each).map(|trace| (heading.as_str(), trace))
        });
        named.take(most).collect()
    };
    plots(document, metric, "luck-", &from_each(MOST_ROWS), &from_each(MOST_PANELS));
}

/// `prefix` starts the names of the plots.
fn plots(
    document: &mut Document,
    metric: &Metric,
    prefix: &str,
    by_seed: &[Shown<'_>],
    by_games: &[Shown<'_>],
) {
    let effects = by_seed.iter().filter(|(_, it)| it.effect.is_some()).count();
    let (of_means, unit) = (metric.noun(), metric.unit());
    let (noun, up) = match effects {
        0 => (&*of_means, metric.axis()),
        _ if effects == by_seed.len() => ("effect", format!("Effect ({unit})")),
        _ => ("estimate", format!("{} or effect ({unit})", metric.axis())),
    };
    let rows: Vec<_> = by_seed.iter().filter_map(|(chapter, it)| it.row(metric, chapter)).collect();
    if !rows.is_empty() {
        let seeds = by_seed[0].1.by_seed.len();
        document.paragraph(seeds_against_chance(metric, by_seed, seeds, noun));
        let caption =
            format!("The leading {noun}s, seed by seed, beside the spread that chance predicts.");
        document.plot(&format!("{prefix}seeds"), &caption, &seeds_plot(rows, seeds, noun, &unit));
    }
    let panels: Vec<_> = by_games
        .iter()
        .filter_map(|(chapter, it)| it.panel(metric, chapter))
        .take(MOST_PANELS)
        .collect();
    if !panels.is_empty() {
        let reach = |(_, it): &Shown<'_>| {
            Some(it.read(metric, &it.groups))
                .filter(|it| it.has_interval())
                .map(|it| (it.high - it.low) / 2.0)
        };
        let widest = by_games.iter().take(MOST_PANELS).filter_map(reach).fold(0.0, f64::max);
        document.paragraph(format!(
            "Luck matters less as games are added. With all the games, it is unlikely to have moved any {noun} \
             below by more than {} {}.", amount(metric, widest), metric.unit_of_a_figure()
        ));
        let curves = Curves {
            title: "How the estimates settle".into(),
            note: "The line is the estimate from the games so far, and the band its 95% interval."
                .into(),
            across: "Games".into(),
            up,
            panels,
        };
        let caption = format!("The leading {noun}s as games are added, all seeds together.");
        document.plot(&format!("{prefix}settling"), &caption, &curves);
    }
}

/// A spread or a distance, in the unit of the plots.
fn amount(metric: &Metric, size: f64) -> String {
    if metric.is_rate() { fixed(metric.on_axis(size), 2) } else { metric.figure(size) }
}

fn seeds_against_chance(metric: &Metric, traces: &[Shown<'_>], seeds: usize, noun: &str) -> String {
    let spreads: Vec<_> = traces.iter().filter_map(|(_, it)| it.spread).collect();
    let typical = |part: fn(&Spread) -> f64| {
        let squares: f64 = spreads.iter().map(|spread| part(spread) * part(spread)).sum();
        libm::sqrt(squares / spreads.len() as f64)
    };
    let (observed, predicted) = (typical(|it| it.observed), typical(|it| it.predicted));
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
        "Across the {seeds_in_words} seeds, the leading {noun}s have a typical standard deviation of {} \
         {}. Chance alone predicts {}.{caution}",
        amount(metric, observed),
        metric.unit_of_a_figure(),
        amount(metric, predicted),
    )
}

fn seeds_plot(rows: Vec<Row>, seeds: usize, noun: &str, unit: &str) -> Bars {
    let dots = match seeds {
        ..=MOST_DOTS => "Each dot is a seed".into(),
        _ => format!("Dots are {MOST_DOTS} quantiles of the {} seeds", count(seeds as u64)),
    };
    Bars {
        title: "Seeds against chance".into(),
        note: format!(
            "{dots}. Chance puts 95% of seeds in the band. SD is the standard deviation, in {unit}."
        ),
        scale: format!("A seed's {noun}, less that of all seeds ({unit})"),
        columns: vec!["all seeds", "SD seen", "by chance"],
        rows,
        ..Bars::default()
    }
}
