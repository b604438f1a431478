//! The CSV files about when a tactic matters.

use serde::Serialize;

use super::Sheet;
use super::cells::{Figure, Text};
use crate::findings::{Findings, Test};

/// The columns that each of these files has in its middle.
#[derive(Default, Serialize)]
struct Figures {
    games: u64,
    effect: Figure,
    se: Figure,
    ci_low: Figure,
    ci_high: Figure,
    p_value: Figure,
    p_adjusted: Figure,
}

impl Figures {
    fn of<T>(findings: &Findings, Test { difference, p_adjusted, .. }: &Test<T>) -> Self {
        Self {
            games: findings.plan.setup.games_a_pairing(),
            effect: difference.estimate.value.into(),
            se: difference.se.into(),
            ci_low: difference.estimate.low.into(),
            ci_high: difference.estimate.high.into(),
            p_value: difference.p_value.into(),
            p_adjusted: (*p_adjusted).into(),
        }
    }
}

#[derive(Default, Serialize)]
struct Subject<'a> {
    study: Text<'a>,
    player: Text<'a>,
    opponent: Text<'a>,
}

#[derive(Default, Serialize)]
struct Rules<'a> {
    rules: Text<'a>,
}

#[derive(Default, Serialize)]
struct TwoTactics<'a> {
    tactic_a: Text<'a>,
    tactic_b: Text<'a>,
}

pub fn interactions(findings: &Findings) -> String {
    let mut sheet = Sheet::of::<(Subject, TwoTactics, Figures, Rules)>();
    for (study, found) in findings.ablations() {
        for test @ Test { of, .. } in &found.interactions.all {
            sheet.add((
                subject([&study.name, &found.plan.player.name, &of.venue.opponent]),
                TwoTactics { tactic_a: Text(&of.tactics[0]), tactic_b: Text(&of.tactics[1]) },
                Figures::of(findings, test),
                Rules { rules: Text(&of.venue.rules) },
            ));
        }
    }
    sheet.into_text()
}

#[derive(Default, Serialize)]
struct Where<'a> {
    tactic: Text<'a>,
    situation: Text<'a>,
    share_of_turns: Figure,
}

pub fn situations(findings: &Findings) -> String {
    let mut sheet = Sheet::of::<(Subject, Where, Figures, Rules)>();
    for (study, found) in findings.ablations() {
        for test @ Test { of, .. } in &found.situations.all {
            let share_of_turns = of.share_of_turns.into();
            sheet.add((
                subject([&study.name, &found.plan.player.name, &of.venue.opponent]),
                Where { tactic: Text(&of.tactic), situation: Text(&of.situation), share_of_turns },
                Figures::of(findings, test),
                Rules { rules: Text(&of.venue.rules) },
            ));
        }
    }
    sheet.into_text()
}

#[derive(Default, Serialize)]
struct Between<'a> {
    rules: Text<'a>,
    other_opponent: Text<'a>,
    other_rules: Text<'a>,
    method: Text<'a>,
    tactic: Text<'a>,
}

pub fn differences(findings: &Findings) -> String {
    let mut sheet = Sheet::of::<(Subject, Between, Figures)>();
    for (study, found) in findings.ablations() {
        for test @ Test { of, .. } in &found.gaps.all {
            let [venue, other] = &of.venues;
            let between = Between {
                rules: Text(&venue.rules),
                other_opponent: Text(&other.opponent),
                other_rules: Text(&other.rules),
                method: Text(of.method.name()),
                tactic: Text(&of.tactic),
            };
            let subject = subject([&study.name, &found.plan.player.name, &venue.opponent]);
            sheet.add((subject, between, Figures::of(findings, test)));
        }
    }
    sheet.into_text()
}

fn subject([study, player, opponent]: [&String; 3]) -> Subject<'_> {
    Subject { study: Text(study), player: Text(player), opponent: Text(opponent) }
}
