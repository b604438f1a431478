//! Reading each tactic's effect from the games of an ablation.

use std::sync::Arc;

use itertools::Itertools;

use super::contrasts::{Contrast, Term};
use super::found::{Effect, Effects, Untested, Verdict};
use super::method::Method;
use super::venue::Venue;
use super::{Ablation, interactions};
use crate::player::{Player, StepKind};
use crate::stats::{self, Difference, Groups, LEVEL, Matchup, Metric, Spread};
use crate::studies::common::{Failure, Results};

impl Ablation {
    pub fn effects(&self, results: &Results) -> Effects {
        let (contrasts, venues, all_lists) =
            (self.contrasts(), self.venues(&results.setup), self.lists());
        let (mut effects, mut untested, mut lists) = (Vec::new(), Vec::new(), Vec::new());
        for venue in &venues {
            for contrast @ Contrast { method, tactic, .. } in &contrasts {
                match contrast.failure(venue, results) {
                    Some(failure) => {
                        let (venue, tactic) = (venue.clone(), tactic.clone());
                        untested.push(Untested { venue, method: *method, tactic, failure })
                    }
                    None => effects.push(self.effect(contrast, venue, results)),
                }
            }
            let pairings = all_lists.iter().map(|list| venue.pairing(list));
            let played = pairings.filter(|pairing| results.failure_in_trial(pairing).is_none());
            lists.extend(played.map(|pairing| (venue.clone(), results.matchup(&pairing))));
        }
        let p_values = effects.iter().map(|effect| effect.difference.p_value).collect_vec();
        let tests = effects.len();
        for (effect, p_adjusted) in effects.iter_mut().zip(stats::holm(&p_values)) {
            effect.p_adjusted = p_adjusted;
            effect.verdict = verdict(effect, tests);
        }
        let probe = self.branch_probe(&results.setup, results.probe_pairs);
        Effects {
            plan: self.clone(),
            interactions: self.interactions(&venues, results),
            situations: self.situations(&venues, results),
            gaps: interactions::gaps(&effects),
            best: venues
                .iter()
                .filter_map(|venue| self.best_lists(venue, &contrasts, results))
                .collect(),
            effects,
            untested,
            lists,
            branch_counts: probe.map(|probe| results.branch_counts(&probe)),
        }
    }

    /// Every list that the ablation compares, once.
    pub fn lists(&self) -> Vec<Arc<Player>> {
        let pairs = self.pairs_of_tactics().into_iter().map(|(_, contrast)| contrast);
        let switches = self.switches().into_iter().map(|(_, contrast)| contrast);
        let terms =
            self.contrasts().into_iter().chain(pairs).chain(switches).flat_map(|it| it.terms);
        let lists = terms.flat_map(|term| [term.with, term.without]);
        lists.unique_by(|list| (list.name.clone(), list.id())).collect()
    }

    /// One effect, before the study's tests are taken together.
    fn effect(&self, contrast: &Contrast, venue: &Venue, results: &Results) -> Effect {
        let matchup = |list| results.matchup(&venue.pairing(list));
        let metric = &self.metric;
        let side = |list: fn(&Term) -> &Arc<Player>| {
            Blend(contrast.terms.iter().map(|term| (term.weight, matchup(list(term)))).collect())
        };
        let (with, without) = (side(|term| &term.with), side(|term| &term.without));
        let (with_groups, without_groups) = (with.groups(metric), without.groups(metric));
        let groups = with_groups.minus(&without_groups);
        let term = |(with, without): (&(f64, Matchup), &(f64, Matchup))| {
            (with.0, metric.groups(&with.1).minus(&metric.groups(&without.1)))
        };
        let terms: Vec<_> = with.0.iter().zip(&without.0).map(term).collect();
        let by_seed: Vec<_> =
            with.by_seed(metric).into_iter().zip(without.by_seed(metric)).collect();
        let seed_effects: Vec<_> = by_seed.iter().map(|(with, without)| with - without).collect();
        let is_one_difference = !matches!(contrast.method, Method::Shapley | Method::Changes);
        Effect {
            player: self.player.name.clone(),
            venue: venue.clone(),
            method: contrast.method,
            tactic: contrast.tactic.clone(),
            moved: contrast.moved.clone().map(|words| [words, contrast.probed[1].list()]),
            games: results.setup.games_a_pairing(),
            rate_with: with_groups.mean(),
            rate_without: without_groups.mean(),
            difference: Groups::blended_difference(&terms, &contrast.sampling),
            p_adjusted: 1.0,
            verdict: match self.is_of_whole_program(contrast, &matchup(&contrast.probed[0])) {
                true => Verdict::WholeProgram,
                false => Verdict::UNSETTLED,
            },
            changes: results.changes(&venue.probe(results.probe_pairs, &contrast.probed)),
            left_to_luck: contrast.left_to_luck(venue, results),
            pairing_gain: Groups::pairing_gain(&with_groups, &without_groups)
                .filter(|_| is_one_difference),
            spread: Spread::of(&seed_effects, &groups),
            by_seed,
            groups,
        }
    }

    /// Whether the step that is tested is all of the player, or a program that leaves nothing to the
    /// steps after it. `with` is the games of a list that has the step.
    fn is_of_whole_program(&self, contrast: &Contrast, with: &Matchup) -> bool {
        let Contrast { method, tactic, .. } = contrast;
        if !method.is_of_each_tactic() {
            return false;
        }
        let is_tie_break = *method != Method::AddOne
            && self.player.steps.last().is_some_and(|last| last.label == *tactic);
        let found =
            with.player.asked().iter().zip(with.counts()).find(|(it, _)| it.label == *tactic);
        let takes_over = found.is_some_and(|(step, counts)| {
            step.kind == StepKind::Program
                && counts.consulted > 0
                && counts.decided == counts.consulted
        });
        self.player.is_opaque() || takes_over && !is_tie_break
    }
}

impl Contrast {
    /// The share of choices that luck makes without the tactic, if that is far more than with it.
    pub(super) fn left_to_luck(&self, venue: &Venue, results: &Results) -> Option<f64> {
        const FAR_MORE: f64 = 0.25;
        let [Term { with, without, .. }] = &self.terms[..] else { return None };
        let [with, without] =
            [with, without].map(|list| results.matchup(&venue.pairing(list)).share_by_luck());
        (self.method.is_of_each_tactic() && without - with >= FAR_MORE).then_some(without)
    }

    /// Finds a list that fails, a long one if there are several. A variant is a whole player and
    /// answers for its own forfeits, so only its trial can rule it out.
    pub(super) fn failure(&self, venue: &Venue, results: &Results) -> Option<Failure> {
        self.terms.iter().rev().find_map(|term| {
            let [with, without] = [&term.with, &term.without].map(|list| venue.pairing(list));
            match self.method {
                Method::Variant => {
                    [with, without].iter().find_map(|it| results.failure_in_trial(it))
                }
                _ => results.failure(&with, &without).or_else(|| results.failure(&without, &with)),
            }
        })
    }
}

fn verdict(effect: &Effect, tests: usize) -> Verdict {
    let value = effect.difference.estimate.value;
    if effect.verdict == Verdict::WholeProgram {
        return effect.verdict;
    }
    if effect.groups.has_repeats() {
        return Verdict::Repeated;
    }
    if effect.p_adjusted < LEVEL {
        return Verdict::of_clear(value, &effect.venue.metric);
    }
    if effect.venue.shows_moves() && effect.changes.changed == 0 && effect.groups.is_all_zero() {
        return Verdict::NeverChangedAMove;
    }
    let Difference { se, sampling_se, .. } = effect.difference;
    let (games, fixed_se) = (effect.games, sampling_se.unwrap_or(0.0));
    Verdict::Unsettled {
        games_to_settle: se
            .and_then(|se| stats::games_to_settle(games, value, se, fixed_se, tests)),
        games_to_decide: se
            .filter(|_| effect.venue.metric.is_rate())
            .and_then(|se| stats::games_to_decide(games, se, fixed_se, tests)),
    }
}

/// A weighted mean of matchups on the same deals.
struct Blend(Vec<(f64, Matchup)>);

impl Blend {
    fn groups(&self, metric: &Metric) -> Groups {
        Groups::weighted_sum(
            self.0.iter().map(|(weight, matchup)| (*weight, metric.groups(matchup))),
        )
    }

    fn by_seed(&self, metric: &Metric) -> Vec<f64> {
        let mut blend = Vec::new();
        for (weight, matchup) in &self.0 {
            let means = metric.by_seed(matchup);
            blend.resize(means.len(), 0.0);
            blend.iter_mut().zip(means).for_each(|(sum, mean)| *sum += weight * mean);
        }
        blend
    }
}
