//! Which files a roster's pattern matches, and whose they are.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::files;
use crate::base::escape::with_slashes;

/// Stands for any number of folders.
const ANY_DEPTH: &str = "**";

/// The files that matched in one folder, or a single file where the pattern varies no folder.
#[derive(Default)]
pub struct Submission {
    pub name: String,
    pub is_folder: bool,
    /// These paths start where the pattern does.
    pub files: Vec<PathBuf>,
}

/// The submissions, those without a file too. With `are_projects`, all that a `**` finds below one
/// folder is one submission; without, each folder that holds a file is.
pub fn submissions(
    folder: &Path,
    glob: &str,
    include: &[PathBuf],
    are_projects: bool,
) -> Result<Vec<Submission>, String> {
    let parts: Vec<_> = Path::new(glob).iter().filter_map(|part| part.to_str()).collect();
    let is_fixed = |part: &&str| !part.contains(['*', '?', '[']);
    let leading = parts.iter().rev().skip(1).rev().copied().take_while(is_fixed).count();
    let (root, parts): (PathBuf, _) = (parts[..leading].iter().collect(), &parts[leading..]);
    let folders = &parts[..parts.len().saturating_sub(1)];
    let deep = folders.iter().position(|part| *part == ANY_DEPTH);
    // The part of the pattern that matches a submission's own folder.
    let mut own = match deep.filter(|_| are_projects) {
        Some(0) => vec!["*"],
        deep => folders[..deep.unwrap_or(folders.len())].to_vec(),
    };
    let fixed = own.iter().rev().copied().take_while(is_fixed).count();
    own.truncate(own.len() - fixed);
    let owner_of = |file: &Path| -> PathBuf {
        let depth = file.iter().count() - 1;
        let depth = if own.contains(&ANY_DEPTH) { depth - fixed } else { depth.min(own.len()) };
        file.iter().take(depth).collect()
    };

    let top = folder.join(&root);
    let below = |pattern: &[&str]| {
        let invalid = |cause| format!("`{glob}` is not a pattern for files: {cause}");
        matches(&top, &pattern.join("/")).map_err(invalid)
    };
    let included: Vec<_> = include.iter().flat_map(|dir| folder.join(dir).canonicalize()).collect();
    let is_included =
        |dir: &Path| top.join(dir).canonicalize().is_ok_and(|dir| included.contains(&dir));

    let mut found = BTreeMap::<PathBuf, Submission>::new();
    for file in below(parts)?.into_iter().filter(|file| top.join(file).is_file()) {
        let dir = owner_of(&file);
        let is_folder = dir != Path::new("");
        if !(is_folder && is_included(&dir)) {
            let submission = found.entry(if is_folder { dir } else { file.clone() }).or_default();
            submission.is_folder = is_folder;
            submission.files.push(with_slashes(&root.join(&file)).into());
        }
    }
    if !own.is_empty() && !own.contains(&ANY_DEPTH) {
        for dir in below(&own)? {
            let path = top.join(&dir);
            if path.is_dir() && !is_included(&dir) && !files::holds_results(&path) {
                found.entry(dir).or_default().is_folder = true;
            }
        }
    }
    let named = found.into_iter().map(|(dir, submission)| {
        let name = if submission.is_folder { hyphenated(&dir) } else { files::stem(&dir) };
        Submission { name, ..submission }
    });
    Ok(named.collect())
}

fn hyphenated(dir: &Path) -> String {
    dir.iter().map(|part| part.to_string_lossy()).join("-")
}

/// The paths below `root` that match, without `root`.
fn matches(root: &Path, pattern: &str) -> Result<Vec<PathBuf>, &'static str> {
    // A canonical path would start with `\\?\` on Windows, and escaping that `?` spoils it.
    let root = std::path::absolute(root).unwrap_or_else(|_| root.into());
    let whole = format!("{}/{pattern}", glob::Pattern::escape(&root.to_string_lossy()));
    let options = glob::MatchOptions { case_sensitive: false, ..Default::default() };
    let paths = glob::glob_with(&whole, options).map_err(|error| error.msg)?.flatten();
    let paths = paths.filter_map(|path| path.strip_prefix(&root).map(Path::to_owned).ok());
    Ok(paths
        .filter(|path| !path.iter().any(|part| files::is_litter(&part.to_string_lossy())))
        .collect())
}
