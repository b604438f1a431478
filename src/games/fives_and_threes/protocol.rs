//! Requests and answers of the bot protocol.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use super::ends::{End, Ends, Play};
use super::line::Laid;
use super::notation::Pips;
use super::rules::FivesAndThrees;
use super::view::View;
use crate::engine::{Game, Luck, Move, Moves, Protocol, Question, Seat};

#[derive(Serialize, Deserialize)]
pub struct Request {
    game: Cow<'static, str>,
    #[serde(default)]
    rules: FivesAndThrees,
    player: Seat,
    scores: [u8; 2],
    hand: Vec<Pips>,
    history: Vec<Laid>,
    legal: Vec<Answer>,
    seed: u64,
}

#[derive(Serialize, Deserialize)]
pub struct Answer {
    tile: Pips,
    /// Optional, because it means nothing on a first drop.
    end: Option<End>,
}

impl Protocol for FivesAndThrees {
    type Request = Request;
    type Answer = Answer;

    fn request(view: &View, candidates: Moves, luck: Luck) -> Request {
        Request {
            game: Self::NAME.into(),
            rules: view.rules,
            player: view.seat(),
            scores: view.scores(),
            hand: view.hand_in_order().map(Pips::from).collect(),
            history: view.line(),
            legal: candidates.iter().map(|choice| Self::answer(view, choice)).collect(),
            seed: luck.seed(),
        }
    }

    fn read_request(request: Request) -> Result<Question<Self>, String> {
        let Request { rules, player, scores, history, .. } = request;
        let hand: Vec<_> = request.hand.iter().map(|pips| pips.tile()).collect::<Result<_, _>>()?;
        let view = View::from_line(rules, player, scores, &hand, &history)?;
        let candidates: Option<Moves> =
            request.legal.iter().map(|answer| Self::read_answer(&view, answer)).collect();
        let candidates = candidates
            .filter(|candidates| !candidates.is_empty())
            .ok_or("`legal` must list one or more moves that the rules allow")?;
        Ok(Question { game: rules, view, candidates, luck: Luck::new(request.seed) })
    }

    fn answer(_: &View, choice: Move) -> Answer {
        let Play { tile, end } = choice.into();
        Answer { tile: tile.into(), end: Some(end) }
    }

    fn read_answer(view: &View, answer: &Answer) -> Option<Move> {
        let end = if view.ends == Ends::EMPTY { End::Left } else { answer.end? };
        let choice = Play { tile: answer.tile.tile().ok()?, end }.into();
        view.legal().contains(choice).then_some(choice)
    }

    /// The seat, the scores, the size of the hand, its pips, and four bytes for each tile of the line.
    fn write_compact(view: &View, bytes: &mut Vec<u8>) {
        let ([first, second], number) = (view.scores(), |seat: Seat| seat.index() as u8 + 1);
        bytes.extend([number(view.seat()), first, second, view.hand().len() as u8]);
        view.hand_in_order().for_each(|tile| bytes.extend([tile.high(), tile.low()]));
        for Laid { tile: Pips(left, right), player, number: laid } in view.line() {
            bytes.extend([left as u8, right as u8, number(player), laid as u8]);
        }
    }
}
