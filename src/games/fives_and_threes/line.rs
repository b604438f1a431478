//! The board as a line of tiles from left to right, and the view that such a line implies.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::ends::{End, Ends, Play};
use super::hand::Hand;
use super::notation::Pips;
use super::rules::FivesAndThrees;
use super::tile::{Tile, Tiles};
use super::view::View;
use crate::engine::Seat;

/// A tile on the board, with its pips lined up with its neighbours'.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Laid {
    pub tile: Pips,
    pub player: Seat,
    /// From 1. Knocks take no number.
    #[serde(rename = "move")]
    pub number: usize,
}

impl View {
    /// The board from left to right.
    pub(crate) fn line(&self) -> Vec<Laid> {
        let mut line = VecDeque::with_capacity(self.history().len());
        let mut ends = Ends::EMPTY;
        for (&(player, choice), number) in self.history().iter().zip(1..) {
            let Play { tile, end } = choice.into();
            ends = ends.after(choice);
            let outer = u32::from(ends.pip(end).unwrap_or_default());
            let inner = u32::from(tile.high() + tile.low()) - outer;
            match end {
                End::Left => line.push_front(Laid { tile: Pips(outer, inner), player, number }),
                End::Right => line.push_back(Laid { tile: Pips(inner, outer), player, number }),
            }
        }
        line.into()
    }

    /// The board as `[6|3][3|3]`.
    pub(crate) fn line_as_text(&self) -> String {
        let tiles =
            self.line().into_iter().map(|Laid { tile: Pips(a, b), .. }| format!("[{a}|{b}]"));
        if self.history().is_empty() { "empty".into() } else { tiles.collect() }
    }

    /// The view of `seat`, about to move. `scores` are P1's, then P2's.
    ///
    /// Fails, with the reason, if no game could have led there.
    pub(crate) fn from_line(
        rules: FivesAndThrees,
        seat: Seat,
        scores: [u8; 2],
        hand: &[Tile],
        line: &[Laid],
    ) -> Result<Self, String> {
        let plays = plays_in_order(line)?;
        check_counts(rules, seat, scores, hand, &plays)?;
        let leader = plays.first().map_or(seat, |&(player, _)| player);
        let mut view = Self::opening(rules, leader, Hand::new(&[]), scores);
        for (index, &(player, play)) in plays.iter().enumerate() {
            if view.me.lacks().contains(play.tile) {
                return Err(format!("{player} played {} after knocking on its suit", play.tile));
            }
            view.lay(play.into(), 0);
            let next = plays.get(index + 1).map_or(seat, |&(next, _)| next);
            view.pass_turn(next != player);
        }
        Hand { tiles: view.hand, order: view.order } = Hand::new(hand);
        if let Some(tile) = (view.hand() & view.me.lacks()).iter().next() {
            return Err(format!("{seat} holds {tile} but has knocked on its suit"));
        }
        if view.could_hold().len() < view.opponent_tiles().into() {
            return Err("the opponent's knocks leave too few tiles for their hand".into());
        }
        Ok(view)
    }
}

/// Who played what, in the order of the move numbers.
fn plays_in_order(line: &[Laid]) -> Result<Vec<(Seat, Play)>, String> {
    if let Some(pair) = line.windows(2).find(|pair| pair[0].tile.1 != pair[1].tile.0) {
        return Err(format!("{} and {} don't join", pair[0].tile, pair[1].tile));
    }
    let mut plays = Vec::with_capacity(line.len());
    // The line is taken apart from its ends, last move first.
    let mut rest = line;
    while let (Some(left), Some(right)) = (rest.first(), rest.last()) {
        let (laid, end, inner) = match rest.len() {
            last if left.number == last => (left, End::Left, &rest[1..]),
            last if right.number == last => (right, End::Right, &rest[..last - 1]),
            last => {
                return Err(format!(
                    "the order of play is impossible: move {last} must be at an end of the first {last} tiles, which lie side by side"
                ));
            }
        };
        let play = match inner {
            [] => laid.tile.as_first_drop()?,
            _ => Play { tile: laid.tile.tile()?, end },
        };
        plays.push((laid.player, play));
        rest = inner;
    }
    plays.reverse();
    Ok(plays)
}

fn check_counts(
    rules: FivesAndThrees,
    seat: Seat,
    scores: [u8; 2],
    hand: &[Tile],
    plays: &[(Seat, Play)],
) -> Result<(), String> {
    if scores.iter().any(|&score| score >= rules.target) {
        return Err(format!("both scores must be under the target of {}", rules.target));
    }
    let mut seen = Tiles::NONE;
    for tile in hand.iter().copied().chain(plays.iter().map(|(_, play)| play.tile)) {
        if seen.contains(tile) {
            return Err(format!("{tile} appears twice"));
        }
        seen |= Tiles::only(tile);
    }
    let size = usize::from(rules.hand_size);
    let mine = plays.iter().filter(|(player, _)| *player == seat).count();
    if hand.len() + mine != size {
        return Err(format!(
            "{seat} holds {} and has played {mine}, but a hand is {size}",
            hand.len()
        ));
    }
    if plays.len() - mine > size {
        return Err(format!("{} has played more than a hand of {size}", seat.other()));
    }
    Ok(())
}
