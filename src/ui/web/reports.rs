//! The results folder: what it holds, and its files, and nothing outside it.

use std::fs;
use std::path::{Path, PathBuf};

use axum::http::StatusCode;
use axum::http::header::{CONTENT_SECURITY_POLICY, CONTENT_TYPE};
use axum::response::{IntoResponse, Result};
use axum::{Json, extract};
use serde::Serialize;
use serde_json::{Value, json};

use super::{SiteState, assets};
use crate::base::text;

const FILE_LIMIT_MB: u64 = 256;
const MAX_DEPTH: usize = 3;
const MAX_FOLDERS: usize = 2_000;
const SERVED: [&str; 11] =
    ["html", "pdf", "md", "csv", "tex", "json", "svg", "png", "jpg", "gif", "webp"];

/// A report holds its styles and pictures itself. Whatever else lies in the folder runs no script.
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; img-src 'self' data:; \
                      font-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";
/// A browser may count its own viewer as something that the file loads.
const PDF_POLICY: &str = "frame-ancestors 'none'";

#[derive(Serialize)]
struct Report {
    /// The names that lead to it from the results folder.
    path: Vec<String>,
    files: Vec<String>,
    /// The CSV files that have no rows.
    empty: Vec<String>,
    /// The files in `plots/`.
    plots: Vec<String>,
}

pub async fn list(site: SiteState) -> Json<Value> {
    let root = &site.config.results;
    Json(json!({ "folder": root.display().to_string(), "reports": find_reports(root) }))
}

pub async fn file(site: SiteState, path: extract::Path<String>) -> Result<impl IntoResponse> {
    let found = servable(&site.config.results, path.as_ref())
        .ok_or((StatusCode::NOT_FOUND, "The results folder has no such file."))?;
    let bytes = text::read_bytes(&found, FILE_LIMIT_MB)
        .map_err(|cause| (StatusCode::FORBIDDEN, cause.to_string()))?;
    let policy = if path.ends_with(".pdf") { PDF_POLICY } else { POLICY };
    Ok(([(CONTENT_TYPE, assets::media_type(&path)), (CONTENT_SECURITY_POLICY, policy)], bytes))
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
fn find_reports(root: &Path) -> Vec<Report> {
    let (mut found, mut pending) = (Vec::new(), vec![Vec::<String>::new()]);
    for _ in 0..MAX_FOLDERS {
        let Some(path) = pending.pop() else { break };
        let folder: PathBuf = path.iter().collect();
        let (folders, files) = contents(root, &folder);
        let below = folders.into_iter().filter(|_| path.len() < MAX_DEPTH);
        pending.extend(below.map(|name| [&path[..], &[name]].concat()));
        if files.iter().any(|name| name == "report.html") {
            let is_empty = |name: &&String| {
                name.ends_with(".csv") && !has_rows(&root.join(&folder).join(name))
            };
            let empty = files.iter().filter(is_empty).cloned().collect();
            let (_, plots) = contents(root, &folder.join("plots"));
            found.push(Report { path, files, empty, plots });
        }
    }
    found.sort_by(|a, b| a.path.cmp(&b.path));
    found
}

/// The names of a folder's folders, and of its files that can be served.
fn contents(root: &Path, folder: &Path) -> (Vec<String>, Vec<String>) {
    let (mut folders, mut files) = (Vec::new(), Vec::new());
    for entry in fs::read_dir(root.join(folder)).into_iter().flatten().flatten() {
        let Ok(name) = entry.file_name().into_string() else { continue };
        if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            folders.push(name);
        } else if servable(root, &folder.join(&name)).is_some() {
            files.push(name);
        }
    }
    files.sort();
    (folders, files)
}

fn has_rows(table: &Path) -> bool {
    csv::Reader::from_path(table).is_ok_and(|mut table| table.byte_records().next().is_some())
}
