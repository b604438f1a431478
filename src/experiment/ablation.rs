//! Reading each tactic's effect from the games of an ablation.

use std::collections::HashSet;
use std::sync::Arc;

use super::contrasts::{Contrast, Term};
use super::results::Results;
use super::study::Fixed;
use crate::findings::{Effect, Effects, Failure, Finding, Matchup, Spread, Untested, Verdict};
use crate::plan::{Ablation, Method, Pairing, Probe, Setup};
use crate::player::{Nature, Player};
use crate::stats::{self, Groups, LEVEL};

impl Fixed for Ablation {
    fn pairings(&self, setup: &Setup) -> Vec<Pairing> {
        let contrasts = self.contrasts();
        let mut seen = HashSet::new();
        let lists = contrasts
            .iter()
            .flat_map(|contrast| &contrast.terms)
            .flat_map(|term| [&term.with, &term.without]);
        let lists: Vec<_> = lists.filter(|list| seen.insert((&list.name, list.id()))).collect();
        let against = |opponent| lists.iter().map(move |list| Pairing::new(setup, list, opponent));
        self.against.iter().flat_map(against).collect()
    }

    fn probes(&self, setup: &Setup, pairs: u64) -> Vec<Probe> {
        let contrasts = self.contrasts();
        let against =
            |opponent| contrasts.iter().map(move |contrast| contrast.probe(setup, pairs, opponent));
        self.against.iter().flat_map(against).collect()
    }

    fn finding(&self, setup: &Setup, results: &Results) -> Finding {
        let contrasts = self.contrasts();
        let (mut effects, mut untested) = (Vec::new(), Vec::new());
        for opponent in &self.against {
            for contrast @ Contrast { method, tactic, .. } in &contrasts {
                match contrast.failure(opponent, setup, results) {
                    Some(failure) => {
                        untested.push(Untested { method: *method, tactic: tactic.clone(), failure })
                    }
                    None => effects.push(self.effect(contrast, opponent, setup, results)),
                }
            }
        }
        let adjusted = stats::holm(
            &effects.iter().map(|effect| effect.difference.p_value).collect::<Vec<_>>(),
        );
        let tests = effects.len();
        for (effect, p_adjusted) in effects.iter_mut().zip(adjusted) {
            effect.p_adjusted = p_adjusted;
            effect.verdict = verdict(effect, tests);
        }
        Finding::Ablation(Effects { plan: self.clone(), effects, untested })
    }
}

impl Ablation {
    /// One effect, before the study's tests are taken together.
    fn effect(
        &self,
        contrast: &Contrast,
        opponent: &Arc<Player>,
        setup: &Setup,
        results: &Results,
    ) -> Effect {
        let matchup = |list| results.matchup(&Pairing::new(setup, list, opponent));
        let side = |list: fn(&Term) -> &Arc<Player>| {
            Blend(contrast.terms.iter().map(|term| (term.weight, matchup(list(term)))).collect())
        };
        let (with, without) = (side(|term| &term.with), side(|term| &term.without));
        let (with_groups, without_groups) = (with.groups(), without.groups());
        let groups = with_groups.minus(&without_groups);
        let term = |(with, without): (&(f64, Matchup), &(f64, Matchup))| {
            (with.0, with.1.groups().minus(&without.1.groups()))
        };
        let terms: Vec<_> = with.0.iter().zip(&without.0).map(term).collect();
        let by_seed: Vec<_> = with.by_seed().into_iter().zip(without.by_seed()).collect();
        let seed_effects: Vec<_> = by_seed.iter().map(|(with, without)| with - without).collect();
        let is_one_difference = contrast.method != Method::Shapley;
        Effect {
            player: self.player.name.clone(),
            opponent: opponent.name.clone(),
            method: contrast.method,
            tactic: contrast.tactic.clone(),
            games: setup.games_a_pairing(),
            rate_with: with_groups.mean(),
            rate_without: without_groups.mean(),
            difference: Groups::blended_difference(&terms, &contrast.sampling),
            p_adjusted: 1.0,
            verdict: match self.is_of_whole_program(contrast, &matchup(&contrast.probed[0])) {
                true => Verdict::WholeProgram,
                false => Verdict::Unsettled { games_to_settle: None },
            },
            changes: results.changes(&contrast.probe(setup, results.probe_pairs, opponent)),
            pairing_gain: Groups::pairing_gain(&with_groups, &without_groups)
                .filter(|_| is_one_difference),
            spread: Spread::of(&seed_effects, &groups),
            by_seed,
            groups,
        }
    }

    /// Whether the step that is tested is all of the player, or a program that leaves nothing to the
    /// steps after it. `with` is the games of a list that has the step.
    fn is_of_whole_program(
        &self,
        Contrast { method, tactic, .. }: &Contrast,
        with: &Matchup,
    ) -> bool {
        if matches!(method, Method::Order | Method::Variant) {
            return false;
        }
        let is_tie_break = *method != Method::AddOne
            && self.player.steps.last().is_some_and(|last| last.label == *tactic);
        let found =
            with.player.asked().iter().zip(with.counts()).find(|(it, _)| it.label == *tactic);
        let takes_over = found.is_some_and(|(step, counts)| {
            step.nature == Nature::Program
                && counts.consulted > 0
                && counts.decided == counts.consulted
        });
        self.player.is_opaque() || takes_over && !is_tie_break
    }
}

impl Contrast {
    /// One of its lists that fails, a long one if there are several. Whole players answer for their own forfeits.
    fn failure(&self, opponent: &Arc<Player>, setup: &Setup, results: &Results) -> Option<Failure> {
        self.terms.iter().rev().filter(|_| self.method != Method::Variant).find_map(|term| {
            let [with, without] =
                [&term.with, &term.without].map(|it| Pairing::new(setup, it, opponent));
            results.failure(&with, &without).or_else(|| results.failure(&without, &with))
        })
    }

    fn probe(&self, setup: &Setup, pairs: u64, opponent: &Arc<Player>) -> Probe {
        Probe::new(setup, pairs, &self.probed[0], self.probed[1].clone(), opponent)
    }
}

fn verdict(effect: &Effect, tests: usize) -> Verdict {
    let value = effect.difference.estimate.value;
    if effect.verdict == Verdict::WholeProgram {
        return effect.verdict;
    }
    if effect.p_adjusted < LEVEL {
        return if value > 0.0 { Verdict::Helps } else { Verdict::Hurts };
    }
    if effect.changes.changed == 0 && effect.groups.is_all_zero() {
        return Verdict::NeverChangedAMove;
    }
    let games = |se| {
        stats::games_to_settle(
            effect.games,
            value,
            se,
            effect.difference.sampling_se.unwrap_or(0.0),
            tests,
        )
    };
    Verdict::Unsettled { games_to_settle: effect.difference.se.and_then(games) }
}

/// A weighted mean of matchups on the same deals.
struct Blend(Vec<(f64, Matchup)>);

impl Blend {
    fn groups(&self) -> Groups {
        Groups::weighted_sum(self.0.iter().map(|(weight, matchup)| (*weight, matchup.groups())))
    }

    fn by_seed(&self) -> Vec<f64> {
        let mut rates = Vec::new();
        for (weight, matchup) in &self.0 {
            rates.resize(matchup.by_seed().count(), 0.0);
            let each = rates.iter_mut().zip(matchup.by_seed());
            each.for_each(|(rate, score)| *rate += weight * score.rate().unwrap_or(0.0));
        }
        rates
    }
}
