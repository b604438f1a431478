//! The object style: cells tell their lines what happens, moves carry themselves out, and players
//! know what they want. The search sees only their interfaces.

use std::cell::Cell as Slot;
use std::rc::Rc;

use super::{DRAW, LOSS, Solution, WIN};
use crate::engine::Stop;
use crate::games::tic_tac_toe::{Board, Mark, Square};
use crate::search::Stopped;

pub fn solve(board: &Board, stop: &Stop) -> Result<Solution, Stopped> {
    let search = AlphaBeta { game: &Sheet::new(board), side: board.to_move(), stop };
    let (me, opponent) = (Maximiser(board.to_move()), Minimiser(board.to_move().other()));
    search.best(&me, &opponent, Window { alpha: LOSS, beta: WIN })
}

trait Game {
    fn moves(&self, mark: Mark) -> Vec<Box<dyn Command + '_>>;
    /// What a side gets, once the game is over.
    fn payoff(&self, side: Mark) -> Option<i8>;
}

trait Command {
    fn square(&self) -> Square;
    fn execute(&self);
    fn undo(&self);
}

trait Observer {
    fn marked(&self, mark: Mark);
    fn cleared(&self, mark: Mark);
}

trait Player {
    fn mark(&self) -> Mark;
    fn prefers(&self, score: i8, other: i8) -> bool;
    fn claim(&self, score: i8, window: &mut Window);
}

struct Line {
    length: usize,
    counts: [Slot<usize>; 2],
}

impl Line {
    fn owner(&self) -> Option<Mark> {
        [Mark::X, Mark::O].into_iter().find(|&mark| self.counts[mark as usize].get() == self.length)
    }

    fn is_blocked(&self) -> bool {
        self.counts.iter().all(|count| count.get() > 0)
    }
}

impl Observer for Line {
    fn marked(&self, mark: Mark) {
        self.counts[mark as usize].update(|count| count + 1);
    }

    fn cleared(&self, mark: Mark) {
        self.counts[mark as usize].update(|count| count - 1);
    }
}

struct Cell {
    square: Square,
    occupant: Slot<Option<Mark>>,
    observers: Vec<Rc<dyn Observer>>,
}

impl Cell {
    fn is_empty(&self) -> bool {
        self.occupant.get().is_none()
    }

    fn fill(&self, mark: Mark) {
        self.occupant.set(Some(mark));
        self.observers.iter().for_each(|observer| observer.marked(mark));
    }

    fn clear(&self) {
        if let Some(mark) = self.occupant.take() {
            self.observers.iter().for_each(|observer| observer.cleared(mark));
        }
    }
}

struct Placement<'a> {
    cell: &'a Cell,
    mark: Mark,
}

impl Command for Placement<'_> {
    fn square(&self) -> Square {
        self.cell.square
    }

    fn execute(&self) {
        self.cell.fill(self.mark);
    }

    fn undo(&self) {
        self.cell.clear();
    }
}

struct Sheet {
    cells: Vec<Cell>,
    lines: Vec<Rc<Line>>,
}

impl Sheet {
    fn new(board: &Board) -> Self {
        let new_cell = |square| Cell { square, occupant: Slot::new(None), observers: Vec::new() };
        let mut sheet = Self { cells: board.squares().map(new_cell).collect(), lines: Vec::new() };
        for squares in board.grid().lines() {
            let line = Rc::new(Line { length: squares.len(), counts: Default::default() });
            for cell in sheet.cells.iter_mut().filter(|cell| squares.contains(cell.square.into())) {
                cell.observers.push(line.clone());
            }
            sheet.lines.push(line);
        }
        for cell in &sheet.cells {
            if let Some(mark) = board.get(cell.square) {
                cell.fill(mark);
            }
        }
        sheet
    }
}

impl Game for Sheet {
    fn moves(&self, mark: Mark) -> Vec<Box<dyn Command + '_>> {
        let empty = self.cells.iter().filter(|cell| cell.is_empty());
        empty.map(|cell| Box::new(Placement { cell, mark }) as Box<dyn Command>).collect()
    }

    fn payoff(&self, side: Mark) -> Option<i8> {
        match self.lines.iter().find_map(|line| line.owner()) {
            Some(winner) => Some(if winner == side { WIN } else { LOSS }),
            None => self.lines.iter().all(|line| line.is_blocked()).then_some(DRAW),
        }
    }
}

#[derive(Clone, Copy)]
struct Window {
    alpha: i8,
    beta: i8,
}

impl Window {
    fn is_shut(self) -> bool {
        self.alpha >= self.beta
    }
}

struct Maximiser(Mark);

impl Player for Maximiser {
    fn mark(&self) -> Mark {
        self.0
    }

    fn prefers(&self, score: i8, other: i8) -> bool {
        score > other
    }

    fn claim(&self, score: i8, window: &mut Window) {
        window.alpha = window.alpha.max(score);
    }
}

struct Minimiser(Mark);

impl Player for Minimiser {
    fn mark(&self) -> Mark {
        self.0
    }

    fn prefers(&self, score: i8, other: i8) -> bool {
        score < other
    }

    fn claim(&self, score: i8, window: &mut Window) {
        window.beta = window.beta.min(score);
    }
}

struct AlphaBeta<'a> {
    game: &'a dyn Game,
    side: Mark,
    stop: &'a Stop,
}

impl AlphaBeta<'_> {
    fn best(
        &self,
        mover: &dyn Player,
        waiting: &dyn Player,
        mut window: Window,
    ) -> Result<Solution, Stopped> {
        if let Some(payoff) = self.game.payoff(self.side) {
            return Ok(Solution::leaf(payoff));
        }
        if self.stop.is_requested() {
            return Err(Stopped);
        }
        let mut best = Solution::leaf(DRAW);
        for command in self.game.moves(mover.mark()) {
            command.execute();
            let reply = self.best(waiting, mover, window)?;
            command.undo();
            best.nodes += reply.nodes;
            if best.choice.is_none() || mover.prefers(reply.score, best.score) {
                (best.choice, best.score) = (Some(command.square()), reply.score);
            }
            mover.claim(reply.score, &mut window);
            if window.is_shut() {
                break;
            }
        }
        Ok(best)
    }
}
