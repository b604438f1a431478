//! How each player went about its games.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use super::decisions::Failing;
use super::results::Results;
use crate::engine::Counts;
use crate::findings::Profile;
use crate::plan::Plan;
use crate::player::{Edit, Player};
use crate::runner::{Pairing, Probe, Runner};
use crate::stats::Matchup;
use crate::store::tally::{Forfeits, add_each};

/// For each of the plan's players and each of its steps, a sample without that step, against the
/// player's first opponent.
pub fn step_probes(plan: &Plan, pairs: u64) -> Vec<Vec<Probe>> {
    let of_player = |player: &Arc<Player>| {
        let Some(opponent) = first_opponent(plan, player) else { return Vec::new() };
        let probe =
            |edit| Probe::new(&plan.setup, pairs, player, player.edited("", &edit), opponent);
        Edit::removals(player.tactics()).map(probe).collect()
    };
    plan.players().into_iter().map(of_player).collect()
}

/// A study's opponent comes first, so that its probes can serve for the profile too.
fn first_opponent<'a>(plan: &'a Plan, player: &Player) -> Option<&'a Arc<Player>> {
    let mut opponents: Vec<&Arc<Player>> = Vec::new();
    for study in plan.studies.iter().map(|study| study.design.outline()) {
        if study.subjects().iter().any(|subject| subject.name == player.name) {
            opponents.extend(study.opponents());
        }
    }
    if opponents.is_empty() {
        opponents = plan.players().into_iter().filter(|other| other.name != player.name).collect();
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
    matchups
        .iter()
        .for_each(|matchup| unclaimed.entry(identity(&matchup.player)).or_default().push(matchup));
    let named = plan.players().into_iter().zip(step_probes).map(|(player, probes)| {
        let mut profile = match unclaimed.remove(&identity(player)) {
            Some(own) => profile(player, &own, runner),
            // A swept player plays under other names. Their faults are listed under those.
            None => {
                let alike: Vec<_> =
                    matchups.iter().filter(|matchup| matchup.player.id() == player.id()).collect();
                Profile {
                    faults: BTreeMap::new(),
                    saved_faults: Vec::new(),
                    ..profile(player, &alike, runner)
                }
            }
        };
        profile.changes = probes.iter().map(|probe| results.changes(probe)).collect();
        profile
    });
    let named = named.collect();
    let variants = unclaimed.values().map(|own| profile(&own[0].player, own, runner));
    [named, variants.filter(|variant| !variant.faults.is_empty()).collect()]
}

/// The profiles of the variants that failed their trials, each from its first.
pub fn of_failing(pairings: &[Pairing], failing: &Failing) -> Vec<Profile> {
    let mut seen = HashSet::new();
    let tried = pairings.iter().map(|it| (it.player(), failing[&it.key].clone()));
    let firsts = tried.filter(|(player, _)| seen.insert((&player.name, player.id())));
    let profiles = firsts.map(|(player, Forfeits { games, kinds, first })| Profile {
        player: player.clone(),
        games,
        counts: Vec::new(),
        changes: Vec::new(),
        faults: kinds,
        saved_faults: first.into_iter().collect(),
    });
    profiles.collect()
}

fn profile(player: &Arc<Player>, matchups: &[&Matchup], runner: &Runner) -> Profile {
    let (mut counts, mut faults) = (vec![Counts::default(); player.asked().len()], BTreeMap::new());
    for matchup in matchups {
        add_each(&mut counts, matchup.counts());
        crate::store::tally::add_kinds(&mut faults, &matchup.faults().kinds);
    }
    Profile {
        player: player.clone(),
        games: matchups.iter().map(|matchup| matchup.score().games()).sum(),
        counts,
        changes: Vec::new(),
        saved_faults: runner.saved_faults(player).filter(|_| !faults.is_empty()).cloned().collect(),
        faults,
    }
}
