//! Tactics that learn and search.
//!
//! A [`Position`] holds what a player knows. `inputs` describes one to the `network`, with the help
//! of `tile_odds`, `forecast` and `outlook`, and `training` makes its `weights`. The two searches work
//! on `samples` of the hidden hand, from a `hand_sampler` weighted by the `styles` in which an opponent
//! might play, which go by a move's `traits`. The `judge` turns the search's chances into ones for
//! people.

mod endgame;
mod entered;
mod eval_cache;
mod forecast;
mod grid;
mod hand_sampler;
mod inputs;
mod judge;
mod lanes;
mod look_ahead;
mod network;
mod outlook;
mod position;
mod samples;
mod styles;
mod tile_odds;
pub(crate) mod training;
mod traits;
mod weights;
mod weights_file;

#[cfg(test)]
mod calibration;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use itertools::Itertools;

use super::{FivesAndThrees, View};
use crate::engine::{Catalogue, Entry, Moves, Param, Settings};
use endgame::Endgame;
pub(crate) use entered::EnteredPosition;
pub(crate) use judge::{Prospect, chances_of_holding, doubt, judge, prospects};
use look_ahead::LookAhead;
use position::Position;
use training::sparring::Partner;
use weights::Weights;
pub(crate) use weights_file::SIGNATURE;

pub(crate) const CHAMPION: &str = "win,look-ahead";
/// Raise this when the weights or the searches change.
const REVISION: u32 = 4;
const SAMPLES: usize = 700;
const BUDGET: u32 = 500;

const WEIGHTS: Param =
    Param::file("weights", "a file from `pegout learn`, in place of the built-in weights");

pub(super) fn add_to(catalogue: Catalogue<FivesAndThrees>) -> Catalogue<FivesAndThrees> {
    [learned(), look_ahead(), endgame()]
        .into_iter()
        .map(|entry| entry.warning(other_rules).revision(REVISION).slow())
        .fold(catalogue, Catalogue::tactic)
        .tactic(sparring())
        .player("champion", "the strongest: reads the opponent's hand from their play, and looks ahead with a trained network", CHAMPION)
}

fn learned() -> Entry<FivesAndThrees> {
    let keeps = "the best chance of winning, as a trained network judges it";
    Entry::with_params("learned", keeps, &[WEIGHTS], |rules, settings| {
        let weights = weights(*rules, settings)?;
        Ok(move |view: &View, candidates: Moves| {
            if !Position::distinct_at(view.ends(), candidates).has_choice() {
                return candidates;
            }
            let position = Position::of(view);
            let distinct = position.distinct(candidates);
            let best = weights.network.rate(&position, distinct).within(0.0, distinct);
            candidates.such_that(|choice| best.contains(position.representative(choice)))
        })
    })
}

fn look_ahead() -> Entry<FivesAndThrees> {
    let keeps =
        "the best chance of winning, when played out against hands that fit the opponent's play";
    let params = [
        samples(SAMPLES),
        Param::int(
            "budget",
            BUDGET.into(),
            1..=1_000_000,
            "about how many later turns to rate for a move",
        ),
        WEIGHTS,
    ];
    Entry::with_params("look-ahead", keeps, &params, |rules, settings| {
        Ok(LookAhead::new(
            weights(*rules, settings)?,
            settings.int("samples"),
            settings.int("budget"),
        ))
    })
}

fn endgame() -> Entry<FivesAndThrees> {
    let keeps = "the best mean chance of winning, when the round is searched to its end with sampled hands face up";
    let params = [
        Param::int("tiles", 8, 0..=28, "it applies with at most this many tiles in the two hands"),
        Param::int(
            "tiles_near_target",
            10,
            0..=28,
            "or this many, when either player needs 8 or less",
        ),
        samples(200),
        WEIGHTS,
    ];
    Entry::with_params("endgame", keeps, &params, |rules, settings| {
        Ok(Endgame {
            weights: weights(*rules, settings)?,
            tiles: settings.int("tiles"),
            tiles_near_target: settings.int("tiles_near_target"),
            sample_count: settings.int("samples"),
        })
    })
    .when("few tiles are left or the target is near")
}

fn sparring() -> Entry<FivesAndThrees> {
    let keeps = "what one of an endless random family of whole players would choose";
    let params = [Param::int("partner", 1, 1..=1_000_000, "which of them")];
    Entry::with_params("sparring", keeps, &params, |_, settings| {
        Ok(Partner::numbered(settings.int("partner")))
    })
    .slow()
}

fn samples(default: usize) -> Param {
    Param::int("samples", default as i64, 1..=100_000, "how many hidden hands to draw")
}

fn weights(rules: FivesAndThrees, settings: &Settings) -> Result<Arc<Weights>, String> {
    match settings.file(WEIGHTS.name) {
        Some(bytes) => Weights::from_bytes(bytes).map(Arc::new),
        None => Ok(Weights::nearest(rules)),
    }
}

fn other_rules(rules: &FivesAndThrees, settings: &Settings) -> Option<String> {
    let trained = rules_differing(weights(*rules, settings).ok()?.rules, *rules)?;
    Some(format!(
        "the network's weights were trained for other rules ({trained}), so it may play less well; \
         `pegout learn --config FILE` trains weights for these"
    ))
}

/// The rules trained for that differ from those played, as `hand_size = 9`.
fn rules_differing(trained: FivesAndThrees, played: FivesAndThrees) -> Option<String> {
    let [trained, played] = [trained, played].map(|rules| serde_json::to_value(rules).ok());
    let (trained, played) = (trained?, played?);
    let differing = trained.as_object()?.iter().filter(|&(rule, value)| played[rule] != *value);
    let differing = differing.map(|(rule, value)| format!("{rule} = {value}")).join(", ");
    (!differing.is_empty()).then_some(differing)
}
