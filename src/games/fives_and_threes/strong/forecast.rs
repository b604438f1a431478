//! The likely course of the next two drops, theirs and then mine, as inputs to the network.

use super::super::Tiles;
use super::super::ends::SCORES;
use super::lanes::{LANES, larger, products, smaller, totals};
use super::outlook::{self, Answers, FITTING, KNOCK, Outlook, REPLIES, score_bit};
use super::position::{Position, Race};

pub const FORECASTS: usize = 14;

/// Roughly what a point adds to the log-odds of winning: less, the longer the race.
#[inline(always)]
pub fn point_worth(race: Race) -> f32 {
    1.0 / f32::from(race.my_need + race.their_need + 8).sqrt()
}

/// The forecasts just after my move, given the chance that they hold each tile.
#[inline(always)]
pub fn of(after: &Position, chances: &[f32; 32]) -> [f32; FORECASTS] {
    if after.is_chipped_out() {
        return [0.0; FORECASTS];
    }
    let outlook = outlook::ALL.of(after.ends);
    let (they_win, likely) = reply_chances(after, outlook, chances);
    let (answers, options) = answers(after.hand, outlook);
    let (mine, theirs) = (after.my_winning_score(), after.their_winning_score());
    let (wins, sets_up) = (score_bit(mine.into()), score_bit(u16::from(mine).wrapping_sub(2)));

    let mut best = [0; REPLIES];
    for score in SCORES.into_iter().rev() {
        let bit = if score <= mine { score_bit(score.into()) } else { 0 };
        for (best, scores) in best.iter_mut().zip(answers.scores) {
            *best = if scores & bit != 0 { score } else { *best };
        }
    }
    let replies = outlook.reply_scores;
    let [reply, they_set_up, answer, gain, i_win, i_set_up, i_knock, choice] = totals(&[
        mean(&likely, replies, |score| if score <= theirs { score } else { 0 }),
        mean(&likely, replies, |score| u8::from(score + 2 == theirs)),
        mean(&likely, best, |score| score),
        mean(&likely, answers.gains, |gain| gain),
        mean(&likely, answers.scores, |scores| u8::from(scores & wins != 0)),
        mean(&likely, answers.scores, |scores| u8::from(scores & sets_up != 0)),
        mean(&likely, answers.scores, |scores| u8::from(scores == 0)),
        mean(&likely, options, |options| options),
    ]);
    let knock = likely[KNOCK];
    // Each is scaled to vary by about 1.
    [
        they_win * 2.0,
        they_set_up,
        reply * 0.5,
        answer * 0.5,
        (answer - reply) * point_worth(after.race) * 3.0,
        gain / 32.0 - 2.5,
        i_win * 2.0,
        i_set_up,
        i_knock * 2.0,
        choice * 0.4,
        knock * 2.0,
        knock * f32::from(best[KNOCK]),
        if options[KNOCK] == 0 { knock * 2.0 } else { 0.0 },
        f32::from(options[KNOCK]) * 0.3,
    ]
}

#[inline(always)]
fn mean(likely: &[f32; REPLIES], bytes: [u8; REPLIES], value: impl Fn(u8) -> u8) -> [f32; LANES] {
    let mut values = [0.0; REPLIES];
    for lane in 0..REPLIES {
        values[lane] = f32::from(value(bytes[lane]));
    }
    products(likely, &values)
}

/// The chance that they win at once, and of each other reply if they play the best that they hold.
#[inline(always)]
fn reply_chances(
    after: &Position,
    outlook: &Outlook,
    chances: &[f32; 32],
) -> (f32, [f32; REPLIES]) {
    let held = f32::from(after.their_tiles);
    // Each tile that they turn out not to hold makes the rest likelier.
    let given =
        |chance: f32, passed: f32| smaller(chance * held / larger(held - passed, 1e-3), 1.0);
    let (mut chances, mut passed, mut none_yet) = (*chances, 0.0, 1.0);
    for tile in Tiles::of(after.ends.scoring(after.their_winning_score())).iter() {
        let chance = std::mem::take(&mut chances[tile.index()]);
        none_yet *= 1.0 - given(chance, passed);
        passed += chance;
    }
    let they_win = 1.0 - none_yet;

    let (mut likely, mut passed_before) = ([0.0; REPLIES], [0.0; REPLIES]);
    for lane in 0..FITTING {
        likely[lane] = chances[usize::from(outlook.reply_tiles[lane] & 31)];
        passed_before[lane] = passed;
        passed += likely[lane];
    }
    for lane in 0..REPLIES {
        likely[lane] = given(likely[lane], passed_before[lane]);
    }
    for chance in &mut likely[..FITTING] {
        (*chance, none_yet) = (*chance * none_yet, none_yet * (1.0 - *chance));
    }
    likely[KNOCK] = none_yet;
    (they_win, likely)
}

/// What the whole hand could do after each reply, and how many of its tiles would fit.
#[inline(always)]
fn answers(hand: Tiles, outlook: &Outlook) -> (Answers, [u8; REPLIES]) {
    let (mut all, mut options) = (Answers::default(), [0; REPLIES]);
    for tile in hand.iter() {
        let one = &outlook.answers[tile.index()];
        for (lane, options) in options.iter_mut().enumerate() {
            all.scores[lane] |= one.scores[lane];
            all.gains[lane] = all.gains[lane].max(one.gains[lane]);
            *options += u8::from(one.scores[lane] != 0);
        }
    }
    (all, options)
}
