//! The files of the results folder, and nothing outside it.

use std::path::{Path, PathBuf};

use axum::extract;
use axum::extract::rejection::PathRejection;
use axum::http::StatusCode;
use axum::http::header::{CONTENT_SECURITY_POLICY, CONTENT_TYPE};
use axum::response::{IntoResponse, Redirect, Response};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};

use super::{SiteState, assets, document};
use crate::base::text;

pub const REPORT: &str = "report.html";
const FILE_LIMIT_MB: u64 = 256;
const SERVED: [&str; 11] =
    ["html", "pdf", "md", "csv", "tex", "json", "svg", "png", "jpg", "gif", "webp"];

/// A report holds its styles and pictures itself. Whatever else lies in the folder runs no script.
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; img-src 'self' data:; \
                      font-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";
/// A browser may count its own viewer as something that the file loads.
const PDF_POLICY: &str = "frame-ancestors 'none'";

/// The results folder may itself be the folder of one run.
pub async fn top(site: SiteState) -> Redirect {
    to_report(&site.config.results, "").unwrap_or_else(|| Redirect::to("/reports"))
}

/// A file, or the report of a folder.
pub async fn serve(
    site: SiteState,
    path: Result<extract::Path<String>, PathRejection>,
) -> Response {
    let Ok(extract::Path(path)) = path else { return assets::not_found() };
    let root = &site.config.results;
    let Some(found) = servable(root, path.as_ref()) else {
        return to_report(root, &path).map_or_else(assets::not_found, Redirect::into_response);
    };
    let mut bytes = match text::read_bytes(&found, FILE_LIMIT_MB) {
        Ok(bytes) => bytes,
        Err(cause) => return (StatusCode::FORBIDDEN, cause.to_string()).into_response(),
    };
    if let (true, Ok(page)) = (path.ends_with(".html"), str::from_utf8(&bytes)) {
        bytes = document::for_the_browser(page, root, path.as_ref()).into();
    }
    let policy = if path.ends_with(".pdf") { PDF_POLICY } else { POLICY };
    ([(CONTENT_TYPE, assets::media_type(&path)), (CONTENT_SECURITY_POLICY, policy)], bytes)
        .into_response()
}

/// A report's links are relative, so it is only ever shown at its own address.
fn to_report(root: &Path, folder: &str) -> Option<Redirect> {
    servable(root, &Path::new(folder).join(REPORT))?;
    let names = folder.split('/').filter(|name| !name.is_empty());
    let folder: String =
        names.map(|name| format!("{}/", utf8_percent_encode(name, NON_ALPHANUMERIC))).collect();
    Some(Redirect::to(&format!("/results/{folder}{REPORT}")))
}

/// Where a path really leads, if that is to a result file inside the folder.
pub fn servable(root: &Path, relative: &Path) -> Option<PathBuf> {
    let is_plain = |name: &std::ffi::OsStr| !name.as_encoded_bytes().starts_with(b".");
    if relative.has_root() || !relative.iter().all(is_plain) {
        return None;
    }
    let root = root.canonicalize().ok()?;
    let real = root.join(relative).canonicalize().ok()?;
    let is_result = SERVED.iter().any(|&kind| real.extension() == Some(kind.as_ref()));
    (real.starts_with(&root) && is_result && real.is_file()).then_some(real)
}
