//! When a tactic matters: beside which other, in which situation, and under which rules.

use super::contrasts::Contrast;
use super::results::Results;
use super::site::Site;
use crate::findings::{Effect, Gap, InSituation, Interaction, Test, Tests, Verdict};
use crate::plan::{Ablation, Method, Probe, Situation};
use crate::stats::{self, Difference, Groups};

/// With more venues than this, each is compared only with the first.
const MOST_COMPARED: usize = 8;

/// One tactic in one situation.
pub struct Switch<'a> {
    pub contrast: Contrast,
    situation: &'a Situation,
}

impl Switch<'_> {
    pub fn probe(&self, site: &Site<'_>, pairs: u64) -> Probe {
        let condition = Some(self.situation.condition.clone());
        Probe { condition, ..site.probe(pairs, &self.contrast.probed) }
    }
}

impl Ablation {
    pub(super) fn switches(&self) -> Vec<Switch<'_>> {
        let mut switches = Vec::new();
        for situation in &self.by {
            for (step, list) in self.player.steps.iter().zip(&situation.lists) {
                let (whole, list) = (self.player.clone(), list.clone());
                let contrast = Contrast::simple(Method::LeaveOneOut, &step.label, whole, list);
                switches.push(Switch { contrast, situation });
            }
        }
        switches
    }

    pub(super) fn interactions(&self, sites: &[Site<'_>], results: &Results) -> Tests<Interaction> {
        let pairs = self.pairs_of_tactics();
        let tests = sites.iter().flat_map(|site| {
            pairs.iter().map(|(tactics, contrast)| {
                let difference = contrast.sum(site, results)?.difference_of_effects(None);
                Some((
                    Interaction { venue: site.venue.clone(), tactics: tactics.clone() },
                    difference,
                ))
            })
        });
        corrected(tests.collect())
    }

    pub(super) fn situations(&self, sites: &[Site<'_>], results: &Results) -> Tests<InSituation> {
        let switches = self.switches();
        let tests = sites.iter().flat_map(|site| {
            switches.iter().map(|switch| {
                let difference = switch.contrast.sum(site, results)?.difference();
                let found = InSituation {
                    venue: site.venue.clone(),
                    tactic: switch.contrast.tactic.clone(),
                    situation: switch.situation.name.clone(),
                    changes: results.changes(&switch.probe(site, results.probe_pairs)),
                };
                Some((found, difference))
            })
        });
        corrected(tests.collect())
    }
}

impl Contrast {
    /// Its terms' weighted sum; none if one of its lists fails.
    fn sum(&self, site: &Site<'_>, results: &Results) -> Option<Groups> {
        let groups = |list| results.matchup(&site.pairing(list)).groups();
        let terms =
            self.terms.iter().map(|it| (it.weight, groups(&it.with).minus(&groups(&it.without))));
        self.failure(site, results).is_none().then(|| Groups::weighted_sum(terms))
    }
}

/// How each effect differs between every two venues. They share their groups of pairs, so
/// whatever luck they have in common cancels.
pub fn gaps(effects: &[Effect]) -> Tests<Gap> {
    let mut alike: Vec<Vec<&Effect>> = Vec::new();
    for effect in effects.iter().filter(|effect| effect.verdict != Verdict::WholeProgram) {
        let is_same =
            |other: &Effect| (other.method, &other.tactic) == (effect.method, &effect.tactic);
        match alike.iter_mut().find(|same| is_same(same[0])) {
            Some(same) => same.push(effect),
            None => alike.push(vec![effect]),
        }
    }
    let mut tests = Vec::new();
    for same in alike {
        let bases = if same.len() > MOST_COMPARED { 1 } else { same.len() };
        for (place, base) in same.iter().enumerate().take(bases) {
            tests.extend(same[place + 1..].iter().map(|effect| Some(gap(effect, base))));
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
