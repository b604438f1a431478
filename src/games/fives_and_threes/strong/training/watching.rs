//! Learning the styles of play by watching partners whose hands are known.
//!
//! Nothing says which style a partner has. Each style learns from a round in proportion to its
//! chance of having played it, so the styles drift apart and share the family out among them.

use fearless_simd::f32x8;
use fearless_simd::prelude::*;

use super::super::super::{Progress, Table, Tiles};
use super::super::grid::{Blame, Sink};
use super::super::position::Position;
use super::super::styles::{Choices, PRIOR, Replies, SLIPS, STYLES, Styles};
use super::super::traits::{self, Fears, HandTraits};
use super::seating::Seating;
use crate::engine::Move;
use crate::engine::simd::vectorised;

/// A turn on which the partner had a choice, as the learner saw it.
struct Seen {
    position: Position,
    hand: Tiles,
    made: Move,
}

/// Styles that all like points, and that mind the reply from not at all to very much.
pub fn first_styles() -> Styles {
    let mut styles = Styles::zero();
    for (points, reply) in traits::points_and_reply_rows() {
        for style in 0..STYLES {
            let keenness = [1.0, 2.0][style % 2];
            styles.0[points].0[style] = keenness;
            styles.0[reply].0[style] = -keenness * (style / 2) as f32 * 0.4;
        }
    }
    styles
}

/// Plays a game and adds to the gradient. Returns the mean surprise at a choice, in bits.
pub fn watch(mut seating: Seating, styles: &Styles, gradient: &mut Styles) -> f32 {
    let (mut scores, mut seen, mut surprise, mut count) = ([0, 0], Vec::new(), 0.0, 0);
    for round in 0.. {
        let mut table = seating.rules.deal(seating.deals, round, scores);
        seen.clear();
        let progress = play_round(&mut seating, &mut table, &mut seen);
        surprise -= libm::log2f(teach(styles, &seen, gradient));
        count += seen.len();
        if progress == Progress::Won {
            break;
        }
        scores = table.view().scores();
    }
    surprise / count.max(1) as f32
}

fn play_round(seating: &mut Seating, table: &mut Table, seen: &mut Vec<Seen>) -> Progress {
    let (seat, view) = (seating.seat, table.view());
    let race = seating.race(view.scores(), view.seat() != seat);
    let mut position = Position::dealt(seating.rules, table.hand(seat).collect(), race);
    loop {
        let (view, luck) = (table.view(), seating.luck());
        let mover = view.seat();
        let choice = if mover == seat {
            let choice = seating.network.best(&position, view.legal());
            position.i_play(choice);
            choice
        } else {
            let choice = seating.reply(view, luck);
            if position.distinct(view.legal()).has_choice() {
                let made = position.representative(choice);
                seen.push(Seen { position, hand: view.hand(), made });
            }
            position.they_play(choice);
            choice
        };
        match table.play(choice) {
            Progress::Continues if table.view().seat() != mover => {}
            Progress::Continues if mover == seat => position.they_knock(),
            Progress::Continues => position.i_knock(),
            ending => return ending,
        }
    }
}

/// Adds the gradient that makes a round's choices likelier, and returns their chance.
fn teach(styles: &Styles, round: &[Seen], gradient: &mut Styles) -> f32 {
    vectorised!(|simd| {
        let (prior, mut turns) = (styles.prior(simd), Vec::new());
        let mut shares = prior;
        for Seen { position, hand, made } in round {
            let mut choices = Choices::new(simd);
            choices.weigh(&Replies::new(simd, styles, position, *hand), *hand);
            shares = (shares * choices.chance(choices.index_of(*made))).max(1e-30);
            turns.push(choices);
        }
        let chance = shares.reduce_sum();
        shares /= chance;
        Blame(gradient, *(prior - shares)).add(PRIOR, 1.0);
        for (Seen { position, hand, made }, choices) in round.iter().zip(turns) {
            let (fears, made_index) = (Fears::new(simd, position), choices.index_of(*made));
            // A slip teaches a style nothing.
            let shares = shares * choices.meant(made_index) / choices.chance(made_index);
            for (place, choice) in choices.moves.iter().enumerate() {
                let wanted = f32x8::splat(simd, f32::from(choice == *made));
                let error = choices.meant(place) / (1.0 - SLIPS) - wanted;
                let blame = &mut Blame(gradient, *(shares * error));
                traits::of_move(simd, position, &fears, choice, blame);
                HandTraits::of(position, choice).add(*hand, choice, blame);
            }
        }
        chance
    })
}
