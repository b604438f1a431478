//! The files that a program could read, so that its stored games are reused only while those are the same.
//!
//! pegout's own results, configs and notes don't count, and nor does what tools keep for themselves.

use std::collections::{BTreeMap, HashSet};
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use itertools::Itertools;

use crate::base::escape::with_slashes;
use crate::base::id::Id;
use crate::base::notes;

/// A folder with more than this is not gone through, and its bots' games are never reused.
const MOST_FILES: usize = 100_000;
/// The smallest files are known by their contents, up to these totals, and the rest by size and date.
const MOST_READ: (usize, u64) = (2000, 64 << 20);
const TOOLS: [&str; 12] = [
    ".git",
    ".hg",
    ".svn",
    ".DS_Store",
    ".idea",
    ".vscode",
    ".ipynb_checkpoints",
    "__pycache__",
    "__MACOSX",
    "node_modules",
    "Thumbs.db",
    "nohup.out",
];
/// A folder with one of these is a cache, a Python environment or a result folder.
const MARKS: [&str; 4] = ["CACHEDIR.TAG", "pyvenv.cfg", "store/lock", "store/written.json"];

/// The files below some folders at one moment.
#[derive(Clone, Default)]
pub(crate) struct Snapshot {
    files: BTreeMap<PathBuf, State>,
    is_too_large: bool,
}

#[derive(Clone, Copy, PartialEq)]
struct State {
    length: u64,
    modified: Option<SystemTime>,
    contents: Option<Id>,
}

impl State {
    fn is_same(&self, other: &Self) -> bool {
        self.contents.zip(other.contents).map_or(self == other, |(one, other)| one == other)
    }
}

impl Snapshot {
    /// All paths are real ones, with no links in them. A file that is as it was `before` isn't read again.
    pub fn of(folders: &[PathBuf], ignored: &HashSet<PathBuf>, before: &Self) -> Self {
        let Some(paths) = files_below(folders, ignored) else {
            return Self { files: BTreeMap::new(), is_too_large: true };
        };
        let known = paths.into_iter().filter_map(|path| Some((path.metadata().ok()?, path)));
        let (mut files, mut bytes) = (BTreeMap::new(), 0);
        for (file, path) in known.sorted_by(|a, b| (a.0.len(), &a.1).cmp(&(b.0.len(), &b.1))) {
            let (length, modified) = (file.len(), file.modified().ok());
            bytes += length;
            let same =
                before.files.get(&path).filter(|it| (it.length, it.modified) == (length, modified));
            let is_read = files.len() < MOST_READ.0 && bytes <= MOST_READ.1;
            let contents = is_read
                .then(|| same.and_then(|it| it.contents).or_else(|| start_of(&path, length)));
            files.insert(path, State { length, modified, contents: contents.flatten() });
        }
        Self { files, is_too_large: false }
    }

    pub fn is_too_large(&self) -> bool {
        self.is_too_large
    }

    /// The files that have changed or gone since an earlier snapshot.
    pub fn changed_since<'a>(&'a self, before: &'a Self) -> impl Iterator<Item = &'a PathBuf> {
        let is_changed = |(path, then): &(&PathBuf, &State)| {
            self.files.get(*path).is_none_or(|now| !now.is_same(then))
        };
        before.files.iter().filter(is_changed).map(|(path, _)| path)
    }

    /// Leaves out the files that are new since an earlier snapshot, or have only been added to. If a
    /// bot was at work meanwhile, those are its logs. So are older ones that are named like a new
    /// one, but for a date or a number.
    pub fn without_logs(&self, before: &Self) -> Self {
        let series = |path: &Path| {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            let mask = |letter: char| if letter.is_ascii_digit() { '0' } else { letter };
            let letters = name.chars().map(mask).dedup_by(|&a, &b| [a, b] == ['0'; 2]);
            path.with_file_name(letters.collect::<String>())
        };
        let new = self.files.keys().filter(|path| !before.files.contains_key(*path));
        let new: HashSet<_> = new.map(|path| series(path)).collect();
        let is_log = |path: &Path, now: &State| {
            !new.is_empty() && new.contains(&series(path))
                || before.files.get(path).is_some_and(|then| {
                    now.length > then.length
                        && then.contents.is_none_or(|it| start_of(path, then.length) == Some(it))
                })
        };
        let files = self.files.iter().filter(|(path, now)| !is_log(path, now));
        Self { files: files.map(|(path, state)| (path.clone(), *state)).collect(), ..*self }
    }

    /// A hash of all but the `code`, with paths from `folder`; none if there is nothing else.
    pub fn digest(&self, folder: &Path, code: &HashSet<PathBuf>) -> Option<Id> {
        if self.is_too_large {
            return Some(Id::of(&SystemTime::now()));
        }
        let entry = |(path, state): (&PathBuf, &State)| {
            let outer = folder.ancestors().find_map(|outer| path.strip_prefix(outer).ok());
            let stamp = state.contents.is_none().then_some((state.length, state.modified));
            (with_slashes(outer.unwrap_or(path)), state.contents, format!("{stamp:?}"))
        };
        let entries =
            self.files.iter().filter(|(path, _)| !code.contains(*path)).map(entry).collect_vec();
        (!entries.is_empty()).then(|| Id::of(&entries))
    }
}

/// A hash of a file's first bytes.
fn start_of(path: &Path, length: u64) -> Option<Id> {
    let mut hasher = blake3::Hasher::new();
    hasher.update_reader(File::open(path).ok()?.take(length)).ok()?;
    Some(Id::of_bytes(hasher.finalize().as_bytes()))
}

/// None if there are too many.
pub fn files_below(folders: &[PathBuf], ignored: &HashSet<PathBuf>) -> Option<Vec<PathBuf>> {
    let (mut waiting, mut seen) = (folders.to_vec(), HashSet::new());
    let (mut files, mut ours) = (Vec::new(), HashSet::new());
    while let Some(folder) = waiting.pop() {
        if !folder.canonicalize().is_ok_and(|real| seen.insert(real)) {
            continue;
        }
        ours.extend(written_by_pegout(&folder));
        for path in fs::read_dir(&folder).into_iter().flatten().flatten().map(|entry| entry.path())
        {
            if ignored.contains(&path) || ours.contains(&path) || is_a_tools(&path) {
                continue;
            }
            if path.is_file() {
                ours.extend(config_and_notes(&path));
                files.push(path);
            } else if path.is_dir() && !MARKS.iter().any(|mark| path.join(mark).exists()) {
                waiting.push(path);
            }
            if files.len() + seen.len() + waiting.len() > MOST_FILES {
                return None;
            }
        }
    }
    files.retain(|path| !ours.contains(path));
    Some(files)
}

fn is_a_tools(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    TOOLS.contains(&&*name) || name.starts_with("slurm-") && name.ends_with(".out")
}

/// What pegout has written in a folder, if results go straight into it.
fn written_by_pegout(folder: &Path) -> Vec<PathBuf> {
    if !MARKS[2..].iter().any(|mark| folder.join(mark).exists()) {
        return Vec::new();
    }
    let json = fs::read(folder.join(MARKS[3])).unwrap_or_default();
    let written: BTreeMap<String, serde_json::Value> =
        serde_json::from_slice(&json).unwrap_or_default();
    written
        .keys()
        .map(String::as_str)
        .chain(["store", "logs"])
        .map(|name| folder.join(name))
        .collect()
}

/// If a file is one of pegout's configs: itself, its notes and their pictures.
fn config_and_notes(path: &Path) -> Vec<PathBuf> {
    let text = path
        .extension()
        .filter(|it| *it == "toml")
        .and_then(|_| crate::base::text::read(path, 4).ok());
    let named =
        text.zip(path.parent()).and_then(|(text, folder)| notes::files_named_in(&text, folder));
    named.map_or(Vec::new(), |notes| [notes, vec![path.into()]].concat())
}
