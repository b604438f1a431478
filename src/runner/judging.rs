//! Putting a player's moves to the game's judge.

use crate::base::error::{Error, Result};
use crate::engine::{
    Catalogue, Game, Judge, Move, Moves, Rater, SeedKeys, Sketcher, Turn, Worths, interrupted,
};
use crate::store::losses::{Blunder, Chooser, Losses, PARTS};
use crate::store::tally::GROUPS;

/// Judges moves, and adds up what they lose.
pub struct Scorer<'a, G: Game> {
    judge: &'a Judge<G>,
    sketcher: Option<Sketcher<G>>,
    rater: Box<dyn Rater<G>>,
    /// The keys of the luck that finds the best move, and of that which rates it. Neither is any player's.
    keys: [SeedKeys; 2],
    /// The number of the game in hand, from 0.
    game: u64,
    is_sound: bool,
    pub losses: Losses,
}

pub struct Weighed {
    /// The first ratings, of all the moves.
    survey: Worths,
    /// The judge's choice, if that is another move.
    pub best: Option<Move>,
    /// The ratings of that move and of the move played.
    pub worths: Worths,
}

impl<'a, G: Game> Scorer<'a, G> {
    pub fn new(catalogue: &'a Catalogue<G>, seed: u64) -> Self {
        let judge = catalogue.judge.as_ref().expect("only a game with a judge is reviewed");
        Self {
            judge,
            sketcher: catalogue.sketcher,
            rater: (judge.build)(),
            keys: [b"choose".as_slice(), b"rate"].map(|stream| SeedKeys::new(seed, stream)),
            game: 0,
            is_sound: true,
            losses: Losses::default(),
        }
    }

    pub fn start_game(&mut self, number: u64) {
        self.game = number;
        self.losses.games[self.group()] += 1;
    }

    fn group(&self) -> usize {
        (self.game / 2 % GROUPS as u64) as usize
    }

    /// Sets a move beside the judge's choice, and counts nothing.
    pub fn weigh(&mut self, view: &G::View, turn: &Turn, played: Move) -> Weighed {
        let [choosing, rating] = self.keys.map(|keys| keys.of_pair(self.game).luck(turn));
        let survey = self.rater.survey(view, turn.legal, choosing);
        let best_moves = turn.legal.maximising(|choice| survey[choice.index()]);
        let best = best_moves.first().filter(|_| !best_moves.contains(played));
        let mut worths = survey;
        if let Some(best) = best.filter(|_| !self.judge.info.is_exact) {
            // The best of noisy ratings runs high. Fresh ones don't, if a loss below zero counts too.
            worths = self.rater.rate(view, Moves::only(best) | Moves::only(played), rating);
        }
        Weighed { survey, best, worths }
    }

    /// Judges a move on a turn that offered a choice, and gives the first ratings of all its moves.
    pub fn add_move(
        &mut self,
        view: &G::View,
        turn: &Turn,
        played: Move,
        chooser: Chooser,
    ) -> Worths {
        let Weighed { survey, best, worths } = self.weigh(view, turn, played);
        self.is_sound &= survey.iter().chain(&worths).all(|worth| worth.abs() < 1e6);
        let lost = best.map_or(0, |best| in_parts(worths[best.index()] - worths[played.index()]));
        if self.losses.shares.is_empty() {
            self.losses.doubt = (self.judge.doubt)(view);
        }
        let (phase, group) = (self.judge.phase_of(view), self.group());
        let share = self.losses.share_mut((phase, chooser));
        share.turns += 1;
        share.disputed += u64::from(best.is_some());
        share.lost[group] += lost;
        if let Some(best) = best.filter(|_| lost > 0) {
            let moves = [played, best];
            self.losses.add_blunders([Blunder {
                place: [self.game, turn.round.into(), turn.number.into()].map(|it| it + 1),
                lost,
                phase,
                chooser,
                position: G::describe_position(view),
                sketch: self.sketcher.map(|sketch| sketch(view, moves)),
                moves: moves.map(|choice| G::describe_move(view, choice)),
                reasons: self.judge.explain.map(|explain| moves.map(|it| explain(view, it))),
            }]);
        }
        survey
    }

    /// After an interruption, the judge may have given up early.
    pub fn finish(self) -> Result<Losses> {
        match self.is_sound {
            _ if interrupted() => Err(Error::Interrupted),
            false => Err(Error::Failed(
                "the judge gave a move a worth that is not a number within ±1,000,000".into(),
            )),
            true => Ok(self.losses),
        }
    }
}

/// A loss that is far too large is clamped, so that sums can't overflow before it is refused.
pub fn in_parts(loss: f64) -> i64 {
    (loss.clamp(-2e6, 2e6) * PARTS).round() as i64
}
