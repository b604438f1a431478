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
    let precision =
        Precision::of_rates(meetings.iter().take(MOST_MEETINGS).map(|it| it.win_rate()));
    Table::of(meetings, MOST_MEETINGS)
        .column("Player", |it| &it.player.name)
        .column("Opponent", |it| &it.opponent.name)
        .column(">Wins", |it| count(it.score().wins))
        .column(">Losses", |it| count(it.score().losses))
        .column(">Draws", |it| if_any(it.score().draws))
        .estimate(">Win rate", |it| precision.rate(it.win_rate()))
        .column(">Best of 3", |it| percent(it.match_of_three()))
        .build()
}
