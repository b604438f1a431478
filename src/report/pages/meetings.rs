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
    Table::new(heads, MOST_MEETINGS, rows)
}
