//! How a game's turns are written for outside programs.

use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Serialize};

use super::{Game, Luck, Move, Moves};

/// A game that programs in other languages can play, one JSON object a line.
pub trait Protocol: Game {
    /// A whole turn, with at least the keys `game`, `rules`, `player`, `legal` and `seed`.
    type Request: Serialize + DeserializeOwned;
    /// A move, in the form that `legal` lists.
    type Answer: Serialize + DeserializeOwned;

    /// The request for a turn. Its `legal` lists the candidates.
    fn request(view: &Self::View, candidates: Moves, luck: Luck) -> Self::Request;

    /// The turn that a request describes.
    ///
    /// # Errors
    /// A sentence that says why no game could have reached it.
    fn read_request(request: Self::Request) -> Result<Question<Self>, String>;

    /// The answer that makes a move.
    fn answer(view: &Self::View, choice: Move) -> Self::Answer;

    /// The move that an answer makes, if the rules allow it.
    fn read_answer(view: &Self::View, answer: &Self::Answer) -> Option<Move>;

    /// The position as our own adapter for Haskell reads it, in 1 to 255 bytes.
    #[doc(hidden)]
    fn write_compact(_: &Self::View, _: &mut Vec<u8>) {}
}

/// A turn as a request describes it.
pub struct Question<G: Game> {
    /// The rules.
    pub game: G,
    /// What the player to move knows.
    pub view: G::View,
    /// The moves to choose among: at least one, and all legal.
    pub candidates: Moves,
    /// The turn's luck.
    pub luck: Luck,
}

/// A [`Protocol`] in bytes, so that code for any [`Game`] can use it where there is one.
#[expect(clippy::type_complexity, reason = "each field is plainer as a signature than as an alias")]
pub(crate) struct Wire<G: Game> {
    pub write_request: fn(&G::View, Moves, Luck, &mut Vec<u8>),
    pub write_compact: fn(&G::View, &mut Vec<u8>),
    pub read_request: fn(&[u8]) -> Result<Question<G>, String>,
    pub write_answer: fn(&G::View, Move, &mut Vec<u8>),
    /// An error for nonsense, and `None` for an illegal move.
    pub read_answer: fn(&G::View, &[u8]) -> Result<Option<Reply>, String>,
}

/// What a program makes of a request.
pub(crate) enum Reply {
    Play(Move),
    /// The moves that it likes best, as a tactic gives them.
    Keep(Moves),
}

impl<G: Protocol> Wire<G> {
    pub fn new() -> Self {
        Self {
            write_request: |view, candidates, luck, line| {
                write_json(&G::request(view, candidates, luck), line);
            },
            write_compact: G::write_compact,
            read_request: |line| G::read_request(read_json(line)?),
            write_answer: |view, choice, line| write_json(&G::answer(view, choice), line),
            read_answer: read_reply::<G>,
        }
    }
}

impl<G: Game> Clone for Wire<G> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<G: Game> Copy for Wire<G> {}

fn read_reply<G: Protocol>(view: &G::View, line: &[u8]) -> Result<Option<Reply>, String> {
    #[derive(Deserialize)]
    struct Kept<T> {
        keep: T,
    }

    // A move is tried first, since a user's game may have `keep` among the keys of its moves.
    let played = read_json(line).map(|answer| G::read_answer(view, &answer).map(Reply::Play));
    if matches!(played, Ok(Some(_))) || read_json::<Kept<IgnoredAny>>(line).is_err() {
        return played;
    }
    let Kept::<Vec<G::Answer>> { keep } = read_json(line)?;
    let moves: Option<Moves> = keep.iter().map(|answer| G::read_answer(view, answer)).collect();
    Ok(moves.map(Reply::Keep))
}

fn write_json(value: &impl Serialize, line: &mut Vec<u8>) {
    serde_json::to_writer(line, value).expect("requests and answers can be written as JSON");
}

fn read_json<T: DeserializeOwned>(line: &[u8]) -> Result<T, String> {
    serde_json::from_slice(line).map_err(|error| error.to_string())
}
