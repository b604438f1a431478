//! Requests and responses, between the connection and the routes.

use std::convert::Infallible;
use std::sync::Arc;

use http_body_util::{BodyExt, Full, LengthLimitError, Limited};
use hyper::body::{Bytes, Incoming};
use hyper::header::{CONTENT_TYPE, HeaderValue};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Request, StatusCode};
use hyper_util::rt::TokioIo;
use serde_json::Value;
use tokio::net::TcpStream;

use super::routes::Route;
use super::{Site, guard};

pub type Response = hyper::Response<Full<Bytes>>;

pub fn content(media_type: &'static str, body: impl Into<Bytes>) -> Response {
    let mut response = Response::new(Full::new(body.into()));
    response.headers_mut().insert(CONTENT_TYPE, HeaderValue::from_static(media_type));
    response
}

pub fn json(value: &Value) -> Response {
    content("application/json", value.to_string())
}

/// A status, with a sentence that explains it.
pub fn status(status: StatusCode, why: &str) -> Response {
    let mut response = content("text/plain; charset=utf-8", why.to_owned());
    *response.status_mut() = status;
    response
}

/// Answers a connection's requests until it closes.
pub async fn serve(site: Arc<Site>, stream: TcpStream) {
    let service = service_fn(|request| async {
        Ok::<_, Infallible>(guard::with_policy(respond(site.clone(), request).await))
    });
    // A browser may go away at any time.
    let _ = http1::Builder::new().serve_connection(TokioIo::new(stream), service).await;
}

async fn respond(site: Arc<Site>, request: Request<Incoming>) -> Response {
    if let Some(refusal) = guard::refusal(request.headers(), site.port) {
        return refusal;
    }
    let route = Route::of(request.method(), request.uri().path());
    let body = match Limited::new(request.into_body(), route.body_limit()).collect().await {
        Ok(body) => body.to_bytes(),
        Err(cause) if cause.is::<LengthLimitError>() => {
            return status(StatusCode::PAYLOAD_TOO_LARGE, "The request is too large.");
        }
        Err(_) => return status(StatusCode::BAD_REQUEST, "The request was cut short."),
    };
    // Reading a large file takes a while, so no route is answered on the thread that serves them all.
    let answer = tokio::task::spawn_blocking(move || route.answer(&site, &body)).await;
    answer.unwrap_or_else(|_| status(StatusCode::INTERNAL_SERVER_ERROR, "pegout failed on that."))
}
