//! A row for each student of a class, played or not.

use std::collections::{HashMap, HashSet};

use itertools::Itertools;

use super::play::{League, Standing};
use crate::base::escape::shortened;
use crate::base::limits;
use crate::player::Student;
use crate::report::document::{Document, Table};
use crate::report::words::{self, Precision, if_any};
use crate::report::{Findings, Sheet};
use crate::stats::Estimate;

const LONGEST_REASON: usize = 90;

/// How one student did.
pub struct Mark<'a> {
    pub student: &'a Student,
    /// Its players that took part, the best first.
    pub players: Vec<&'a str>,
    /// Why none did.
    pub reason: Option<&'a str>,
    /// Its best player's, if that was in the round robin.
    pub standing: Option<&'a Standing>,
    /// Among the students, from 1.
    pub rank: Option<usize>,
    /// That player's win rate against the panel under the rules that it was written for.
    pub under_own_rules: Option<Estimate>,
}

impl Mark<'_> {
    pub fn win_rate(&self) -> Option<Estimate> {
        self.standing?.win_rate
    }

    fn status(&self) -> &'static str {
        if self.reason.is_some() { "left-out" } else { "played" }
    }
}

/// In the order of the rosters.
pub fn marks(findings: &Findings) -> Vec<Mark<'_>> {
    let league = findings.each::<League>().next().map(|(_, league)| league);
    let standings: HashMap<_, _> =
        league.iter().flat_map(|it| &it.standings).map(|it| (&*it.player, it)).collect();
    let playing: HashSet<_> = findings.profiles.iter().map(|it| &*it.player.name).collect();
    let mark = |student| {
        let Student { players: all, written_for, .. }: &Student = student;
        let players = all.iter().map(String::as_str).filter(|name| playing.contains(name));
        let players = players
            .sorted_by_key(|name| standings.get(name).map_or(usize::MAX, |it| it.rank))
            .collect_vec();
        let reason = all.iter().find_map(|name| findings.excluded.get(name)).map(String::as_str);
        let standing = players.first().and_then(|best| standings.get(best).copied());
        let under_own_rules = league
            .zip(standing)
            .filter(|(it, _)| it.plan.against.is_some() && written_for.is_some());
        let under_own_rules = under_own_rules.and_then(|(league, best)| {
            league.under_own_rules.get(&best.player).copied().unwrap_or(best.win_rate)
        });
        let reason =
            players.is_empty().then(|| reason.unwrap_or("it is in no tournament or study"));
        Mark { student, players, reason, standing, rank: None, under_own_rules }
    };
    let mut marks = findings.documents.students.iter().map(mark).collect_vec();
    let ranks = marks.iter().filter_map(|it| Some(it.standing?.rank)).sorted().collect_vec();
    for mark in &mut marks {
        mark.rank = mark.standing.map(|own| 1 + ranks.partition_point(|&rank| rank < own.rank));
    }
    marks
}

pub fn sheet(findings: &Findings) -> String {
    let (marks, rules) = (marks(findings), &findings.setup.rules);
    let played = rules.iter().map(|(name, value)| format!("{name}={value}")).join(",");
    let ends = |rate: Estimate| [rate.value, rate.low, rate.high];
    Sheet::new(marks.iter())
        .columns(["submission", "status"], |it| [&it.student.name, it.status()])
        .column("reason", |it| it.reason)
        .column("players", |it| it.players.len() as u64)
        .column("best_player", |it| it.players.first())
        .columns(["win_rate", "ci_low", "ci_high"], |it| it.win_rate().map(ends))
        .columns(["written_for", "alias"], |it| [&it.student.written_for, &it.student.alias])
        .column("rank", |it| it.rank.map(|rank| rank as u64))
        .columns(["games", "faults"], |it| it.standing.map(|it| [it.score.games(), it.faults]))
        .column("played_under", |it| it.reason.is_none().then_some(&played))
        .columns(["own_rules_win_rate", "own_rules_ci_low", "own_rules_ci_high"], |it| {
            it.under_own_rules.map(ends)
        })
        .column("plays_like", |it| it.standing?.plays_like.as_ref())
        .into_text()
}

pub fn table(document: &mut Document, league: &League, findings: &Findings) {
    let marks =
        marks(findings).into_iter().sorted_by_key(|it| it.rank.unwrap_or(usize::MAX)).collect_vec();
    let precision = Precision::of_rates(marks.iter().filter_map(Mark::win_rate));
    let is_mixed = !league.under_own_rules.is_empty();
    let table = Table::of(&marks, limits::PLAYERS)
        .optional(">Rank", |it| it.rank)
        .column("Submission", |it| &it.student.name)
        .optional("Best player", |it| it.players.first().filter(|best| **best != it.student.name))
        .estimate(">Win rate", |it| Some(precision.rate(it.win_rate()?)))
        .optional(">Under its own rules", |it| {
            it.under_own_rules.filter(|_| is_mixed).map(words::rate)
        })
        .optional(">Faults", |it| Some(if_any(it.standing?.faults)))
        .optional("Left out, because", |it| {
            Some(shortened(it.reason?.lines().next()?, LONGEST_REASON))
        });
    document.table("submissions", "Each submission, by its best player.", table.build());
}
