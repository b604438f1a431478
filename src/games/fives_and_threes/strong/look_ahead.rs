//! Playing each candidate out against the same sampled hands.
//!
//! The samples go down a tree together. At the opponent's turn they divide by the reply that each
//! would make. At my turn one move must serve all that arrive, since I couldn't tell them apart.
//! Each line gets a share of the budget in proportion to its chance, and the network values it
//! where that runs out.

use std::sync::Arc;

use fearless_simd::Simd;

use super::super::{FivesAndThrees, Tiles, View};
use super::eval_cache::{Eval, EvalCache};
use super::forecast::point_worth;
use super::lanes::{larger, smaller};
use super::network::{CERTAIN, Network, chance};
use super::position::Position;
use super::samples::{Samples, Set};
use super::styles::Replies;
use super::tile_odds::TileOdds;
use super::weights::Weights;
use crate::engine::simd::vectorised;
use crate::engine::{Fault, Luck, Move, Moves, Tactic, interrupted};

/// The least budget with which a move is played on and not just rated.
const WORTH_PLAYING: f32 = 4.0;
/// My later moves are played on only if the network has them within this many points of its best.
const LATER_MARGIN: f32 = 1.2;
/// Replies are ignored if their chance times the line's breadth is under this.
const NEGLIGIBLE: f32 = 0.25;
/// Judged by only its likeliest replies, a candidate would be judged worse than with no search.
const LEAST_FIRST_BREADTH: f32 = 10.0;
/// A line keeps this many samples for each unit of its budget, and never fewer than the least.
const SAMPLES_FOR_BUDGET: f32 = 5.0;
const FEWEST_SAMPLES: usize = 48;
/// A pass starts with at most this many samples for each unit of its budget.
const SAMPLES_FOR_PASS: f32 = 12.0;
/// For each pass: within how many points of the best a candidate must be to enter it, and its
/// share of the budget.
const PASSES: [(f32, f32); 4] = [(6.0, 0.03), (1.7, 0.1), (0.8, 0.3), (0.3, 1.0)];
/// What a point is worth in the middle of a game. The budget grows and shrinks with that.
const USUAL_WORTH: f32 = 0.12;

/// What a line may spend.
#[derive(Clone, Copy)]
struct Effort {
    /// About how many turns to rate.
    budget: f32,
    /// The more there is, the less likely the next replies that still count.
    breadth: f32,
}

impl Effort {
    fn first(budget: f32) -> Self {
        Self { budget, breadth: larger(budget, LEAST_FIRST_BREADTH) }
    }

    fn later(budget: f32) -> Self {
        Self { budget, breadth: budget }
    }
}

pub struct LookAhead {
    weights: Arc<Weights>,
    samples: Samples,
    cache: EvalCache,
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
        let (samples, cache) = Default::default();
        Self { weights, samples, cache, sample_count, budget: budget as f32 }
    }

    /// Each candidate's chance of winning, searching while `goes_on` holds of those still in play.
    pub fn chances(
        &mut self,
        view: &View,
        candidates: Moves,
        luck: Luck,
        goes_on: fn(Moves) -> bool,
    ) -> [f32; 64] {
        let mut position = Position::of(view);
        let distinct = position.distinct(candidates);
        let ratings = self.weights.network.rate(&position, distinct);
        let (mut chances, mut left, mut drawn) = ([0.0; 64], distinct, None);
        for choice in distinct.iter() {
            // Only a win is certain, and far from the training a rating could round to 0 or 1.
            chances[choice.index()] = match ratings.of(choice) {
                CERTAIN => 1.0,
                log_odds => chance(log_odds).clamp(1e-6, 1.0 - 1e-6),
            };
        }
        let worth = point_worth(position.race);
        for (margin, share) in PASSES {
            let before = highest(&chances, left);
            let odds = libm::expf(margin * worth);
            let bar = before / (before + (1.0 - before) * odds);
            left = left.such_that(|choice| chances[choice.index()] >= bar.min(before));
            if ratings.of(ratings.best) == CERTAIN || !goes_on(left) {
                break;
            }
            let budget = share * self.budget * worth / USUAL_WORTH;
            let all = drawn.get_or_insert_with(|| self.draw(view, &mut position, luck));
            let set = self.for_pass(all, budget);
            for choice in left.iter() {
                chances[choice.index()] = self.play(&position, choice, &set, Effort::first(budget));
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

    /// The chance of winning after each of these moves, with the whole budget spent on every one.
    pub fn play_out(&mut self, view: &View, moves: Moves, luck: Luck) -> [f32; 64] {
        let (mut position, mut chances) = (Position::of(view), [1.0; 64]);
        let budget = self.budget * point_worth(position.race) / USUAL_WORTH;
        let all = self.draw(view, &mut position, luck);
        let set = self.for_pass(&all, budget);
        for choice in (moves - view.moves_leaving(0)).iter() {
            let alike = position.representative(choice);
            chances[choice.index()] = self.play(&position, alike, &set, Effort::first(budget));
        }
        chances
    }

    /// Hands that the opponent may hold, each with its chance.
    pub fn likely_hands(&mut self, view: &View, luck: Luck) -> Vec<(Tiles, f32)> {
        let all = self.draw(view, &mut Position::of(view), luck);
        self.samples.weighted(&all).collect()
    }

    /// Draws the samples, which then give the position better odds than its quick guess.
    fn draw(&mut self, view: &View, position: &mut Position, luck: Luck) -> Set {
        let seen = (view, &position.tile_odds);
        let all = self.samples.draw(&self.weights.styles, seen, self.sample_count, luck);
        position.tile_odds = TileOdds::of_hands(self.samples.weighted(&all));
        all
    }

    fn for_pass(&mut self, all: &Set, budget: f32) -> Set {
        vectorised!(|simd| self.samples.thin(simd, all, samples_for(budget * SAMPLES_FOR_PASS)))
    }

    /// The chance of winning after a move of mine that doesn't win at once.
    fn play(&mut self, position: &Position, choice: Move, set: &Set, effort: Effort) -> f32 {
        let mut after = *position;
        after.i_play(choice);
        if after.is_chipped_out() {
            return self.weights.chance_between_rounds(after.race);
        }
        self.their_turn(&after, set, effort)
    }

    /// The mean chance of winning over the opponent's replies.
    fn their_turn(&mut self, position: &Position, set: &Set, effort: Effort) -> f32 {
        vectorised!(|simd| {
            let (weights, mark) = (self.weights.clone(), self.samples.mark());
            let replies = Replies::new(simd, &weights.styles, position, position.could_hold());
            let split = self.samples.split(simd, set, &replies);
            let least = smaller(NEGLIGIBLE / effort.breadth, split.heaviest());
            let (mut sum, mut counted) = (0.0, 0.0);
            for reply in replies.moves.iter().map(Some).chain([None]) {
                let branch = split.branch(&replies, reply);
                if branch.weight >= least {
                    let share = effort.budget * branch.weight;
                    sum += branch.weight * self.my_turn(simd, *position, reply, &branch, share);
                    counted += branch.weight;
                }
            }
            self.samples.return_to(mark);
            sum / counted
        })
    }

    /// The chance of winning after a reply, or none for a knock, that these samples make.
    #[inline(always)]
    fn my_turn(
        &mut self,
        simd: impl Simd,
        mut position: Position,
        reply: Option<Move>,
        set: &Set,
        budget: f32,
    ) -> f32 {
        match reply {
            Some(reply) => position.they_play(reply),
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
            let judge = || judge(&self.weights.network, &position, moves);
            let Eval { chance, best, near } = self.cache.of(&position, judge);
            if budget < WORTH_PLAYING || near.is_empty() || interrupted() {
                return chance;
            }
            tried = if budget < 2.0 * WORTH_PLAYING { Moves::only(best) } else { near };
        }
        let set = self.samples.thin(simd, set, samples_for(budget * SAMPLES_FOR_BUDGET));
        if tried.is_empty() {
            position.i_knock();
            return self.their_turn(&position, &set, Effort::later(budget));
        }
        let share = Effort::later((budget - 1.0) / tried.len() as f32);
        tried.iter().fold(0.0, |best, choice| self.play(&position, choice, &set, share).max(best))
    }
}

fn judge(network: &Network, position: &Position, moves: Moves) -> Eval {
    let ratings = network.rate(position, moves);
    let near = match ratings.of(ratings.best) {
        CERTAIN => Moves::NONE,
        _ => ratings.within(LATER_MARGIN * point_worth(position.race), moves),
    };
    Eval { chance: ratings.best_chance(), best: ratings.best, near }
}

fn samples_for(wanted: f32) -> usize {
    FEWEST_SAMPLES.max(wanted as usize)
}

fn highest(chances: &[f32; 64], among: Moves) -> f32 {
    among.iter().fold(0.0, |most, choice| chances[choice.index()].max(most))
}
