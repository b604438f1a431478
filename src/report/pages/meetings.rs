//! The round robin, meeting by meeting: the matrix of win rates and its table.

use std::collections::HashMap;
use std::slice::Chunks;
use std::sync::Arc;

use crate::findings::{Findings, League, Standing};
use crate::player::Player;
use crate::report::document::{Document, Table};
use crate::report::plot::matrix::{Cell, Matrix};
use crate::report::words::{Precision, count, if_any, percent};
use crate::stats::Matchup;
use crate::store::tally::Score;

/// Along one side of a matrix that shows every figure.
const MOST_NAMED: usize = 32;
/// Along one side of the overview of a larger field.
const MOST_BANDS: usize = 50;
const MOST_LISTED: usize = 45;

pub fn between<'a>(findings: &'a Findings, player: &str, opponent: &str) -> Option<&'a Matchup> {
    findings.matchups.iter().find(|met| met.player.name == player && met.opponent.name == opponent)
}

/// Each meeting once, as its higher-placed player saw it, with those among the leaders first.
pub fn by_rank<'a>(findings: &'a Findings, league: &League) -> Vec<&'a Matchup> {
    let place: HashMap<_, _> = league.standings.iter().map(|s| &s.player).zip(0_usize..).collect();
    let places = |met: &Matchup| (place[&met.opponent.name], place[&met.player.name]);
    let mut meetings: Vec<_> =
        findings.matchups.iter().filter(|met| places(met).0 > places(met).1).collect();
    meetings.sort_by_key(|met| places(met));
    meetings.chunks_mut(MOST_LISTED).for_each(|part| part.sort_by_key(|met| places(met).1));
    meetings
}

/// The rows and the columns of the matrix, in order of rating.
fn sides<'a>(findings: &Findings, league: &'a League) -> Option<[Vec<&'a Standing>; 2]> {
    let plan = findings.plan.tournament.as_ref()?;
    let ranked = |players: &Vec<Arc<Player>>| {
        let takes_part = |standing: &&Standing| players.iter().any(|p| p.name == standing.player);
        league.standings.iter().filter(takes_part).collect()
    };
    Some([&plan.players, plan.against.as_ref().unwrap_or(&plan.players)].map(ranked))
}

fn is_large(sides: &[Vec<&Standing>; 2]) -> bool {
    sides.iter().any(|side| side.len() > MOST_NAMED)
}

pub fn matrix(document: &mut Document, findings: &Findings, league: &League) {
    let Some(sides) = sides(findings, league) else { return };
    let [rows, columns] = sides.each_ref().map(|side| &side[..side.len().min(MOST_NAMED)]);
    let title = if is_large(&sides) { "Win rates among the leaders" } else { "Win rates" };
    let caption = "Each row's win rate against each column, in order of rating.";
    document.plot("matrix", caption, &Scores::of(findings).matrix(title, rows, columns));
}

pub fn details(document: &mut Document, findings: &Findings, league: &League) {
    if let Some([rows, columns]) = sides(findings, league).filter(is_large) {
        let overview =
            Scores::of(findings).matrix("Win rates across the whole field", &rows, &columns);
        let caption = "Each row's win rate against each column. A label with numbers pools the \
            players in those places.";
        document.plot("matrix-overview", caption, &overview);
    }
    let caption = "Each meeting, with the player's chance of winning a pub match of 3 games.";
    document.table("meetings", caption, table(by_rank(findings, league)));
}

pub fn table<'a>(meetings: impl IntoIterator<Item = &'a Matchup>) -> Table {
    let meetings: Vec<_> = meetings.into_iter().collect();
    let precision = Precision::of_rates(meetings.iter().take(MOST_LISTED).map(|it| it.win_rate()));
    let heads = [
        "Player",
        "Opponent",
        ">Wins",
        ">Losses",
        ">Draws",
        ">Win rate",
        ">95% interval",
        ">Match of 3",
    ];
    let rows = meetings.into_iter().map(|meeting| {
        let (score, [rate, range]) = (meeting.score(), precision.rate(meeting.win_rate()));
        [
            meeting.player.name.clone(),
            meeting.opponent.name.clone(),
            count(score.wins),
            count(score.losses),
            if_any(score.draws),
            rate,
            range,
            percent(meeting.match_of_three()),
        ]
    });
    Table::new(heads, MOST_LISTED, rows)
}

struct Scores<'a>(HashMap<(&'a String, &'a String), Score>);

impl<'a> Scores<'a> {
    fn of(Findings { matchups, .. }: &'a Findings) -> Self {
        Self(matchups.iter().map(|it| ((&it.player.name, &it.opponent.name), it.score())).collect())
    }

    /// Neighbours in rank are pooled where there are too many for a line each.
    fn matrix(&self, title: &str, rows: &[&Standing], columns: &[&Standing]) -> Matrix {
        let shows_figures = rows.len().max(columns.len()) <= MOST_NAMED;
        let [rows, columns] =
            [rows, columns].map(|side| side.chunks(side.len().div_ceil(MOST_BANDS).max(1)));

        Matrix {
            title: title.into(),
            note: "The row's win rate against the column, in per cent. Blue favours the row."
                .into(),
            key: [0, 25, 50, 75, 100].map(|percent| format!("{percent}%")),
            cells: rows
                .clone()
                .map(|row| {
                    columns
                        .clone()
                        .map(|column| self.rate(row, column).map(Cell::of_rate))
                        .collect()
                })
                .collect(),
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
