//! When a tactic matters: beside which other, in which situation, and under which rules.

use super::contrasts::Contrast;
use super::found::{Effect, Gap, InSituation, Interaction, Test, Tests, Verdict};
use super::method::Method;
use super::venue::Venue;
use super::{Ablation, Situation};
use crate::base::groups::grouped;
use crate::runner::Probe;
use crate::stats::{self, Difference, Groups};
use crate::studies::common::Results;

/// With more opponents or sets of rules than this, each is compared only with the first.
const MOST_COMPARED: usize = 8;

impl Ablation {
    /// For each situation and tactic, the whole list beside the one that does without it there.
    pub(super) fn switches(&self) -> Vec<(&Situation, Contrast)> {
        let mut switches = Vec::new();
        for situation in &self.by {
            for (step, list) in self.player.steps.iter().zip(&situation.lists) {
                let (whole, list) = (self.player.clone(), list.clone());
                let contrast = Contrast::simple(Method::LeaveOneOut, &step.label, whole, list);
                switches.push((situation, contrast));
            }
        }
        switches
    }

    /// A sample of the whole list's games, to see how often a situation holds.
    pub(super) fn frequency(&self, situation: &Situation, venue: &Venue, pairs: u64) -> Probe {
        let itself = [self.player.clone(), self.player.clone()];
        Probe { condition: Some(situation.condition.clone()), ..venue.probe(pairs, &itself) }
    }

    pub(super) fn interactions(&self, venues: &[Venue], results: &Results) -> Tests<Interaction> {
        let pairs = self.pairs_of_tactics();
        let tests = venues.iter().flat_map(|venue| {
            pairs.iter().map(|(tactics, contrast)| {
                let difference = contrast.sum(venue, results)?.difference_of_effects(None);
                // The first list lacks the first tactic, and the second the other.
                let lacking = [&contrast.terms[0].without, &contrast.terms[1].with];
                let whole = venue.groups(&self.player, results);
                let worths = lacking.map(|list| {
                    self.metric.merit(&whole.minus(&venue.groups(list, results))).difference()
                });
                let harmful = (0..2).filter(|&it| worths[it].estimate.high < 0.0);
                let in_the_way = harmful
                    .min_by(|&a, &b| worths[a].estimate.value.total_cmp(&worths[b].estimate.value));
                Some((
                    Interaction { venue: venue.clone(), tactics: tactics.clone(), in_the_way },
                    difference,
                ))
            })
        });
        corrected(tests.collect())
    }

    pub(super) fn situations(&self, venues: &[Venue], results: &Results) -> Tests<InSituation> {
        let switches = self.switches();
        let tests = venues.iter().flat_map(|venue| {
            switches.iter().map(|(situation, contrast)| {
                let difference = contrast.sum(venue, results)?.difference();
                let probe = self.frequency(situation, venue, results.probe_pairs);
                let found = InSituation {
                    venue: venue.clone(),
                    tactic: contrast.tactic.clone(),
                    situation: situation.name.clone(),
                    left_to_luck: contrast.left_to_luck(venue, results),
                    share_of_turns: results.share_holding(&probe),
                };
                Some((found, difference))
            })
        });
        corrected(tests.collect())
    }
}

impl Contrast {
    /// The weighted sum of the terms. There is none if one of the lists fails.
    fn sum(&self, venue: &Venue, results: &Results) -> Option<Groups> {
        let groups = |list| venue.groups(list, results);
        let terms =
            self.terms.iter().map(|it| (it.weight, groups(&it.with).minus(&groups(&it.without))));
        self.failure(venue, results).is_none().then(|| Groups::weighted_sum(terms))
    }
}

/// How each effect differs between two opponents under the same rules, and between two sets of rules
/// with the same opponent. They share their groups of pairs, so any luck in common cancels.
pub fn gaps(effects: &[Effect]) -> Tests<Gap> {
    let tested = || effects.iter().filter(|effect| effect.verdict != Verdict::WholeProgram);
    let by_rules = grouped(tested(), |it| (it.method.name(), &it.tactic, &it.venue.opponent));
    let by_opponent = grouped(tested(), |it| (it.method.name(), &it.tactic, &it.venue.rules));
    let mut tests = Vec::new();
    for same in by_rules.into_iter().chain(by_opponent) {
        let bases = if same.len() > MOST_COMPARED { 1 } else { same.len() };
        for (index, base) in same.iter().enumerate().take(bases) {
            tests.extend(same[index + 1..].iter().map(|effect| Some(gap(effect, base))));
        }
    }
    corrected(tests)
}

fn gap(effect: &Effect, base: &Effect) -> (Gap, Difference) {
    let errors = effect.difference.sampling_se.zip(base.difference.sampling_se);
    let sampling_se = errors.map(|(one, other)| libm::hypot(one, other));
    let venues = [effect.venue.clone(), base.venue.clone()];
    let gap = Gap { method: effect.method, tactic: effect.tactic.clone(), venues };
    (gap, effect.groups.minus(&base.groups).difference_of_effects(sampling_se))
}

fn corrected<T>(tests: Vec<Option<(T, Difference)>>) -> Tests<T> {
    let failing = tests.iter().filter(|test| test.is_none()).count();
    let p_values: Vec<_> =
        tests.iter().flatten().map(|(_, difference)| difference.p_value).collect();
    let all = tests.into_iter().flatten().zip(stats::holm(&p_values));
    let all = all.map(|((of, difference), p_adjusted)| Test { of, difference, p_adjusted });
    Tests { all: all.collect(), failing }
}
