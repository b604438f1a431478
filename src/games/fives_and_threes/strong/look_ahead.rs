//! Playing each candidate out against the same sampled hands.
//!
//! The samples go down a tree together. At the opponent's turn they divide by the reply that each
//! would make. At my turn one move must serve all that arrive, since I couldn't tell them apart.
//! Each line gets a share of the budget in proportion to its chance, and the network values it
//! where that runs out.

use std::sync::Arc;

use super::super::{FivesAndThrees, View};
use super::forecast::point_worth;
use super::network::{CERTAIN, chance};
use super::position::Position;
use super::samples::{Samples, Set};
use super::styles::{Replies, Reply};
use super::weights::Weights;
use crate::engine::{Fault, Luck, Move, Moves, Tactic, interrupted};
use crate::processor::vectorised;

/// The least budget with which a move is played on and not just rated.
const WORTH_PLAYING: f32 = 4.0;
/// My later moves are played on only if the network has them within this many points of its best.
const LATER_MARGIN: f32 = 1.2;
/// Replies are ignored if their chance times the budget is under this.
const NEGLIGIBLE: f32 = 0.1;
/// A line keeps this many samples for each unit of its budget, and never fewer than the least.
const SAMPLES_FOR_BUDGET: f32 = 4.0;
const FEWEST_SAMPLES: usize = 32;
/// For each pass: within how many points of the best a candidate must be to enter it, and its
/// share of the budget.
const PASSES: [(f32, f32); 3] = [(4.0, 0.03), (1.9, 0.2), (0.9, 1.0)];

pub struct LookAhead {
    weights: Arc<Weights>,
    samples: Samples,
    sample_count: usize,
    budget: f32,
}

impl Tactic<FivesAndThrees> for LookAhead {
    fn keep(&mut self, view: &View, candidates: Moves, luck: Luck) -> Result<Moves, Fault> {
        let chances = self.chances(view, candidates, luck, Moves::has_choice);
        Ok(candidates.maximising(|choice| chances[choice.index()].into()))
    }
}

impl LookAhead {
    pub fn new(weights: Arc<Weights>, sample_count: usize, budget: u32) -> Self {
        Self { weights, samples: Samples::default(), sample_count, budget: budget as f32 }
    }

    /// Each candidate's chance of winning, searching while `goes_on` holds of those still in play.
    pub fn chances(
        &mut self,
        view: &View,
        candidates: Moves,
        luck: Luck,
        goes_on: fn(Moves) -> bool,
    ) -> [f32; 64] {
        let position = Position::of(view);
        let distinct = position.distinct(candidates);
        let ratings = self.weights.network.rate(&position, distinct);
        let (mut chances, mut left, mut set) = ([0.0; 64], distinct, None);
        for choice in distinct.iter() {
            // Only a win is certain, and far from the training a rating could round to 0 or 1.
            chances[choice.index()] = match ratings.of(choice) {
                CERTAIN => 1.0,
                log_odds => chance(log_odds).clamp(1e-6, 1.0 - 1e-6),
            };
        }
        for (margin, share) in PASSES {
            let before = highest(&chances, left);
            let odds = libm::expf(margin * point_worth(position.race));
            let bar = before / (before + (1.0 - before) * odds);
            left = left.such_that(|choice| chances[choice.index()] >= bar.min(before));
            if ratings.of(ratings.best) == CERTAIN || !goes_on(left) {
                break;
            }
            let set = set.get_or_insert_with(|| self.samples.draw(view, self.sample_count, luck));
            for choice in left.iter() {
                chances[choice.index()] = self.play(&position, choice, set, share * self.budget);
            }
            // A longer look moves the level of all the chances, so those left behind move with it.
            let change = highest(&chances, left) / before.max(f32::MIN_POSITIVE);
            for choice in (distinct - left).iter() {
                chances[choice.index()] *= change;
            }
        }
        for choice in (candidates - distinct).iter() {
            chances[choice.index()] = chances[position.representative(choice).index()];
        }
        chances
    }

    /// The chance of winning after a move of mine that doesn't win at once.
    fn play(&mut self, position: &Position, choice: Move, set: &Set, budget: f32) -> f32 {
        let mut after = *position;
        after.i_play(choice);
        if after.is_chipped_out() {
            return self.weights.chance_between_rounds(after.race);
        }
        their_turn(self, &after, set, budget)
    }

    /// The chance of winning after a reply, or else a knock, that has this much of the set's weight.
    #[inline(always)]
    fn after_reply(
        &mut self,
        mut position: Position,
        (reply, weight): (Option<&Reply>, f32),
        set: &Set,
        budget: f32,
    ) -> f32 {
        match reply {
            Some(reply) => position.they_play(reply.choice),
            None => position.they_knock(),
        }
        let moves = position.distinct(position.my_moves());
        if position.race.their_need == 0 {
            return 0.0;
        }
        if position.is_chipped_out() || moves.is_empty() && reply.is_none() {
            return self.weights.chance_between_rounds(position.race);
        }
        let mut tried = Moves::NONE;
        if !moves.is_empty() {
            let ratings = self.weights.network.rate(&position, moves);
            if budget < WORTH_PLAYING || ratings.of(ratings.best) == CERTAIN || interrupted() {
                return ratings.best_chance();
            }
            let margin = if budget < 2.0 * WORTH_PLAYING { 0.0 } else { LATER_MARGIN };
            tried = ratings.within(margin * point_worth(position.race), moves);
        }
        let count = FEWEST_SAMPLES.max((budget * SAMPLES_FOR_BUDGET) as usize);
        let set = self.samples.push_after(set.clone(), reply, weight, count);
        let best = if tried.is_empty() {
            position.i_knock();
            their_turn(self, &position, &set, budget)
        } else {
            let share = (budget - 1.0) / tried.len() as f32;
            tried.iter().map(|choice| self.play(&position, choice, &set, share)).fold(0.0, f32::max)
        };
        self.samples.pop(set);
        best
    }
}

vectorised! {
    fn their_turn(search: &mut LookAhead, position: &Position, set: &Set, budget: f32) -> f32 {
        let replies = Replies::new(position);
        let split = search.samples.split(set.clone(), &replies);
        let branches = replies.all().iter().map(Some).zip(split.replies).chain([(None, split.knock)]);
        let total: f32 = branches.clone().map(|(_, weight)| weight).sum();
        // The likeliest of 29 branches always passes.
        let least = total * NEGLIGIBLE / budget.max(5.0);
        let (mut sum, mut counted) = (0.0, 0.0);
        for (reply, weight) in branches {
            if weight > least {
                let share = budget * weight / total;
                sum += weight * search.after_reply(*position, (reply, weight), set, share);
                counted += weight;
            }
        }
        sum / counted
    }
}

fn highest(chances: &[f32; 64], among: Moves) -> f32 {
    among.iter().map(|choice| chances[choice.index()]).fold(0.0, f32::max)
}
