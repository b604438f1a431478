//! Finding the branches that a player fails without, so that its studies leave them on.
//!
//! A config is read again once they are known. They are then none of the player's tactics, and no
//! study needs code for them.

use std::sync::Arc;

use itertools::Itertools;

use super::Pegout;
use super::config::Config;
use super::plan::Plan;
use crate::base::error::{Error, Result};
use crate::engine::Setup;
use crate::player::Player;
use crate::report::Findings;
use crate::report::pages::needed_sentence;
use crate::runner::{BranchTrial, Observer, Pairing};
use crate::stats::Matchup;
use crate::studies::Failure;

/// The config as it is after a trial of each player that a study takes branches out of.
pub fn after_trials(app: &Pegout, config: Config, threads: Option<usize>) -> Result<Config> {
    Ok(keeping(app, &config, &trials(&config.plan), threads)?.unwrap_or(config))
}

pub fn trials(plan: &Plan) -> Vec<BranchTrial> {
    let studied = plan.with_branches_out().into_iter();
    studied
        .map(|(player, opponent, most_off)| trial(&plan.setup, player, opponent, most_off))
        .collect()
}

/// A trial is small beside the study, since [`after_play`] finds what is too rare for it.
pub fn trial(
    setup: &Setup,
    player: &Arc<Player>,
    opponent: &Arc<Player>,
    most_off: usize,
) -> BranchTrial {
    let pairs = (setup.games_a_pairing() / 50).clamp(10, 200);
    BranchTrial {
        pairing: Pairing::new(setup, player, opponent),
        pairs,
        most_off,
        requests: Vec::new(),
    }
}

/// The config to play in place of this one, if a variant has failed for want of a branch. Its
/// variants are among those that have been played, so it needs few new games or none.
pub fn after_play(
    app: &Pegout,
    config: &Config,
    findings: &Findings,
    threads: Option<usize>,
) -> Result<Option<Config>> {
    let again = |(player, opponent, most_off): (&Arc<Player>, _, _)| {
        let is_variant = |other: &Player| other.is_hosted() && other.asked() == player.asked();
        let all = || findings.full_matchups.iter().filter(|it| is_variant(&it.player));
        let whole = all().filter(|it| it.player.id() == player.id()).collect_vec();
        let is_failing = |matchup: &&Matchup| {
            let mut same = whole.iter().filter(|it| it.opponent.name == matchup.opponent.name);
            same.any(|whole| Failure::beside(matchup, whole).is_some())
        };
        let failing = all().filter(is_failing).map(|it| it.player.id()).collect_vec();
        let played = findings.faulty_variants.iter().filter(|it| failing.contains(&it.player.id()));
        let untried = findings.failing_variants.iter().filter(|it| is_variant(&it.player));
        let faults = played.chain(untried).flat_map(|profile| &profile.saved_faults);
        let requests = faults.map(|fault| fault.report.request.clone()).unique().collect_vec();
        let usual = trial(&config.plan.setup, player, opponent, most_off);
        (!requests.is_empty()).then_some(BranchTrial { pairs: 0, requests, ..usual })
    };
    let trials = config.plan.with_branches_out().into_iter().filter_map(again).collect_vec();
    keeping(app, config, &trials, threads)
}

/// The config read again, if the trials show that more branches are needed.
pub fn keeping(
    app: &Pegout,
    config: &Config,
    trials: &[BranchTrial],
    threads: Option<usize>,
) -> Result<Option<Config>> {
    if trials.is_empty() {
        return Ok(None);
    }
    let runner = app.runner(&config.definitions, threads, &Observer::default())?;
    let (mut needed, mut sentences) = (config.definitions.needed.clone(), Vec::new());
    for (trial, names) in trials.iter().zip(runner.needed_branches(trials)?) {
        let player = trial.pairing.player();
        if config
            .definitions
            .recipes
            .programs(player)
            .iter()
            .any(|it| it.lacks_switches() && it.prepare().is_ok())
        {
            return Err(Error::Input(format!(
                "{} compiles as it is, but not with pegout's switches around its branches; \
                 name fewer of them in `branches`",
                player.name
            )));
        }
        sentences.extend(needed_sentence(&player.name, &names));
        needed.entry(player.name.clone()).or_default().extend(names);
    }
    if sentences.is_empty() {
        return Ok(None);
    }
    // A study may now have too few tactics, which would puzzle a reader who wasn't told why.
    let explained = |cause| Error::Input(format!("{cause}\n{}", sentences.iter().join("\n")));
    config.read_again(app.games(), needed).map(Some).map_err(explained)
}
