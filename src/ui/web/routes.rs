//! What each request asks for.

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
    Advance(String),
    Command(String),
    File(String),
    WrongMethod,
}

impl Route {
    pub fn of(method: &Method, path: &str) -> Self {
        let path = percent_decode_str(path).decode_utf8_lossy();
        let (wanted, route) = match path.split('/').skip(1).collect::<Vec<_>>()[..] {
            ["api", "new", game] => (Method::POST, Self::NewTab(game.into())),
            ["api", "tabs", tab] => (Method::DELETE, Self::Close(tab.into())),
            ["api", "tabs", tab, "advance"] => (Method::POST, Self::Advance(tab.into())),
            ["api", "tabs", tab, "command"] => (Method::POST, Self::Command(tab.into())),
            ["api", "tabs", tab, "file"] => (Method::POST, Self::File(tab.into())),
            ["api", "reports"] => (Method::GET, Self::Reports),
            ["results", ref file @ ..] => (Method::GET, Self::ResultFile(file.join("/"))),
            _ => (Method::GET, Self::Asset(path.to_string())),
        };
        let is_wanted = *method == wanted || *method == Method::HEAD && wanted == Method::GET;
        if is_wanted { route } else { Self::WrongMethod }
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
            Self::Advance(tab) => api::relay(site, &tab, Call::Advance),
            Self::Command(tab) => api::relay(site, &tab, Call::Command(body)),
            Self::File(tab) => api::relay(site, &tab, Call::Open(body)),
            Self::WrongMethod => {
                http::status(StatusCode::METHOD_NOT_ALLOWED, "That method is not for this path.")
            }
        }
    }
}
