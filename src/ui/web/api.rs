//! How a page reaches its view-model.

use hyper::StatusCode;
use serde_json::json;

use super::Site;
use super::http::{self, Response};
use super::tabs::{Call, MAX_TABS};
use crate::ui::models::Side;
use crate::ui::models::fives::Fives;
use crate::ui::models::replay::Replay;
use crate::ui::models::tic_tac_toe::{Options, TicTacToe};
use crate::ui::models::trains::Trains;

pub fn new_tab(Site { config, searches, tabs, .. }: &Site, game: &str) -> Response {
    let id = match game {
        "fives-and-threes" => {
            tabs.add(Fives::new(config.lobby.clone(), Side::You, searches.clone()))
        }
        "tic-tac-toe" => tabs.add(
            TicTacToe::new(Options::default(), searches.clone()).expect("the usual size is valid"),
        ),
        "trains" => tabs.add(Trains::default()),
        "replay" => tabs.add(Replay::new(config.games.clone(), config.lobby.rules)),
        _ => return http::status(StatusCode::NOT_FOUND, "There is no such game."),
    };
    let Some(id) = id else {
        let why = format!("{MAX_TABS} games are open, which is the limit. Close a tab.");
        return http::status(StatusCode::TOO_MANY_REQUESTS, &why);
    };
    http::json(&json!({ "id": id }))
}

pub fn close(site: &Site, tab: &str) -> Response {
    site.tabs.close(tab);
    http::status(StatusCode::NO_CONTENT, "")
}

pub fn leave(site: &Site, tab: &str) -> Response {
    site.tabs.leave(tab);
    http::status(StatusCode::NO_CONTENT, "")
}

/// A refused move is an answer like any other. A failure is a request that no page of ours makes,
/// or one that comes too late.
pub fn relay(site: &Site, tab: &str, call: Call<'_>) -> Response {
    match site.tabs.answer(tab, call) {
        Some(Ok(answer)) => http::json(&answer),
        Some(Err(cause)) => {
            http::status(StatusCode::BAD_REQUEST, &format!("Not a command: {cause}."))
        }
        None => http::status(StatusCode::NOT_FOUND, "This game has closed. Reload the page."),
    }
}
