//! The person's moves, put to the judge after the game.

use itertools::Itertools;
use serde::Serialize;

use super::Position;
use super::scene::{Scene, pips};
use crate::engine::{Catalogue, Game, Move, interrupted};
use crate::games::fives_and_threes::{End, FivesAndThrees, Play};
use crate::runner::Scorer;

/// This is the seed of `pegout review --record`, so that the two agree.
const SEED: u64 = 1;
const MAX_WORST: usize = 5;
/// A smaller loss is within the judge's own error.
const MIN_LOSS: f64 = 0.01;

#[derive(Clone, Serialize)]
pub struct Review {
    /// The turns that offered a choice, in order.
    pub turns: Vec<Judged>,
    /// Indices into `turns`, worst first.
    pub worst: Vec<usize>,
}

/// A turn as the person saw it.
#[derive(Clone, Serialize)]
pub struct Judged {
    pub scene: Scene,
    pub hand: Vec<[u8; 2]>,
    pub opponent_tiles: u8,
    pub played: Rated,
    pub better: Option<Rated>,
}

#[derive(Clone, Serialize)]
pub struct Rated {
    pub tile: [u8; 2],
    /// None for a first drop.
    pub end: Option<End>,
    pub words: String,
    /// What it does, in words that can follow "which".
    pub effect: String,
    /// The chance of winning after the move, between equals.
    pub chance: f64,
}

impl Review {
    /// `before` has the position before each of the person's moves, and `moves` all the game's.
    pub(super) fn of(
        catalogue: &Catalogue<FivesAndThrees>,
        before: &[Position],
        moves: &[Move],
    ) -> Self {
        let explain = catalogue.judge.as_ref().and_then(|judge| judge.explain);
        let mut scorer = Scorer::new(catalogue, SEED);
        let judged = |position: &Position| {
            let (view, played) = (position.table.view(), moves[position.moves.len()]);
            let weighed = scorer.weigh(view, &position.turn(), played);
            let rated = |choice: Move| Rated {
                tile: pips(Play::from(choice).tile),
                end: Some(Play::from(choice).end).filter(|_| !view.history().is_empty()),
                words: FivesAndThrees::describe_move(view, choice),
                effect: explain.map(|explain| explain(view, choice)).unwrap_or_default(),
                chance: weighed.worths[choice.index()],
            };
            let played = rated(played);
            Judged {
                scene: Scene::of(&position.table, position.round as usize + 1),
                hand: position.table.hand(view.seat()).map(pips).collect(),
                opponent_tiles: view.opponent_tiles(),
                better: weighed.best.map(rated).filter(|it| it.chance - played.chance >= MIN_LOSS),
                played,
            }
        };
        let choices = before.iter().filter(|it| it.table.view().legal().has_choice());
        let turns: Vec<_> = choices.take_while(|_| !interrupted()).map(judged).collect();
        let loss =
            |index: usize| Some(turns[index].better.as_ref()?.chance - turns[index].played.chance);
        let losses = (0..turns.len()).filter_map(|index| Some((index, loss(index)?)));
        let worst = losses.sorted_by(|a, b| b.1.total_cmp(&a.1)).take(MAX_WORST);
        Self { worst: worst.map(|(index, _)| index).collect(), turns }
    }
}
