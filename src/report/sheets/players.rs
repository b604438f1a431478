//! The CSV files about single players.

use serde::Serialize;

use super::Sheet;
use super::cells::Text;
use crate::findings::Findings;

#[derive(Default, Serialize)]
struct TacticRow<'a> {
    player: Text<'a>,
    tactic: Text<'a>,
    consulted: u64,
    narrowed: u64,
    decided: u64,
    step: usize,
    parameters: Text<'a>,
    turns_sampled: Option<u64>,
    turns_changed: Option<u64>,
}

pub fn tactics(findings: &Findings) -> String {
    let mut sheet = Sheet::of::<TacticRow>();
    for profile in &findings.profiles {
        for (place, (step, counts)) in profile.player.steps.iter().zip(&profile.counts).enumerate()
        {
            let changes = profile.changes.get(place);
            sheet.add(TacticRow {
                player: Text(&profile.player.name),
                tactic: Text(&step.label),
                consulted: counts.consulted,
                narrowed: counts.narrowed,
                decided: counts.decided,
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
