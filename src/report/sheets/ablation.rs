//! The CSV files about ablations.

use serde::Serialize;

use super::Sheet;
use super::cells::{Figure, Text};
use crate::findings::{Findings, Untested, Verdict, is_negligible};

#[derive(Default, Serialize)]
struct EffectRow<'a> {
    study: Text<'a>,
    player: Text<'a>,
    opponent: Text<'a>,
    method: Text<'a>,
    tactic: Text<'a>,
    games: Option<u64>,
    rate_with: Figure,
    rate_without: Figure,
    effect: Figure,
    se: Figure,
    ci_low: Figure,
    ci_high: Figure,
    p_value: Figure,
    p_adjusted: Figure,
    verdict: Text<'a>,
    turns_sampled: Option<u64>,
    turns_changed: Option<u64>,
    games_to_settle: Option<u64>,
    sampling_se: Figure,
    pairing_gain: Figure,
    seed_sd: Figure,
    chance_sd: Figure,
    rules: Text<'a>,
    negligible: Option<bool>,
}

pub fn effects(findings: &Findings) -> String {
    let mut sheet = Sheet::of::<EffectRow>();
    for (study, found) in findings.ablations() {
        for effect in &found.effects {
            let (difference, spread) = (effect.difference, effect.spread);
            let changes = Some(&effect.changes).filter(|changes| !changes.is_failing);
            let games_to_settle = match effect.verdict {
                Verdict::Unsettled { games_to_settle, .. } => games_to_settle,
                _ => None,
            };
            sheet.add(EffectRow {
                study: Text(&study.name),
                player: Text(&effect.player),
                opponent: Text(&effect.venue.opponent),
                method: Text(effect.method.name()),
                tactic: Text(&effect.tactic),
                games: Some(effect.games),
                rate_with: effect.rate_with.into(),
                rate_without: effect.rate_without.into(),
                effect: difference.estimate.value.into(),
                se: difference.se.into(),
                ci_low: difference.estimate.low.into(),
                ci_high: difference.estimate.high.into(),
                p_value: difference.p_value.into(),
                p_adjusted: effect.p_adjusted.into(),
                verdict: Text(effect.verdict.name()),
                turns_sampled: changes.map(|changes| changes.turns),
                turns_changed: changes.map(|changes| changes.changed),
                games_to_settle,
                sampling_se: difference.sampling_se.into(),
                pairing_gain: effect.pairing_gain.into(),
                seed_sd: spread.map(|spread| spread.observed).into(),
                chance_sd: spread.map(|spread| spread.predicted).into(),
                rules: Text(&effect.venue.rules),
                negligible: Some(is_negligible(difference.estimate)),
            });
        }
        for Untested { venue, method, tactic, .. } in &found.untested {
            sheet.add(EffectRow {
                study: Text(&study.name),
                player: Text(&found.plan.player.name),
                opponent: Text(&venue.opponent),
                rules: Text(&venue.rules),
                method: Text(method.name()),
                tactic: Text(tactic),
                verdict: Text(Untested::VERDICT),
                ..EffectRow::default()
            });
        }
    }
    sheet.into_text()
}

#[derive(Default, Serialize)]
struct SeedRow<'a> {
    study: Text<'a>,
    player: Text<'a>,
    opponent: Text<'a>,
    method: Text<'a>,
    tactic: Text<'a>,
    seed: u64,
    games: u64,
    rate_with: Figure,
    rate_without: Figure,
    effect: Figure,
    rules: Text<'a>,
}

pub fn by_seed(findings: &Findings) -> String {
    let mut sheet = Sheet::of::<SeedRow>();
    for (study, found) in findings.ablations() {
        for effect in &found.effects {
            for (&seed, &(with, without)) in findings.plan.setup.seeds.iter().zip(&effect.by_seed) {
                sheet.add(SeedRow {
                    study: Text(&study.name),
                    player: Text(&effect.player),
                    opponent: Text(&effect.venue.opponent),
                    method: Text(effect.method.name()),
                    tactic: Text(&effect.tactic),
                    seed,
                    games: findings.plan.setup.games,
                    rate_with: with.into(),
                    rate_without: without.into(),
                    effect: (with - without).into(),
                    rules: Text(&effect.venue.rules),
                });
            }
        }
    }
    sheet.into_text()
}

#[derive(Default, Serialize)]
struct ListRow<'a> {
    study: Text<'a>,
    opponent: Text<'a>,
    tactics: Text<'a>,
    games: u64,
    win_rate: Figure,
    ci_low: Figure,
    ci_high: Figure,
    rules: Text<'a>,
    player: Text<'a>,
    faults: u64,
}

pub fn lists(findings: &Findings) -> String {
    let mut sheet = Sheet::of::<ListRow>();
    for (study, found) in findings.ablations() {
        for (venue, matchup) in &found.lists {
            let rate = matchup.win_rate();
            sheet.add(ListRow {
                study: Text(&study.name),
                opponent: Text(&venue.opponent),
                tactics: Text(&matchup.player.list()),
                games: matchup.score().games(),
                win_rate: rate.value.into(),
                ci_low: rate.low.into(),
                ci_high: rate.high.into(),
                rules: Text(&venue.rules),
                player: Text(&matchup.player.name),
                faults: matchup.forfeits(),
            });
        }
    }
    sheet.into_text()
}
