//! The likely course of the next two drops, theirs and then mine, as inputs to the network.

use std::iter::zip;

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, f32x16, i8x16, i16x16, i32x4, i32x8, mask32x16, u8x16};

use super::super::Tiles;
use super::super::ends::SCORES;
use super::lanes::{larger, smaller};
use super::outlook::{self, FITTING, KNOCK, Outlook, score_bit};
use super::position::{Position, Race};

pub const FORECASTS: usize = 14;
/// A chance of 1, where chances are whole numbers.
const SURE: f32 = 16384.0;

/// Roughly what a point adds to the log-odds of winning: less, the longer the race.
#[inline(always)]
pub fn point_worth(race: Race) -> f32 {
    1.0 / f32::from(race.my_need + race.their_need + 8).sqrt()
}

/// The forecasts just after my move, given the chance that they hold each tile.
#[inline(always)]
pub fn of<S: Simd>(simd: S, after: &Position, chances: &[f32; 32]) -> [f32; FORECASTS] {
    if after.is_chipped_out() {
        return [0.0; FORECASTS];
    }
    let outlook = outlook::ALL.of(after.ends);
    let (they_win, likely) = reply_chances(simd, after, outlook, chances);
    let Prospects { scores, gains, options } = prospects(simd, after.hand, outlook);
    let (mine, theirs) = (after.my_winning_score(), after.their_winning_score());
    let (wins, sets_up) = (score_bit(mine.into()), score_bit(u16::from(mine).wrapping_sub(2)));

    let (zero, one) = (u8x16::splat(simd, 0), u8x16::splat(simd, 1));
    let (replies, best) = (u8x16::simd_from(simd, outlook.reply_scores), best_score(scores, mine));
    let [reply, they_set_up, answer, gain, i_win, i_set_up, i_knock, choice] = means(
        likely,
        [
            replies.simd_le(theirs).select(replies, zero),
            (replies + 2).simd_eq(theirs).select(one, zero),
            best,
            gains,
            (scores & wins).min(one),
            (scores & sets_up).min(one),
            one.saturating_sub(scores),
            options,
        ],
    );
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

/// The mean of each quantity over the replies. Whole numbers take a quarter of the instructions.
#[inline(always)]
fn means<S: Simd>(likely: f32x16<S>, quantities: [u8x16<S>; 8]) -> [f32; 8] {
    let (low, high) = (likely * SURE + 0.5).split();
    let likely: i16x16<S> = low.to_int::<i32x8<S>>().saturating_narrow(high.to_int());
    let mut sums = [i32x4::splat(likely.simd, 0); 8];
    for (sum, quantity) in zip(&mut sums, quantities) {
        let (low, high) = quantity.widen();
        let (low, high) =
            likely.pairwise_dot_product(low.combine(high).bitcast::<i16x16<S>>()).split();
        *sum = low + high;
    }
    let [a, b, c, d, e, f, g, h] = sums;
    let sums = add_pairs(add_pairs(a, b), add_pairs(c, d))
        .combine(add_pairs(add_pairs(e, f), add_pairs(g, h)));
    *(sums.to_float::<f32x8<S>>() * (1.0 / SURE))
}

#[inline(always)]
fn add_pairs<S: Simd>(a: i32x4<S>, b: i32x4<S>) -> i32x4<S> {
    a.unzip_low(b) + a.unzip_high(b)
}

/// The highest of each lane's scores that is no more than `most`.
#[inline(always)]
fn best_score<S: Simd>(score_bits: u8x16<S>, most: u8) -> u8x16<S> {
    let allowed: i8x16<S> = (score_bits & outlook::score_bits_up_to(most)).bitcast();
    let mut best = i8x16::splat(allowed.simd, 0);
    for score in SCORES.into_iter().rev().skip(1) {
        let reached = allowed.simd_ge(score_bit(score.into()) as i8);
        best = reached.select(i8x16::splat(allowed.simd, score as i8), best);
    }
    best.bitcast()
}

/// The chance that they win at once, and of each other reply if they play the best that they hold.
#[inline(always)]
fn reply_chances<S: Simd>(
    simd: S,
    after: &Position,
    outlook: &Outlook,
    chances: &[f32; 32],
) -> (f32, f32x16<S>) {
    // Each tile that they turn out not to hold makes the rest likelier.
    let (held, mut passed, mut none_yet) = (f32::from(after.their_tiles), 0.0, 1.0);
    let mut likely = [0.0; 16];
    for (chance, &tile) in zip(&mut likely[..FITTING], &outlook.reply_tiles) {
        *chance = chances[usize::from(tile & 31)];
    }
    let (mut likely, zero) = (f32x16::simd_from(simd, likely), f32x16::splat(simd, 0.0));
    for tile in Tiles::of(after.ends.scoring(after.their_winning_score())).iter() {
        let chance = chances[tile.index()];
        none_yet *= 1.0 - smaller(chance * held / larger(held - passed, 1e-3), 1.0);
        passed += chance;
        let lane = u8x16::simd_from(simd, outlook.reply_tiles).simd_eq(tile.index() as u8);
        likely = mask32x16::from_bitmask(simd, lane.to_bitmask()).select(zero, likely);
    }
    let left = f32x16::splat(simd, held - passed) - sums_before(likely);
    let given = (likely * held / left.max(1e-3)).min(1.0);
    let reached = products_before(f32x16::splat(simd, 1.0) - given) * none_yet;
    let given = mask32x16::from_bitmask(simd, 1 << KNOCK).select(f32x16::splat(simd, 1.0), given);
    (1.0 - none_yet, given * reached)
}

/// In each lane, the sum of those before it.
#[inline(always)]
fn sums_before<S: Simd>(lanes: f32x16<S>) -> f32x16<S> {
    let mut sums = lanes.shift_elements_right::<1>(0.0);
    sums += sums.shift_elements_right::<1>(0.0);
    sums += sums.shift_elements_right::<2>(0.0);
    sums += sums.shift_elements_right::<4>(0.0);
    sums + sums.shift_elements_right::<8>(0.0)
}

#[inline(always)]
fn products_before<S: Simd>(lanes: f32x16<S>) -> f32x16<S> {
    let mut products = lanes.shift_elements_right::<1>(1.0);
    products *= products.shift_elements_right::<1>(1.0);
    products *= products.shift_elements_right::<2>(1.0);
    products *= products.shift_elements_right::<4>(1.0);
    products * products.shift_elements_right::<8>(1.0)
}

/// What the whole hand could do after each reply, as in [`outlook::Answers`].
struct Prospects<S: Simd> {
    scores: u8x16<S>,
    gains: u8x16<S>,
    /// How many of its tiles would fit.
    options: u8x16<S>,
}

#[inline(always)]
fn prospects<S: Simd>(simd: S, hand: Tiles, outlook: &Outlook) -> Prospects<S> {
    let zero = u8x16::splat(simd, 0);
    let mut all = Prospects { scores: zero, gains: zero, options: zero };
    for tile in hand.iter() {
        let one = &outlook.answers[tile.index()];
        let scores = u8x16::simd_from(simd, one.scores);
        all.scores |= scores;
        all.gains = all.gains.max(one.gains);
        all.options += scores.min(1);
    }
    all
}
