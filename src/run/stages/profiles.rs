//! How each player went about its games.

use std::collections::BTreeMap;
use std::sync::Arc;

use itertools::Itertools;

use super::decisions::{Decisions, Failing};
use crate::engine::{FaultKind, Seating};
use crate::player::{Edit, Player};
use crate::report::Profile;
use crate::run::plan::Plan;
use crate::runner::{Pairing, Probe, ProbeKind, Runner};
use crate::stats::Matchup;
use crate::store::tally::{Forfeits, add_each};
use crate::studies::Results;

/// For each of the plan's players and each of its steps, a sample without that step, against the
/// player's first opponent. A count of its branches comes last.
pub fn step_probes(plan: &Plan, pairs: u64) -> Vec<Vec<Probe>> {
    let (tried, everyone, nobody) = (plan.with_branches_out(), plan.players(), Player::nobody());
    let of_player = |player: &Arc<Player>| {
        let opponent = match plan.setup.seating {
            Seating { shows_moves: false, .. } => None,
            seating if seating.has_opponent() => first_opponent(plan, &everyone, player),
            _ => Some(&nobody),
        };
        let Some(opponent) = opponent else { return Vec::new() };
        let probe =
            |edit| Probe::new(&plan.setup, pairs, player, player.edited("", &edit), opponent);
        // Without a trial, nothing says which branches can be taken out.
        let is_untried = player.has_branches() && !tried.iter().any(|it| it.0.name == player.name);
        let counting = (!player.branches().is_empty())
            .then(|| Probe::of_branches(&plan.setup, pairs, player, opponent));
        Edit::removals(player.tactics())
            .filter(|_| !is_untried)
            .map(probe)
            .chain(counting)
            .collect()
    };
    plan.players().into_iter().map(of_player).collect()
}

/// A study's opponent comes first, so that its probes can serve for the profile too.
fn first_opponent<'a>(
    plan: &'a Plan,
    everyone: &[&'a Arc<Player>],
    player: &Player,
) -> Option<&'a Arc<Player>> {
    let mut opponents: Vec<&Arc<Player>> = Vec::new();
    for study in plan.studies.iter().map(|named| named.study.participants()) {
        if study.subjects.iter().any(|subject| subject.name == player.name) {
            opponents.extend(study.opponents);
        }
    }
    if opponents.is_empty() {
        opponents = everyone.iter().copied().filter(|other| other.name != player.name).collect();
    }
    // An outside program is slow, and may yet be left out.
    opponents.iter().find(|opponent| !opponent.is_program()).or(opponents.first()).copied()
}

/// The profiles of the players that the config names, and of the variants that had faults.
/// `matchups` has each pairing from both sides.
pub fn of(
    plan: &Plan,
    matchups: &[Matchup],
    step_probes: &[Vec<Probe>],
    results: &Results,
    runner: &Runner,
) -> [Vec<Profile>; 2] {
    let identity = |player: &Player| (player.name.clone(), player.id());
    let mut unclaimed: BTreeMap<_, Vec<&Matchup>> = BTreeMap::new();
    for matchup in matchups {
        unclaimed.entry(identity(&matchup.player)).or_default().push(matchup);
    }
    let named = plan.players().into_iter().zip(step_probes).map(|(player, probes)| {
        let mut profile = match unclaimed.remove(&identity(player)) {
            Some(own) => profile(player, &own, runner),
            // A swept player plays under other names. Their faults are listed under those.
            None => {
                let alike: Vec<_> =
                    matchups.iter().filter(|matchup| matchup.player.id() == player.id()).collect();
                let Profile { games, counts, .. } = profile(player, &alike, runner);
                Profile { games, counts, ..Profile::new(player) }
            }
        };
        for probe in probes {
            profile.sampled_against.clone_from(&probe.pairing.opponent().name);
            match probe.kind == ProbeKind::Branches {
                true => profile.branch_counts = results.branch_counts(probe),
                false => profile.changes.push(results.changes(probe)),
            }
        }
        profile
    });
    let named = named.collect();
    let variants = unclaimed.values().map(|own| profile(&own[0].player, own, runner));
    [named, variants.filter(|variant| variant.forfeits.count() > 0).collect()]
}

/// The profiles of the variants that failed their trials, each from its first.
pub fn of_failing(pairings: &[Pairing], failing: &Failing) -> Vec<Profile> {
    let profile = |pairing: &Pairing| {
        let forfeits = failing[&pairing.key].clone();
        let saved_faults = forfeits.first.iter().cloned().collect();
        Profile { games: forfeits.games, forfeits, saved_faults, ..Profile::new(pairing.player()) }
    };
    pairings.iter().unique_by(|it| (&it.player().name, it.player().id())).map(profile).collect()
}

pub fn of_left_out(asked: &Plan, Decisions { excluded, faults, .. }: &Decisions) -> Vec<Profile> {
    let profile = |player: &Arc<Player>| {
        Some(Profile {
            saved_faults: vec![faults.get(&player.name)?.clone()],
            ..Profile::new(player)
        })
    };
    asked
        .players()
        .into_iter()
        .filter(|it| excluded.contains_key(&it.name))
        .filter_map(profile)
        .collect()
}

fn profile(player: &Arc<Player>, matchups: &[&Matchup], runner: &Runner) -> Profile {
    let mut profile = Profile::new(player);
    // Variants that are the same player under other names have the very same games.
    for matchup in matchups.iter().unique_by(|it| it.games_identity()) {
        profile.games += matchup.score().games();
        add_each(&mut profile.counts, matchup.counts());
        add_forfeits(&mut profile, matchup.faults(), runner);
    }
    profile
}

/// With its first forfeit, a player is given the faults that the store has saved for it.
pub fn add_forfeits(profile: &mut Profile, more: Forfeits, runner: &Runner) {
    if more.count() > 0 && profile.saved_faults.is_empty() {
        // An earlier run may have saved time-outs that have since been played again.
        let saved = runner.saved_faults(&profile.player).filter(|it| {
            more.kinds.contains_key(&it.report.kind) || it.report.kind != FaultKind::Timeout
        });
        let saved = saved.cloned().collect_vec();
        profile.saved_faults =
            if saved.is_empty() { Vec::from_iter(more.first.clone()) } else { saved };
    }
    profile.forfeits.absorb(more);
}
