//! Searching the rest of the round by alpha-beta, for each of some hands that the opponent might hold.

use std::sync::Arc;

use super::super::ends::SCORES;
use super::super::{Ends, FivesAndThrees, Play, Tiles, View};
use super::position::{Position, Race, need_after};
use super::samples::Samples;
use super::weights::Weights;
use crate::engine::{Fault, Luck, Move, Moves, Stop, Tactic};
use crate::search::{Limits, ZeroSum, alpha_beta};

const ME: usize = 0;
const THEM: usize = 1;

pub struct Endgame {
    pub weights: Arc<Weights>,
    /// It applies with at most this many tiles in the two hands together,
    pub tiles: usize,
    /// or this many when one drop could win for either player.
    pub tiles_near_target: usize,
    pub sample_count: usize,
}

impl Tactic<FivesAndThrees> for Endgame {
    fn keep(&mut self, view: &View, candidates: Moves, luck: Luck) -> Result<Moves, Fault> {
        let in_hands = view.hand().len() + usize::from(view.opponent_tiles());
        let is_near = view.my_need().min(view.opponent_need()) <= SCORES[0];
        if in_hands > self.tiles && !(is_near && in_hands <= self.tiles_near_target) {
            return Ok(candidates);
        }
        let position = Position::of(view);
        let Race { my_need, their_need, i_lead_next } = position.race;
        let round = OpenRound { rules: view.rules, weights: &self.weights, i_lead_next };
        let (stop, mut chances) = (Stop::default(), [0.0; 64]);
        for (hand, weight) in self.hands(view, &position, luck) {
            let (hands, needs) = ([view.hand(), hand], [my_need, their_need]);
            let now = Open { ends: view.ends(), hands, needs, mover: Some(ME) };
            for choice in candidates.iter() {
                let after = round.apply(&now, &choice);
                let Ok(best) = alpha_beta(&round, &after, ME, 0.0..=1.0, Limits::NONE.until(&stop))
                else {
                    return Ok(candidates);
                };
                chances[choice.index()] += f64::from(weight) * f64::from(best.score);
            }
        }
        Ok(candidates.maximising(|choice| chances[choice.index()]))
    }
}

impl Endgame {
    fn hands(&self, view: &View, position: &Position, luck: Luck) -> Vec<(Tiles, f32)> {
        let (mut samples, seen) = (Samples::default(), (view, &position.tile_odds));
        let set = samples.draw(&self.weights.styles, seen, self.sample_count, luck);
        samples.weighted(&set).collect()
    }
}

/// A round with both hands face up. Its score is the chance of winning the game.
pub struct OpenRound<'a> {
    pub rules: FivesAndThrees,
    pub weights: &'a Weights,
    pub i_lead_next: bool,
}

/// Each pair is mine, then theirs.
#[derive(Clone, Copy)]
pub struct Open {
    pub ends: Ends,
    pub hands: [Tiles; 2],
    pub needs: [u16; 2],
    /// None once the round or the game is over.
    pub mover: Option<usize>,
}

impl Open {
    #[inline]
    fn moves_of(&self, player: usize) -> Moves {
        self.ends.fitting() & self.hands[player].moves()
    }
}

impl ZeroSum for OpenRound<'_> {
    type Position = Open;
    type Move = Move;
    type Player = usize;
    type Score = f32;

    fn score(&self, open: &Open, player: usize) -> f32 {
        let mine = match open.needs {
            [0, _] => 1.0,
            [_, 0] => 0.0,
            [my_need, their_need] => {
                let race = Race { my_need, their_need, i_lead_next: self.i_lead_next };
                self.weights.chance_between_rounds(race)
            }
        };
        if player == ME { mine } else { 1.0 - mine }
    }

    fn turn(&self, open: &Open) -> usize {
        open.mover.unwrap_or(ME)
    }

    fn is_over(&self, open: &Open) -> bool {
        open.mover.is_none()
    }

    /// The highest scores come first, which prunes the most.
    #[inline]
    fn moves(&self, open: &Open) -> impl Iterator<Item = Move> {
        let legal = open.moves_of(self.turn(open));
        let highest = open.ends.highest(legal);
        highest.iter().chain((legal - highest).iter())
    }

    fn apply(&self, open: &Open, &choice: &Move) -> Open {
        let (mover, mut next) = (self.turn(open), *open);
        let points = open.ends.score(choice) + self.rules.bonus(open.hands[mover].len() as u8);
        next.needs[mover] = need_after(open.needs[mover], points);
        next.hands[mover] = open.hands[mover].without(Play::from(choice).tile);
        next.ends = open.ends.after(choice);
        let chipped_out = self.rules.chip_out_ends_round && next.hands[mover].is_empty();
        let goes_on = next.needs[mover] > 0 && !chipped_out;
        let in_turn = [ME + THEM - mover, mover];
        next.mover = in_turn.into_iter().find(|&one| goes_on && !next.moves_of(one).is_empty());
        next
    }
}
