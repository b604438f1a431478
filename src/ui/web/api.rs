//! The routes by which a page reaches its view-model.

use std::sync::Arc;

use axum::body::Bytes;
use axum::extract::{DefaultBodyLimit, Path, State};
use axum::http::StatusCode;
use axum::routing::{delete, post};
use axum::{Json, Router};
use serde_json::{Value, json};

use super::Site;
use super::tabs::{Call, MAX_TABS};
use crate::ui::models::Side;
use crate::ui::models::fives::Fives;
use crate::ui::models::replay::{self, Replay};
use crate::ui::models::tic_tac_toe::{Options, TicTacToe};
use crate::ui::models::trains::Trains;

const COMMAND_LIMIT: usize = 4 << 10;
const FILE_LIMIT: usize = replay::FILE_LIMIT_MB << 20;

/// A refused move is an answer like any other. A failure is a request that no page of ours makes,
/// or one that comes too late.
type Answer = Result<Json<Value>, (StatusCode, String)>;

pub fn routes() -> Router<Arc<Site>> {
    Router::new()
        .route("/api/new/{kind}", post(new))
        .route("/api/tabs/{id}", delete(close))
        .route("/api/tabs/{id}/advance", post(advance))
        .route("/api/tabs/{id}/command", post(command).layer(DefaultBodyLimit::max(COMMAND_LIMIT)))
        .route("/api/tabs/{id}/file", post(file).layer(DefaultBodyLimit::max(FILE_LIMIT)))
}

async fn new(State(site): State<Arc<Site>>, Path(kind): Path<String>) -> Answer {
    let Site { config, searches, tabs } = &*site;
    let id = match kind.as_str() {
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
    let full = || format!("{MAX_TABS} games are open, which is the limit. Close a tab and reload.");
    let id = id.ok_or_else(|| (StatusCode::TOO_MANY_REQUESTS, full()))?;
    Ok(Json(json!({ "id": id })))
}

async fn close(State(site): State<Arc<Site>>, Path(id): Path<String>) -> StatusCode {
    site.tabs.close(&id);
    StatusCode::NO_CONTENT
}

async fn advance(State(site): State<Arc<Site>>, Path(id): Path<String>) -> Answer {
    relay(site, id, Bytes::new(), |_| Call::Advance).await
}

async fn command(State(site): State<Arc<Site>>, Path(id): Path<String>, body: Bytes) -> Answer {
    relay(site, id, body, |json| Call::Command(json)).await
}

async fn file(State(site): State<Arc<Site>>, Path(id): Path<String>, body: Bytes) -> Answer {
    relay(site, id, body, |bytes| Call::Open(bytes)).await
}

/// Reading a large file takes a while, so no call is made on the thread that serves every tab.
async fn relay(site: Arc<Site>, id: String, body: Bytes, call: fn(&[u8]) -> Call<'_>) -> Answer {
    match tokio::task::spawn_blocking(move || site.tabs.answer(&id, call(&body))).await {
        Ok(Some(Ok(answer))) => Ok(Json(answer)),
        Ok(Some(Err(cause))) => Err((StatusCode::BAD_REQUEST, format!("Not a command: {cause}."))),
        Ok(None) => Err((StatusCode::NOT_FOUND, "This game has closed. Reload the page.".into())),
        Err(_) => Err((StatusCode::INTERNAL_SERVER_ERROR, "pegout failed on that.".into())),
    }
}
