//! Finding the games that can be played together.

use std::ops::Range;
use std::sync::{Arc, LazyLock};

use super::schedule::Job;
use crate::base::groups::grouped;
use crate::plan::{Pairing, Probe, Request};
use crate::player::{Members, Player, Recipes};

/// `PEGOUT_APART=1` lets anyone check that sharing changes no result, and time it.
pub static IS_TURNED_OFF: LazyLock<bool> =
    LazyLock::new(|| std::env::var_os("PEGOUT_APART").is_some_and(|value| value == "1"));

/// Pairs that one seed of one request lacks: the request, a place in its seeds, and the pairs.
pub type Gap = (usize, usize, Range<u64>);

/// Puts pairings in families: those with one opponent, rules and deals, and the same programs if
/// any, so that a thread runs few at once.
pub struct Families<'a> {
    pub recipes: &'a Recipes,
    /// Whether the game lets its pairings share.
    pub is_allowed: bool,
}

impl Families<'_> {
    /// The places of the pairings, a family at a time.
    pub fn of_pairings(&self, pairings: &[&Pairing]) -> Vec<Vec<usize>> {
        let key = |&place: &usize| match self.is_allowed && !pairings[place].is_measured {
            true => Ok((pairings[place].circumstances(), self.programs(pairings[place].player()))),
            false => Err(place),
        };
        let mut families = Vec::new();
        for mut family in grouped(0..pairings.len(), key) {
            // Where it takes several teams, lists that start alike have the most to share.
            let steps = |&place: &usize| pairings[place].player().steps.iter().map(|step| step.id);
            family.sort_by_key(|place| steps(place).collect::<Vec<_>>());
            let size = family
                .len()
                .div_ceil(family.len().div_ceil(self.most_like(pairings[family[0]].player())));
            families.extend(family.chunks(size).map(Vec::from));
        }
        families
    }

    /// A job for each set of relatives that lack the same games.
    pub fn jobs(&self, requests: &[&Request], gaps: Vec<Gap>) -> Vec<Job> {
        let lacking = grouped(gaps, |&(request, ..)| request);
        let pairings: Vec<_> = lacking.iter().map(|gaps| &requests[gaps[0].0].pairing).collect();
        let mut jobs = Vec::new();
        for (family, relatives) in self.of_pairings(&pairings).into_iter().enumerate() {
            let gaps = relatives.into_iter().flat_map(|place| &lacking[place]);
            let games = |(request, seed, pairs): &&Gap| {
                (*seed, requests[*request].seeds[*seed], pairs.clone())
            };
            jobs.extend(grouped(gaps, games).into_iter().map(|same| Job {
                family,
                requests: same.iter().map(|&&(request, ..)| request).collect(),
                seed: same[0].1,
                pairs: same[0].2.clone(),
            }));
        }
        jobs
    }

    /// The places of the probes, in sets that sample the same games.
    pub fn of_probes(&self, probes: &[&Probe]) -> Vec<Vec<usize>> {
        let key = |&place: &usize| {
            let Probe { pairing, other, seed, pairs, .. } = probes[place];
            let games = (pairing.circumstances(), pairing.player().id(), seed, pairs);
            (games, self.programs(other), IS_TURNED_OFF.then_some(place))
        };
        let sets = grouped(0..probes.len(), key);
        // The player itself is one of the team.
        sets.iter()
            .flat_map(|set| set.chunks(self.most_like(&probes[set[0]].other) - 1))
            .map(Vec::from)
            .collect()
    }

    /// How many lists like this one a team may have. Where a list has several steps that are
    /// programs, they are seldom shared, and each is a process.
    fn most_like(&self, player: &Player) -> usize {
        if self.programs(player).len() > 1 { 8 } else { Members::LIMIT }
    }

    fn programs(&self, player: &Player) -> Vec<usize> {
        self.recipes.programs(player).iter().map(|program| Arc::as_ptr(program).addr()).collect()
    }
}
