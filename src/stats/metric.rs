//! What a study judges its players by.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Estimate, Groups, Matchup};
use crate::engine::Seating;
use crate::engine::measures::{AS_P1, Better, MARGIN, MeasureInfo, SCORE};
use crate::store::tally::{GROUPS, Score};

/// One of the game's measures or, by default, the win rate.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Metric(Option<Arc<MeasureInfo>>);

impl Metric {
    pub const WIN_RATE: &Self = &Self(None);

    pub fn of(measure: MeasureInfo) -> Self {
        Self(Some(Arc::new(measure)))
    }

    /// The player's own score, in a game with a referee.
    pub fn score() -> Self {
        Self::of(MeasureInfo::new(SCORE, "the player's score at the end of a game"))
    }

    /// What players are judged by unless a study says: the win rate, or the score if there is nobody to beat.
    pub fn usual(seating: Seating) -> Self {
        if seating.has_opponent() { Self::default() } else { Self::score() }
    }

    pub fn measure(&self) -> Option<&MeasureInfo> {
        self.0.as_deref()
    }

    /// The measure's name.
    pub fn name(&self) -> Option<&str> {
        self.measure().map(|measure| &*measure.name)
    }

    pub fn is_win_rate(&self) -> bool {
        self.0.is_none()
    }

    pub fn is_score(&self) -> bool {
        self.name() == Some(SCORE)
    }

    /// Whether it is a share of the games, and so is shown in per cent.
    pub fn is_rate(&self) -> bool {
        self.name().is_none_or(|name| name == AS_P1)
    }

    pub fn better(&self) -> Option<Better> {
        self.measure().map_or(Some(Better::More), |measure| measure.better)
    }

    /// −1 if less is better, and otherwise 1.
    pub fn sign(&self) -> f64 {
        if self.better() == Some(Better::Less) { -1.0 } else { 1.0 }
    }

    /// The same groups, turned so that more is better.
    pub fn merit(&self, groups: &Groups) -> Groups {
        Groups::weighted_sum([(self.sign(), groups.clone())])
    }

    /// A matchup's groups. For a measure, its games must have been measured.
    pub fn groups(&self, matchup: &Matchup) -> Groups {
        let Some(name) = self.name() else { return matchup.groups() };
        let sums =
            matchup.totals.pooled.measures.get(name).map_or([0; GROUPS], |it| it[matchup.side]);
        let (games, Seating { teams, .. }) =
            (matchup.group_scores().map(Score::games), matchup.seating);
        let parts = matchup.seating.parts_of_a_unit();
        let totals = sums.map(|sum| sum as f64 / parts);
        let groups = match self.is_rate() {
            // The rate in seat P1 is kept as half points, from one game of each pair.
            true => Groups::of_rates(games.map(|games| games / teams), totals.map(|sum| sum / 2.0)),
            false if matchup.seating.is_refereed => {
                Groups::of_steps(games, totals, step(&sums, parts))
            }
            false => Groups::of_sums(games, totals),
        };
        groups.with_repeats(matchup.different_games().is_some())
    }

    /// The groups of all these matchups together.
    pub fn pooled<'a>(&self, matchups: impl IntoIterator<Item = &'a Matchup>) -> Groups {
        Groups::pooled(matchups.into_iter().map(|matchup| self.groups(matchup)))
    }

    /// A matchup's mean for each seed, in order.
    pub fn by_seed(&self, matchup: &Matchup) -> Vec<f64> {
        let Some(name) = self.name() else {
            return matchup.by_seed().map(|score| score.rate().unwrap_or(0.0)).collect();
        };
        let sums = matchup.totals.measures_by_seed.get(name).into_iter().flatten();
        let mean = |(sums, score): (&[i64; 2], Score)| {
            // Only one game of each pair counts towards the rate in seat P1, and it counts in half points.
            let share = if self.is_rate() { 2.0 * matchup.seating.even_share() } else { 1.0 };
            sums[matchup.side] as f64
                / matchup.seating.parts_of_a_unit()
                / (share * score.games().max(1) as f64)
        };
        sums.zip(matchup.by_seed()).map(mean).collect()
    }

    /// The mean of some groups, with its interval.
    pub fn mean(&self, groups: &Groups) -> Estimate {
        let mut mean = if self.is_rate() { groups.rate() } else { groups.mean_count() };
        let may_be_negative = matches!(self.name(), Some(MARGIN | SCORE));
        if !may_be_negative && groups.has_no_negatives() && mean.has_interval() {
            mean.low = mean.low.max(0.0);
        }
        mean
    }

    /// Each matchup, and by how much it is above the one at its index in `before`, if there is one.
    pub fn gains<'a>(
        &'a self,
        now: &'a [Matchup],
        before: &'a [Matchup],
    ) -> impl Iterator<Item = (&'a Matchup, Option<Estimate>)> {
        now.iter()
            .enumerate()
            .map(|(index, now)| (now, before.get(index).map(|it| self.gain(now, it))))
    }

    /// One matchup's mean less another's, on the same deals.
    pub fn gain(&self, now: &Matchup, before: &Matchup) -> Estimate {
        self.groups(now).minus(&self.groups(before)).difference().estimate
    }

    pub fn mean_in(&self, matchup: &Matchup) -> Estimate {
        self.mean(&self.groups(matchup))
    }
}

/// The largest step, of one unit at most, that all these sums are made of; 0 if all are zero.
///
/// The floor on a variance is counted in steps, so that it doesn't drown scores that are small fractions.
fn step(sums: &[i64], parts_of_a_unit: f64) -> f64 {
    fn divisor(a: u64, b: u64) -> u64 {
        if b == 0 { a } else { divisor(b, a % b) }
    }
    match sums.iter().map(|sum| sum.unsigned_abs()).fold(0, divisor) {
        0 => 0.0,
        common => divisor(common, parts_of_a_unit as u64) as f64 / parts_of_a_unit,
    }
}
