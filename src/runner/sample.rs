//! Putting a fixed series of requests to a program, to see whether it has changed.

use super::health;
use crate::base::error::{Error, Result};
use crate::engine::{FaultKind, Game, SeedKeys, Status, interrupted};
use crate::player::{Builder, Player};
use crate::store::Answers;

/// The sample ends once its faults have cost this much, since each is slow.
const PATIENCE: u64 = 12;
/// How many requests running go to one list.
const STRETCH: usize = 25;

/// The answers of a new process on the first `count` turns with a choice in games of random play.
pub fn answers<G: Game>(
    builder: &mut Builder<'_, G>,
    player: &Player,
    count: usize,
) -> Result<Answers> {
    let (game, mut answers, mut cost) = (builder.game, Answers::default(), 0);
    let mut list = None;
    // Under some rules no turn has a choice.
    for keys in (0..count as u64).map(|pair| SeedKeys::new(0, b"sample").of_pair(pair)) {
        let mut state = game.start(keys.deals());
        while let Status::Turn(turn) = game.status(&state) {
            let (view, luck, asked) = (game.view(&state), keys.luck(&turn), answers.count());
            if interrupted() {
                return Err(Error::Interrupted);
            } else if asked == count || cost >= PATIENCE {
                return Ok(answers);
            } else if turn.legal.has_choice() {
                // The last list leaves its process for the next.
                list.take_if(|_| asked % STRETCH == 0);
                let list = match &mut list {
                    Some(list) => list,
                    none => none.insert(
                        builder.list(&version(player, asked / STRETCH)).map_err(Error::Input)?,
                    ),
                };
                let mut ask = || health::players_own(list.choose(view, turn.legal, luck));
                // Shards must agree, so a passing stall gets a second try.
                let answer = match ask()? {
                    Err(FaultKind::Timeout) => ask()?,
                    answer => answer,
                };
                cost += answer.err().map_or(0, health::cost);
                answers.add(answer);
            }
            game.play(&mut state, luck.pick(turn.legal));
        }
    }
    Ok(answers)
}

/// Every other stretch has another of a program's own tactics first, where none can hide it.
fn version(player: &Player, stretch: usize) -> Player {
    let mut steps = player.steps.clone();
    if player.host.is_some() && stretch % 2 == 1 && !steps.is_empty() {
        steps[..=(stretch / 2 + 1) % player.steps.len()].rotate_right(1);
    }
    player.with_steps("", steps)
}
