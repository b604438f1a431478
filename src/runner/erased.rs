//! Playing a game with its types erased, once a batch and never once a move.

use std::sync::Arc;

use super::worker::{TypedWorker, Worker};
use crate::engine::{Game, Indexed};
use crate::player::{List, Player, Recipes};

/// Answers one request of the bot protocol, adding the answer to the buffer.
pub type Responder = Box<dyn FnMut(&[u8], &mut Vec<u8>) -> Result<(), String>>;

/// A game that can be played without knowing its types.
pub(crate) trait ErasedGame: Send + Sync {
    fn worker(&self, recipes: Recipes) -> Box<dyn Worker>;

    /// Whether pairings can be played together.
    fn shares_games(&self) -> bool;

    /// The player as a bot, under whatever rules each request carries; none without a protocol.
    fn responder(&self, recipes: Recipes, player: Arc<Player>) -> Option<Responder>;
}

impl<G: Game> ErasedGame for Indexed<G> {
    fn worker(&self, recipes: Recipes) -> Box<dyn Worker> {
        Box::new(TypedWorker::new(self.catalogue.clone(), recipes))
    }

    fn shares_games(&self) -> bool {
        self.catalogue.fork.is_some()
    }

    fn responder(&self, recipes: Recipes, player: Arc<Player>) -> Option<Responder> {
        let (catalogue, wire) = (self.catalogue.clone(), self.catalogue.wire?);
        let mut built: Option<(Vec<u8>, List<G>)> = None;
        Some(Box::new(move |request, answer| {
            let question = (wire.read_request)(request)?;
            let rules = rules_text(request);
            let list = match &mut built {
                Some((built_for, list)) if built_for == rules => list,
                stale => {
                    let list = recipes.build(&catalogue, &question.game, &player)?;
                    &mut stale.insert((rules.into(), list)).1
                }
            };
            let choice = list.choose(&question.view, question.candidates, question.luck);
            (wire.write_answer)(&question.view, choice.map_err(|fault| fault.to_string())?, answer);
            Ok(())
        }))
    }
}

/// The bytes of a request's `rules`, which are flat: enough to tell when they change.
fn rules_text(request: &[u8]) -> &[u8] {
    const KEY: &[u8] = b"\"rules\"";
    let start =
        request.windows(KEY.len()).position(|window| window == KEY).unwrap_or(request.len());
    request[start..].split(|&byte| byte == b'}').next().unwrap_or_default()
}
