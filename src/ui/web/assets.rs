//! The pages, styles and scripts that are built into the binary.

use axum::extract::Path;
use axum::extract::rejection::PathRejection;
use axum::http::StatusCode;
use axum::http::header::CONTENT_TYPE;
use axum::response::{Html, IntoResponse, Response};

const LAYOUT: &str = include_str!("pages/layout.html");

/// Each page's name and title. `NAME.html` is its body, and `NAME.js` its script.
macro_rules! pages {
    ($($name:literal => $title:literal),* $(,)?) => {
        [$(($name, $title, include_str!(concat!("pages/", $name, ".html")))),*]
    };
}

macro_rules! files {
    ($($path:literal),* $(,)?) => { &[$(($path, include_str!($path))),*] };
}

const PAGES: [(&str, &str, &str); 6] = pages![
    "home" => "Play",
    "fives-and-threes" => "Fives and threes",
    "tic-tac-toe" => "Tic-tac-toe",
    "trains" => "Trains",
    "replay" => "Replay",
    "reports" => "Reports",
];

const FILES: &[(&str, &str)] = files![
    "pages/icon.svg",
    "styles/base.css",
    "styles/dominoes.css",
    "styles/tic-tac-toe.css",
    "scripts/home.js",
    "scripts/fives-and-threes.js",
    "scripts/tic-tac-toe.js",
    "scripts/trains.js",
    "scripts/replay.js",
    "scripts/reports.js",
    "scripts/lib/board.js",
    "scripts/lib/box.js",
    "scripts/lib/dom.js",
    "scripts/lib/files.js",
    "scripts/lib/finished.js",
    "scripts/lib/keys.js",
    "scripts/lib/line.js",
    "scripts/lib/link.js",
    "scripts/lib/place.js",
    "scripts/lib/review.js",
    "scripts/lib/rules.js",
    "scripts/lib/setup.js",
    "scripts/lib/snake.js",
    "scripts/lib/stepper.js",
    "scripts/lib/storage.js",
    "scripts/lib/table.js",
    "scripts/lib/tile.js",
    "scripts/lib/train.js",
];

pub async fn serve(path: Result<Path<String>, PathRejection>) -> Response {
    let Ok(Path(path)) = path else { return not_found() };
    let path = match path.trim_matches('/') {
        "" => "home",
        // Browsers ask for it when they show a report, which names no icon.
        "favicon.ico" => "pages/icon.svg",
        path => path,
    };
    if let Some((name, title, body)) = PAGES.into_iter().find(|page| page.0 == path) {
        let link = format!(r#"href="/{name}""#);
        let script = format!(r#"<script type="module" src="/scripts/{name}.js"></script>"#);
        let page = laid_out(title, &script, body);
        return Html(page.replace(&link, &format!(r#"{link} aria-current="page""#)))
            .into_response();
    }
    let example =
        ("example/trains.txt", include_str!("../../../examples/trains/three-players.txt"));
    match FILES.iter().chain([&example]).find(|file| file.0 == path) {
        Some(&(_, text)) => ([(CONTENT_TYPE, media_type(path))], text).into_response(),
        None => not_found(),
    }
}

/// The page for a wrong address.
pub fn not_found() -> Response {
    let page = laid_out("Not found", "", include_str!("pages/not-found.html"));
    (StatusCode::NOT_FOUND, Html(page)).into_response()
}

fn laid_out(title: &str, script: &str, body: &str) -> String {
    LAYOUT.replace("{title}", title).replace("{script}", script).replace("{body}", body)
}

pub fn media_type(path: &str) -> &'static str {
    match path.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("csv") => "text/csv; charset=utf-8",
        Some("json") => "application/json",
        Some("svg") => "image/svg+xml",
        Some("png") => "image/png",
        Some("jpg") => "image/jpeg",
        Some("gif") => "image/gif",
        Some("webp") => "image/webp",
        Some("pdf") => "application/pdf",
        _ => "text/plain; charset=utf-8",
    }
}
