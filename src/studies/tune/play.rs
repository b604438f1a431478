//! Searching for the best values of a player's parameters.
//!
//! Each round plays candidates near the best guess so far, on shared deals that no earlier round saw. A
//! tenth of the budget then sets the result beside the start, and a tenth varies each parameter alone.

use std::sync::Arc;

use itertools::Itertools;

use super::Tune;
use super::found::{TuneRound, Tuning};
use super::range::ParamRange;
use crate::base::error::Result;
use crate::engine::{SeedKeys, Setup, Value};
use crate::player::Player;
use crate::runner::Runner;
use crate::stats::{CrossEntropy, Difference, Groups};
use crate::studies::common::Evaluator;

const ROUNDS: (u64, u64) = (3, 30);
/// A budget is spread over more rounds once it gives each candidate this many pairs in each.
const PAIRS_A_ROUND: u64 = 100;
/// A whole number is drawn with at least this spread. With less, its neighbours would never be tried.
const LEAST_WHOLE_SPREAD: f64 = 0.3;

struct Tuner<'a> {
    study: &'a Tune,
    evaluator: Evaluator<'a>,
    rounds: Vec<TuneRound>,
    failing: usize,
}

impl Tune {
    pub fn tune(&self, setup: &Setup, runner: &mut Runner) -> Result<Tuning> {
        let evaluator = Evaluator::new(&self.against, &self.metric, setup, runner);
        let mut tuner = Tuner { study: self, evaluator, rounds: Vec::new(), failing: 0 };
        let tenth = self.budget / 10 / tuner.evaluator.pair_cost();
        let values = tuner.climb(setup.seeds[0], 8 * tenth)?;
        let tuned = tuner.player(format!("{}-tuned", self.player.name), &values);
        let both = [tuned.clone(), self.player.clone()];
        let mut confirmed = tuner.evaluator.play_sound(&both, 0..tenth / 2)?.into_iter();
        let varied = tuner.vary_each(&values, tenth)?;
        let effects = varied.iter().map(|three| three.map(|it| Some(it?.estimate))).collect();
        let p_values =
            varied.iter().map(|[start, ..]| start.map_or(1.0, |it| it.p_value)).collect();
        let Tuner { evaluator, rounds, failing, .. } = tuner;
        let Evaluator { games, runner, first_failure, .. } = evaluator;
        let toml = match self.player.is_program() {
            true => runner.recipes.program_as_toml(&tuned, self.program_keys.as_deref()),
            false => runner.recipes.list_as_toml(&tuned),
        };
        let [tuned, start] = [(); 2].map(|()| confirmed.next().flatten().unwrap_or_default());
        Ok(Tuning {
            plan: self.clone(),
            values,
            toml,
            rounds,
            failing,
            first_failure,
            tuned,
            start,
            effects,
            p_values,
            games,
        })
    }
}

impl Tuner<'_> {
    /// The best values that can be found with this many pairs against each opponent.
    fn climb(&mut self, seed: u64, pairs: u64) -> Result<Vec<Value>> {
        let ranges = &self.study.ranges;
        let least_spread =
            |range: &ParamRange| range.stops().map_or(0.0, |stops| LEAST_WHOLE_SPREAD / stops);
        let mut search =
            CrossEntropy::new(ranges.iter().map(|it| (it.start_fraction(), least_spread(it))));
        let mut chance = SeedKeys::new(seed, b"tune").deals().round(0);
        let pairs_each = pairs / (CrossEntropy::population(ranges.len()) as u64 + 1);
        let rounds = (pairs_each / PAIRS_A_ROUND).clamp(ROUNDS.0, ROUNDS.1);
        let mut centres = Vec::new();
        for round in 0..rounds {
            // Near the top the differences are smaller, so later rounds get more games.
            let pairs = pairs_each * (rounds + 1 + 2 * round) / (2 * rounds * rounds);
            let points = search.draw(&mut chance);
            let best_first = self.rank(&search.centre, &points, pairs)?;
            search.learn(&best_first);
            centres.push(search.centre.clone());
        }
        // The centre wanders about the top, so its mean lies nearer than its last position does.
        let last = &centres[centres.len() * 2 / 3..];
        let mean = |axis: usize| last.iter().map(|it| it[axis]).sum::<f64>() / last.len() as f64;
        Ok(self.values_at(&(0..ranges.len()).map(mean).collect::<Vec<_>>()))
    }

    /// Plays a round, and gives the points that don't fail, the best first.
    fn rank<'p>(
        &mut self,
        centre: &[f64],
        points: &'p [Vec<f64>],
        pairs: u64,
    ) -> Result<Vec<&'p [f64]>> {
        let candidates = points.iter().map(Vec::as_slice).chain([centre]);
        let mut rates = self.rates(candidates.map(|it| self.values_at(it)).collect(), pairs)?;
        let metric = &self.study.metric;
        let win_rate = rates.pop().flatten().map(|groups| metric.mean(&groups));
        let values = self.values_at(centre);
        self.rounds.push(TuneRound { values, win_rate, games: self.evaluator.games });
        let rated = points
            .iter()
            .zip(rates)
            .filter_map(|(point, it)| Some((metric.sign() * it?.mean(), &point[..])));
        let mut ranked: Vec<_> = rated.collect();
        self.failing += points.len() - ranked.len();
        ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
        Ok(ranked.into_iter().map(|(_, point)| point).collect())
    }

    /// The effect of setting each parameter alone to its start, its least and its most.
    fn vary_each(&mut self, tuned: &[Value], pairs: u64) -> Result<Vec<[Option<Difference>; 3]>> {
        let mut candidates = Vec::new();
        for (index, range) in self.study.ranges.iter().enumerate() {
            for (_, value) in range.landmarks() {
                let mut varied = tuned.to_vec();
                varied[index] = value.clone();
                candidates.push(varied);
            }
        }
        candidates.push(tuned.into());
        let pairs = pairs / candidates.len() as u64;
        let mut rates = self.rates(candidates, pairs)?;
        let tuned = rates.pop().flatten();
        let effect =
            |varied: &Option<Groups>| Some(varied.as_ref()?.minus(tuned.as_ref()?).difference());
        Ok(rates.as_chunks().0.iter().map(|three: &[_; 3]| three.each_ref().map(effect)).collect())
    }

    /// The games of each candidate over all opponents, on fresh deals; none for one that fails.
    fn rates(&mut self, candidates: Vec<Vec<Value>>, pairs: u64) -> Result<Vec<Option<Groups>>> {
        let player = |values: &Vec<Value>| self.player(self.name_with(values), values);
        let players: Vec<_> = candidates.iter().map(player).collect();
        let pairs = self.evaluator.fresh(pairs);
        let played = self.evaluator.play_sound(&players, pairs)?;
        Ok(played
            .iter()
            .map(|matchups| Some(self.study.metric.pooled(matchups.as_ref()?)))
            .collect())
    }

    fn values_at(&self, point: &[f64]) -> Vec<Value> {
        let ranges = self.study.ranges.iter();
        ranges.zip(point).map(|(range, &fraction)| range.value_at(fraction)).collect()
    }

    /// Names a candidate by its values, for a message about its faults.
    fn name_with(&self, values: &[Value]) -> String {
        let ranges = self.study.ranges.iter();
        let mut params =
            ranges.zip(values).map(|(it, value)| format!("{}={value}", it.target.name));
        format!("{}({})", self.study.player.name, params.join(","))
    }

    fn player(&self, name: String, values: &[Value]) -> Arc<Player> {
        let Tune { player, ranges, .. } = self.study;
        let params = ranges.iter().map(|range| &range.target).zip(values);
        let with_params = self.evaluator.runner.recipes.with_params(player, name, params);
        let origin = player.is_program().then(|| player.asked()[0].id);
        Arc::new(Player { origin, ..Arc::unwrap_or_clone(with_params) })
    }
}
