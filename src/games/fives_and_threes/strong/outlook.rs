//! What each pair of open ends offers over the next two drops, worked out once.

use std::sync::LazyLock;

use super::super::ends::SCORES;
use super::super::{End, Ends, Play, Tile, Tiles};
use crate::engine::Move;

/// Pairs of ends that differ by more than a mirror image, and the empty board.
pub const OUTLOOKS: usize = 14 * 15 / 2 + 1;
/// A lane for each of the tiles that can fit at once, two spare, and one for a knock.
pub const REPLIES: usize = 16;
pub const FITTING: usize = 13;
pub const KNOCK: usize = REPLIES - 1;
/// An index in a table of 32 tiles that no tile has.
const NO_TILE: u8 = 31;
/// The score and gain of a tile that doesn't fit: far below any that does.
const UNFIT: f32 = -99.0;
/// The chance of holding any one tile, in the middle of a usual round.
const USUAL_CHANCE: f32 = 0.33;

#[derive(Clone)]
#[repr(align(32))]
pub struct Outlook {
    /// Each tile's score, at its better end.
    pub scores: [f32; 32],
    /// Each tile's score less the usual reply to it, at its better end.
    pub gains: [f32; 32],
    /// The tiles that fit, the likeliest to be chosen first.
    pub reply_tiles: [u8; REPLIES],
    pub reply_scores: [u8; REPLIES],
    /// What each tile could do next, after each of those replies.
    pub answers: [Answers; 32],
    /// The mean best score of a hand about which nothing is known.
    pub usual_reply: f32,
    /// For each score from 1, each tile's chance of making it after such a hand's reply.
    pub usual_scores: [[f32; 32]; SCORES[0] as usize],
}

#[derive(Clone, Copy, Default)]
pub struct Answers {
    /// The [`score_bit`] of each score that can be made.
    pub scores: [u8; REPLIES],
    /// The best gain in sixteenths of a point, counted from -6.
    pub gains: [u8; REPLIES],
}

/// A bit for each score that a drop can make, and none for any other number.
#[inline(always)]
pub fn score_bit(score: u16) -> u8 {
    static BITS: [u8; 10] = [1, 2, 4, 8, 16, 0, 32, 0, 64, 0];
    BITS[usize::from(score.min(9))]
}

/// The bits of all the scores that are no more than this.
#[inline(always)]
pub fn score_bits_up_to(most: u8) -> u8 {
    static BITS: [u8; 9] = [1, 3, 7, 15, 31, 31, 63, 63, 127];
    BITS[usize::from(most.min(8))]
}

pub struct Outlooks {
    numbers: [u8; 256],
    outlooks: Vec<Outlook>,
}

pub static ALL: LazyLock<Outlooks> = LazyLock::new(Outlooks::new);

impl Outlooks {
    fn new() -> Self {
        let mut all =
            Self { numbers: [0; 256], outlooks: vec![Outlook::new(Ends::EMPTY); OUTLOOKS] };
        let mut found = vec![Ends::EMPTY];
        let mut next = 0;
        while let Some(&ends) = found.get(next) {
            next += 1;
            all.numbers[ends.index()] = number_of(ends);
            all.outlooks[usize::from(number_of(ends))] = Outlook::new(ends);
            for after in ends.fitting().iter().map(|choice| ends.after(choice)) {
                if !found.contains(&after) {
                    found.push(after);
                }
            }
        }
        all
    }

    /// A number under [`OUTLOOKS`], which mirror images share.
    #[inline(always)]
    pub fn number(&self, ends: Ends) -> usize {
        self.numbers[ends.index()].into()
    }

    #[inline(always)]
    pub fn of(&self, ends: Ends) -> &Outlook {
        &self.outlooks[self.number(ends)]
    }
}

fn number_of(ends: Ends) -> u8 {
    let side = |end| Some(2 * ends.pip(end)? + u8::from(ends.is_double(end)));
    match side(End::Left).zip(side(End::Right)) {
        Some((a, b)) => 1 + a.max(b) * (a.max(b) + 1) / 2 + a.min(b),
        None => 0,
    }
}

impl Outlook {
    fn new(ends: Ends) -> Self {
        let mut outlook = Self {
            scores: [UNFIT; 32],
            gains: [UNFIT; 32],
            reply_tiles: [NO_TILE; REPLIES],
            reply_scores: [0; REPLIES],
            answers: [Answers::default(); 32],
            usual_reply: usual_reply(ends),
            usual_scores: [[0.0; 32]; _],
        };
        let mut replies: Vec<_> = ends.fitting().iter().collect();
        let appeal = |choice: &Move| f32::from(ends.score(*choice)) + gain(ends, *choice);
        replies.sort_by(|a, b| appeal(b).total_cmp(&appeal(a)));
        let (mut lanes, mut none_yet) = (0..KNOCK, 1.0);
        for reply in replies {
            let tile = Play::from(reply).tile.index();
            if let Some(lane) = (outlook.scores[tile] == UNFIT).then(|| lanes.next()).flatten() {
                outlook.reply_tiles[lane] = tile as u8;
                outlook.reply_scores[lane] = ends.score(reply);
                outlook.fill_answers(lane, ends.after(reply), none_yet * USUAL_CHANCE);
                none_yet *= 1.0 - USUAL_CHANCE;
            }
            outlook.scores[tile] = outlook.scores[tile].max(ends.score(reply).into());
            outlook.gains[tile] = outlook.gains[tile].max(gain(ends, reply));
        }
        outlook.fill_answers(KNOCK, ends, none_yet);
        outlook
    }

    fn fill_answers(&mut self, lane: usize, ends: Ends, chance: f32) {
        for answer in ends.fitting().iter() {
            let (tile, score) = (Play::from(answer).tile.index(), ends.score(answer));
            let (answers, bit) = (&mut self.answers[tile], score_bit(score.into()));
            let is_gone = tile == usize::from(self.reply_tiles[lane]);
            if score > 0 && answers.scores[lane] & bit == 0 && !is_gone {
                self.usual_scores[usize::from(score) - 1][tile] += chance;
            }
            answers.scores[lane] |= bit;
            answers.gains[lane] =
                answers.gains[lane].max(((gain(ends, answer) + 6.0) * 16.0) as u8);
        }
    }
}

fn gain(ends: Ends, choice: Move) -> f32 {
    f32::from(ends.score(choice)) - usual_reply(ends.after(choice))
}

fn usual_reply(ends: Ends) -> f32 {
    // A double that lies at an end is in nobody's hand.
    let doubles = End::BOTH.into_iter().filter(|&end| ends.is_double(end));
    let mut counted: Tiles =
        doubles.filter_map(|end| Tile::new(ends.pip(end)?, ends.pip(end)?)).collect();
    let (mut mean, mut none_yet) = (0.0, 1.0);
    for score in SCORES {
        for tile in (Tiles::of(ends.scoring(score)) - counted).iter() {
            mean += none_yet * USUAL_CHANCE * f32::from(score);
            none_yet *= 1.0 - USUAL_CHANCE;
            counted |= Tiles::only(tile);
        }
    }
    mean
}
