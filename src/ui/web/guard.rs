//! Keeps other sites and other accounts out, and our pages to themselves.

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

/// What a request must show. Anyone on the machine can reach the port, but only its user sees the token.
#[derive(Clone)]
pub struct Access {
    pub port: u16,
    pub token: String,
}

impl Access {
    pub fn new(port: u16) -> std::io::Result<Self> {
        let mut secret = [0; 32];
        getrandom::fill(&mut secret).map_err(|cause| std::io::Error::other(cause.to_string()))?;
        Ok(Self { port, token: blake3::Hash::from(secret).to_hex()[..48].into() })
    }

    /// Browsers share cookies among ports, so each server's has a name of its own.
    fn cookie(&self) -> String {
        format!("pegout-{}", self.port)
    }

    /// Hashes are compared, since the time that takes gives nothing away.
    fn is_among<'a>(&self, name: &str, pairs: impl Iterator<Item = &'a str>) -> bool {
        let mut values = pairs.filter_map(|pair| pair.trim().strip_prefix(name)?.strip_prefix('='));
        values.any(|value| blake3::hash(value.as_bytes()) == blake3::hash(self.token.as_bytes()))
    }
}

/// Refuses a request from another site or with no token, and gives every response the security
/// headers that it lacks. A token in the address is kept in a cookie from then on.
pub async fn guard(State(access): State<Access>, request: Request, next: Next) -> Response {
    let cookies =
        request.headers().get_all(header::COOKIE).iter().filter_map(|it| it.to_str().ok());
    let is_in_cookie = access.is_among(&access.cookie(), cookies.flat_map(|all| all.split(';')));
    let is_in_address = access.is_among("token", request.uri().query().unwrap_or("").split('&'));
    let advice = "Open the address that `pegout serve` printed.";
    let mut response = match foreign_header(request.headers(), access.port) {
        Some(name) => {
            (StatusCode::FORBIDDEN, format!("The {name} is foreign. {advice}")).into_response()
        }
        None if is_in_address => {
            let cookie =
                format!("{}={}; Path=/; HttpOnly; SameSite=Lax", access.cookie(), access.token);
            ([(header::SET_COOKIE, cookie)], next.run(request).await).into_response()
        }
        None if is_in_cookie => next.run(request).await,
        None => (StatusCode::FORBIDDEN, format!("The token is missing or out of date. {advice}"))
            .into_response(),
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
