//! The champion as the judge behind hints, advice and reviews.
//!
//! Its search rates its own chances against the weaker players that it trained on. People are shown
//! chances between equals, which are those less the edge that it owes to its skill.

use super::super::{FivesAndThrees, Tiles, View};
use super::look_ahead::LookAhead;
use super::network::{chance, log_odds};
use super::position::Position;
use super::weights::Weights;
use super::{BUDGET, REVISION, SAMPLES, rules_differing};
use crate::engine::{Judge, Luck, Move, Moves, Rater, Worths};

/// How far from certain a move is kept, unless it wins at once.
const DOUBT: f64 = 0.001;

/// A move, and two chances of winning after it. Both put a turn's moves in the same order.
#[derive(Clone, Copy)]
pub(crate) struct Prospect {
    pub choice: Move,
    /// If both sides play equally well from here on.
    pub between_equals: f64,
    /// If the champion takes over, against an ordinary opponent.
    pub as_champion: f64,
}

/// The prospect of each legal move. The champion plays one of the best.
pub(crate) fn prospects(view: &View, luck: Luck) -> Vec<Prospect> {
    let own = search(view).chances(view, view.legal(), luck, |_| true);
    let fair = between_equals(view, own);
    let prospect = |choice: Move| {
        let doubted = |chance: f64| match view.points(choice) == view.my_need() {
            true => 1.0,
            false => DOUBT + (1.0 - 2.0 * DOUBT) * chance,
        };
        let as_champion = doubted(own[choice.index()].into());
        Prospect { choice, between_equals: doubted(fair[choice.index()]), as_champion }
    };
    view.legal().iter().map(prospect).collect()
}

pub(crate) fn judge() -> Judge<FivesAndThrees> {
    let about = "pegout's strongest player, champion, which reads the opponent's likely hands from their play and tries each move against them";
    let mut judge = Judge::of_rater(about, false, || Champion);
    judge.info.revision = REVISION;
    judge.info.assumption = Some("both sides play equally well after each move".into());
    judge.doubt = |view| doubt(view.rules);
    judge
}

/// For each set of tiles, the chance that the opponent holds one, as the judge reads their play.
pub(crate) fn chances_of_holding(view: &View, sets: [Tiles; 2], luck: Luck) -> [f64; 2] {
    let hands = search(view).likely_hands(view, luck);
    sets.map(|tiles| {
        hands.iter().filter(|(hand, _)| !(*hand & tiles).is_empty()).map(|it| f64::from(it.1)).sum()
    })
}

/// A warning to go with the judge's figures under these rules, since it uses only the built-in weights.
pub(crate) fn doubt(rules: FivesAndThrees) -> Option<String> {
    let trained = rules_differing(Weights::nearest(rules).rules, rules)?;
    Some(format!("the judge was trained for other rules ({trained}), so its figures are rougher"))
}

struct Champion;

impl Rater<FivesAndThrees> for Champion {
    fn rate(&mut self, view: &View, moves: Moves, luck: Luck) -> Worths {
        between_equals(view, search(view).play_out(view, moves, luck))
    }

    fn survey(&mut self, view: &View, moves: Moves, luck: Luck) -> Worths {
        between_equals(view, search(view).chances(view, moves, luck, Moves::has_choice))
    }
}

fn search(view: &View) -> LookAhead {
    LookAhead::new(Weights::nearest(view.rules), SAMPLES, BUDGET)
}

fn between_equals(view: &View, own: [f32; 64]) -> Worths {
    let edge = Weights::nearest(view.rules).edge(Position::of(view).race);
    own.map(|own| chance(log_odds(own) - edge).into())
}
