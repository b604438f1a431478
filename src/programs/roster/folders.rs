//! Which files a roster's pattern matches, and whose they are.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::{archives, sites};
use crate::programs::files;

/// Stands for any number of folders.
pub const ANY_DEPTH: &str = "**";

/// What one student handed in, where the teacher has it.
#[derive(Default)]
pub struct Handed {
    pub name: String,
    /// Its file or folder, from the config's. That of a download's student needn't exist.
    pub origin: PathBuf,
    /// Each file or folder, and its place in the student's copy.
    pub parts: Vec<(PathBuf, PathBuf)>,
    /// The pattern for its players' files, in that copy.
    pub pattern: String,
    pub form: Form,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Form {
    File,
    #[default]
    Folder,
    /// Its files lie as the student chose, perhaps in archives.
    Upload,
}

impl Handed {
    /// One file, or an archive in which `pattern` is to be sought.
    pub fn file(path: PathBuf, origin: PathBuf, pattern: &str) -> Self {
        let own = files::name(&path);
        let (name, pattern, form) = match archives::stem(&path) {
            Some(stem) => (stem, pattern.into(), Form::Upload),
            None => (files::stem(&path), glob::Pattern::escape(&own), Form::File),
        };
        Self { name, origin, parts: vec![(path, own.into())], pattern, form }
    }
}

/// The submissions, those without a file too. With `are_projects`, all that a `**` finds below one
/// folder is one submission; without, each folder that holds a file is.
pub fn submissions(
    folder: &Path,
    glob: &str,
    include: &[PathBuf],
    are_projects: bool,
) -> Result<Vec<Handed>, String> {
    let parts: Vec<_> = Path::new(glob).iter().filter_map(|part| part.to_str()).collect();
    let leading = parts.iter().rev().skip(1).rev().take_while(|part| is_fixed(part)).count();
    let (root, parts): (PathBuf, _) = (parts[..leading].iter().collect(), &parts[leading..]);
    let Some((last, folders)) = parts.split_last() else { return Ok(Vec::new()) };
    let deep = folders.iter().position(|part| *part == ANY_DEPTH).filter(|_| are_projects);
    // The part of the pattern that matches a submission's own folder.
    let mut own = match deep {
        Some(0) => vec!["*"],
        deep => folders[..deep.unwrap_or(folders.len())].to_vec(),
    };
    let fixed = own.iter().rev().take_while(|part| is_fixed(part)).count();
    own.truncate(own.len() - fixed);
    let inner = parts[if deep == Some(0) { 0 } else { own.len() }..].join("/");
    let owner_of = |file: &Path| -> PathBuf {
        let depth = file.iter().count() - 1;
        let depth = if own.contains(&ANY_DEPTH) { depth - fixed } else { depth.min(own.len()) };
        file.iter().take(depth).collect()
    };

    let top = folder.join(&root);
    let matched =
        matches(&top, parts).into_iter().filter(|it| top.join(it).is_file()).collect_vec();
    if own.is_empty() && sites::are_downloaded(&matched) {
        return Ok(sites::students(&top, &root, &last.replacen("*_", "*", 1)));
    }
    let included: Vec<_> = include.iter().flat_map(|dir| folder.join(dir).canonicalize()).collect();
    let is_submission = |path: &Path| {
        !path.canonicalize().is_ok_and(|real| included.contains(&real))
            && !files::holds_results(path)
    };
    let mut found = BTreeMap::new();
    let is_listed = !own.is_empty() && !own.contains(&ANY_DEPTH);
    let unmatched = if is_listed { matches(&top, &own) } else { Vec::new() };
    for dir in matched.iter().map(|file| owner_of(file)).chain(unmatched) {
        let path = top.join(&dir);
        if dir != Path::new("") && path.is_dir() && is_submission(&path) {
            let name = dir.iter().map(|part| part.to_string_lossy()).join("-");
            let (origin, parts) = (root.join(&dir), vec![(path, PathBuf::new())]);
            found.insert(
                dir,
                Handed { name, origin, parts, pattern: inner.clone(), form: Form::Folder },
            );
        }
    }
    // An archive may stand where a student's file or folder should, unless it has been opened there.
    let beside = matches(&top, &["*"]).into_iter().filter(|_| !is_fixed(parts[0]) && own.len() < 2);
    let is_packed = |file: &PathBuf| {
        archives::stem(file)
            .is_some_and(|stem| !top.join(stem).is_dir() && top.join(file).is_file())
    };
    let archives = beside.filter(|_| root != Path::new("")).filter(is_packed).collect_vec();
    for file in matched.into_iter().filter(|file| owner_of(file) == Path::new("")).chain(archives) {
        found.insert(file.clone(), Handed::file(top.join(&file), root.join(&file), &inner));
    }
    Ok(found.into_values().collect())
}

fn is_fixed(part: &str) -> bool {
    !part.contains(['*', '?', '['])
}

pub fn check_pattern(glob: &str) -> Result<(), String> {
    let invalid =
        |cause: glob::PatternError| format!("`{glob}` is not a pattern for files: {}", cause.msg);
    glob::Pattern::new(&glob.replace('\\', "/")).map(drop).map_err(invalid)
}

/// The files below `root` that match, without `root`.
pub fn matching_files(root: &Path, pattern: &str) -> Vec<PathBuf> {
    let parts = Path::new(pattern).iter().filter_map(|part| part.to_str()).collect_vec();
    matches(root, &parts).into_iter().filter(|path| root.join(path).is_file()).collect()
}

/// The library's own walk passes over names that aren't UTF-8, and goes round loops of links.
fn matches(root: &Path, parts: &[&str]) -> Vec<PathBuf> {
    let names = |dir: &Path| {
        let entries = files::entries(&root.join(dir)).into_iter();
        entries.filter_map(|entry| Some(dir.join(entry.file_name()?))).collect_vec()
    };
    // Only a link at the top is the teacher's own.
    let is_entered = |dir: &PathBuf| {
        let (path, top) = (root.join(dir), root.canonicalize().unwrap_or_default());
        let leads_away = |real: PathBuf| !real.starts_with(&top) && !top.starts_with(real);
        let is_teachers = || dir.iter().count() == 1 && path.canonicalize().is_ok_and(leads_away);
        path.is_dir() && (!path.is_symlink() || is_teachers())
    };
    let mut paths = vec![PathBuf::new()];
    for part in parts {
        if *part == ANY_DEPTH {
            let mut index = 0;
            while let Some(dir) = paths.get(index) {
                paths.extend(names(dir).into_iter().filter(is_entered));
                index += 1;
            }
        } else if is_fixed(part) {
            paths = paths
                .iter()
                .map(|dir| dir.join(part))
                .filter(|it| root.join(it).exists())
                .collect();
        } else {
            let below = paths.iter().flat_map(|dir| names(dir));
            paths = below.filter(|path| fits(part, path)).collect();
        }
    }
    paths.into_iter().sorted().dedup().collect()
}

/// Whether a file's name matches one part of a pattern, in any letter case.
pub fn fits(part: &str, file: &Path) -> bool {
    let options = glob::MatchOptions { case_sensitive: false, ..Default::default() };
    glob::Pattern::new(part).is_ok_and(|it| it.matches_with(&files::name(file), options))
}
