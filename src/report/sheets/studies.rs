//! The CSV files about studies.

use super::sheet::{Cells, Sheet, row};
use super::spread_cells;
use crate::findings::{Effect, Finding, Findings, Optimum, Verdict};
use crate::plan::{Design, Study};

fn effects(findings: &Findings) -> impl Iterator<Item = ([&str; 5], &Effect)> {
    findings.each_study().flat_map(|(study, finding)| {
        let effects = if let Finding::Ablation(effects) = finding { &effects[..] } else { &[] };
        effects.iter().map(|effect| {
            let Effect { player, opponent, method, tactic, .. } = effect;
            ([&study.name, player, opponent, method.name(), tactic], effect)
        })
    })
}

fn optima(findings: &Findings) -> impl Iterator<Item = (&Study, &Optimum)> {
    findings.each_study().filter_map(|(study, finding)| match finding {
        Finding::Optimise(optimum) => Some((study, optimum)),
        _ => None,
    })
}

pub fn ablation(findings: &Findings) -> Sheet {
    let mut sheet = Sheet::new(
        "study player opponent method tactic games rate_with rate_without effect se ci_low ci_high
         p_value p_adjusted verdict turns_sampled turns_changed games_to_settle sampling_se
         pairing_gain seed_sd chance_sd",
    );
    for (key, effect) in effects(findings) {
        let (difference, estimate) = (effect.difference, effect.difference.estimate);
        let games_to_settle = match effect.verdict {
            Verdict::Unsettled { games_to_settle } => games_to_settle,
            _ => None,
        };
        row!(sheet;
            key, effect.games, effect.rate_with, effect.rate_without, estimate.value, difference.se,
            estimate.low, estimate.high, difference.p_value, effect.p_adjusted,
            effect.verdict.name(), effect.changes.turns, effect.changes.changed, games_to_settle,
            effect.difference.sampling_se, effect.pairing_gain, spread_cells(effect.spread),
        );
    }
    sheet
}

pub fn ablation_seeds(findings: &Findings) -> Sheet {
    let mut sheet =
        Sheet::new("study player opponent method tactic seed games rate_with rate_without effect");
    let setup = &findings.experiment.setup;
    for (key, effect) in effects(findings) {
        for (seed, (with, without)) in setup.seeds.iter().zip(&effect.by_seed) {
            row!(sheet; key, seed, setup.games, with, without, with - without);
        }
    }
    sheet
}

pub fn sweep(findings: &Findings) -> Sheet {
    let mut sheet = Sheet::new(
        "study player opponent vary value games wins losses draws faults win_rate ci_low ci_high
         effect effect_low effect_high p_value p_adjusted seed_sd chance_sd",
    );
    for (study, finding) in findings.each_study() {
        let (Design::Sweep(sweep), Finding::Sweep(rows)) = (&study.design, finding) else {
            continue;
        };
        for found in rows {
            let (matchup, difference) = (&found.matchup, found.difference);
            row!(sheet;
                study.name, sweep.player.name, matchup.opponent.name, sweep.vary, found.value,
                matchup.score(), matchup.forfeits(), matchup.win_rate(),
                difference.map(|difference| difference.estimate),
                difference.map(|difference| difference.p_value), found.p_adjusted,
                spread_cells(matchup.spread()),
            );
        }
    }
    sheet
}

pub fn compare(findings: &Findings) -> Sheet {
    let mut sheet = Sheet::new(
        "study a b margin decision games wins losses draws faults win_rate ci_low ci_high
         log_likelihood_ratio games_allowed",
    );
    for (study, finding) in findings.each_study() {
        let Finding::Compare(comparison) = finding else { continue };
        let matchup = &comparison.matchup;
        row!(sheet;
            study.name, matchup.player.name, matchup.opponent.name, comparison.margin,
            comparison.decision.name(), matchup.score(), matchup.forfeits(), matchup.win_rate(),
            comparison.path.last().map(|&(_, evidence)| evidence),
            findings.experiment.setup.games_a_pairing(),
        );
    }
    sheet
}

pub fn optimise(findings: &Findings) -> Sheet {
    let mut sheet = Sheet::new(
        "study tactics opponent games wins losses draws faults win_rate ci_low ci_high
         lists_tried search_games",
    );
    for (study, optimum) in optima(findings) {
        for matchup in &optimum.confirmed {
            row!(sheet;
                study.name, optimum.best.list(), matchup.opponent.name, matchup.score(),
                matchup.forfeits(), matchup.win_rate(), optimum.lists_tried, optimum.search_games,
            );
        }
    }
    sheet
}

pub fn optimise_rounds(findings: &Findings) -> Sheet {
    let mut sheet = Sheet::new("study round tactics search_win_rate search_games");
    for (study, optimum) in optima(findings) {
        for (number, round) in (1_u64..).zip(&optimum.rounds) {
            row!(sheet; study.name, number, round.list, round.win_rate, round.games);
        }
    }
    sheet
}
