//! The server's routes, and the limits on their requests.

use std::sync::Arc;

use axum::Router;
use axum::body::Bytes;
use axum::extract::rejection::BytesRejection;
use axum::extract::{DefaultBodyLimit, Path, Request};
use axum::http::StatusCode;
use axum::http::request::Parts;
use axum::middleware::{Next, from_fn, from_fn_with_state};
use axum::response::Response;
use axum::routing::{delete, get, post};
use tokio::runtime::Handle;

use super::{Site, api, assets, guard, reports, results};
use crate::ui::models::replay;

const COMMAND_LIMIT: usize = 4 << 10;
const FILE_LIMIT: usize = replay::FILE_LIMIT_MB << 20;

pub fn router(site: Arc<Site>) -> Router {
    let commands = Router::new()
        .route("/", get(|| assets::serve(Ok(Path(String::new())))))
        .route("/{*path}", get(assets::serve))
        .route("/results", get(results::top))
        .route("/results/", get(results::top))
        .route("/results/{*path}", get(results::serve))
        .route("/api/reports", get(reports::list))
        .route("/api/new/{game}", post(api::new_tab))
        .route("/api/tabs/{tab}", delete(api::close))
        .route("/api/tabs/{tab}/leave", post(api::leave))
        .route("/api/tabs/{tab}/advance", post(api::advance))
        .route("/api/tabs/{tab}/command", post(api::command));
    let uploads = Router::new().route("/api/tabs/{tab}/file", post(api::open_file));
    with_body_limit(commands, COMMAND_LIMIT)
        .merge(with_body_limit(uploads, FILE_LIMIT))
        .layer(from_fn_with_state(site.access.clone(), guard::guard))
        .with_state(site)
}

fn with_body_limit(routes: Router<Arc<Site>>, bytes: usize) -> Router<Arc<Site>> {
    routes
        .method_not_allowed_fallback(async || (StatusCode::METHOD_NOT_ALLOWED, ""))
        .layer(from_fn(on_blocking_thread))
        .layer(DefaultBodyLimit::max(bytes))
}

/// Handlers read files and wait for locks, so none runs on the thread that serves every connection.
async fn on_blocking_thread(
    head: Parts,
    body: Result<Bytes, BytesRejection>,
    next: Next,
) -> Result<Response, (StatusCode, &'static str)> {
    let body = body.map_err(|rejection| match rejection.status() {
        status @ StatusCode::PAYLOAD_TOO_LARGE => (status, "The request is too large."),
        status => (status, "The request was cut short."),
    })?;
    let handler = next.run(Request::from_parts(head, body.into()));
    let response = tokio::task::spawn_blocking(|| Handle::current().block_on(handler)).await;
    response.or(Err((StatusCode::INTERNAL_SERVER_ERROR, "pegout failed on that.")))
}
