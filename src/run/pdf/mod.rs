//! The documents as PDF, printed from their HTML by the user's own browser.

mod anchors;
mod browser;

use std::fs;
use std::path::Path;

use self::browser::Browser;
use crate::base::error::{Error, Result};
use crate::report::print::{with_page_numbers, without_file_links};
use crate::store::{Folder, Output};

/// Each PDF file, and the page that it is printed from.
pub(crate) const FILES: [(&str, &str); 2] =
    [("report.pdf", "report.html"), ("design.pdf", "design.html")];

/// Checks before any play that no file of the user's is in the way. Returns a warning if there is no browser.
pub(crate) fn check(root: &Path) -> Result<Option<String>> {
    let names = FILES.map(|(pdf, _)| pdf);
    if names.iter().any(|name| root.join(name).exists()) {
        Folder::open(root)?.check_outputs(&names)?;
    }
    Ok(Browser::find().err())
}

/// Prints the documents that a result folder holds.
pub(crate) fn write(root: &Path) -> Result<()> {
    let folder = Folder::open(root)?;
    let mut browser = Browser::find().map_err(Error::Failed)?;
    for (name, page) in FILES {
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
    let current = |(name, page): (&str, &str)| {
        let new = outputs.iter().find(|output| output.path == page)?;
        folder
            .published(name)
            .filter(|_| folder.published(page).is_some_and(|old| old.bytes == new.bytes))
    };
    FILES.into_iter().filter_map(current).collect()
}
