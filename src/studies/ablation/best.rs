//! Which list to use. A Shapley study has played the subsets, so it can name the best.
//!
//! The best of many owes something to luck, so the lists that it names are measured again.

use std::sync::Arc;

use itertools::Itertools;

use super::Ablation;
use super::contrasts::Contrast;
use super::method::Method;
use super::venue::Venue;
use crate::player::Player;
use crate::runner::Pairing;
use crate::stats::{Groups, Matchup, best_and_shortest};
use crate::studies::common::Results;

/// A list that is this surely below the best on one shard's share won't be named from all the games.
const HOPELESS: f64 = 1e-6;

pub struct BestLists {
    pub venue: Venue,
    /// How many lists they were chosen from.
    pub among: usize,
    pub best: Chosen,
    /// The shortest list that isn't shown to be worse. It may be the best itself.
    pub shortest: Chosen,
    /// The whole list on the fresh deals.
    pub whole: Option<Matchup>,
}

pub struct Chosen {
    pub list: Arc<Player>,
    /// Its mean in the games that it was chosen for.
    pub first_mean: f64,
    /// Its games on fresh deals. A folder of an earlier release has none.
    pub again: Option<Matchup>,
}

impl Ablation {
    pub(super) fn to_measure_again(&self, results: &Results) -> Vec<Pairing> {
        let (contrasts, mut pairings) = (self.contrasts(), Vec::new());
        for venue in self.venues(&results.setup) {
            let (lists, merits) = self.candidates(&venue, &contrasts, results);
            let Some(chosen @ [best, _]) = best_and_shortest(&merits) else { continue };
            // A shard can't know which will be named, so it plays its share of all that may be.
            let is_hopeful = |index: usize| {
                merits[best].1.change_since(&merits[index].1).difference().p_value > HOPELESS
            };
            let wanted = (0..lists.len()).filter(|&index| {
                chosen.contains(&index) || results.shard.is_some() && is_hopeful(index)
            });
            let wanted = wanted.map(|index| &lists[index]).chain([&self.player]);
            pairings.extend(
                wanted
                    .map(|list| venue.pairing(list))
                    .filter(|it| results.failure_in_trial(it).is_none()),
            );
        }
        pairings
    }

    pub(super) fn best_lists(
        &self,
        venue: &Venue,
        contrasts: &[Contrast],
        results: &Results,
    ) -> Option<BestLists> {
        let (lists, merits) = self.candidates(venue, contrasts, results);
        let again = |list| results.matchup_again(&venue.pairing(list));
        let [best, shortest] = best_and_shortest(&merits)?.map(|index| Chosen {
            list: lists[index].clone(),
            first_mean: self.metric.sign() * merits[index].1.mean(),
            again: again(&lists[index]),
        });
        Some(BestLists {
            venue: venue.clone(),
            among: lists.len(),
            best,
            shortest,
            whole: again(&self.player),
        })
    }

    /// The lists to choose from, and each one's length and games. There are none if no list is
    /// better than another, or if some of the games are only repeats.
    fn candidates(
        &self,
        venue: &Venue,
        contrasts: &[Contrast],
        results: &Results,
    ) -> (Vec<Arc<Player>>, Vec<(usize, Groups)>) {
        let terms =
            contrasts.iter().filter(|it| it.method == Method::Shapley).flat_map(|it| &it.terms);
        let (lists, whole) =
            (terms.flat_map(|term| [&term.with, &term.without]), venue.pairing(&self.player));
        // On a shard's few games a list may seem to fail that doesn't on all of them.
        let is_sound = |list: &&Arc<Player>| match results.shard {
            Some(_) => results.failure_in_trial(&venue.pairing(list)).is_none(),
            None => results.failure(&venue.pairing(list), &whole).is_none(),
        };
        let lists =
            lists.unique_by(|list| Arc::as_ptr(list)).filter(is_sound).cloned().collect_vec();
        let merit = |list: &Arc<Player>| {
            (list.steps.len(), self.metric.merit(&venue.groups(list, results)))
        };
        let merits = lists.iter().map(merit).collect_vec();
        let has_repeats = results.shard.is_none() && merits.iter().any(|(_, it)| it.has_repeats());
        match self.metric.better() {
            Some(_) if !self.player.is_opaque() && !has_repeats => (lists, merits),
            _ => Default::default(),
        }
    }
}
