//! The contest for outside programs.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};

use super::hand::Hand;
use super::{End, Tile, Train, Trains, View};
use crate::engine::{Game, Luck, Move, Moves, Protocol, Question, Seat};

type Pair = [i64; 2];

#[derive(Serialize, Deserialize)]
pub struct Request {
    game: String,
    rules: Rules,
    player: Seat,
    hand: Vec<Pair>,
    trains: [Vec<Pair>; 2],
    legal: Vec<Answer>,
    seed: u64,
}

#[derive(Serialize, Deserialize)]
struct Rules {
    max_pip: u8,
    hand_size: usize,
}

#[derive(Serialize, Deserialize)]
pub struct Answer {
    tile: Pair,
    end: End,
}

impl Protocol for Trains {
    type Request = Request;
    type Answer = Answer;

    fn request(view: &View, candidates: Moves, luck: Luck) -> Request {
        Request {
            game: Self::NAME.into(),
            rules: Rules { max_pip: view.rules.max_pip, hand_size: view.rules.hand_size },
            player: view.seat,
            hand: view.hand().map(pair).collect(),
            trains: view.trains.each_ref().map(|train| train.tiles().map(pair).collect()),
            legal: candidates.iter().map(|choice| Self::answer(view, choice)).collect(),
            seed: luck.seed(),
        }
    }

    fn read_request(request: Request) -> Result<Question<Self>, String> {
        if request.game != Self::NAME {
            return Err(format!("the request is for `{}`, not {}", request.game, Self::NAME));
        }
        let view = read_view(&request)?;
        let read = |answer @ Answer { tile, end }: &Answer| {
            Self::read_answer(&view, answer).ok_or_else(|| {
                format!("`legal` lists {tile:?} on the {end}, which can't be played")
            })
        };
        match request.legal.iter().map(read).collect::<Result<Moves, _>>()? {
            Moves::NONE => Err("`legal` is empty".into()),
            candidates => {
                Ok(Question { game: view.rules, view, candidates, luck: Luck::new(request.seed) })
            }
        }
    }

    fn answer(view: &View, choice: Move) -> Answer {
        Answer { tile: pair(view.tile(choice)), end: view.end(choice) }
    }

    fn read_answer(view: &View, &Answer { tile: [left, right], end }: &Answer) -> Option<Move> {
        let tile = Tile::from_numbers(left, right)?.high_first();
        view.legal().iter().find(|&choice| view.tile(choice) == tile && view.end(choice) == end)
    }
}

fn pair(tile: Tile) -> Pair {
    [tile.left().into(), tile.right().into()]
}

fn read_view(request: &Request) -> Result<View, String> {
    let rules = Trains::with_rules(request.rules.max_pip, request.rules.hand_size)?;
    let mut seen = HashSet::new();
    let mut read_tiles = |pairs: &[Pair]| -> Result<Vec<Tile>, String> {
        let read = |&[left, right]: &Pair| match Tile::from_numbers(left, right) {
            Some(tile) if tile.high_first().left() <= rules.max_pip => {
                let is_new = seen.insert(tile.high_first());
                if is_new { Ok(tile) } else { Err(format!("{tile} appears twice")) }
            }
            _ => Err(format!("[{left}|{right}] is not in a double-{} set", rules.max_pip)),
        };
        pairs.iter().map(read).collect()
    };
    let hand: Vec<_> = read_tiles(&request.hand)?.into_iter().map(Tile::high_first).collect();
    let mut read_train = |seat: Seat| {
        let tiles = read_tiles(&request.trains[seat.index()])?;
        if !(1..=rules.hand_size + 1).contains(&tiles.len()) {
            return Err(format!("{seat}'s train can't have {} tiles", tiles.len()));
        }
        Train::new(tiles).map_err(|index| format!("{seat}'s train breaks after tile {index}"))
    };
    let trains = [read_train(Seat::P1)?, read_train(Seat::P2)?];
    let dealt = hand.len() + trains[request.player.index()].tiles().len() - 1;
    if dealt != rules.hand_size {
        return Err(format!(
            "the hand and the tiles placed come to {dealt}, but `hand_size` is {}",
            rules.hand_size
        ));
    }
    Ok(View { rules, seat: request.player, hand: Hand::new(&hand), trains })
}
