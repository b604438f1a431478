//! How the round robin's games went.

use std::collections::{HashMap, HashSet};

use itertools::Itertools;

use super::play::{League, Standing};
use crate::engine::Seating;
use crate::engine::measures::{AS_P1, MOVES, MeasureInfo};
use crate::report::document::{Document, Text, say};
use crate::report::plot::bars::{Bars, Mark, Row};
use crate::report::plot::colour;
use crate::report::words::{self, file_stem, fixed, in_points, percent};
use crate::stats::{Estimate, Matchup, Metric};

pub fn metric(name: &str) -> Metric {
    Metric::of(MeasureInfo::new(name, ""))
}

fn mean_over<'a>(name: &str, matchups: impl IntoIterator<Item = &'a Matchup>) -> Estimate {
    let metric = metric(name);
    metric.mean(&metric.pooled(matchups))
}

/// The meetings that count towards a player's figures.
fn without_copies(League { matchups, standings, .. }: &League) -> Vec<&Matchup> {
    let copies: HashSet<_> =
        standings.iter().filter(|it| it.plays_like.is_some()).map(|it| &*it.player).collect();
    let counted = matchups
        .iter()
        .filter(|it| !it.names().iter().any(|name| copies.contains(name)))
        .collect_vec();
    if counted.is_empty() { matchups.iter().collect() } else { counted }
}

pub fn sentence(league: &League) -> Option<Text> {
    league.plan.measures.first()?;
    let seating = league.matchups.first()?.seating;
    let moves = seating.shows_moves.then(|| {
        say!(
            "A game took {} moves on average.",
            fixed(mean_over(MOVES, without_copies(league)).value, 1)
        )
    });
    let first = seating.has_opponent().then(|| first_seat(seating, &without_copies(league)));
    Some(Text::joined(moves.into_iter().chain(first))).filter(|it| !it.is_empty())
}

/// Whether it pays to sit first. A referee's first seat need not be the one that starts.
fn first_seat(seating: Seating, matchups: &[&Matchup]) -> Text {
    let first = mean_over(AS_P1, matchups.iter().copied());
    let (who, what) = match seating.is_refereed {
        true => ("had the first seat", "that seat"),
        false => ("started", "starting"),
    };
    if !seating.is_duel() {
        let all = percent(Metric::WIN_RATE.pooled(matchups.iter().copied()).mean());
        let template = "The win rate of whoever {} was {}, beside {} over all seats.";
        return say!(template, who, words::rate(first), all);
    }
    let meaning = match first {
        Estimate { low, .. } if low > 0.5 => format!("so {what} is an advantage"),
        Estimate { high, .. } if high < 0.5 => format!("so {what} is a handicap"),
        _ => format!("which leaves it open whether {what} is an advantage"),
    };
    say!("The win rate of whoever {} was {}, {}.", who, words::rate(first), meaning)
}

pub fn section(document: &mut Document, league: &League) {
    if league.plan.measures.is_empty() {
        return;
    }
    let more = "Each plot is over all of a player's games, and {} has every {}.";
    let row = if league.plan.seating.has_opponent() { "meeting" } else { "figure" };
    document.paragraph(say!(more, Text::file("measures.csv"), row));
    let games = without_copies(league).into_iter().into_group_map_by(|it| &it.player.name);
    for (number, (name, about)) in (1_usize..).zip(&league.plan.measures) {
        let stem = file_stem(&["measure", &number.to_string(), name]);
        let caption = format!("{} ({name}).", Text::sentence(about));
        document.plot(&stem, &caption, &plot(name, about, league, &games));
    }
}

fn plot(name: &str, about: &str, league: &League, games: &HashMap<&String, Vec<&Matchup>>) -> Bars {
    let (is_rate, seating) = (name == AS_P1, league.plan.seating);
    let order = if seating.has_opponent() { "rating" } else { "mean score" };
    let mean = |Standing { player, plays_like, .. }: &Standing| {
        let mean =
            mean_over(name, games.get(plays_like.as_ref().unwrap_or(player))?.iter().copied());
        Some((player.clone(), if is_rate { in_points(mean) } else { mean }))
    };
    let means: Vec<_> = league.standings.iter().filter_map(mean).collect();
    let widths = means.iter().map(|(_, it)| it.high - it.low).filter(|&width| width > 0.0);
    let narrowest = widths.fold(f64::MAX, f64::min);
    let decimals = 1 + usize::from(narrowest < 0.2) + usize::from(narrowest < 0.02);
    let row = |(player, Estimate { value, low, high })| {
        let interval = low.is_finite().then_some((low, high));
        let range =
            interval.map(|_| format!("{} to {}", fixed(low, decimals), fixed(high, decimals)));
        Row {
            group: String::new(),
            label: player,
            mark: Mark::Bar { value, interval },
            colour: colour::SKY,
            figures: vec![fixed(value, decimals), range.unwrap_or_default()],
        }
    };
    Bars {
        title: Text::sentence(about).to_string(),
        note: format!("Players are in order of {order}. Whiskers are 95% intervals."),
        scale: if is_rate { "Win rate (%)" } else { "Mean for a game" }.into(),
        origin: if is_rate { 100.0 * seating.even_share() } else { 0.0 },
        columns: vec!["mean", "95% interval"],
        rows: means.into_iter().map(row).collect(),
        ..Bars::default()
    }
}
