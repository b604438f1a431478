//! The documents as PDF, printed from their HTML by the user's own browser.

mod anchors;
mod browser;

use std::collections::HashSet;
use std::fs;
use std::path::Path;

use self::browser::Browser;
use crate::base::error::{Error, Result};
use crate::report::print::{with_page_numbers, without_file_links};
use crate::store::{Folder, Output};

/// The PDF files that any folder may have. Each page of a class has one too.
pub(crate) const FILES: [&str; 2] = ["report.pdf", "design.pdf"];

/// The PDF file that is printed from an output, if it is a page.
fn printed_from(output: &str) -> Option<String> {
    output.strip_suffix(".html").map(|stem| format!("{stem}.pdf"))
}

/// Checks before any play that no file of the user's is in the way. Returns a warning if there is no browser.
pub(crate) fn check(root: &Path) -> Result<Option<String>> {
    if FILES.iter().any(|name| root.join(name).exists()) {
        Folder::open(root)?.check_outputs(&FILES)?;
    }
    Ok(Browser::find().err())
}

/// Prints the documents that a result folder holds.
pub(crate) fn write(root: &Path) -> Result<()> {
    let folder = Folder::open(root)?;
    let mut browser = Browser::find().map_err(Error::Failed)?;
    for page in folder.outputs() {
        // A class has too many pages to print again those that haven't changed.
        let is_wanted =
            |name: &String| FILES.contains(&&**name) || folder.published(name).is_none();
        let Some(name) = printed_from(&page).filter(is_wanted) else { continue };
        let path = root.join(page);
        let html =
            fs::read_to_string(&path).map_err(|cause| Error::failed_at("read", &path, cause))?;
        let html = without_file_links(&html);
        let draft = browser.print(&html, &folder)?;
        // Browsers can't put page numbers in a table of contents, so a draft finds them.
        let pdf = match &anchors::pages(&draft)[..] {
            [] => draft,
            pages => browser.print(&with_page_numbers(&html, pages), &folder)?,
        };
        folder.add(&[Output::new(name, pdf)])?;
    }
    Ok(())
}

/// The folder's PDF files that these outputs leave up to date.
pub(super) fn still_current(folder: &Folder, outputs: &[Output]) -> Vec<Output> {
    let written: HashSet<_> = folder.outputs().into_iter().collect();
    let current = |page: &Output| {
        let name = printed_from(&page.path).filter(|name| written.contains(name))?;
        folder.published(&page.path).filter(|old| old.bytes == page.bytes)?;
        folder.published(&name)
    };
    outputs.iter().filter_map(current).collect()
}
