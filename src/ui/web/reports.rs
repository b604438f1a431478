//! The list of the reports in the results folder.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

use axum::Json;
use serde::Serialize;
use serde_json::{Value, json};

use super::results::{REPORT, servable};
use super::{SiteState, document};
use crate::base::text;
use crate::report::DIGEST;

const MAX_DEPTH: usize = 3;
const MAX_FOLDERS: usize = 2_000;
const JSON_LIMIT_MB: u64 = 16;
const MANIFEST: &str = "manifest.json";

#[derive(Serialize)]
struct Report {
    /// The names that lead to it from the results folder.
    path: Vec<String>,
    /// The title and the game come from files that may be missing or damaged.
    title: Option<String>,
    game: Option<String>,
    /// In milliseconds since 1970.
    run_at: Option<u64>,
    pdf_command: String,
    files: Vec<String>,
    /// The CSV files that have no rows.
    empty: Vec<String>,
    /// The files in `plots/`.
    plots: Vec<String>,
}

impl Report {
    fn of(root: &Path, path: Vec<String>, files: Vec<String>) -> Self {
        let folder: PathBuf = path.iter().collect();
        let is_empty =
            |name: &&String| name.ends_with(".csv") && !has_rows(&root.join(&folder).join(name));
        let find = |name| servable(root, &folder.join(name));
        let text_at = |name, pointer| {
            let json = text::read(&find(name)?, JSON_LIMIT_MB).ok()?;
            let json: Value = serde_json::from_str(&json).ok()?;
            json.pointer(pointer)?.as_str().map(String::from)
        };
        Self {
            title: text_at(DIGEST, "/title").or_else(|| text_at(MANIFEST, "/config/title")),
            game: text_at(MANIFEST, "/config/game"),
            // Redrawing a report leaves its manifest as the run wrote it.
            run_at: find(MANIFEST).or_else(|| find(REPORT)).and_then(|file| written_at(&file)),
            pdf_command: document::pdf_command(root, &folder),
            empty: files.iter().filter(is_empty).cloned().collect(),
            plots: contents(root, &folder.join("plots")).1,
            path,
            files,
        }
    }
}

pub async fn list(site: SiteState) -> Json<Value> {
    let root = &site.config.results;
    Json(json!({ "folder": root.display().to_string(), "reports": find_reports(root) }))
}

/// The folders that hold a report, newest first. Links to folders aren't followed.
fn find_reports(root: &Path) -> Vec<Report> {
    let (mut found, mut pending) = (Vec::new(), vec![Vec::<String>::new()]);
    for _ in 0..MAX_FOLDERS {
        let Some(path) = pending.pop() else { break };
        let folder: PathBuf = path.iter().collect();
        let (folders, files) = contents(root, &folder);
        let below = folders.into_iter().filter(|_| path.len() < MAX_DEPTH);
        pending.extend(below.map(|name| [&path[..], &[name]].concat()));
        if files.iter().any(|name| name == REPORT) {
            found.push(Report::of(root, path, files));
        }
    }
    found.sort_by(|a, b| b.run_at.cmp(&a.run_at).then_with(|| a.path.cmp(&b.path)));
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

fn written_at(file: &Path) -> Option<u64> {
    let since = file.metadata().ok()?.modified().ok()?.duration_since(UNIX_EPOCH).ok()?;
    since.as_millis().try_into().ok()
}

fn has_rows(table: &Path) -> bool {
    csv::Reader::from_path(table).is_ok_and(|mut table| table.byte_records().next().is_some())
}
