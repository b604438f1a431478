//! Matchups as a table.

use crate::report::document::Table;
use crate::report::words::{Precision, count, if_any, percent};
use crate::stats::Matchup;

pub const MOST_MEETINGS: usize = 45;

pub fn meeting_between<'a>(matchups: &'a [Matchup], names: [&str; 2]) -> Option<&'a Matchup> {
    matchups.iter().find(|met| met.names() == names)
}

pub fn meetings_table<'a>(meetings: impl IntoIterator<Item = &'a Matchup>) -> Table {
    let meetings: Vec<_> = meetings.into_iter().collect();
    let shown = || meetings.iter().take(MOST_MEETINGS);
    let of_rates = Precision::of_rates(shown().map(|it| it.win_rate()));
    let of_scores = Precision::of_counts(shown().filter_map(|it| it.mean_score()));
    let score = |it: &Matchup| it.seating.has_opponent().then(|| it.score());
    Table::of(meetings, MOST_MEETINGS)
        .column("Player", |it| &it.player.name)
        .column("Opponent", |it| &it.opponent.name)
        .optional(">Games", |it| score(it).is_none().then(|| count(it.score().games())))
        .optional(">Wins", |it| Some(count(score(it)?.wins)))
        .optional(">Losses", |it| Some(count(score(it)?.losses)))
        .optional(">Draws", |it| Some(if_any(score(it)?.draws)))
        .estimate(">Win rate", |it| score(it).map(|_| of_rates.rate(it.win_rate())))
        .optional(">Best of 3", |it| it.match_of_three().map(percent))
        .estimate(">Mean score", |it| Some(of_scores.rate(it.mean_score()?)))
        .build()
}
