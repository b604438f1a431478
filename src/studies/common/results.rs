//! The tallies of an experiment's fixed pairings and probes, by who met whom.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

use super::failure::Failure;
use crate::base::error::Result;
use crate::base::id::Id;
use crate::engine::Setup;
use crate::player::Player;
use crate::runner::{Pairing, Probe, Request, Runner};
use crate::stats::Matchup;
use crate::store::tally::{Changes, Forfeits, Totals};

pub struct Results {
    pub setup: Setup,
    /// The size of every probe.
    pub probe_pairs: u64,
    totals: HashMap<Id, Arc<Totals>>,
    changes: HashMap<Id, Changes>,
    /// The trials of the pairings that went no further.
    failing: BTreeMap<Id, Forfeits>,
    /// The steps with a program that doesn't repeat itself.
    erratic: BTreeSet<Id>,
    /// The players that the config names.
    named: HashMap<String, Id>,
}

impl Results {
    pub fn new(
        setup: Setup,
        probe_pairs: u64,
        failing: BTreeMap<Id, Forfeits>,
        erratic: BTreeSet<Id>,
        named: HashMap<String, Id>,
    ) -> Self {
        let (totals, changes) = Default::default();
        Self { setup, probe_pairs, totals, changes, failing, erratic, named }
    }

    pub fn play(&mut self, runner: &mut Runner, requests: &[Request]) -> Result<()> {
        self.totals.extend(requests.iter().map(|it| it.pairing.key).zip(runner.answer(requests)?));
        Ok(())
    }

    pub fn sample(&mut self, runner: &mut Runner, probes: &[Probe]) -> Result<()> {
        self.changes.extend(probes.iter().map(Probe::key).zip(runner.answer(probes)?));
        Ok(())
    }

    /// A pairing that was played, as its first player saw it.
    pub fn matchup(&self, pairing: &Pairing) -> Matchup {
        self.renamed(pairing.matchup(self.totals[&pairing.key].clone()))
    }

    /// A study's variant gives way to a player of the config's that happens to have its name.
    pub fn renamed(&self, mut matchup: Matchup) -> Matchup {
        let Player { name, .. } = &*matchup.player;
        if self.named.get(name).is_some_and(|&id| id != matchup.player.id()) {
            let mut names = (1..).map(|count| format!("{name}{}", " (variant)".repeat(count)));
            let name = names.find(|name| !self.named.contains_key(name)).unwrap_or_default();
            matchup.player = Arc::new(Player { name, ..Player::clone(&matchup.player) });
        }
        matchup
    }

    /// Why a pairing's first player can't be compared with `other`'s, if it can't.
    pub fn failure(&self, pairing: &Pairing, other: &Pairing) -> Option<Failure> {
        if let Some(failure) = self.failure_in_trial(pairing) {
            return Some(failure);
        }
        let other = Some(other).filter(|other| !self.failing.contains_key(&other.key))?;
        Failure::beside(&self.matchup(pairing), &self.matchup(other))
    }

    /// Why a pairing wasn't played, if it wasn't.
    pub fn failure_in_trial(&self, pairing: &Pairing) -> Option<Failure> {
        Some(Failure::in_trial(pairing, self.failing.get(&pairing.key)?))
    }

    /// The games that a pairing's first player forfeited; none if it went no further than its trial.
    pub fn forfeits(&self, pairing: &Pairing) -> Option<u64> {
        (!self.failing.contains_key(&pairing.key)).then(|| self.matchup(pairing).forfeits())
    }

    /// Whether the player has a program that doesn't repeat itself.
    pub fn is_erratic(&self, player: &Player) -> bool {
        player.asked().iter().any(|step| self.erratic.contains(&step.id))
    }

    /// The share of turns on which a probe's condition held.
    pub fn share_holding(&self, probe: &Probe) -> Option<f64> {
        let changes = &self.changes[&probe.key()];
        Some(changes.holding? as f64 / changes.turns as f64)
    }

    /// How often each branch was reached and taken.
    pub fn branch_counts(&self, probe: &Probe) -> Changes {
        self.changes.get(&probe.key()).cloned().unwrap_or_default()
    }

    /// What a probe that was sampled found. It finds nothing where the moves differ by chance.
    pub fn changes(&self, probe: &Probe) -> Changes {
        if self.is_erratic(probe.pairing.player()) && self.is_erratic(&probe.other) {
            return Changes::default();
        }
        self.changes[&probe.key()].clone()
    }
}
