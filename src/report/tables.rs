//! The CSV files that every experiment fills, whatever its studies.

use itertools::Itertools;

use super::{CsvFile, Findings, Sheet};
use crate::stats::{Matchup, Metric};

pub const GENERAL_SHEETS: [CsvFile; 6] = [
    ("pairings.csv", pairings),
    ("seeds.csv", seeds),
    ("tactics.csv", tactics),
    ("branches.csv", branches),
    ("faults.csv", faults),
    ("excluded.csv", excluded),
];

fn pairings(findings: &Findings) -> String {
    let seating = findings.setup.seating;
    Sheet::new(findings.matchups.iter())
        .columns(["player", "opponent"], Matchup::names)
        .matchup(seating, |matchup| matchup, Matchup::win_rate)
        .column("opponent_faults", |matchup| matchup.sides().nth(1).map(|it| it.forfeits()))
        .column("match_of_three", Matchup::match_of_three)
        .spread(Matchup::spread)
        .column("different_games", Matchup::different_games)
        .mean_score(Matchup::mean_score)
        .into_text()
}

fn seeds(Findings { matchups, setup, .. }: &Findings) -> String {
    let rows = matchups.iter().flat_map(|it| {
        let mut means =
            Metric::score().by_seed(it).into_iter().filter(|_| setup.seating.is_refereed);
        it.by_seed().zip(&*setup.seeds).map(move |(score, seed)| (it, seed, means.next(), score))
    });
    Sheet::new(rows)
        .columns(["player", "opponent"], |(matchup, ..)| matchup.names())
        .column("seed", |(_, seed, ..)| seed)
        .score(setup.seating, |(.., score)| score)
        .column("win_rate", |(.., score)| score.rate().filter(|_| setup.seating.has_opponent()))
        .column("mean_score", |(.., mean, _)| mean)
        .into_text()
}

fn tactics(findings: &Findings) -> String {
    let profiles = findings.profiles.iter();
    let rows = profiles.flat_map(|it| (0..it.player.steps.len()).map(move |step| (it, step)));
    Sheet::new(rows)
        .columns(["player", "tactic"], |(it, step)| [&it.player.name, &it.player.steps[step].label])
        .columns(["consulted", "narrowed", "decided"], |(profile, step)| {
            // Nothing is counted inside a program.
            let counts = profile.counts.get(step).filter(|_| !profile.player.is_hosted());
            counts.map(|it| [it.consulted, it.narrowed, it.decided])
        })
        .column("step", |(_, step)| step as u64 + 1)
        .column("parameters", |(profile, step)| &profile.player.steps[step].parameters)
        .columns(["turns_sampled", "turns_changed"], |(it, step)| {
            it.changes.get(step)?.turn_counts()
        })
        .into_text()
}

fn branches(findings: &Findings) -> String {
    let rows = findings.profiles.iter().flat_map(|profile| {
        profile.player.branches().iter().enumerate().map(move |(index, it)| (profile, index, it))
    });
    Sheet::new(rows)
        .columns(["player", "branch"], |(profile, _, branch)| [&profile.player.name, &branch.name])
        .column("file", |(.., branch)| &branch.conditions[0].file)
        .column("lines", |(.., branch)| branch.conditions.iter().map(|it| it.line).join(" "))
        .column("condition", |(.., branch)| branch.code())
        .column("description", |(.., branch)| &branch.description)
        .column("needed", |(.., branch)| branch.is_needed.to_string())
        .columns(["turns_sampled", "reached", "taken"], |(profile, index, branch)| {
            let counts = profile.branch_counts.branches.get(index).filter(|_| !branch.is_cached());
            counts.map(|&[reached, taken]| [profile.branch_counts.turns, reached, taken])
        })
        .into_text()
}

fn faults(findings: &Findings) -> String {
    let rows = findings
        .every_profile()
        .flat_map(|it| it.forfeits.kinds.iter().map(move |(kind, count)| (it, kind, count)));
    Sheet::new(rows)
        .columns(["player", "kind"], |(profile, kind, _)| [&profile.player.name, kind.name()])
        .column("count", |(.., count)| count)
        .into_text()
}

fn excluded(findings: &Findings) -> String {
    Sheet::new(findings.excluded.iter())
        .columns(["player", "reason"], |(name, why)| [name, why])
        .into_text()
}
