//! The classic tactics. One that returns no moves doesn't apply, and passes them all on.

use super::ends::{End, Ends, MOST_POINTS, Play};
use super::odds::{HandWeights, Odds, Weighted};
use super::tile::{MAX_PIP, Tile, Tiles};
use super::view::View;
use crate::engine::simd::vectorised;
use crate::engine::{Move, Moves};

#[inline]
pub fn win(view: &View, candidates: Moves) -> Moves {
    candidates & view.moves_leaving(0)
}

/// Finish two short of the target: no score is easier to make than 2.
#[inline]
pub fn reach_59(view: &View, candidates: Moves) -> Moves {
    if view.rules().target() < 3 {
        return candidates;
    }
    candidates & view.moves_leaving(2)
}

#[inline]
pub fn block_win(view: &View, candidates: Moves) -> Moves {
    if view.opponent_need() > MOST_POINTS {
        return candidates;
    }
    least_likely_to_lose(view, candidates)
}

fn least_likely_to_lose(view: &View, candidates: Moves) -> Moves {
    vectorised!(|_| {
        candidates.minimising(
            #[inline(always)]
            |choice| view.opponent_win_chance(choice),
        )
    })
}

#[inline]
pub fn avoid_bust(view: &View, candidates: Moves) -> Moves {
    candidates.such_that(|choice| !view.is_bust(choice))
}

/// It scores 3, and no reply scores over 2.
#[inline]
pub fn open_5_4(view: &View, candidates: Moves) -> Moves {
    if view.ends() != Ends::EMPTY {
        return candidates;
    }
    candidates & (Tiles::suit(5) & Tiles::suit(4)).moves()
}

#[inline]
pub fn highest(view: &View, candidates: Moves) -> Moves {
    view.ends().highest(candidates)
}

#[inline]
pub fn safe_highest(view: &View, candidates: Moves) -> Moves {
    let is_safe = |choice: Move| {
        let after = view.ends().after(choice);
        let best_reply = after.highest(after.fitting() & view.could_hold().moves()).first();
        best_reply.is_none_or(|reply| after.score(reply) <= view.ends().score(choice))
    };
    highest(view, candidates.such_that(is_safe))
}

#[inline]
pub fn expected_gain(view: &View, candidates: Moves) -> Moves {
    vectorised!(|_| {
        let odds = view.odds();
        best_gain(view, candidates, &odds)
    })
}

#[inline(always)]
fn best_gain(view: &View, candidates: Moves, odds: &impl Odds) -> Moves {
    candidates.maximising(
        #[inline(always)]
        |choice| f64::from(view.points(choice)) - view.expected_reply_by(odds, choice),
    )
}

/// A tile such as 6-6 is dangerous while it stays at its end, so play it only with one to cover it.
#[inline]
pub fn avoid_danger(view: &View, candidates: Moves, at_least: u8) -> Moves {
    candidates.such_that(|choice| covers(view, choice) > 0 || view.worst_reply(choice) < at_least)
}

/// How many tiles left in hand fit the end that a move makes.
#[inline]
pub fn covers(view: &View, choice: Move) -> usize {
    (covering(view, choice) & view.hand_after(choice)).len()
}

/// The tiles that fit the end that a move makes, whoever holds them.
#[inline]
pub fn covering(view: &View, choice: Move) -> Tiles {
    Tiles::of(view.ends().after(choice).fitting() & Play::from(choice).end.moves())
}

/// Showing the suit that one holds most of keeps one's own turns open and closes the opponent's.
#[inline]
pub fn majority(view: &View, candidates: Moves, at_least: usize) -> Moves {
    let length = |pip: u8| (view.hand() & Tiles::suit(pip)).len();
    let longest = (0..MAX_PIP + 1).fold(0, |longest, pip| length(pip).max(longest));
    if longest < at_least {
        return candidates;
    }
    let showing =
        candidates.such_that(|choice| shown(view, choice).any(|pip| length(pip) == longest));
    showing.preferring(showing.such_that(|choice| Play::from(choice).tile.is_double()))
}

/// The pips that a move's own tile leaves open: both, for a first drop.
fn shown(view: &View, choice: Move) -> impl Iterator<Item = u8> {
    let (before, played) = (view.ends(), Play::from(choice).end);
    let ends = End::BOTH.into_iter().filter(move |&end| end == played || before == Ends::EMPTY);
    ends.filter_map(move |end| before.after(choice).pip(end))
}

#[inline]
pub fn force_knock(view: &View, candidates: Moves) -> Moves {
    vectorised!(|_| {
        candidates.maximising(
            #[inline(always)]
            |choice| view.knock_chance(choice),
        )
    })
}

/// With little left to score, end the round before the opponent scores more.
#[inline]
pub fn stitch(view: &View, candidates: Moves, at_most: usize) -> Moves {
    if scoring_tiles(view) > at_most {
        return candidates;
    }
    candidates.maximising(
        |choice| if options(view, choice) == 0 { view.knock_chance(choice) } else { 0.0 },
    )
}

/// How many tiles in hand could score now.
#[inline]
pub fn scoring_tiles(view: &View) -> usize {
    Tiles::of(view.legal() - view.ends().scoring(0)).len()
}

#[inline]
pub fn keep_options(view: &View, candidates: Moves) -> Moves {
    candidates.maximising(|choice| options(view, choice) as f64)
}

/// How many tiles left in hand fit the ends that a move leaves.
#[inline]
pub fn options(view: &View, choice: Move) -> usize {
    (view.ends().after(choice).fitting_tiles() & view.hand_after(choice)).len()
}

#[inline]
pub fn read_opponent(view: &View, candidates: Moves, margin: u8, weights: &HandWeights) -> Moves {
    vectorised!(|_| {
        let odds = Weighted::new(
            view.could_hold(),
            view.opponent_tiles(),
            view.passed_over(margin),
            weights,
        );
        best_gain(view, candidates, &odds)
    })
}

#[inline]
pub fn first_legal(view: &View, candidates: Moves) -> Moves {
    let moves_of = |tile: Tile| candidates & Tiles::only(tile).moves();
    view.hand_in_order().find_map(|tile| moves_of(tile).first()).into_iter().collect()
}
