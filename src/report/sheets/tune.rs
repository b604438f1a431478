//! The CSV files about tuning.

use serde::Serialize;

use super::Sheet;
use super::cells::{Figure, Setting, Text};
use crate::findings::{Finding, Findings, Tuning};
use crate::stats::Estimate;

#[derive(Clone, Copy, Default, Serialize)]
struct Heading<'a> {
    study: Text<'a>,
    player: Text<'a>,
}

#[derive(Default, Serialize)]
struct Interval {
    ci_low: Figure,
    ci_high: Figure,
}

impl Interval {
    fn of(estimate: Option<Estimate>) -> Self {
        Self {
            ci_low: estimate.map(|it| it.low).into(),
            ci_high: estimate.map(|it| it.high).into(),
        }
    }
}

fn tunings(findings: &Findings) -> impl Iterator<Item = (Heading<'_>, &Tuning)> {
    findings.each_study().filter_map(|(study, finding)| {
        let Finding::Tune(tuning) = finding else { return None };
        Some((
            Heading { study: Text(&study.name), player: Text(&tuning.plan.player.name) },
            &**tuning,
        ))
    })
}

#[derive(Default, Serialize)]
struct Tuned<'a> {
    opponent: Text<'a>,
    parameter: Text<'a>,
    start: Setting<'a>,
    value: Setting<'a>,
    games: u64,
    win_rate: Figure,
    effect: Figure,
}

pub fn values(findings: &Findings) -> String {
    let mut sheet = Sheet::of::<(Heading, Tuned, Interval)>();
    for (heading, tuning) in tunings(findings) {
        for (matchup, gain) in tuning.confirmed() {
            for (dial, value) in tuning.plan.dials.iter().zip(&tuning.values) {
                let tuned = Tuned {
                    opponent: Text(&matchup.opponent.name),
                    parameter: Text(&dial.knob.name),
                    start: Setting(Some(&dial.start)),
                    value: Setting(Some(value)),
                    games: matchup.score().games(),
                    win_rate: matchup.win_rate().value.into(),
                    effect: gain.map(|gain| gain.value).into(),
                };
                sheet.add((heading, tuned, Interval::of(gain)));
            }
        }
    }
    sheet.into_text()
}

#[derive(Default, Serialize)]
struct Guess<'a> {
    round: u64,
    search_games: u64,
    parameter: Text<'a>,
    value: Setting<'a>,
    win_rate: Figure,
}

pub fn rounds(findings: &Findings) -> String {
    let mut sheet = Sheet::of::<(Heading, Guess, Interval)>();
    for (heading, tuning) in tunings(findings) {
        for (number, round) in (1..).zip(&tuning.rounds) {
            for (dial, value) in tuning.plan.dials.iter().zip(&round.values) {
                let guess = Guess {
                    round: number,
                    search_games: round.games,
                    parameter: Text(&dial.knob.name),
                    value: Setting(Some(value)),
                    win_rate: round.win_rate.map(|rate| rate.value).into(),
                };
                sheet.add((heading, guess, Interval::of(round.win_rate)));
            }
        }
    }
    sheet.into_text()
}

#[derive(Default, Serialize)]
struct Turn<'a> {
    parameter: Text<'a>,
    set_to: &'a str,
    value: Setting<'a>,
    effect: Figure,
}

pub fn effects(findings: &Findings) -> String {
    let mut sheet = Sheet::of::<(Heading, Turn, Interval)>();
    for (heading, tuning) in tunings(findings) {
        for (dial, effects) in tuning.plan.dials.iter().zip(&tuning.turns) {
            for ((set_to, value), &effect) in dial.landmarks().into_iter().zip(effects) {
                let turn = Turn {
                    parameter: Text(&dial.knob.name),
                    set_to,
                    value: Setting(Some(value)),
                    effect: effect.map(|effect| effect.value).into(),
                };
                sheet.add((heading, turn, Interval::of(effect)));
            }
        }
    }
    sheet.into_text()
}
