//! One thread's games.

use std::ops::Range;
use std::sync::Arc;

use super::apart::Apart;
use super::auditing::{self, OTHERS_A_TEAM};
use super::played::Played;
use super::probing;
use super::reviewing::{self, Recorded};
use super::sample::{self, Quiz};
use super::together::{Sharing, Together};
use crate::base::error::{Error, Result};
use crate::base::id::Id;
use crate::engine::{Catalogue, Game, Settings};
use crate::plan::{Audit, Pairing, Probe};
use crate::player::{Builder, Members, Player, Recipes, VariantSet};
use crate::programs::Idle;
use crate::store::Sample;
use crate::store::losses::Losses;
use crate::store::tally::Changes;

/// Plays any pairing of one game. Once interrupted it returns no result, as tactics may have
/// given up early.
pub(crate) trait Worker: Send {
    fn play(&mut self, pairing: &Pairing, seed: u64, pairs: Range<u64>) -> Result<Played>;

    /// The same pairs of each of a family's pairings.
    fn play_together(
        &mut self,
        pairings: &[&Pairing],
        seed: u64,
        pairs: Range<u64>,
    ) -> Result<(Vec<Played>, Sharing)>;

    /// One game with its record. The pairing's first player sits in P1 in the even games.
    fn record(&mut self, pairing: &Pairing, seed: u64, game: u64) -> Result<(Played, String)>;

    /// What each of some probes of the same games finds.
    fn probe(&mut self, probes: &[&Probe]) -> Result<Vec<Changes>>;

    /// The games of an audit, and what the first player's moves lose in them.
    fn audit(&mut self, audit: &Audit) -> Result<(Played, Losses)>;

    fn audit_record(&mut self, rules: &Settings, seed: u64, game: &Recorded) -> Result<Losses>;

    /// How new processes of a program answer some quizzes.
    fn sample(&mut self, quizzes: &[Quiz]) -> Result<Sample>;
}

pub struct TypedWorker<G: Game> {
    catalogue: Arc<Catalogue<G>>,
    recipes: Recipes,
    /// The latest players, of whom there is at most one kind, and their rules.
    apart: Option<Apart<G>>,
    together: Option<Together<G>>,
    /// The other lists of the latest audit, with its terms, for as long as `apart` is its pairing.
    others: Option<(Id, Vec<VariantSet<G>>)>,
    rules: Option<Arc<Settings>>,
    idle: Idle,
}

impl<G: Game> TypedWorker<G> {
    pub fn new(catalogue: Arc<Catalogue<G>>, recipes: Recipes) -> Self {
        Self {
            catalogue,
            recipes,
            apart: None,
            together: None,
            others: None,
            rules: None,
            idle: Idle::default(),
        }
    }

    fn seat_apart(&mut self, pairing: &Pairing) -> Result<&mut Apart<G>> {
        if let Some(seated) = self.apart.take_if(|seated| seated.pairing.key == pairing.key) {
            // Either player may have been named first.
            return Ok(self.apart.insert(Apart { pairing: pairing.clone(), ..seated }));
        }
        let [one, other] = &pairing.sides;
        let (game, lists) =
            self.build(&pairing.rules, |builder| Ok([builder.list(one)?, builder.list(other)?]))?;
        let has_program = self.recipes.has_program(one) || self.recipes.has_program(other);
        Ok(self.apart.insert(Apart { pairing: pairing.clone(), game, lists, has_program }))
    }

    /// Seats some lists in place of the pairing's first player.
    fn seat_together(&mut self, pairing: &Pairing, lists: &[&Player]) -> Result<&mut Together<G>> {
        let opponent = &**pairing.opponent();
        let everyone = || lists.iter().copied().chain([opponent]);
        let ids: Vec<_> = everyone().map(Player::id).collect();
        let has_its_rules = self.rules.as_ref() == Some(&pairing.rules);
        if let Some(seated) = self.together.take_if(|seated| has_its_rules && seated.ids == ids) {
            return Ok(self.together.insert(seated));
        }
        let (game, teams) = self.build(&pairing.rules, |builder| {
            Ok([builder.team(lists)?, builder.team(&vec![opponent; lists.len()])?])
        })?;
        let mut programs = everyone().flat_map(|player| self.recipes.programs(player));
        let is_in_order = programs.any(|program| program.takes_turns_in_order());
        Ok(self.together.insert(Together { ids, game, teams, is_in_order }))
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
        builder.spare.extend(self.apart.take().into_iter().flat_map(Apart::into_steps));
        builder.spare.extend(self.together.take().into_iter().flat_map(Together::into_steps));
        let built = players(&mut builder).map_err(Error::Input)?;
        drop(builder);
        self.idle.dismiss_all();
        Ok((game, built))
    }

    fn clear(&mut self) {
        (self.apart, self.together, self.others) = (None, None, None);
        self.idle.dismiss_all();
    }
}

impl<G: Game> Worker for TypedWorker<G> {
    fn play(&mut self, pairing: &Pairing, seed: u64, pairs: Range<u64>) -> Result<Played> {
        if pairing.is_measured {
            let catalogue = self.catalogue.clone();
            return self.seat_apart(pairing)?.measure(&catalogue, seed, pairs);
        }
        if self.recipes.take_many_at_once(&pairing.sides) {
            return Ok(self.play_together(&[pairing], seed, pairs)?.0.remove(0));
        }
        self.seat_apart(pairing)?.play(seed, pairs)
    }

    fn play_together(
        &mut self,
        pairings: &[&Pairing],
        seed: u64,
        pairs: Range<u64>,
    ) -> Result<(Vec<Played>, Sharing)> {
        let lists: Vec<_> = pairings.iter().map(|pairing| &**pairing.player()).collect();
        let fork = self.catalogue.fork;
        self.seat_together(pairings[0], &lists)?.play(pairings, fork, seed, pairs)
    }

    fn record(&mut self, pairing: &Pairing, seed: u64, game: u64) -> Result<(Played, String)> {
        let catalogue = self.catalogue.clone();
        self.seat_apart(pairing)?.record(&catalogue, seed, game)
    }

    fn probe(&mut self, probes: &[&Probe]) -> Result<Vec<Changes>> {
        let (pairing, others) = (&probes[0].pairing, probes.iter().map(|probe| &*probe.other));
        let lists: Vec<_> = [&**pairing.player()].into_iter().chain(others).collect();
        let catalogue = self.catalogue.clone();
        let Together { game, teams, .. } = self.seat_together(pairing, &lists)?;
        probing::changes(game, &catalogue, teams, probes)
    }

    fn audit(&mut self, audit: &Audit) -> Result<(Played, Losses)> {
        self.seat_apart(&audit.pairing)?;
        let Self { catalogue, recipes, apart, others, .. } = self;
        let apart = apart.as_mut().expect("it has just been seated");
        let teams = match others {
            Some((terms, teams)) if *terms == audit.terms => teams,
            stale => {
                let mut builder = Builder::new(recipes, catalogue, &apart.game);
                let team = |others: &[Arc<Player>]| {
                    let lists = [audit.pairing.player()].into_iter().chain(others);
                    builder.team(&lists.map(|list| &**list).collect::<Vec<_>>())
                };
                let teams: Result<_, _> = audit.others.chunks(OTHERS_A_TEAM).map(team).collect();
                &mut stale.insert((audit.terms, teams.map_err(Error::Input)?)).1
            }
        };
        auditing::losses(catalogue, apart, teams, audit)
    }

    fn audit_record(&mut self, rules: &Settings, seed: u64, game: &Recorded) -> Result<Losses> {
        reviewing::losses_in_record(&self.catalogue, rules, seed, game)
    }

    fn sample(&mut self, quizzes: &[Quiz]) -> Result<Sample> {
        // A process that is running may be of an earlier edition, or remember its games.
        self.clear();
        let mut sample = Sample::default();
        let by_rules = quizzes.chunk_by(|one, other| one.rules == other.rules);
        for quizzes in by_rules.flat_map(|same| same.chunks(Members::LIMIT)) {
            let game = G::new(&quizzes[0].rules).map_err(Error::Input)?;
            let lists: Vec<_> = quizzes.iter().map(|quiz| &*quiz.list).collect();
            let team = Builder::new(&self.recipes, &self.catalogue, &game).team(&lists);
            sample.widen(sample::take(&game, &mut team.map_err(Error::Input)?, quizzes)?);
        }
        Ok(sample)
    }
}
