//! The CSV files about the round robin.

use itertools::Itertools;

use super::play::{League, Standing};
use super::scoreboard::Scoreboard;
use super::{measures::metric, students};
use crate::engine::Seating;
use crate::report::{CsvFile, Findings, Sheet};

pub const SHEETS: [CsvFile; 3] = [
    ("standings.csv", standings),
    ("submissions.csv", students::sheet),
    ("measures.csv", measures),
];

/// The tournament, whichever way it ranks its players.
fn league(findings: &Findings) -> impl Iterator<Item = &League> {
    let by_score = findings.each().map(|(_, Scoreboard(league))| league);
    findings.each().map(|(_, league)| league).chain(by_score)
}

fn standings(findings: &Findings) -> String {
    of_standings(findings.setup.seating, league(findings).flat_map(|it| &it.standings))
}

pub fn of_standings<'a>(
    seating: Seating,
    standings: impl Iterator<Item = &'a Standing> + 'a,
) -> String {
    Sheet::new(standings)
        .column("rank", |it| it.rank as u64)
        .column("player", |it| &it.player)
        .score(seating, |it| it.score)
        .column("faults", |it| it.faults)
        .column("win_rate", |it| it.win_rate.map(|rate| rate.value))
        .column("elo", |it| Some(it.rating?.elo))
        .columns(["elo_low", "elo_high"], |it| it.rating?.interval.map(|(low, high)| [low, high]))
        .columns(["ci_low", "ci_high"], |it| it.win_rate.map(|rate| [rate.low, rate.high]))
        .column("plays_like", |it| it.plays_like.as_ref())
        .mean_score(|it| it.mean_score)
        .into_text()
}

fn measures(findings: &Findings) -> String {
    let each =
        league(findings).flat_map(|it| it.matchups.iter().cartesian_product(&it.plan.measures));
    Sheet::new(each)
        .columns(["player", "opponent"], |(matchup, _)| matchup.names())
        .column("measure", |(_, (name, _))| name)
        .column("games", |(matchup, (name, _))| metric(name).groups(matchup).games() as u64)
        .estimate("mean", |(matchup, (name, _))| metric(name).mean_in(matchup))
        .into_text()
}
