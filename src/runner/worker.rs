//! One thread's games.

use std::ops::Range;
use std::sync::Arc;

use super::auditing::{self, OTHERS_A_SET, Recorded};
use super::behaviour::{self, BehaviourCheck};
use super::branches::{BranchTrial, Inspector};
use super::memory::{self, Memory, MemoryCheck};
use super::played::Played;
use super::shared::{SharedPairings, Sharing};
use super::solo::SoloPairing;
use super::{Audit, Pairing, Probe, ProbeKind, probing};
use crate::base::error::{Error, Result};
use crate::base::id::Id;
use crate::engine::{Catalogue, Game, Settings, Setup};
use crate::player::{Builder, Members, Player, Recipes, VariantSet};
use crate::programs::{Idle, mask};
use crate::store::Sample;
use crate::store::losses::Losses;
use crate::store::tally::Changes;

/// Plays any pairing of one game. Once interrupted it returns no result, as tactics may have
/// given up early.
pub(crate) trait Worker: Send {
    fn play(&mut self, pairing: &Pairing, seed: u64, pairs: Range<u64>) -> Result<Played>;

    /// The same pairs of each of a family's pairings.
    fn play_shared(
        &mut self,
        pairings: &[&Pairing],
        seed: u64,
        pairs: Range<u64>,
    ) -> Result<(Vec<Played>, Sharing)>;

    /// One game with its record. The pairing's first player sits in P1 in the even games.
    fn record(&mut self, pairing: &Pairing, seed: u64, game: u64) -> Result<(Played, String)>;

    /// What each of some probes of the same games finds.
    fn probe(&mut self, probes: &[&Probe]) -> Result<Vec<Changes>>;

    /// A bit for each branch that a trial shows to be needed.
    fn needed_branches(&mut self, trial: &BranchTrial) -> Result<u64>;

    /// One block of the games of an audit, and what the first player's moves lose in them.
    fn audit(&mut self, audit: &Audit, block: usize) -> Result<(Played, Losses)>;

    fn audit_record(&mut self, rules: &Settings, seed: u64, game: &Recorded) -> Result<Losses>;

    /// Tries a referee's game with these players. One that doesn't repeat fails only if `is_strict`.
    fn check_game(&mut self, _: &Setup, _: &[Arc<Player>], _is_strict: bool) -> Result<()> {
        Ok(())
    }

    /// What new processes of a program show of its memory.
    fn memory(&mut self, check: &MemoryCheck) -> Result<Memory>;

    /// How new processes of a program answer some checks.
    fn sample(&mut self, checks: &[BehaviourCheck]) -> Result<Sample>;
}

pub struct TypedWorker<G: Game> {
    catalogue: Arc<Catalogue<G>>,
    recipes: Recipes,
    /// The latest players are in `solo` or in `shared`, never in both.
    solo: Option<SoloPairing<G>>,
    shared: Option<SharedPairings<G>>,
    /// The other lists of the latest audit, with its terms, for as long as `solo` is its pairing.
    others: Option<(Id, Vec<VariantSet<G>>)>,
    rules: Option<Arc<Settings>>,
    idle: Idle,
}

impl<G: Game> TypedWorker<G> {
    pub fn new(catalogue: Arc<Catalogue<G>>, recipes: Recipes) -> Self {
        let (solo, shared, others, rules, idle) = Default::default();
        Self { catalogue, recipes, solo, shared, others, rules, idle }
    }

    fn seat_solo(&mut self, pairing: &Pairing) -> Result<&mut SoloPairing<G>> {
        if let Some(seated) = self.solo.take_if(|seated| seated.pairing.key == pairing.key) {
            // Either player may have been named first.
            return Ok(self.solo.insert(SoloPairing { pairing: pairing.clone(), ..seated }));
        }
        let [one, other] = &pairing.sides;
        let (game, lists) =
            self.build(&pairing.rules, |builder| Ok([builder.list(one)?, builder.list(other)?]))?;
        let has_program = self.recipes.has_program(one) || self.recipes.has_program(other);
        Ok(self.solo.insert(SoloPairing { pairing: pairing.clone(), game, lists, has_program }))
    }

    /// Seats some lists in place of the pairing's first player.
    fn seat_shared(
        &mut self,
        pairing: &Pairing,
        lists: &[&Player],
    ) -> Result<&mut SharedPairings<G>> {
        let opponent = &**pairing.opponent();
        let ids: Vec<_> = lists.iter().copied().chain([opponent]).map(Player::id).collect();
        let has_its_rules = self.rules.as_ref() == Some(&pairing.rules);
        if let Some(seated) = self.shared.take_if(|seated| has_its_rules && seated.ids == ids) {
            return Ok(self.shared.insert(seated));
        }
        let (game, sets) = self.build(&pairing.rules, |builder| {
            Ok([builder.variant_set(lists)?, builder.variant_set(&vec![opponent; lists.len()])?])
        })?;
        Ok(self.shared.insert(SharedPairings { ids, game, sets }))
    }

    /// Builds the next players. Steps and processes that the last ones also had are kept, so that a
    /// bot isn't restarted for each opponent; all others are dropped, so that few are alive at once.
    fn build<T>(
        &mut self,
        rules: &Arc<Settings>,
        players: impl FnOnce(&mut Builder<'_, G>) -> Result<T, String>,
    ) -> Result<(G, T)> {
        if self.rules.as_ref() != Some(rules) {
            // A bot may have set itself up for the rules of its first request.
            self.clear();
        }
        (self.rules, self.others) = (Some(rules.clone()), None);
        let game = G::new(rules).map_err(Error::Input)?;
        let mut builder = Builder::new(&self.recipes, &self.catalogue, &game);
        builder.idle = self.idle.clone();
        builder.spare.extend(self.solo.take().into_iter().flat_map(SoloPairing::into_steps));
        builder.spare.extend(self.shared.take().into_iter().flat_map(SharedPairings::into_steps));
        let built = players(&mut builder).map_err(Error::Input)?;
        drop(builder);
        self.idle.dismiss_all();
        Ok((game, built))
    }

    fn inspect<T>(
        &mut self,
        pairing: &Pairing,
        look: impl FnOnce(&mut Inspector<'_, G>) -> Result<T>,
    ) -> Result<T> {
        let (game, (bot, opponent)) = self.build(&pairing.rules, |builder| {
            Ok((builder.bot(pairing.player())?, builder.list(pairing.opponent())?))
        })?;
        look(&mut Inspector { game: &game, bot, opponent })
    }

    fn clear(&mut self) {
        (self.solo, self.shared, self.others) = (None, None, None);
        self.idle.dismiss_all();
    }
}

impl<G: Game> Worker for TypedWorker<G> {
    fn play(&mut self, pairing: &Pairing, seed: u64, pairs: Range<u64>) -> Result<Played> {
        if self.recipes.take_many_at_once(&pairing.sides) {
            return Ok(self.play_shared(&[pairing], seed, pairs)?.0.remove(0));
        }
        if pairing.is_measured {
            let catalogue = self.catalogue.clone();
            return self.seat_solo(pairing)?.measure(&catalogue, seed, pairs);
        }
        self.seat_solo(pairing)?.play(seed, pairs)
    }

    fn play_shared(
        &mut self,
        pairings: &[&Pairing],
        seed: u64,
        pairs: Range<u64>,
    ) -> Result<(Vec<Played>, Sharing)> {
        let lists: Vec<_> = pairings.iter().map(|pairing| &**pairing.player()).collect();
        let catalogue = self.catalogue.clone();
        self.seat_shared(pairings[0], &lists)?.play(pairings, &catalogue, seed, pairs)
    }

    fn record(&mut self, pairing: &Pairing, seed: u64, game: u64) -> Result<(Played, String)> {
        let catalogue = self.catalogue.clone();
        self.seat_solo(pairing)?.record(&catalogue, seed, game)
    }

    fn needed_branches(&mut self, trial: &BranchTrial) -> Result<u64> {
        let known = mask(trial.pairing.player().branches(), |branch| branch.is_needed);
        let wire = self.catalogue.wire.expect("a game that programs play has a protocol");
        self.inspect(&trial.pairing, |inspector| inspector.needed(trial, known, wire))
    }

    fn probe(&mut self, probes: &[&Probe]) -> Result<Vec<Changes>> {
        let first @ Probe { pairing, .. } = probes[0];
        match first.kind {
            ProbeKind::Changes => {}
            ProbeKind::Branches => return self.inspect(pairing, |it| Ok(vec![it.count(first)?])),
            ProbeKind::Repeats | ProbeKind::Moves => {
                return Ok(vec![self.seat_solo(pairing)?.compare_games(first)?]);
            }
        }
        let others = probes.iter().map(|probe| &*probe.other);
        let lists: Vec<_> = [&**pairing.player()].into_iter().chain(others).collect();
        let catalogue = self.catalogue.clone();
        let SharedPairings { game, sets, .. } = self.seat_shared(pairing, &lists)?;
        probing::changes(game, &catalogue, sets, probes)
    }

    fn audit(&mut self, audit: &Audit, block: usize) -> Result<(Played, Losses)> {
        self.seat_solo(&audit.pairing)?;
        let Self { catalogue, recipes, solo, others, .. } = self;
        let solo = solo.as_mut().expect("it has just been seated");
        let sets = match others {
            Some((terms, sets)) if *terms == audit.terms => sets,
            stale => {
                let mut builder = Builder::new(recipes, catalogue, &solo.game);
                let set = |others: &[Arc<Player>]| {
                    let lists = [audit.pairing.player()].into_iter().chain(others);
                    builder.variant_set(&lists.map(|list| &**list).collect::<Vec<_>>())
                };
                let sets: Result<_, _> = audit.others.chunks(OTHERS_A_SET).map(set).collect();
                &mut stale.insert((audit.terms, sets.map_err(Error::Input)?)).1
            }
        };
        auditing::losses(catalogue, solo, sets, audit, block)
    }

    fn audit_record(&mut self, rules: &Settings, seed: u64, game: &Recorded) -> Result<Losses> {
        auditing::losses_in_record(&self.catalogue, rules, seed, game)
    }

    fn memory(&mut self, check: &MemoryCheck) -> Result<Memory> {
        self.clear();
        let game = G::new(&check.rules).map_err(Error::Input)?;
        let start =
            || self.recipes.build(&self.catalogue, &game, &check.player).map_err(Error::Input);
        memory::check(&game, check, start)
    }

    fn sample(&mut self, checks: &[BehaviourCheck]) -> Result<Sample> {
        // A process that is running may be of an earlier edition, or remember its games.
        self.clear();
        let mut sample = Sample::default();
        let by_rules = checks.chunk_by(|one, other| one.rules == other.rules);
        for checks in by_rules.flat_map(|same| same.chunks(Members::LIMIT)) {
            let game = G::new(&checks[0].rules).map_err(Error::Input)?;
            let lists: Vec<_> = checks.iter().map(|check| &*check.list).collect();
            let mut builder = Builder::new(&self.recipes, &self.catalogue, &game);
            builder.asks_in_series = true;
            let mut set = builder.variant_set(&lists).map_err(Error::Input)?;
            sample.widen(behaviour::take(&game, &mut set, checks)?);
        }
        Ok(sample)
    }
}
