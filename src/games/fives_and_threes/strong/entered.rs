//! A position as a person at the table can describe it.

use super::super::hand::Hand;
use super::super::notation::Pips;
use super::super::standing::Standing;
use super::super::{End, FivesAndThrees, Laid, Play, Tile, Tiles, View};
use crate::engine::Seat;

const ME: Seat = Seat::P1;

/// Tiles are pairs of pips, in the order written.
pub struct EnteredPosition {
    pub hand: Vec<(u32, u32)>,
    /// The board from left to right. The tiles may be written either way round.
    pub board: Vec<(u32, u32)>,
    /// Mine, then the opponent's.
    pub scores: [u8; 2],
    /// The board's tiles in the order played, if that is known.
    pub order: Option<Vec<(u32, u32)>>,
    /// The tiles of the board that I played. If this is not given, nobody has knocked.
    pub mine: Option<Vec<(u32, u32)>>,
    /// Without an order, the suits that the opponent has knocked on.
    pub knocked: Vec<u8>,
}

impl EnteredPosition {
    /// My view and the board as `[6|3][3|3]`, or why no game could have led there.
    pub fn read(&self, rules: FivesAndThrees) -> Result<(View, String), String> {
        let (view, line) = (self.view(rules)?, lined_up(&self.board)?);
        let tiles = line.iter().map(|Pips(a, b)| format!("[{a}|{b}]"));
        Ok((view, if line.is_empty() { "empty".into() } else { tiles.collect() }))
    }

    /// Without an order, the view has no history.
    fn view(&self, rules: FivesAndThrees) -> Result<View, String> {
        let (hand, board) = (tiles(&self.hand, "the hand")?, tiles(&self.board, "the board")?);
        if let Some(tile) = hand.iter().find(|tile| board.contains(tile)) {
            return Err(format!("{tile} is both in the hand and on the board"));
        }
        let line = lined_up(&self.board)?;
        let their_tiles = their_tiles(rules, hand.len(), board.len())?;
        if let Some(order) = &self.order {
            let line = self.numbered(&line, order, usize::from(rules.hand_size) - hand.len())?;
            return View::from_line(rules, ME, self.scores, &hand, &line)
                .map_err(|why| why.replace("P1", "the player").replace("P2", "the opponent"));
        }
        if self.scores.iter().any(|&score| score >= rules.target) {
            return Err(format!("both scores must be under the target of {}", rules.target));
        }
        let mut view = View::opening(rules, ME, Hand::new(&hand), self.scores);
        for (index, (pips, &tile)) in line.iter().zip(&board).enumerate() {
            let play =
                if index == 0 { pips.as_first_drop()? } else { Play { tile, end: End::Right } };
            view.ends = view.ends.after(play.into());
        }
        view.board = board.into_iter().collect();
        view.me = Standing::new(view.my_need(), hand.len() as u8);
        view.opponent = Standing::new(view.opponent_need(), their_tiles);
        for &pip in &self.knocked {
            if (view.board & Tiles::suit(pip)).is_empty() {
                return Err(format!("no {pip} is on the board, so nobody has knocked on it"));
            }
            view.opponent = view.opponent.lacking(Tiles::suit(pip));
        }
        if view.could_hold().len() < their_tiles.into() {
            return Err("the opponent's knocks leave too few tiles for their hand".into());
        }
        Ok(view)
    }

    /// The line with who played each tile and when.
    fn numbered(
        &self,
        line: &[Pips],
        order: &[(u32, u32)],
        played: usize,
    ) -> Result<Vec<Laid>, String> {
        let (board, order) = (tiles(&self.board, "the board")?, tiles(order, "the order")?);
        let mine = match &self.mine {
            Some(mine) => tiles(mine, "your own plays")?,
            None if order.len() / 2 == played => {
                order.iter().copied().rev().skip(1).step_by(2).collect()
            }
            None => Vec::new(),
        };
        if let Some(tile) = order.iter().chain(&mine).find(|tile| !board.contains(tile)) {
            return Err(format!("{tile} is listed as played, but is not on the board"));
        }
        let laid = |(&pips, tile): (&Pips, &Tile)| {
            let index = order.iter().position(|other| other == tile);
            let index = index.ok_or_else(|| format!("the order leaves out {tile}"))?;
            let player = if mine.contains(tile) { ME } else { ME.other() };
            Ok(Laid { tile: pips, player, number: index + 1 })
        };
        let line: Vec<_> = line.iter().zip(&board).map(laid).collect::<Result<_, String>>()?;
        if self.mine.is_none() && order.len() / 2 != played {
            return Err(format!(
                "you have played {played} of the {} on the board, so somebody has knocked; \
                 say which with --mine",
                order.len()
            ));
        }
        if mine.len() != played {
            return Err(format!("by your hand you have played {played}, not {}", mine.len()));
        }
        Ok(line)
    }
}

fn tiles(written: &[(u32, u32)], list_name: &str) -> Result<Vec<Tile>, String> {
    let mut tiles = Vec::new();
    for &(a, b) in written {
        let tile = Pips(a, b).tile()?;
        if tiles.contains(&tile) {
            return Err(format!("{tile} appears twice in {list_name}"));
        }
        tiles.push(tile);
    }
    Ok(tiles)
}

/// The board with each tile turned to join the one before.
fn lined_up(board: &[(u32, u32)]) -> Result<Vec<Pips>, String> {
    let mut open = match *board {
        [] => return Ok(Vec::new()),
        [(a, b), (c, d), ..] if ![c, d].contains(&b) && [c, d].contains(&a) => b,
        [(a, _), ..] => a,
    };
    let mut line: Vec<Pips> = Vec::new();
    for &(a, b) in board {
        if let Some(Pips(c, d)) = line.last().filter(|_| ![a, b].contains(&open)) {
            return Err(format!("{a}-{b} doesn't join the {d} of {c}-{d} on the board"));
        }
        let pips = if a == open { Pips(a, b) } else { Pips(b, a) };
        open = pips.1;
        line.push(pips);
    }
    Ok(line)
}

/// How many tiles the opponent holds, which follows from the hand and the board.
fn their_tiles(rules: FivesAndThrees, held: usize, on_board: usize) -> Result<u8, String> {
    let size = usize::from(rules.hand_size);
    let other_rules = "for another hand_size, give a --config";
    let Some(mine) = size.checked_sub(held) else {
        return Err(format!("the hand has {held} tiles, but {size} are dealt; {other_rules}"));
    };
    let Some(theirs) = on_board.checked_sub(mine) else {
        return Err(format!(
            "you hold {held} of the {size} tiles dealt, so you have played {mine}, \
             but the board has {on_board}; {other_rules}"
        ));
    };
    match size.checked_sub(theirs) {
        None => {
            Err(format!("the opponent would have played {theirs} tiles, from a hand of {size}"))
        }
        Some(left) if left.min(held) == 0 && rules.chip_out_ends_round => {
            Err("a hand is empty, which under these rules has ended the round".into())
        }
        Some(left) => Ok(left as u8),
    }
}
