//! A game and its catalogue with the types erased, once a batch and never once a move.

use std::any::Any;
use std::sync::Arc;

use serde::de::Error as _;

use super::worker::{TypedWorker, Worker};
use crate::engine::{Catalogue, Game, Index, Replay, Settings};
use crate::player::{List, Player};
use crate::record::Record;

/// Answers one request of the bot protocol, adding the answer to the buffer.
pub type Responder = Box<dyn FnMut(&[u8], &mut Vec<u8>) -> Result<(), String>>;

/// What the rest of the program can do with a game whose types it doesn't know.
pub(crate) trait AnyGame: Any + Send + Sync {
    fn index(&self) -> &Index;

    /// Whether the rules go together.
    fn check_rules(&self, rules: &Settings) -> Result<(), String>;

    /// Whether a tactic of the catalogue can be built so, and its warning if it has one.
    fn check_tactic(
        &self,
        rules: &Settings,
        name: &str,
        values: &Settings,
    ) -> Result<Option<String>, String>;

    fn worker(&self) -> Box<dyn Worker>;

    /// Goes through one line of a record file. `rules` are for a record that carries none.
    fn replay(&self, rules: &Settings, line: &str) -> serde_json::Result<Replay>;

    /// The player as a bot, under whatever rules each request carries; none without a protocol.
    fn responder(&self, player: Arc<Player>) -> Option<Responder>;
}

pub struct Arena<G: Game> {
    catalogue: Arc<Catalogue<G>>,
    index: Index,
}

impl<G: Game> Arena<G> {
    pub fn new(catalogue: Catalogue<G>) -> Self {
        Self { index: catalogue.index(), catalogue: Arc::new(catalogue) }
    }
}

impl dyn AnyGame {
    /// The catalogue with its types back, if this game is `G`.
    pub fn catalogue<G: Game>(&self) -> Option<&Arc<Catalogue<G>>> {
        (self as &dyn Any).downcast_ref::<Arena<G>>().map(|arena| &arena.catalogue)
    }
}

impl<G: Game> AnyGame for Arena<G> {
    fn index(&self) -> &Index {
        &self.index
    }

    fn check_rules(&self, rules: &Settings) -> Result<(), String> {
        G::new(rules).map(drop)
    }

    fn check_tactic(
        &self,
        rules: &Settings,
        name: &str,
        values: &Settings,
    ) -> Result<Option<String>, String> {
        let entry =
            self.catalogue.entry(name).ok_or_else(|| format!("there is no tactic `{name}`"))?;
        let game = G::new(rules)?;
        (entry.build)(&game, values)?;
        Ok((entry.warn)(&game, values))
    }

    fn worker(&self) -> Box<dyn Worker> {
        Box::new(TypedWorker::new(self.catalogue.clone()))
    }

    fn replay(&self, rules: &Settings, line: &str) -> serde_json::Result<Replay> {
        match &self.catalogue.records {
            Some(records) => {
                (records.replay)(&G::new(rules).map_err(serde_json::Error::custom)?, line)
            }
            None => serde_json::from_str::<Record>(line)?
                .replay::<G>()
                .map_err(serde_json::Error::custom),
        }
    }

    fn responder(&self, player: Arc<Player>) -> Option<Responder> {
        let (catalogue, wire) = (self.catalogue.clone(), self.catalogue.wire?);
        let mut built: Option<(Vec<u8>, List<G>)> = None;
        Some(Box::new(move |request, answer| {
            let question = (wire.read_request)(request)?;
            let rules = rules_text(request);
            let list = match &mut built {
                Some((built_for, list)) if built_for == rules => list,
                stale => {
                    &mut stale
                        .insert((rules.into(), List::build(&catalogue, &question.game, &player)?))
                        .1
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
