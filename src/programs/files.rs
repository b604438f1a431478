//! The code that defines a bot, which is part of its identity. `data.rs` watches all else that it could read.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use itertools::Itertools;

use super::{data, os};
use crate::base::escape::with_slashes;
use crate::base::text;

/// The extensions of code files, which a script names without their extension.
const CODE: &[&str] = &[
    "py", "js", "mjs", "cjs", "ts", "rb", "pl", "pm", "lua", "sh", "r", "jl", "php", "tcl", "java",
    "class", "jar", "kts", "scala", "clj", "go", "hs", "lhs", "ml", "rkt", "scm", "lisp", "exs",
    "so",
];
/// A folder with code of one of these names is imported as a whole.
const PACKAGE_ENTRY_POINTS: &[&str] = &["__init__", "__main__", "index"];
/// Where interpreters live. They differ between machines that should share results.
const SYSTEM: &[&str] = &["/bin", "/usr/bin", "/usr/local/bin"];
const MAX_SCRIPT_MB: u64 = 4;
/// How far below a script's folder its packages are followed.
const MAX_PACKAGE_DEPTH: usize = 4;

/// A hash of texts and files, which doesn't depend on where the config's folder is.
#[derive(Default)]
pub struct Digest {
    hasher: blake3::Hasher,
    seen: HashSet<PathBuf>,
    watched: Vec<Watched>,
}

/// A file that went into a digest, with its date and length then.
#[derive(Debug)]
pub struct Watched {
    pub path: PathBuf,
    stamp: Option<(SystemTime, u64)>,
}

impl Watched {
    pub fn is_touched(&self) -> bool {
        stamp(&self.path) != self.stamp
    }
}

fn stamp(path: &Path) -> Option<(SystemTime, u64)> {
    let file = path.metadata().ok()?;
    Some((file.modified().ok()?, file.len()))
}

impl Digest {
    pub fn finish(self) -> ([u8; 32], Vec<Watched>) {
        (self.hasher.finalize().into(), self.watched)
    }

    /// Notes a file whose contents are added in some other way.
    pub fn watch(&mut self, path: PathBuf) {
        self.watched.push(Watched { stamp: stamp(&path), path });
    }

    pub fn text(&mut self, text: &str) {
        self.hasher.update(blake3::hash(text.as_bytes()).as_bytes());
    }

    /// Adds a path as a config wrote it.
    pub fn path(&mut self, path: &Path) {
        self.text(&if path.is_absolute() { name(path) } else { with_slashes(path) });
    }

    /// Adds a command, the code that it names, and all the code that such code names in turn.
    pub fn command(&mut self, folder: &Path, words: &[String]) {
        let mut scripts = Vec::new();
        for (index, word) in words.iter().enumerate() {
            let (option, value) = match word.split_once('=') {
                Some(parts) if word.starts_with('-') => parts,
                _ => ("", word.as_str()),
            };
            self.text(option);
            let path = folder.join(value);
            let path = os::runnable(&path).filter(|_| index == 0).unwrap_or(path);
            let is_installed =
                index == 0 && (!word.contains(std::path::is_separator) || is_interpreter(&path));
            if !is_installed && path.is_file() && is_program(&path) {
                self.path(value.as_ref());
                scripts.push(path);
                continue;
            }
            // With no contents to tell two paths apart, all of each must count.
            self.text(value);
            if index > 0 {
                // As in `python3 -m my_bot`, or `java -cp classes Bot`.
                scripts.extend(mentioned(folder, value, 0));
            }
        }
        while let Some(path) = scripts.pop() {
            if self.file(&path)
                && let Some((script, folder)) = script_text(&path).zip(path.parent())
            {
                scripts.extend(mentioned(folder, &script, 0));
            }
        }
    }

    /// Adds a file, or all the files in a folder but for pegout's own.
    pub fn listed(&mut self, path: &Path, ignored: &[PathBuf]) {
        let (folders, ignored) =
            (Vec::from_iter(path.canonicalize()), ignored.iter().cloned().collect());
        let below = data::files_below(&folders, &ignored).filter(|_| path.is_dir());
        // The folders on the way to each of those files count too.
        let wanted = below.iter().flatten().flat_map(|file| file.ancestors()).collect();
        self.add_among(path, &wanted, true);
    }

    fn add_among(&mut self, path: &Path, wanted: &HashSet<&Path>, is_named: bool) {
        let real = path.parent().and_then(|it| it.canonicalize().ok()).zip(path.file_name());
        if !is_named && !real.is_some_and(|(folder, name)| wanted.contains(&*folder.join(name))) {
            return;
        }
        if !path.is_dir() {
            self.file(path);
        } else if self.is_new(path) {
            // A config's own folder may be called anything on another machine.
            self.text(&if path.as_os_str().as_encoded_bytes().ends_with(b".") {
                String::new()
            } else {
                name(path)
            });
            entries(path).iter().for_each(|entry| self.add_among(entry, wanted, false));
        }
    }

    /// Adds a file unless it is there already, and says whether it was new.
    fn file(&mut self, path: &Path) -> bool {
        if !path.is_file() || !self.is_new(path) {
            return false;
        }
        self.text(&name(path));
        self.watch(path.into());
        let mut contents = blake3::Hasher::new();
        // The bot can't read a file that we can't, so then its name says enough.
        let _ = File::open(path).and_then(|file| contents.update_reader(file).map(drop));
        self.hasher.update(contents.finalize().as_bytes());
        true
    }

    fn is_new(&mut self, path: &Path) -> bool {
        path.canonicalize().is_ok_and(|path| self.seen.insert(path))
    }
}

/// The code that a script seems to use: a file by its stem, and all of a package.
fn mentioned(folder: &Path, script: &str, depth: usize) -> Vec<PathBuf> {
    let is_entry_point =
        |path: &PathBuf| is_code(path) && PACKAGE_ENTRY_POINTS.contains(&stem(path).as_str());
    let entries = entries(folder);
    let is_package = depth > 0 && entries.iter().any(is_entry_point);
    let mut found = Vec::new();
    for path in entries {
        let is_named = is_package || has_word(script, &stem(&path));
        if path.is_dir() {
            if is_named && depth < MAX_PACKAGE_DEPTH && !holds_results(&path) {
                found.extend(mentioned(&path, script, depth + 1));
            }
        } else if is_named && is_code(&path) {
            found.push(path);
        }
    }
    found
}

/// Whether some code may open a file: it names that, a folder on the way to it, or all of its kind.
pub fn is_named_in(code: &str, file: &Path) -> bool {
    let is_in_text = |word: &str| {
        let is_edge = |letter: char| "\"'/\\=\n".contains(letter);
        code.match_indices(word).any(|(start, _)| {
            let after = &code[start + word.len()..];
            code[..start].ends_with(is_edge) && (after.is_empty() || after.starts_with(is_edge))
        })
    };
    let (own, first) = (name(file), file.iter().next().unwrap_or_default().to_string_lossy());
    let is_at_top = first == own;
    is_in_text(&first)
        || is_at_top
            && (has_word(code, &own)
                || is_in_text(&stem(file))
                || code.contains(&format!("*.{}", extension(file))))
}

pub fn has_word(text: &str, word: &str) -> bool {
    let is_in_word = |letter: char| letter.is_alphanumeric() || letter == '_';
    text.match_indices(word).any(|(start, _)| {
        !text[..start].ends_with(is_in_word) && !text[start + word.len()..].starts_with(is_in_word)
    })
}

pub fn script_text(path: &Path) -> Option<String> {
    let bytes = text::read_bytes(path, MAX_SCRIPT_MB).ok()?;
    let is_script = bytes.starts_with(b"#!") || is_code(path) || extension(path).is_empty();
    // A class file names the classes that it needs in plain text.
    let is_legible = !bytes.contains(&0) || extension(path) == "class";
    (is_script && is_legible).then(|| String::from_utf8_lossy(&bytes).into())
}

fn is_program(path: &Path) -> bool {
    is_code(path) || os::runnable(path).is_some() || start(path).starts_with(b"#!")
}

/// The first few bytes of a file; none if it can't be read.
pub fn start(path: &Path) -> Vec<u8> {
    let mut bytes = Vec::new();
    let _ = File::open(path).and_then(|file| file.take(8).read_to_end(&mut bytes));
    bytes
}

pub fn is_code(path: &Path) -> bool {
    CODE.contains(&extension(path).as_str())
}

fn is_interpreter(program: &Path) -> bool {
    let is_system = |path: &Path| SYSTEM.iter().any(|bin| path.parent() == Some(bin.as_ref()));
    is_system(program) || program.canonicalize().is_ok_and(|real| is_system(&real))
}

/// What a folder holds, in order, less hidden files and caches.
pub fn entries(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    paths.filter(|path| !is_litter(&name(path))).sorted().collect()
}

pub fn holds_results(folder: &Path) -> bool {
    folder.ends_with("results") || folder.join("manifest.json").exists()
}

/// Whether a file or folder is one that tools leave behind.
pub fn is_litter(name: &str) -> bool {
    name.starts_with('.') || ["__pycache__", "__MACOSX", "node_modules"].contains(&name)
}

pub fn name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into()
}

/// Where the name of a player's file starts, in reports and in GHC's messages: at the config's folder,
/// or at its own if it is outside that. So a config beside its results needs no new compilation.
pub fn base(file: &Path) -> &Path {
    let is_outside = file.is_absolute() || file.starts_with("..");
    file.parent().filter(|_| is_outside).unwrap_or("".as_ref())
}

pub fn shown(file: &Path) -> String {
    with_slashes(file.strip_prefix(base(file)).unwrap_or(file))
}

pub fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into()
}

pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}
