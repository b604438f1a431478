//! The CSV files about the round robin.

use itertools::Itertools;

use super::play::{League, Standing};
use super::{measures::metric, students};
use crate::report::{CsvFile, Findings, Sheet};

pub const SHEETS: [CsvFile; 3] = [
    ("standings.csv", standings),
    ("submissions.csv", students::sheet),
    ("measures.csv", measures),
];

fn standings(findings: &Findings) -> String {
    of_standings(findings.each::<League>().flat_map(|(_, league)| &league.standings))
}

pub fn of_standings<'a>(standings: impl Iterator<Item = &'a Standing> + 'a) -> String {
    Sheet::new(standings)
        .column("rank", |it| it.rank as u64)
        .column("player", |it| &it.player)
        .score(|it| it.score)
        .column("faults", |it| it.faults)
        .column("win_rate", |it| it.win_rate.map(|rate| rate.value))
        .column("elo", |it| it.rating.elo)
        .columns(["elo_low", "elo_high"], |it| it.rating.interval.map(|(low, high)| [low, high]))
        .columns(["ci_low", "ci_high"], |it| it.win_rate.map(|rate| [rate.low, rate.high]))
        .column("plays_like", |it| it.plays_like.as_ref())
        .into_text()
}

fn measures(findings: &Findings) -> String {
    let each = findings
        .each::<League>()
        .flat_map(|(_, it)| it.matchups.iter().cartesian_product(&it.plan.measures));
    Sheet::new(each)
        .columns(["player", "opponent"], |(matchup, _)| matchup.names())
        .column("measure", |(_, (name, _))| name)
        .column("games", |(matchup, (name, _))| metric(name).groups(matchup).games() as u64)
        .estimate("mean", |(matchup, (name, _))| metric(name).mean_in(matchup))
        .into_text()
}
