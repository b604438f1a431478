//! The search that looks at everything.

use super::{Best, Limits, Stopped, ZeroSum};

/// The best move and its score for `player`, who need not have the turn, by visiting every node.
///
/// # Errors
/// Only if `limits` holds a [`Stop`](crate::Stop), and it is requested.
pub fn minimax<G: ZeroSum>(
    game: &G,
    position: &G::Position,
    player: G::Player,
    limits: Limits,
) -> Result<Best<G::Move, G::Score>, Stopped> {
    let as_it_stands = || Best::leaf(game.score(position, player));
    if limits.is_at_horizon() || game.is_over(position) {
        return Ok(as_it_stands());
    }
    let limits = limits.deeper()?;
    let maximising = game.turn(position) == player;
    let best = game.moves(position).try_fold(None, |so_far, choice| {
        let below = minimax(game, &game.apply(position, &choice), player, limits)?;
        Ok(Some(Best::after(so_far, choice, &below, maximising)))
    })?;
    Ok(best.unwrap_or_else(as_it_stands))
}
