//! The person's moves, put to the judge after the game.

use itertools::Itertools;
use serde::Serialize;

use super::scene::{Scene, pips};
use crate::engine::{Catalogue, Game, Move, Seat, Turn, interrupted};
use crate::games::fives_and_threes::{End, FivesAndThrees, Play, Table};
use crate::runner::Scorer;

/// This is the seed of `pegout review --record`, so that the two agree.
const SEED: u64 = 1;
const MAX_WORST: usize = 5;
/// A smaller loss is within the judge's own error.
const MIN_LOSS: f64 = 0.01;

/// What a review needs of a finished game.
pub(super) struct Played {
    pub opponent: String,
    pub you: Seat,
    pub doubt: Option<String>,
    pub decisions: Vec<Decision>,
}

/// One of the person's moves, with the table before it.
pub(super) struct Decision {
    pub table: Table,
    pub turn: Turn,
    pub played: Move,
}

#[derive(Clone, Serialize)]
pub struct Review {
    /// Its number among the finished games.
    pub game: usize,
    pub opponent: String,
    pub you: Seat,
    /// Why the judge may be less sound under that game's rules.
    pub doubt: Option<String>,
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
    pub(super) fn of(catalogue: &Catalogue<FivesAndThrees>, game: usize, played: &Played) -> Self {
        let Played { opponent, you, doubt, decisions } = played;
        let explain = catalogue.judge.as_ref().and_then(|judge| judge.explain);
        let mut scorer = Scorer::new(catalogue, SEED);
        let judged = |&Decision { ref table, turn, played }: &Decision| {
            let view = table.view();
            let weighed = scorer.weigh(view, &turn, played);
            let rated = |choice: Move| Rated {
                tile: pips(Play::from(choice).tile),
                end: Some(Play::from(choice).end).filter(|_| !view.history().is_empty()),
                words: FivesAndThrees::describe_move(view, choice),
                effect: explain.map(|explain| explain(view, choice)).unwrap_or_default(),
                chance: weighed.worths[choice.index()],
            };
            let played = rated(played);
            Judged {
                scene: Scene::of(table, turn.round as usize + 1),
                hand: table.hand(view.seat()).map(pips).collect(),
                opponent_tiles: view.opponent_tiles(),
                better: weighed.best.map(rated).filter(|it| it.chance - played.chance >= MIN_LOSS),
                played,
            }
        };
        let choices = decisions.iter().filter(|it| it.turn.legal.has_choice());
        let turns: Vec<_> = choices.take_while(|_| !interrupted()).map(judged).collect();
        let loss =
            |index: usize| Some(turns[index].better.as_ref()?.chance - turns[index].played.chance);
        let losses = (0..turns.len()).filter_map(|index| Some((index, loss(index)?)));
        let worst = losses.sorted_by(|a, b| b.1.total_cmp(&a.1)).take(MAX_WORST);
        let worst = worst.map(|(index, _)| index).collect();
        Self { game, opponent: opponent.clone(), you: *you, doubt: doubt.clone(), worst, turns }
    }
}
