//! Searching a pool of tactics for the best list.
//!
//! It is a local search from the empty list or from a player's. Each round races the leader against
//! every list one edit away, on deals that no earlier round saw, dropping the worse half at each stage.

use std::collections::HashSet;
use std::sync::Arc;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::Optimise;
use crate::base::error::Result;
use crate::base::id::Id;
use crate::engine::Setup;
use crate::player::{Edit, Player};
use crate::runner::Runner;
use crate::stats::Groups;
use crate::store::tally::Totals;
use crate::studies::common::Evaluator;

/// A list as long as the leader, or longer, must beat it by this many standard errors.
const CONVINCING: f64 = 2.0;

/// A list of tactics, by their indices in the pool.
type List = Vec<usize>;

struct Entrant {
    list: List,
    /// Its games so far, turned so that more is better.
    groups: Groups,
}

struct Races<'a> {
    study: &'a Optimise,
    evaluator: Evaluator<'a>,
    games: u64,
    tried: HashSet<List>,
    failing: HashSet<List>,
}

/// The winner of a search, and how it was found.
#[derive(Serialize, Deserialize)]
pub struct Searched {
    pub best: List,
    /// The list that led after each round.
    pub rounds: Vec<SearchRound>,
    pub lists_tried: usize,
    /// The lists that were left out of the races, as they kept forfeiting.
    #[serde(default)]
    pub lists_failing: usize,
    pub search_games: u64,
    /// Each opponent, and the winner's games against it on deals that the search never saw.
    pub confirmed: Vec<(Id, Arc<Totals>)>,
    /// The games of the list that it started from, on the same deals, if that is another and doesn't fail.
    #[serde(default)]
    pub start: Vec<Arc<Totals>>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct SearchRound {
    /// The leading list, as `Player::list` writes it.
    pub list: String,
    /// The win rate, or the measure, over all opponents. It runs high, because the list was chosen for it.
    pub win_rate: f64,
    /// The games that the search had used by then.
    pub games: u64,
}

impl Optimise {
    pub fn find_best(&self, setup: &Setup, runner: &mut Runner) -> Result<Searched> {
        let (opponents, teams) = (self.against.len() as u64, setup.seating.teams);
        let confirming_pairs =
            (self.budget / 5 / opponents).min(setup.games_a_pairing()).div_ceil(teams);
        let budget = self.budget.saturating_sub(teams * confirming_pairs * opponents);
        let mut search = Races {
            study: self,
            evaluator: Evaluator::new(&self.against, &self.metric, setup, runner),
            games: 0,
            tried: HashSet::new(),
            failing: HashSet::new(),
        };
        let (mut leader, mut rounds) = (self.start(), Vec::new());
        let (mut rounds_left, mut held) = (self.pool.len().min(8) as u64 + 2, false);
        while let Some(winner) = search.race(&leader, budget - search.games, rounds_left.max(2))? {
            let (list, win_rate) =
                (self.player("", &winner.list).list(), self.metric.sign() * winner.groups.mean());
            rounds.push(SearchRound { list, win_rate, games: search.games });
            if winner.list == leader && held {
                break;
            }
            // A leader that holds is challenged once more, with half of all that is left.
            held = winner.list == leader;
            rounds_left = if held { 0 } else { rounds_left.saturating_sub(1) };
            leader = winner.list;
        }
        let best = self.player("the best list of the search", &leader);
        let (lists_tried, lists_failing, search_games) =
            (search.tried.len(), search.failing.len(), search.games);
        // A folder of format 1 has its search replayed from the store, which has no games of the start.
        let has_start = leader != self.start() && search.evaluator.runner.can_play();
        let played = search.evaluator.play(&[best], 0..confirming_pairs)?.concat();
        let confirmed = played.into_iter().map(|it| (it.opponent.id(), it.totals)).collect();
        let start = has_start.then(|| self.player("the first list of the search", &self.start()));
        let played = search.evaluator.play_sound(start.as_slice(), 0..confirming_pairs)?;
        let start = played.into_iter().flatten().flatten().map(|it| it.totals).collect();
        Ok(Searched {
            best: leader,
            rounds,
            lists_tried,
            lists_failing,
            search_games,
            confirmed,
            start,
        })
    }

    pub fn player(&self, name: &str, list: &List) -> Arc<Player> {
        let steps = list.iter().map(|&index| self.pool[index].clone()).collect();
        Arc::new(match &self.player {
            Some(player) => player.with_steps(name, steps),
            None => Player::new(name, steps),
        })
    }

    /// The lists that are one edit from the leader. Branches can't be moved, so they stay in order.
    fn rivals(&self, leader: &List) -> Vec<List> {
        let mut lists = neighbours(leader, self.pool.len());
        lists.retain(|list| list.is_sorted() || !self.has_branches());
        lists
    }

    pub fn has_branches(&self) -> bool {
        self.player.as_ref().is_some_and(|player| player.has_branches())
    }

    /// As much of the player's list as is in the pool.
    pub fn start(&self) -> List {
        let steps = self.player.iter().flat_map(|player| &player.steps);
        steps.filter_map(|step| self.pool.iter().position(|it| it.id == step.id)).unique().collect()
    }
}

impl Races<'_> {
    /// The next leader, for about one of `shares` of the games left; none if those can't pay for it.
    fn race(&mut self, leader: &List, games_left: u64, shares: u64) -> Result<Option<Entrant>> {
        let fresh = |list| Entrant { list, groups: Groups::pooled([]) };
        let mut rivals: Vec<_> =
            self.sound(self.study.rivals(leader))?.into_iter().map(fresh).collect();
        let mut leader = fresh(leader.clone());
        let halved = |&count: &usize| (count > 1).then(|| count.div_ceil(2));
        let stages: Vec<usize> = std::iter::successors(Some(rivals.len()), halved).collect();
        let pair_cost = |rivals: usize| (rivals as u64 + 1) * self.evaluator.pair_cost();
        let stage_games = games_left / shares / stages.len() as u64;
        let pairs: Vec<_> =
            stages.iter().map(|&rivals| (stage_games / pair_cost(rivals)).max(1)).collect();
        let cost: u64 =
            stages.iter().zip(&pairs).map(|(&rivals, pairs)| pair_cost(rivals) * pairs).sum();
        if cost > games_left {
            return Ok(None);
        }
        self.games += cost;
        for (count, pairs) in stages.into_iter().zip(pairs) {
            rivals.truncate(count);
            self.play(rivals.iter_mut().chain([&mut leader]).collect(), pairs)?;
            // Ranking by the lower bound favours a small, sure gain over a large, lucky one.
            let merit = |rival: &Entrant| rival.merit(&leader);
            rivals.sort_by(|a, b| {
                merit(b).total_cmp(&merit(a)).then(a.list.len().cmp(&b.list.len()))
            });
        }
        let best = rivals.into_iter().next().filter(|rival| rival.merit(&leader) >= 0.0);
        Ok(Some(best.unwrap_or(leader)))
    }

    /// The lists that don't keep forfeiting.
    fn sound(&mut self, mut lists: Vec<List>) -> Result<Vec<List>> {
        let players: Vec<_> = lists.iter().map(|list| self.study.player("", list)).collect();
        let mut are_sound = self.evaluator.are_sound(&players)?.into_iter();
        self.failing.extend(lists.extract_if(.., |_| are_sound.next() == Some(false)));
        Ok(lists)
    }

    fn play(&mut self, entrants: Vec<&mut Entrant>, pairs: u64) -> Result<()> {
        let player =
            |entrant: &&mut Entrant| self.study.player("a list of the search", &entrant.list);
        let players: Vec<_> = entrants.iter().map(player).collect();
        let pairs = self.evaluator.fresh(pairs);
        for (entrant, matchups) in entrants.into_iter().zip(self.evaluator.play(&players, pairs)?) {
            self.tried.insert(entrant.list.clone());
            // Repeated games prove nothing, but they still show which list does better in them.
            let metric = &self.study.metric;
            let more = metric.merit(&metric.pooled(&matchups)).with_repeats(false);
            entrant.groups = Groups::pooled([entrant.groups.clone(), more]);
        }
        Ok(())
    }
}

impl Entrant {
    /// Its gain over the leader, less what it has to prove. A shorter list need only be no worse.
    fn merit(&self, leader: &Self) -> f64 {
        let gain = self.groups.minus(&leader.groups).difference();
        let is_shorter = self.list.len() < leader.list.len();
        // With a single group, no gain is convincing.
        let se = gain.se.unwrap_or(gain.estimate.value.abs().max(1.0));
        let doubt = if is_shorter { 0.0 } else { CONVINCING * se };
        gain.estimate.value - doubt
    }
}

/// Every list that adding, removing, moving or replacing one tactic gives, once and in order.
fn neighbours(list: &List, pool: usize) -> Vec<List> {
    let tactics = Vec::from_iter(0..pool);
    let added = tactics.iter().flat_map(|tactic| Edit::additions(tactic, list));
    let unused = tactics.iter().filter(|tactic| !list.contains(tactic));
    let replaced =
        list.iter().cartesian_product(unused).map(|(&old, &new)| Edit::Replace(old, new));
    let lists = added.chain(replaced).chain(Edit::removals(list)).map(|edit| edit.apply(list));
    lists.filter(|other| other != list).sorted().dedup().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn neighbours_are_one_edit_away() {
        let expected =
            [&[0][..], &[0, 1, 2], &[0, 2], &[0, 2, 1], &[1], &[1, 0], &[2, 0, 1], &[2, 1]];
        assert_eq!(neighbours(&vec![0, 1], 3), expected);
    }
}
