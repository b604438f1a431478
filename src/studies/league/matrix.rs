//! The round robin, meeting by meeting: the matrix of win rates and its table.

use std::collections::HashMap;
use std::slice::Chunks;
use std::sync::Arc;

use super::play::{League, Standing};
use crate::engine::Seating;
use crate::player::Player;
use crate::report::document::Document;
use crate::report::pages::seats::share_in_words;
use crate::report::pages::{MOST_MEETINGS, meetings_table};
use crate::report::plot::matrix::{Cell, Matrix};
use crate::stats::Matchup;
use crate::store::tally::Score;

/// A matrix shows every figure if neither side has more players than this.
const MOST_NAMED: usize = 32;
/// The overview of a larger field pools its players into at most this many bands a side.
const MOST_BANDS: usize = 50;

/// Each pairing once, with those among the leaders first. Two teams' is as the higher-placed saw it.
pub fn by_rank(league: &League) -> Vec<&Matchup> {
    let index: HashMap<_, _> = league.standings.iter().map(|s| &s.player).zip(0_usize..).collect();
    let indices = |met: &Matchup| (index[&met.opponent.name], index[&met.player.name]);
    let is_shown = |met: &&Matchup| {
        let (opponent, player) = indices(met);
        opponent > player || !met.seating.is_duel()
    };
    let mut meetings: Vec<_> = league.matchups.iter().filter(is_shown).collect();
    meetings.sort_by_key(|met| {
        let (opponent, player) = indices(met);
        (opponent.max(player), opponent.min(player))
    });
    meetings.chunks_mut(MOST_MEETINGS).for_each(|part| part.sort_by_key(|met| indices(met).1));
    meetings
}

/// The rows and the columns of the matrix, in order of rating.
fn sides(league @ League { plan, .. }: &League) -> [Vec<&Standing>; 2] {
    let ranked = |players: &Vec<Arc<Player>>| {
        let takes_part = |standing: &&Standing| players.iter().any(|p| p.name == standing.player);
        league.standings.iter().filter(takes_part).collect()
    };
    [&plan.players, plan.against.as_ref().unwrap_or(&plan.players)].map(ranked)
}

fn is_large(sides: &[Vec<&Standing>; 2]) -> bool {
    sides.iter().any(|side| side.len() > MOST_NAMED)
}

pub fn matrix(document: &mut Document, league: &League) {
    let sides = sides(league);
    let [rows, columns] = sides.each_ref().map(|side| &side[..side.len().min(MOST_NAMED)]);
    let title = if is_large(&sides) { "Win rates among the leaders" } else { "Win rates" };
    let caption = "Each row's win rate against each column, in order of rating.";
    document.plot("matrix", caption, &Scores::of(league).matrix(title, rows, columns));
}

pub fn details(document: &mut Document, league: &League) {
    if let Some([rows, columns]) = Some(sides(league)).filter(is_large) {
        let overview =
            Scores::of(league).matrix("Win rates across the whole field", &rows, &columns);
        let caption = "Each row's win rate against each column. A label with numbers pools the \
            players in those places.";
        document.plot("matrix-overview", caption, &overview);
    }
    let caption = match league.plan.seating.is_duel() {
        true => "Each meeting, with the player's chance of winning the best of 3 games.",
        false => "Each meeting, both ways round. The opponent has all the places but the player's.",
    };
    document.table("meetings", caption, meetings_table(by_rank(league)));
}

struct Scores<'a>(HashMap<(&'a String, &'a String), Score>, Seating);

impl<'a> Scores<'a> {
    fn of(League { matchups, plan, .. }: &'a League) -> Self {
        Self(
            matchups.iter().map(|it| ((&it.player.name, &it.opponent.name), it.score())).collect(),
            plan.seating,
        )
    }

    /// Neighbours in rank are pooled where there are too many for a line each.
    fn matrix(&self, title: &str, rows: &[&Standing], columns: &[&Standing]) -> Matrix {
        let shows_figures = rows.len().max(columns.len()) <= MOST_NAMED;
        let [rows, columns] =
            [rows, columns].map(|side| side.chunks(side.len().div_ceil(MOST_BANDS).max(1)));
        let even = self.1.even_share();
        let cells = |row| {
            columns.clone().map(|it| Some(Cell::of_rate(self.rate(row, it)?, even))).collect()
        };
        let colours = match self.1.is_duel() {
            true => "Blue favours the row.".into(),
            false => format!(
                "The column has all the other places, so blue is above an even share of {}.",
                share_in_words(even)
            ),
        };
        Matrix {
            title: title.into(),
            note: format!("The row's win rate against the column, in per cent. {colours}"),
            key: [0.0, even / 2.0, even, even.midpoint(1.0), 1.0].map(share_in_words),
            cells: rows.clone().map(cells).collect(),
            rows: labels(rows),
            columns: labels(columns),
            shows_figures,
        }
    }

    fn rate(&self, players: &[&Standing], opponents: &[&Standing]) -> Option<f64> {
        let pairs = players.iter().flat_map(|a| opponents.iter().map(|b| (&a.player, &b.player)));
        pairs.filter_map(|pair| self.0.get(&pair).copied()).sum::<Score>().rate()
    }
}

fn labels(bands: Chunks<'_, &Standing>) -> Vec<String> {
    let mut last = 0;
    let label = |band: &[&Standing]| {
        last += band.len();
        match band {
            [only] => only.player.clone(),
            _ => format!("places {} to {last}", last + 1 - band.len()),
        }
    };
    bands.map(label).collect()
}
