//! How a page reaches its view-model.

use axum::Json;
use axum::body::Bytes;
use axum::extract::Path;
use axum::http::StatusCode;
use serde_json::{Value, json};

use super::tabs::{Call, MAX_TABS};
use super::{Site, SiteState};
use crate::ui::models::Side;
use crate::ui::models::fives::Fives;
use crate::ui::models::replay::Replay;
use crate::ui::models::tic_tac_toe::{Options, TicTacToe};
use crate::ui::models::trains::Trains;

type Answer = Result<Json<Value>, (StatusCode, String)>;

pub async fn new_tab(site: SiteState, Path(game): Path<String>) -> Answer {
    let Site { config, searches, tabs, .. } = &**site;
    let id = match game.as_str() {
        "fives-and-threes" => {
            tabs.add(Fives::new(config.lobby.clone(), Side::You, searches.clone()))
        }
        "tic-tac-toe" => tabs.add(
            TicTacToe::new(Options::default(), searches.clone()).expect("the usual size is valid"),
        ),
        "trains" => tabs.add(Trains::default()),
        "replay" => tabs.add(Replay::new(config.games.clone(), config.lobby.rules)),
        _ => return Err((StatusCode::NOT_FOUND, "There is no such game.".into())),
    };
    let why = format!("{MAX_TABS} games are open, which is the limit. Close a tab.");
    id.map(|id| Json(json!({ "id": id }))).ok_or((StatusCode::TOO_MANY_REQUESTS, why))
}

pub async fn close(site: SiteState, Path(tab): Path<String>) -> (StatusCode, &'static str) {
    site.tabs.close(&tab);
    (StatusCode::NO_CONTENT, "")
}

pub async fn leave(site: SiteState, Path(tab): Path<String>) -> (StatusCode, &'static str) {
    site.tabs.leave(&tab);
    (StatusCode::NO_CONTENT, "")
}

pub async fn advance(site: SiteState, Path(tab): Path<String>) -> Answer {
    relay(&site, &tab, Call::Advance)
}

pub async fn command(site: SiteState, Path(tab): Path<String>, json: Bytes) -> Answer {
    relay(&site, &tab, Call::Command(&json))
}

pub async fn open_file(site: SiteState, Path(tab): Path<String>, file: Bytes) -> Answer {
    relay(&site, &tab, Call::Open(&file))
}

/// A refused move is an ordinary answer. An error status is for a request that no page of ours
/// makes, or that comes too late.
fn relay(site: &Site, tab: &str, call: Call<'_>) -> Answer {
    match site.tabs.answer(tab, call) {
        Some(Ok(answer)) => Ok(Json(answer)),
        Some(Err(cause)) => Err((StatusCode::BAD_REQUEST, format!("Not a command: {cause}."))),
        None => Err((StatusCode::NOT_FOUND, "This game has closed. Reload the page.".into())),
    }
}
