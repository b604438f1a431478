//! The rules written as plainly as can be, sharing nothing with the engine.

use super::super::{End, FivesAndThrees, Play, Tile};

pub type Domino = (u8, u8);

pub fn domino(tile: Tile) -> Domino {
    (tile.high(), tile.low())
}

/// The board with a tile added, if it fits.
pub fn laid(board: &[Domino], (a, b): Domino, end: End) -> Option<Vec<Domino>> {
    let Some((first, last)) = board.first().zip(board.last()) else {
        return (end == End::Left).then(|| vec![(a, b)]);
    };
    [(a, b), (b, a)].into_iter().find_map(|tile| match end {
        End::Left => (tile.1 == first.0).then(|| [&[tile], board].concat()),
        End::Right => (tile.0 == last.1).then(|| [board, &[tile]].concat()),
    })
}

pub fn score(board: &[Domino]) -> u8 {
    let worth = |outer: u8, inner: u8| if outer == inner { 2 * outer } else { outer };
    let total = match board {
        [(a, b)] => a + b,
        [first, .., last] => worth(first.0, first.1) + worth(last.1, last.0),
        [] => 0,
    };
    match total {
        3 | 5 => 1,
        6 | 10 => 2,
        9 => 3,
        12 | 20 => 4,
        18 => 6,
        15 => 8,
        _ => 0,
    }
}

/// Each move that a hand can make, left end before right and then tiles ascending, with the points
/// that it adds to a score that is `need` short of the target.
pub fn moves(
    rules: FivesAndThrees,
    board: &[Domino],
    hand: &[Domino],
    need: u8,
) -> Vec<(Play, u8)> {
    let mut sorted = hand.to_vec();
    sorted.sort_unstable();
    let mut moves = Vec::new();
    for end in [End::Left, End::Right] {
        for &tile in &sorted {
            let Some(after) = laid(board, tile, end) else { continue };
            let points = score(&after) + u8::from(rules.chip_out_point && hand.len() == 1);
            let play = Play { tile: Tile::new(tile.0, tile.1).unwrap(), end };
            moves.push((play, if points > need { 0 } else { points }));
        }
    }
    moves
}

pub struct Model {
    pub rules: FivesAndThrees,
    pub round: usize,
    pub hands: [Vec<Domino>; 2],
    pub board: Vec<Domino>,
    pub scores: [u8; 2],
    pub to_move: usize,
    /// The pips that each player has knocked on this round.
    pub knocked: [Vec<u8>; 2],
    pub is_round_over: bool,
}

impl Model {
    pub fn new(
        rules: FivesAndThrees,
        round: usize,
        hands: [Vec<Domino>; 2],
        scores: [u8; 2],
    ) -> Self {
        let knocked = [Vec::new(), Vec::new()];
        Self {
            rules,
            round,
            hands,
            board: Vec::new(),
            scores,
            to_move: round % 2,
            knocked,
            is_round_over: false,
        }
    }

    pub fn moves(&self) -> Vec<(Play, u8)> {
        moves(
            self.rules,
            &self.board,
            &self.hands[self.to_move],
            self.rules.target - self.scores[self.to_move],
        )
    }

    pub fn winner(&self) -> Option<usize> {
        self.scores.iter().position(|&score| score == self.rules.target)
    }

    pub fn play(&mut self, play: Play) {
        let (_, points) = self.moves().into_iter().find(|(legal, _)| *legal == play).unwrap();
        self.scores[self.to_move] += points;
        self.board = laid(&self.board, domino(play.tile), play.end).unwrap();
        self.hands[self.to_move].retain(|&tile| tile != domino(play.tile));
        if self.winner().is_some() {
            return;
        }
        if !(self.rules.chip_out_ends_round && self.hands[self.to_move].is_empty()) {
            for _ in 0..2 {
                self.to_move = 1 - self.to_move;
                if !self.moves().is_empty() {
                    return;
                }
                self.knocked[self.to_move]
                    .extend([self.board[0].0, self.board[self.board.len() - 1].1]);
            }
        }
        self.is_round_over = true;
    }

    /// What the opponent of the player to move could hold.
    pub fn could_hold(&self) -> Vec<Domino> {
        let other = 1 - self.to_move;
        let set = (0..=6).flat_map(|high| (0..=high).map(move |low| (high, low)));
        set.filter(|&(a, b)| {
            let is_seen = self.hands[self.to_move].contains(&(a, b))
                || self.board.contains(&(a, b))
                || self.board.contains(&(b, a));
            let is_ruled_out = self.knocked[other].contains(&a) || self.knocked[other].contains(&b);
            !is_seen && !is_ruled_out && !self.hands[other].is_empty()
        })
        .collect()
    }
}
