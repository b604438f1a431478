//! The mutable style: one position, changed in place by `apply` and changed back by `undo`.

use super::{DRAW, LOSS, Solution, WIN};
use crate::engine::{Move, Moves, Stop};
use crate::games::tic_tac_toe::grid::{MAX_LINES, MAX_SIZE, MAX_SQUARES};
use crate::games::tic_tac_toe::{Board, Mark};
use crate::search::Stopped;

/// A counter for each line, side by side in one integer, so that one addition updates them all.
type Counters = u128;
const COUNTER_BITS: usize = 5;
/// The highest bit of a counter, which no count of marks reaches unaided.
const CARRY: usize = 1 << (COUNTER_BITS - 1);
const _: () = assert!(MAX_SIZE < CARRY && MAX_LINES * COUNTER_BITS <= Counters::BITS as usize);

pub fn solve(board: &Board, stop: &Stop) -> Result<Solution, Stopped> {
    let mut search = Search { position: Position::new(board), nodes: 1, stop };
    if search.position.has_line(board.to_move()) {
        return Ok(Solution::leaf(WIN));
    }
    if let Some(score) = search.position.final_score(board.to_move()) {
        return Ok(Solution::leaf(score));
    }
    let (choice, score) = search.best(board.to_move(), LOSS, WIN)?;
    Ok(Solution { choice: choice.map(Into::into), score, nodes: search.nodes })
}

struct Position {
    vacant: Moves,
    /// How many marks each player has in each line.
    counts: [Counters; 2],
    /// For each square, 1 in the counter of every line through it.
    steps: [Counters; MAX_SQUARES],
    carries: Counters,
    /// Added to the counts, these carry in the lines that are full, or that have any mark.
    if_full: Counters,
    if_marked: Counters,
}

impl Position {
    fn new(board: &Board) -> Self {
        let mut steps = [0; MAX_SQUARES];
        let mut ones: Counters = 0;
        for (number, line) in board.grid().lines().iter().enumerate() {
            let one = 1 << (number * COUNTER_BITS);
            ones += one;
            for square in line.iter() {
                steps[square.index()] += one;
            }
        }
        let mut position = Self {
            vacant: board.grid().squares,
            counts: [0; 2],
            steps,
            carries: ones * CARRY as Counters,
            if_full: ones * (CARRY - board.size()) as Counters,
            if_marked: ones * (CARRY - 1) as Counters,
        };
        for mark in [Mark::X, Mark::O] {
            for square in board.held(mark).iter() {
                position.apply(square, mark);
            }
        }
        position
    }

    fn apply(&mut self, square: Move, mark: Mark) {
        self.vacant = self.vacant - Moves::only(square);
        self.counts[mark as usize] += self.steps[square.index()];
    }

    fn undo(&mut self, square: Move, mark: Mark) {
        self.vacant = self.vacant | Moves::only(square);
        self.counts[mark as usize] -= self.steps[square.index()];
    }

    fn has_line(&self, mark: Mark) -> bool {
        (self.counts[mark as usize] + self.if_full) & self.carries != 0
    }

    /// The score for the side to move, if the last move ended the game.
    fn final_score(&self, mover: Mark) -> Option<i8> {
        if self.has_line(mover.other()) {
            return Some(LOSS);
        }
        let [crosses, noughts] = self.counts;
        let hold_both = (crosses + self.if_marked) & (noughts + self.if_marked) & self.carries;
        (hold_both == self.carries).then_some(DRAW)
    }
}

struct Search<'a> {
    position: Position,
    nodes: u64,
    stop: &'a Stop,
}

impl Search<'_> {
    /// Alpha-beta in its negamax form, from a position where the game goes on.
    fn best(
        &mut self,
        mover: Mark,
        mut alpha: i8,
        beta: i8,
    ) -> Result<(Option<Move>, i8), Stopped> {
        if self.stop.is_requested() {
            return Err(Stopped);
        }
        let (mut choice, mut best) = (None, i8::MIN);
        for square in self.position.vacant.iter() {
            self.nodes += 1;
            self.position.apply(square, mover);
            let score = -match self.position.final_score(mover.other()) {
                Some(score) => score,
                None => self.best(mover.other(), -beta, -alpha)?.1,
            };
            self.position.undo(square, mover);
            if score > best {
                (choice, best) = (Some(square), score);
                alpha = alpha.max(score);
                if alpha >= beta {
                    break;
                }
            }
        }
        Ok((choice, best))
    }
}
