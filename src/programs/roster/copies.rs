//! Copying what a student handed in, and nothing of anyone else's.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::archives::{self, Room};
use super::folders::{ANY_DEPTH, Form, Handed, matching_files};
use crate::programs::{StartError, files};

const MOST_MEGABYTES: u64 = 500;
const MOST_FILES: u64 = 20_000;
/// How many archives may lie one inside another.
const DEEPEST_ARCHIVE: usize = 3;

/// What is the same for the copies of a whole class.
pub struct Copier {
    /// The teacher's files and folders that everyone gets, each with its place in a copy.
    pub shared: Vec<(PathBuf, PathBuf)>,
    /// The real paths of all the submissions, and of what is pegout's own.
    pub private: HashSet<PathBuf>,
}

impl Copier {
    /// Makes a submission's copy in a new folder, and gives the files there that match its pattern.
    pub fn copy(&self, handed: &Handed, into: &Path) -> Result<Vec<PathBuf>, StartError> {
        let failed =
            |cause: io::Error| StartError::of(&cause, format!("cannot copy its files: {cause}"));
        let mut room = Room::new(MOST_MEGABYTES, MOST_FILES);
        fs::create_dir_all(into).map_err(failed)?;
        self.copy_parts(&handed.parts, into, &mut room).map_err(failed)?;
        let mut found = matching_files(into, &handed.pattern);
        if handed.form == Form::Upload || found.is_empty() {
            let has_opened = open_archives(into, &mut room)?;
            if has_opened || handed.form == Form::Upload {
                found = sought(into, &handed.pattern).map_err(failed)?;
            }
        }
        // They come last, so that a submission's own file stays.
        self.copy_parts(&self.shared, into, &mut Room::new(1 << 20, u64::MAX)).map_err(failed)?;
        Ok(found)
    }

    fn copy_parts(
        &self,
        parts: &[(PathBuf, PathBuf)],
        into: &Path,
        room: &mut Room,
    ) -> io::Result<()> {
        for (path, place) in parts {
            let top = path.canonicalize()?;
            let mut waiting = vec![(top.clone(), place.clone())];
            while let Some((path, place)) = waiting.pop() {
                if path.is_file() {
                    room.write(into, &place, File::open(&path)?, mode(&path))?;
                    continue;
                }
                for entry in fs::read_dir(&path)? {
                    let path = entry?.path();
                    if self.is_copied(&path, &top) {
                        let place = place.join(files::name(&path));
                        waiting.push((path, place));
                    }
                }
            }
        }
        Ok(())
    }

    /// A link is followed only to a file that would be copied anyway.
    fn is_copied(&self, path: &Path, top: &Path) -> bool {
        if path.is_symlink() {
            let Ok(real) = path.canonicalize() else { return false };
            let is_shared = |(shared, _): &(PathBuf, _)| {
                shared.canonicalize().is_ok_and(|it| real.starts_with(it))
            };
            let is_private = || real.ancestors().any(|outer| self.private.contains(outer));
            return real.is_file()
                && (real.starts_with(top) || self.shared.iter().any(is_shared) && !is_private());
        }
        let is_ours = || path.join("store/lock").exists() || path.join("pyvenv.cfg").exists();
        (path.is_file() || path.is_dir() && !is_ours())
            && !archives::is_passed_over(path)
            && !self.private.contains(path)
    }
}

#[cfg(unix)]
fn mode(file: &Path) -> u32 {
    file.metadata().map_or(0, |it| std::os::unix::fs::MetadataExt::mode(&it))
}

#[cfg(not(unix))]
fn mode(_: &Path) -> u32 {
    0
}

/// Opens each archive where it lies, and says whether there was any.
fn open_archives(folder: &Path, room: &mut Room) -> Result<bool, StartError> {
    for depth in 0.. {
        let mut packed = matching_files(folder, "**/*");
        packed.retain(|file| archives::stem(file).is_some());
        let Some(first) = packed.first() else { return Ok(depth > 0) };
        if depth == DEEPEST_ARCHIVE {
            let name = files::name(first);
            return Err(format!(
                "cannot open {name}: archives lie over {depth} deep in one another"
            )
            .into());
        }
        for file in packed.iter().map(|file| folder.join(file)) {
            // Set aside, it can't be taken for a file of its own name that it holds.
            let aside = folder.with_extension("packed").join(files::name(&file));
            let moved = fs::create_dir_all(folder.with_extension("packed"))
                .and_then(|()| fs::rename(&file, &aside));
            moved.map_err(|cause| StartError::of(&cause, cause.to_string()))?;
            archives::unpack(&aside, file.parent().unwrap_or(folder), room)?;
        }
    }
    unreachable!("the depth is limited")
}

/// The files that match, wherever the student put them. A folder around all else is taken away.
fn sought(folder: &Path, pattern: &str) -> io::Result<Vec<PathBuf>> {
    let anywhere = format!("{ANY_DEPTH}/{}", pattern.rsplit('/').next().unwrap_or(pattern));
    while let Ok(only) = fs::read_dir(folder)?.flatten().map(|entry| entry.path()).exactly_one()
        && only.is_dir()
        && (pattern.starts_with(ANY_DEPTH) || matching_files(folder, pattern).is_empty())
    {
        let aside = folder.with_extension("inner");
        fs::rename(only, &aside)?;
        fs::remove_dir(folder)?;
        fs::rename(aside, folder)?;
    }
    let found = matching_files(folder, pattern);
    Ok(if found.is_empty() { matching_files(folder, &anywhere) } else { found })
}
