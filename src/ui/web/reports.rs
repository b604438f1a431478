//! The results folder: what it holds, and its files, and nothing outside it.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use axum::extract::{self, State};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::{Json, Router};
use serde::Serialize;
use serde_json::json;
use tokio::task::spawn_blocking;

use super::{Site, assets};
use crate::base::text;

const FILE_LIMIT_MB: u64 = 256;
const MAX_DEPTH: usize = 3;
const MAX_FOLDERS: usize = 2_000;
const SERVED: [&str; 6] = ["html", "md", "csv", "json", "svg", "png"];

/// A report holds its styles and pictures itself. Whatever else lies in the folder runs no script.
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; img-src 'self' data:; \
                      font-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

#[derive(Serialize)]
struct Listed {
    /// The names that lead to it from the results folder.
    path: Vec<String>,
    files: Vec<String>,
}

pub fn routes() -> Router<Arc<Site>> {
    Router::new().route("/api/reports", get(list)).route("/results/{*path}", get(file))
}

async fn list(State(site): State<Arc<Site>>) -> impl IntoResponse {
    let root = site.config.results.clone();
    let reports = spawn_blocking(move || find_reports(&root)).await.unwrap_or_default();
    Json(json!({ "folder": site.config.results.display().to_string(), "reports": reports }))
}

async fn file(State(site): State<Arc<Site>>, path: extract::Path<String>) -> Response {
    let media_type = assets::media_type(&path);
    let read = move || {
        let found = servable(&site.config.results, Path::new(&*path))?;
        Some(text::read_bytes(&found, FILE_LIMIT_MB))
    };
    match spawn_blocking(read).await {
        Ok(Some(Ok(bytes))) => {
            let headers =
                [(header::CONTENT_TYPE, media_type), (header::CONTENT_SECURITY_POLICY, POLICY)];
            (headers, bytes).into_response()
        }
        Ok(Some(Err(cause))) => (StatusCode::FORBIDDEN, cause.to_string()).into_response(),
        _ => (StatusCode::NOT_FOUND, "The results folder has no such file.").into_response(),
    }
}

/// Where a path really leads, if that is to a result file inside the folder.
fn servable(root: &Path, relative: &Path) -> Option<PathBuf> {
    let is_plain = |name: &std::ffi::OsStr| !name.as_encoded_bytes().starts_with(b".");
    if relative.has_root() || !relative.iter().all(is_plain) {
        return None;
    }
    let root = root.canonicalize().ok()?;
    let real = root.join(relative).canonicalize().ok()?;
    let is_result = SERVED.iter().any(|&kind| real.extension() == Some(kind.as_ref()));
    (real.starts_with(&root) && is_result && real.is_file()).then_some(real)
}

/// The folders that hold a report, by name. Links to folders aren't followed.
fn find_reports(root: &Path) -> Vec<Listed> {
    let (mut found, mut pending) = (Vec::new(), vec![Vec::<String>::new()]);
    for _ in 0..MAX_FOLDERS {
        let Some(path) = pending.pop() else { break };
        let folder: PathBuf = path.iter().collect();
        let mut files = Vec::new();
        for entry in fs::read_dir(root.join(&folder)).into_iter().flatten().flatten() {
            let Ok(name) = entry.file_name().into_string() else { continue };
            if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                pending.extend((path.len() < MAX_DEPTH).then(|| [&path[..], &[name]].concat()));
            } else if servable(root, &folder.join(&name)).is_some() {
                files.push(name);
            }
        }
        if files.iter().any(|name| name == "report.html") {
            files.sort();
            found.push(Listed { path, files });
        }
    }
    found.sort_by(|a, b| a.path.cmp(&b.path));
    found
}
