//! One training game, and the gradient that it teaches.
//!
//! Each plausible move of a turn is tried against the same hidden hand, and its value is drawn
//! towards the value of the next turn. Most of the luck is then common to the moves, and cancels
//! from the differences between them, which are all that a choice depends on.

use super::super::super::{FivesAndThrees, Progress, Table};
use super::super::inputs;
use super::super::lanes::add_scaled;
use super::super::network::{Blame, CERTAIN, Network, Ratings, WIDE, chance};
use super::super::position::{Position, Race};
use super::sparring::Partner;
use crate::engine::simd::vectorised;
use crate::engine::{Deal, Deals, Luck, Move, Moves, Seat};

/// Moves further than this below the best, in log-odds, are not worth learning exactly.
const PLAUSIBLE: f32 = 0.8;
/// The weight of the error that a turn's moves share, beside that of their differences.
const COMMON_ERROR: f32 = 0.4;
/// How often the game goes on with a plausible move at random in place of the best.
const EXPLORATION: f64 = 0.1;
/// How many deals are tried to value the scores between two rounds.
const TRIAL_DEALS: u32 = 3;

pub struct TrainingGame<'a> {
    network: &'a Network,
    rules: FivesAndThrees,
    deals: Deals,
    dice: Deal,
    seat: Seat,
    partner: Partner,
}

/// Where the game stands when the learner next has something to value.
#[expect(clippy::large_enum_variant, reason = "nearly all are turns, and a box would be slower")]
enum Stage {
    Turn(Table, Position, Ratings),
    RoundOver([u8; 2]),
    Decided { won: bool },
}

impl<'a> TrainingGame<'a> {
    pub fn new(network: &'a Network, rules: FivesAndThrees, deals: Deals) -> Self {
        let mut dice = deals.round(u32::MAX);
        let seat = [Seat::P1, Seat::P2][dice.below(2)];
        Self { network, rules, deals, seat, partner: Partner::draw(&mut dice), dice }
    }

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
        let race = self.race(scores, round.is_multiple_of(2) == (self.seat == Seat::P1));
        let luck = self.luck();
        let trials: [Stage; TRIAL_DEALS as usize] = std::array::from_fn(|trial| {
            // Each trial has a deal of its own with the round's parity, which decides who leads.
            let number = 2 * (TRIAL_DEALS * round + trial as u32) + round % 2;
            let table = self.rules.deal(self.deals, number, scores);
            self.advance(table, Progress::Continues, luck)
        });
        let sum: f32 = trials.iter().map(|stage| self.value(stage, !race.i_lead_next)).sum();
        teach_scores(self.network, race, sum / TRIAL_DEALS as f32, gradient);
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
        let explores = self.dice.fraction() < EXPLORATION;
        let played = if explores { self.luck().pick(tried) } else { ratings.best };
        let (luck, mut errors) = (self.luck(), [0.0; 64]);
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
        teach_moves(self.network, position, tried, &errors.map(|error| error - discount), gradient);
        next
    }

    /// Lets the partner play until it is the learner's turn, or the round ends.
    fn advance(&self, mut table: Table, mut progress: Progress, luck: Luck) -> Stage {
        while progress == Progress::Continues && table.view().seat() != self.seat {
            progress = table.play(self.partner.choose(self.network, table.view(), luck));
        }
        match progress {
            Progress::Won => Stage::Decided { won: table.view().seat() == self.seat },
            Progress::RoundOver => Stage::RoundOver(table.view().scores()),
            Progress::Continues => {
                let position = Position::of(table.view());
                let ratings = self.network.rate(&position, position.my_moves());
                Stage::Turn(table, position, ratings)
            }
        }
    }

    fn value(&self, stage: &Stage, i_lead_next: bool) -> f32 {
        match stage {
            Stage::Turn(_, _, ratings) => ratings.best_chance(),
            Stage::RoundOver(scores) => {
                self.network.chance_between_rounds(self.race(*scores, i_lead_next))
            }
            Stage::Decided { won } => f32::from(*won),
        }
    }

    fn race(&self, scores: [u8; 2], i_lead_next: bool) -> Race {
        let need = |seat: Seat| u16::from(self.rules.target - scores[seat.index()]);
        Race { my_need: need(self.seat), their_need: need(self.seat.other()), i_lead_next }
    }

    fn luck(&mut self) -> Luck {
        Luck::new((self.dice.fraction() * (1u64 << 53) as f64) as u64)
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
