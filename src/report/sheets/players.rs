//! The CSV files about single players.

use serde::Serialize;

use super::Sheet;
use super::cells::Text;
use crate::findings::Findings;

#[derive(Default, Serialize)]
struct TacticRow<'a> {
    player: Text<'a>,
    tactic: Text<'a>,
    consulted: Option<u64>,
    narrowed: Option<u64>,
    decided: Option<u64>,
    step: usize,
    parameters: Text<'a>,
    turns_sampled: Option<u64>,
    turns_changed: Option<u64>,
}

pub fn tactics(findings: &Findings) -> String {
    let mut sheet = Sheet::of::<TacticRow>();
    for profile in &findings.profiles {
        for (place, step) in profile.player.steps.iter().enumerate() {
            // Nothing is counted inside a program.
            let counts = profile.counts.get(place).filter(|_| !profile.player.is_hosted());
            let changes = profile.changes.get(place).filter(|changes| !changes.is_failing);
            sheet.add(TacticRow {
                player: Text(&profile.player.name),
                tactic: Text(&step.label),
                consulted: counts.map(|counts| counts.consulted),
                narrowed: counts.map(|counts| counts.narrowed),
                decided: counts.map(|counts| counts.decided),
                step: place + 1,
                parameters: Text(&step.parameters),
                turns_sampled: changes.map(|changes| changes.turns),
                turns_changed: changes.map(|changes| changes.changed),
            });
        }
    }
    sheet.into_text()
}

#[derive(Default, Serialize)]
struct FaultRow<'a> {
    player: Text<'a>,
    kind: Text<'a>,
    count: u64,
}

pub fn faults(findings: &Findings) -> String {
    let mut sheet = Sheet::of::<FaultRow>();
    for profile in findings.every_profile() {
        for (kind, &count) in &profile.faults {
            sheet.add(FaultRow {
                player: Text(&profile.player.name),
                kind: Text(kind.name()),
                count,
            });
        }
    }
    sheet.into_text()
}

#[derive(Default, Serialize)]
struct ExcludedRow<'a> {
    player: Text<'a>,
    reason: Text<'a>,
}

pub fn excluded(findings: &Findings) -> String {
    let mut sheet = Sheet::of::<ExcludedRow>();
    for (player, reason) in &findings.excluded {
        sheet.add(ExcludedRow { player: Text(player), reason: Text(reason) });
    }
    sheet.into_text()
}
