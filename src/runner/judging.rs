//! Putting a player's moves to the game's judge.

use crate::base::error::{Error, Result};
use crate::engine::{
    Catalogue, Game, Judge, Luck, Move, Moves, Rater, SeedKeys, Sketcher, Turn, Worths, interrupted,
};
use crate::store::losses::{Blunder, Chooser, Habit, Losses, PARTS};
use crate::store::tally::GROUPS;

/// An estimated chance must fall by this much to be among the worst moves. Less is within its own error.
const LEAST_BLUNDER: f64 = 0.01;

/// Judges moves, and adds up what they lose.
pub struct Scorer<'a, G: Game> {
    judge: &'a Judge<G>,
    sketcher: Option<Sketcher<G>>,
    rater: Box<dyn Rater<G>>,
    /// The keys of the luck that finds the best move, that rates it, and that rates a blunder again. None is any player's.
    keys: [SeedKeys; 3],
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
            keys: [b"choose".as_slice(), b"rate", b"again"]
                .map(|stream| SeedKeys::new(seed, stream)),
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

    fn luck(&self, turn: &Turn) -> [Luck; 3] {
        self.keys.map(|keys| keys.of_pair(self.game).luck(turn))
    }

    /// Sets a move beside the judge's choice, and counts nothing.
    pub fn weigh(&mut self, view: &G::View, turn: &Turn, played: Move) -> Weighed {
        let [choosing, rating, _] = self.luck(turn);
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
        let Some(best) = best else { return survey };
        let moves = [played, best];
        self.add_habits(view, moves, lost);
        if let Some(again @ [low, high]) = self.confirm(view, turn, moves, &worths) {
            self.losses.add_blunders([Blunder {
                place: [self.game, turn.round.into(), turn.number.into()].map(|it| it + 1),
                lost: high - low,
                seemed_lost: Some(lost),
                worths: Some(again),
                phase,
                chooser,
                position: G::describe_position(view),
                sketch: self.sketcher.map(|sketch| sketch(view, moves)),
                moves: moves.map(|choice| G::describe_move(view, choice)),
                reasons: self.judge.reasons(view, moves, self.luck(turn)[2]),
            }]);
        }
        survey
    }

    /// The worths of a move and a better one, if the loss is large enough to show, and holds.
    ///
    /// The worst of many estimates runs high. So an estimate is made afresh, and must find half the loss.
    fn confirm(
        &mut self,
        view: &G::View,
        turn: &Turn,
        moves: [Move; 2],
        worths: &Worths,
    ) -> Option<[i64; 2]> {
        let of_moves = |worths: &Worths| moves.map(|choice| in_parts(worths[choice.index()]));
        let (first @ [low, high], info) = (of_moves(worths), &self.judge.info);
        let least = if info.is_exact || info.unit.is_some() { 1 } else { in_parts(LEAST_BLUNDER) };
        if high - low < least || info.is_exact {
            return (high - low >= least).then_some(first);
        }
        let (both, luck) = (Moves::only(moves[0]) | Moves::only(moves[1]), self.luck(turn)[2]);
        Some(of_moves(&self.rater.rate(view, both, luck)))
            .filter(|again| 2 * (again[1] - again[0]) >= high - low)
    }

    fn add_habits(&mut self, view: &G::View, [played, best]: [Move; 2], lost: i64) {
        let (ideas, habits) = (&self.judge.ideas, &mut self.losses.habits);
        let fresh = ideas[habits.len()..].iter().map(|it| Habit {
            sign: it.sign.into(),
            advice: it.advice.into(),
            ..Habit::default()
        });
        habits.extend(fresh);
        for (idea, habit) in ideas.iter().zip(habits) {
            let lead = (idea.worth)(view, best) - (idea.worth)(view, played);
            if lead > 1e-9 {
                (habit.turns, habit.lost) = (habit.turns + 1, habit.lost + lost);
            } else if lead < -1e-9 {
                habit.lost_against += lost;
            }
        }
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
