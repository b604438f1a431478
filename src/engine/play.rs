//! The loop that plays one game.

use super::{Game, Luck, Move, Outcome, SeedKeys, Status, Turn};

/// Plays a game until it ends, or `choose` gives an error in place of a move. Gives its last state too.
///
/// Whoever wants to watch the game, or to put questions about its positions, does so in `choose`.
#[inline(always)]
pub(crate) fn play_game<G: Game, E>(
    game: &G,
    keys: SeedKeys,
    mut choose: impl FnMut(&G::View, &Turn, Luck) -> Result<Move, E>,
) -> (Result<Outcome, E>, G::State) {
    let mut state = game.start(keys.deals());
    loop {
        let turn = match game.status(&state) {
            Status::Turn(turn) => turn,
            Status::Over(outcome) => return (Ok(outcome), state),
        };
        match choose(game.view(&state), &turn, keys.luck(&turn)) {
            Ok(choice) => game.play(&mut state, choice),
            Err(cause) => return (Err(cause), state),
        }
    }
}
