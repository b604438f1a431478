//! The tallies of an experiment's fixed pairings and probes, by who met whom.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

use super::evaluator::FIRST_FRESH_PAIR;
use super::failure::Failure;
use crate::base::error::Result;
use crate::base::id::Id;
use crate::engine::Setup;
use crate::player::Player;
use crate::runner::{Pairing, Probe, Request, Runner, Shard};
use crate::stats::Matchup;
use crate::store::tally::{Changes, Forfeits, Totals};

/// A second measurement has as many pairs as the first, up to this many.
const MOST_FRESH_PAIRS: u64 = 50_000;

pub struct Results {
    pub setup: Setup,
    /// The size of every probe.
    pub probe_pairs: u64,
    /// If these are the results of just one shard's share of the games, which shard.
    pub shard: Option<Shard>,
    totals: HashMap<Id, Arc<Totals>>,
    /// The games of the pairings that were measured again, on fresh deals.
    again: HashMap<Id, Arc<Totals>>,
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
        let (shard, totals, again, changes) = Default::default();
        Self { setup, probe_pairs, shard, totals, again, changes, failing, erratic, named }
    }

    pub fn play(&mut self, runner: &mut Runner, pairings: &[Pairing]) -> Result<()> {
        let whole = |pairing: &Pairing| self.share(Request::whole(&self.setup, pairing.clone()));
        let requests: Vec<_> = pairings.iter().map(whole).collect();
        let mut totals = runner.answer(&requests)?;
        runner.mark_repeats(&requests, &mut totals)?;
        self.totals.extend(pairings.iter().map(|it| it.key).zip(totals));
        Ok(())
    }

    /// Plays some pairings on deals that had no part in choosing them, if the runner can.
    pub fn play_again(&mut self, runner: &mut Runner, pairings: &[Pairing]) -> Result<()> {
        let pairs = (self.setup.games_a_pairing() / self.setup.seating.teams).min(MOST_FRESH_PAIRS);
        let fresh = |pairing: &Pairing| {
            let (seeds, pairs) =
                ([self.setup.seeds[0]].into(), FIRST_FRESH_PAIR..FIRST_FRESH_PAIR + pairs);
            self.share(Request { pairing: pairing.clone(), seeds, pairs })
        };
        let played = runner.answer_if_possible(&pairings.iter().map(fresh).collect::<Vec<_>>())?;
        for (Pairing { key, is_measured, .. }, totals) in pairings.iter().zip(played) {
            // Games that another study has had measured serve for the win rate too.
            if let Some(mut totals) =
                totals.filter(|_| *is_measured || !self.again.contains_key(key))
            {
                Arc::make_mut(&mut totals).different_games = self.totals[key].different_games;
                self.again.insert(*key, totals);
            }
        }
        Ok(())
    }

    fn share(&self, request: Request) -> Request {
        match self.shard {
            Some(shard) => shard.share(request),
            None => request,
        }
    }

    /// As [`Self::sample`], but probes that a folder lacks are passed over if the runner can't play.
    pub fn sample_if_possible(&mut self, runner: &mut Runner, probes: &[Probe]) -> Result<()> {
        let found = probes.iter().zip(runner.answer_if_possible(probes)?);
        self.changes.extend(found.filter_map(|(probe, changes)| Some((probe.key(), changes?))));
        Ok(())
    }

    /// What stands for all the moves of a probe, if it was sampled.
    pub fn digest(&self, probe: &Probe) -> Option<Id> {
        self.changes.get(&probe.key())?.digest
    }

    /// A pairing's second measurement, if it has had one.
    pub fn matchup_again(&self, pairing: &Pairing) -> Option<Matchup> {
        Some(pairing.matchup(self.again.get(&pairing.key)?.clone()))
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
