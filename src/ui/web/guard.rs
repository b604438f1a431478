//! Keeps other sites out, and our pages to themselves.

use axum::extract::{Request, State};
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
                      connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

const HEADERS: [(&str, &str); 5] = [
    ("content-security-policy", POLICY),
    ("x-content-type-options", "nosniff"),
    ("cross-origin-resource-policy", "same-origin"),
    ("referrer-policy", "same-origin"),
    ("cache-control", "no-store"),
];

/// Refuses a request from another site, and gives every response the security headers that it lacks.
pub async fn guard(State(port): State<u16>, request: Request, next: Next) -> Response {
    let mut response = match foreign_header(request.headers(), port) {
        Some(name) => {
            let why = format!("The {name} is foreign. Open http://127.0.0.1:{port}/ instead.");
            (StatusCode::FORBIDDEN, why).into_response()
        }
        None => next.run(request).await,
    };
    for (name, value) in HEADERS {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
    response
}

/// Another site's page names itself in Origin, or in Host if it has pointed its own name here.
fn foreign_header(headers: &HeaderMap, port: u16) -> Option<&'static str> {
    let all_ours = |name, scheme| {
        headers.get_all(name).iter().all(|value| {
            let authority = value.to_str().ok().and_then(|text| text.strip_prefix(scheme));
            authority.is_some_and(|authority| is_ours(authority, port))
        })
    };
    if !headers.contains_key(header::HOST) || !all_ours(header::HOST, "") {
        return Some("Host");
    }
    (!all_ours(header::ORIGIN, "http://")).then_some("Origin")
}

fn is_ours(authority: &str, port: u16) -> bool {
    let (host, named_port) = authority.split_once(':').unwrap_or((authority, "80"));
    (host == "127.0.0.1" || host.eq_ignore_ascii_case("localhost"))
        && named_port.parse() == Ok(port)
}
