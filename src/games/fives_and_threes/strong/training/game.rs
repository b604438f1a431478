//! One training game, and the gradient that it teaches.
//!
//! Each plausible move of a turn is tried against the same hidden hand, and its value is drawn
//! towards the value of the next turn. Most of the luck is then common to the moves, and cancels
//! from the differences between them, which are all that a choice depends on.

use super::super::super::{Progress, Table};
use super::super::grid::Blame;
use super::super::inputs;
use super::super::lanes::add_scaled;
use super::super::network::{CERTAIN, Network, Ratings, WIDE, chance};
use super::super::position::{Position, Race};
use super::seating::Seating;
use crate::engine::simd::vectorised;
use crate::engine::{Luck, Move, Moves, Seat};

/// Moves further than this below the best, in log-odds, are not worth learning exactly.
const PLAUSIBLE: f32 = 0.8;
/// The weight of the error that a turn's moves share, beside that of their differences.
const COMMON_ERROR: f32 = 0.4;
/// How often the game goes on with a plausible move at random in place of the best.
const EXPLORATION: f64 = 0.1;
/// How many deals are tried to value the scores between two rounds.
const TRIAL_DEALS: u32 = 3;

pub struct TrainingGame<'a>(pub Seating<'a>);

/// Where the game stands when the learner next has something to value.
#[expect(clippy::large_enum_variant, reason = "nearly all are turns, and a box would be slower")]
enum Stage {
    Turn(Table, Position, Ratings),
    RoundOver([u8; 2]),
    Decided { won: bool },
}

impl TrainingGame<'_> {
    /// Plays the game and adds to the gradient. Returns whether the learner won.
    pub fn play(mut self, gradient: &mut Network) -> bool {
        let (mut stage, mut round) = (Stage::RoundOver([0, 0]), 0);
        loop {
            stage = match &stage {
                Stage::Decided { won } => return *won,
                Stage::RoundOver(scores) => {
                    round += 1;
                    self.deal(round - 1, *scores, gradient)
                }
                Stage::Turn(table, position, ratings) => {
                    self.take_turn(table, position, ratings, gradient)
                }
            };
        }
    }

    fn deal(&mut self, round: u32, scores: [u8; 2], gradient: &mut Network) -> Stage {
        let race = self.0.race(scores, round.is_multiple_of(2) == (self.0.seat == Seat::P1));
        let luck = self.0.luck();
        let trials: [Stage; TRIAL_DEALS as usize] = std::array::from_fn(|trial| {
            // Each trial has a deal of its own with the round's parity, which decides who leads.
            let number = 2 * (TRIAL_DEALS * round + trial as u32) + round % 2;
            let table = self.0.rules.deal(self.0.deals, number, scores);
            self.advance(table, Progress::Continues, luck)
        });
        let sum: f32 = trials.iter().map(|stage| self.value(stage, !race.i_lead_next)).sum();
        teach_scores(self.0.network, race, sum / TRIAL_DEALS as f32, gradient);
        let [first, ..] = trials;
        first
    }

    fn take_turn(
        &mut self,
        table: &Table,
        position: &Position,
        ratings: &Ratings,
        gradient: &mut Network,
    ) -> Stage {
        let mut next = Stage::Decided { won: true };
        if ratings.of(ratings.best) == CERTAIN {
            return next;
        }
        let tried = ratings.within(PLAUSIBLE, position.my_moves());
        let explores = self.0.dice.fraction() < EXPLORATION;
        let played = if explores { self.0.luck().pick(tried) } else { ratings.best };
        let (luck, mut errors) = (self.0.luck(), [0.0; 64]);
        for choice in tried.iter() {
            let mut table = table.clone();
            let progress = table.play(choice);
            let stage = self.advance(table, progress, luck);
            errors[choice.index()] =
                chance(ratings.of(choice)) - self.value(&stage, position.race.i_lead_next);
            if choice == played {
                next = stage;
            }
        }
        let error = |choice: Move| errors[choice.index()];
        let discount =
            (1.0 - COMMON_ERROR) * tried.iter().map(error).sum::<f32>() / tried.len() as f32;
        teach_moves(
            self.0.network,
            position,
            tried,
            &errors.map(|error| error - discount),
            gradient,
        );
        next
    }

    /// Lets the partner play until it is the learner's turn, or the round ends.
    fn advance(&self, mut table: Table, mut progress: Progress, luck: Luck) -> Stage {
        while progress == Progress::Continues && table.view().seat() != self.0.seat {
            progress = table.play(self.0.reply(table.view(), luck));
        }
        match progress {
            Progress::Won => Stage::Decided { won: table.view().seat() == self.0.seat },
            Progress::RoundOver => Stage::RoundOver(table.view().scores()),
            Progress::Continues => {
                let position = Position::of(table.view());
                let ratings = self.0.network.rate(&position, position.my_moves());
                Stage::Turn(table, position, ratings)
            }
        }
    }

    fn value(&self, stage: &Stage, i_lead_next: bool) -> f32 {
        match stage {
            Stage::Turn(_, _, ratings) => ratings.best_chance(),
            Stage::RoundOver(scores) => {
                self.0.network.chance_between_rounds(self.0.race(*scores, i_lead_next))
            }
            Stage::Decided { won } => f32::from(*won),
        }
    }
}

fn teach_moves(
    network: &Network,
    position: &Position,
    moves: Moves,
    slopes: &[f32; 64],
    gradient: &mut Network,
) {
    vectorised!(|simd| {
        let chances = position.tile_odds.chances(position.could_hold(), position.their_tiles);
        let (mut turn, mut shared) = (network.sums(), [0.0; WIDE]);
        inputs::of_turn(position, &chances, &mut turn);
        for choice in moves.iter() {
            let mut sums = turn;
            inputs::of_move(simd, position, &chances, choice, &mut sums);
            let blame = network.backward(&sums.finish(), slopes[choice.index()], gradient);
            inputs::of_move(simd, position, &chances, choice, &mut Blame(gradient, blame));
            add_scaled(&mut shared, 1.0, &blame);
        }
        inputs::of_turn(position, &chances, &mut Blame(gradient, shared));
    })
}

fn teach_scores(network: &Network, race: Race, target: f32, gradient: &mut Network) {
    vectorised!(|_| {
        let mut sums = network.sums();
        inputs::between_rounds(race, &mut sums);
        let activity = sums.finish();
        let blame = network.backward(&activity, chance(activity.log_odds) - target, gradient);
        inputs::between_rounds(race, &mut Blame(gradient, blame));
    })
}
