//! The fast model asks "can the mover win?" and "can the mover avoid losing?", and mostly proves the
//! answer from the lines still open. Every short cut is a theorem, so it never guesses.

mod needs;

use std::cmp::Reverse;
use std::collections::HashMap;

use self::needs::Needs;
use super::{DRAW, LOSS, Solution, WIN};
use crate::engine::{Move, Moves, Stop};
use crate::games::tic_tac_toe::grid::{MAX_SQUARES, shared};
use crate::games::tic_tac_toe::{Board, Verdict};
use crate::search::Stopped;

pub fn solve(board: &Board, stop: &Stop) -> Result<Solution, Stopped> {
    match board.verdict() {
        Verdict::Win(mark, _) if mark == board.to_move() => return Ok(Solution::leaf(WIN)),
        Verdict::Win(..) => return Ok(Solution::leaf(LOSS)),
        Verdict::Draw => return Ok(Solution::leaf(DRAW)),
        Verdict::Undecided => {}
    }
    let root = Node::new(board, MAX_SQUARES);
    let mut prover = Prover::new(stop);
    for (goal, score) in [(Goal::Win, WIN), (Goal::Survive, DRAW)] {
        if root.proof(goal) != Some(false)
            && let Some(choice) = prover.first_to_reach(goal, &root)?
        {
            return Ok(Solution { choice: Some(choice.into()), score, nodes: prover.nodes });
        }
    }
    let choice = root.moves_to_try().next().map(Into::into);
    Ok(Solution { choice, score: LOSS, nodes: prover.nodes })
}

/// Every candidate with the best result within `depth` moves, where no result counts as a draw.
pub fn best_moves(
    board: &Board,
    candidates: Moves,
    depth: usize,
    stop: &Stop,
) -> Result<Moves, Stopped> {
    let root = Node::new(board, depth);
    let mut prover = Prover::new(stop);
    for goal in
        [Goal::Win, Goal::Survive].into_iter().filter(|&goal| root.proof(goal) != Some(false))
    {
        let mut kept = Moves::NONE;
        for choice in candidates.iter() {
            if prover.move_reaches(goal, &root, choice)? {
                kept = kept | Moves::only(choice);
            }
        }
        if !kept.is_empty() {
            return Ok(kept);
        }
    }
    Ok(candidates)
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Goal {
    Win,
    Survive,
}

impl Goal {
    /// What the opponent must do to deny it.
    fn opposed(self) -> Self {
        match self {
            Self::Win => Self::Survive,
            Self::Survive => Self::Win,
        }
    }
}

/// A board that nobody has won, seen by the side to move with `depth` moves left in the game.
struct Node {
    board: Board,
    depth: usize,
    mine: Needs,
    theirs: Needs,
    wins: Moves,
}

impl Node {
    fn new(board: &Board, depth: usize) -> Self {
        let mine = Needs::new(board, board.to_move(), depth.div_ceil(2));
        let theirs = Needs::new(board, board.to_move().other(), depth / 2);
        Self { board: *board, depth, mine, theirs, wins: mine.threats() }
    }

    /// Whether the mover can reach the goal, if that can be told without trying moves.
    fn proof(&self, goal: Goal) -> Option<bool> {
        if !self.wins.is_empty() {
            return Some(true);
        }
        if self.theirs.threats().has_choice() {
            return Some(false);
        }
        match goal {
            Goal::Win => self.mine.can_be_blocked(true).then_some(false),
            Goal::Survive => self.theirs.can_be_blocked(false).then_some(true),
        }
    }

    /// Moves that include a best one, the heaviest first.
    fn moves_to_try(&self) -> impl Iterator<Item = Move> {
        let forced = [self.wins, self.theirs.threats()].into_iter().find(|set| !set.is_empty());
        let mut rest = forced.unwrap_or_else(|| self.undominated());
        let weight = |square| self.mine.weight_at(square) + self.theirs.weight_at(square);
        std::iter::from_fn(move || {
            let heaviest = rest.iter().min_by_key(|&square| Reverse(weight(square)))?;
            rest = rest - Moves::only(heaviest);
            Some(heaviest)
        })
    }

    /// A square on just one open line does nothing that any other square of that line doesn't.
    fn undominated(&self) -> Moves {
        let needs = self.mine.iter().chain(self.theirs.iter());
        let crossings = shared(needs.clone());
        let lone_lines = needs.filter(|&need| (need & crossings).is_empty());
        crossings | lone_lines.filter_map(Moves::first).collect()
    }
}

/// The search from one root, so that a board always recurs at the same depth.
struct Prover<'a> {
    transpositions: HashMap<(Board, Goal), bool>,
    nodes: u64,
    stop: &'a Stop,
}

impl<'a> Prover<'a> {
    fn new(stop: &'a Stop) -> Self {
        Self { transpositions: HashMap::new(), nodes: 1, stop }
    }

    fn first_to_reach(&mut self, goal: Goal, node: &Node) -> Result<Option<Move>, Stopped> {
        if self.stop.is_requested() {
            return Err(Stopped);
        }
        for choice in node.moves_to_try() {
            if self.move_reaches(goal, node, choice)? {
                return Ok(Some(choice));
            }
        }
        Ok(None)
    }

    fn move_reaches(&mut self, goal: Goal, node: &Node, choice: Move) -> Result<bool, Stopped> {
        self.nodes += 1;
        if node.wins.contains(choice) {
            return Ok(true);
        }
        let next = Node::new(&node.board.after(choice), node.depth - 1);
        Ok(!self.reaches(goal.opposed(), &next)?)
    }

    fn reaches(&mut self, goal: Goal, node: &Node) -> Result<bool, Stopped> {
        let key = (node.board, goal);
        if let Some(known) = node.proof(goal).or_else(|| self.transpositions.get(&key).copied()) {
            return Ok(known);
        }
        let reached = self.first_to_reach(goal, node)?.is_some();
        self.transpositions.insert(key, reached);
        Ok(reached)
    }
}
