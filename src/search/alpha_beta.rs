//! The search that skips what cannot matter.

use std::ops::ControlFlow::{Break, Continue};
use std::ops::RangeInclusive;

use super::{Best, Limits, Stopped, ZeroSum};

/// The move and score that [`minimax`](super::minimax()) finds, from fewer nodes.
///
/// That holds when every score lies in `window`: the game's lowest and highest scores prune the
/// most, and `i32::MIN..=i32::MAX` or the infinities always do. With a narrower window, a score
/// strictly inside it is still exact, one at or below its start is an upper bound, and one at or
/// above its end is a lower bound.
///
/// # Errors
/// Only if `limits` holds a [`Stop`](crate::Stop), and it is requested.
pub fn alpha_beta<G: ZeroSum>(
    game: &G,
    position: &G::Position,
    player: G::Player,
    window: RangeInclusive<G::Score>,
    limits: Limits,
) -> Result<Best<G::Move, G::Score>, Stopped> {
    let (alpha, beta) = window.into_inner();
    within(game, position, player, Window { alpha, beta }, limits)
}

fn within<G: ZeroSum>(
    game: &G,
    position: &G::Position,
    player: G::Player,
    window: Window<G::Score>,
    limits: Limits,
) -> Result<Best<G::Move, G::Score>, Stopped> {
    let as_it_stands = || Best::leaf(game.score(position, player));
    if limits.is_at_horizon() || game.is_over(position) {
        return Ok(as_it_stands());
    }
    let limits = limits.deeper()?;
    let maximising = game.turn(position) == player;
    let scan = game.moves(position).try_fold(
        (None, window),
        #[inline(always)]
        |(so_far, window), choice| {
            let Ok(below) = within(game, &game.apply(position, &choice), player, window, limits)
            else {
                return Break(Err(Stopped));
            };
            let best = Best::after(so_far, choice, &below, maximising);
            let window = window.narrowed(best.score, maximising);
            if window.is_shut() { Break(Ok(best)) } else { Continue((Some(best), window)) }
        },
    );
    match scan {
        Break(cut_off) => cut_off,
        Continue((best, _)) => Ok(best.unwrap_or_else(as_it_stands)),
    }
}

/// The maximiser is already sure of `alpha` elsewhere, and the minimiser of `beta`.
#[derive(Clone, Copy)]
struct Window<S> {
    alpha: S,
    beta: S,
}

impl<S: Copy + PartialOrd> Window<S> {
    fn narrowed(self, score: S, maximising: bool) -> Self {
        match maximising {
            true if score > self.alpha => Self { alpha: score, ..self },
            false if score < self.beta => Self { beta: score, ..self },
            _ => self,
        }
    }

    fn is_shut(self) -> bool {
        self.alpha >= self.beta
    }
}
