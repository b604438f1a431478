//! The loop that plays one game.

use super::{Game, Luck, Move, Moves, Outcome, SeedKeys, Status, Turn};

/// Plays a game until it ends, or `choose` gives an error in place of a move. Gives its last state too.
///
/// Whoever wants to watch the game, or to put questions about its positions, does so in `choose`.
/// A random move of the opening comes to it as a turn with just that move.
#[inline(always)]
pub(crate) fn play_game<G: Game, E>(
    game: &G,
    keys: SeedKeys,
    mut choose: impl FnMut(&G::View, &Turn, Luck) -> Result<Move, E>,
) -> (Result<Outcome, E>, G::State) {
    let (mut state, mut random_moves) = (game.start(keys.deals()), keys.random_moves);
    loop {
        let mut turn = match game.status(&state) {
            Status::Turn(turn) => turn,
            Status::Over(outcome) => return (Ok(outcome), state),
        };
        if random_moves > 0 {
            turn.legal = Moves::only(keys.luck(&turn).pick(turn.legal));
            random_moves -= 1;
        }
        match choose(game.view(&state), &turn, keys.luck(&turn)) {
            Ok(choice) => game.play(&mut state, choice),
            Err(cause) => return (Err(cause), state),
        }
    }
}

/// The position after the random moves of the opening, each of which `watch` is shown.
#[inline(always)]
pub(crate) fn open_game<G: Game>(
    game: &G,
    keys: SeedKeys,
    mut watch: impl FnMut(&G::View, &Turn, Move),
) -> G::State {
    let mut state = game.start(keys.deals());
    for _ in 0..keys.random_moves {
        let Status::Turn(turn) = game.status(&state) else { break };
        let choice = keys.luck(&turn).pick(turn.legal);
        watch(game.view(&state), &turn, choice);
        game.play(&mut state, choice);
    }
    state
}
