//! What each request asks for.

use hyper::header::{ALLOW, HeaderValue};
use hyper::{Method, StatusCode};
use percent_encoding::percent_decode_str;

use super::http::{self, Response};
use super::tabs::Call;
use super::{Site, api, assets, reports};
use crate::ui::models::replay;

const COMMAND_LIMIT: usize = 4 << 10;
const FILE_LIMIT: usize = replay::FILE_LIMIT_MB << 20;

/// Each with the part of its path that varies: a file, a game or a tab.
pub enum Route {
    Asset(String),
    Reports,
    ResultFile(String),
    NewTab(String),
    Close(String),
    Leave(String),
    Advance(String),
    Command(String),
    File(String),
    /// With the methods that the path takes.
    WrongMethod(&'static str),
}

impl Route {
    pub fn of(method: &Method, path: &str) -> Self {
        let path = percent_decode_str(path).decode_utf8_lossy();
        let (allowed, route) = match path.split('/').skip(1).collect::<Vec<_>>()[..] {
            ["api", "new", game] => ("POST", Self::NewTab(game.into())),
            ["api", "tabs", tab] => ("DELETE", Self::Close(tab.into())),
            ["api", "tabs", tab, "leave"] => ("POST", Self::Leave(tab.into())),
            ["api", "tabs", tab, "advance"] => ("POST", Self::Advance(tab.into())),
            ["api", "tabs", tab, "command"] => ("POST", Self::Command(tab.into())),
            ["api", "tabs", tab, "file"] => ("POST", Self::File(tab.into())),
            ["api", "reports"] => ("GET,HEAD", Self::Reports),
            ["results", ref file @ ..] => ("GET,HEAD", Self::ResultFile(file.join("/"))),
            _ => ("GET,HEAD", Self::Asset(path.to_string())),
        };
        if allowed.split(',').any(|name| method == name) {
            route
        } else {
            Self::WrongMethod(allowed)
        }
    }

    pub fn body_limit(&self) -> usize {
        if let Self::File(_) = self { FILE_LIMIT } else { COMMAND_LIMIT }
    }

    pub fn answer(self, site: &Site, body: &[u8]) -> Response {
        match self {
            Self::Asset(path) => assets::serve(&path),
            Self::Reports => reports::list(&site.config.results),
            Self::ResultFile(path) => reports::file(&site.config.results, &path),
            Self::NewTab(game) => api::new_tab(site, &game),
            Self::Close(tab) => api::close(site, &tab),
            Self::Leave(tab) => api::leave(site, &tab),
            Self::Advance(tab) => api::relay(site, &tab, Call::Advance),
            Self::Command(tab) => api::relay(site, &tab, Call::Command(body)),
            Self::File(tab) => api::relay(site, &tab, Call::Open(body)),
            Self::WrongMethod(allowed) => {
                let mut response = http::status(StatusCode::METHOD_NOT_ALLOWED, "");
                response.headers_mut().insert(ALLOW, HeaderValue::from_static(allowed));
                response
            }
        }
    }
}
