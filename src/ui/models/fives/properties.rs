//! What the person is shown. Nothing here may depend on a tile that they can't see,
//! until they ask for the record of a finished game.

use serde::Serialize;

use super::review::Review;
use super::scene::{Scene, pips};
use super::story::Event;
use super::{Fives, Work};
use crate::engine::{Move, Seat};
use crate::games::fives_and_threes::{End, FivesAndThrees, Play, Tile, Tiles};
use crate::ui::models::Side;

#[derive(Serialize)]
pub struct Properties {
    pub opponents: Vec<String>,
    pub opponent: String,
    pub about_opponent: String,
    pub opponent_tiles: usize,
    pub first: Side,
    pub you: Seat,
    #[serde(rename = "stage")]
    pub phase: Phase,
    pub scene: Scene,
    pub hand: Vec<Held>,
    pub can_undo: bool,
    pub message: String,
    /// What has happened this round, oldest first.
    pub events: Vec<Event>,
    /// What happened in the rounds before this one.
    pub earlier_events: Vec<Event>,
    pub rules: FivesAndThrees,
    /// Why hints and reviews may be less sound under these rules.
    pub doubt: Option<String>,
    /// How each finished game ended, oldest first.
    pub finished: Vec<String>,
    /// This game's number among those, from 1, while it is over.
    pub finished_as: Option<usize>,
    pub review: Option<Review>,
    /// The text of the record file that was asked for.
    pub record: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Phase {
    YourTurn,
    ComputerTurn,
    RoundOver,
    Won,
    Lost,
    /// The computer's player failed.
    Forfeited,
}

/// A tile in the person's hand.
#[derive(Serialize)]
pub struct Held {
    pub tile: [u8; 2],
    /// Its legal moves; none when it is not the person's turn.
    pub choices: Vec<Choice>,
}

#[derive(Serialize)]
pub struct Choice {
    /// None for a first drop.
    pub end: Option<End>,
    pub points: u8,
    pub is_bust: bool,
    /// The champion's chance of winning after it, once a hint has been asked for.
    pub chance: Option<f64>,
    /// The chance that people are shown, which assumes that both sides play equally well.
    pub chance_between_equals: Option<f64>,
}

impl Properties {
    pub(super) fn of(game: &Fives) -> Self {
        let (now, opponent) = (&game.now, &game.setup.opponent);
        let held = |tile| Held { tile: pips(tile), choices: choices(game, tile) };
        Self {
            opponents: game.lobby.opponents.iter().map(|player| player.name.clone()).collect(),
            opponent: opponent.name.clone(),
            about_opponent: match opponent.description.as_str() {
                "" => opponent.list().replace(',', ", "),
                words => words.into(),
            },
            opponent_tiles: now.table.hand(game.you.other()).count(),
            first: game.setup.first,
            you: game.you,
            phase: now.phase,
            scene: Scene::of(&now.table, now.round as usize + 1),
            hand: now.table.hand(game.you).map(held).collect(),
            can_undo: !game.earlier.is_empty(),
            message: message(game),
            events: now.events.clone(),
            earlier_events: now.earlier_events.clone(),
            rules: game.setup.rules,
            doubt: game.doubt(),
            finished: game.finished.summaries(),
            finished_as: game.finished_as,
            review: game.review.clone(),
            record: game.record.clone(),
        }
    }
}

fn choices(game: &Fives, tile: Tile) -> Vec<Choice> {
    if game.now.phase != Phase::YourTurn {
        return Vec::new();
    }
    let view = game.now.table.view();
    let prospect = |choice: Move| game.prospects.iter().find(|it| it.choice == choice);
    let describe = |choice: Move| Choice {
        end: Some(Play::from(choice).end).filter(|_| !view.history().is_empty()),
        points: view.points(choice),
        is_bust: view.is_bust(choice),
        chance: prospect(choice).map(|it| it.as_champion),
        chance_between_equals: prospect(choice).map(|it| it.between_equals),
    };
    (view.legal() & Tiles::only(tile).moves()).iter().map(describe).collect()
}

fn message(game: &Fives) -> String {
    /// The most that one drop can score.
    const WITHIN_REACH: u8 = 8;
    let (name, view) = (&game.setup.opponent.name, game.now.table.view());
    let searches = &game.searches;
    let score = || format!("{} to {}", view.my_score(), view.opponent_score());
    let best = game.prospects.iter().rev().max_by(|a, b| a.as_champion.total_cmp(&b.as_champion));
    match (&game.work, game.now.phase) {
        (Some(Work::Reply(job)), _) => format!("{name} is thinking{}", job.progress(searches)),
        (Some(Work::Hint(job)), _) => format!("Finding a hint{}", job.progress(searches)),
        _ if let Some(job) = &game.judging => {
            format!("Judging your moves{}", job.progress(searches))
        }
        (_, Phase::RoundOver) => format!("Round {} is over.", game.now.round + 1),
        (_, Phase::Won) => format!("You win, {}!", score()),
        (_, Phase::Lost) => format!("{name} wins, {}.", score()),
        (_, Phase::Forfeited) => format!("{name} forfeits the game."),
        _ if let Some(best) = best => {
            let Play { tile, end } = best.choice.into();
            let end = if view.history().is_empty() { "" } else { &format!(" on the {end}") };
            format!("Try {tile}{end}: {:.1}% to win between equals.", 100.0 * best.between_equals)
        }
        _ if view.my_need() <= WITHIN_REACH => {
            format!("Your turn. You need exactly {}.", view.my_need())
        }
        _ if view.history().is_empty() => "Your turn. Lead any tile.".into(),
        _ => "Your turn.".into(),
    }
}
